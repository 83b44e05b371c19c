import { posix } from "node:path";
import type { AppProject } from "../../../../sources/app/project/project.ts";
import type { ScanReport } from "../../../../sources/app/report.ts";

const BUNDLE_IDENTIFIER = /\bbundleIdentifier["']?\s{0,9}:\s{0,9}["']([A-Za-z\d.-]+)["']/;

export function expoApp({ files, manifests }: AppProject): ScanReport["stack"]["expo"] {
  const home = manifests.find(({ runtime, dependencies }) => runtime === "node" && dependencies.includes("expo"));
  if (!home) return undefined;
  const bundle_identifier = ["app.config.ts", "app.config.js", "app.config.json", "app.json"]
    .map((name) => BUNDLE_IDENTIFIER.exec(files.read(posix.join(home.path, name))?.text ?? "")?.[1])
    .find(Boolean);
  return { manifest: home.manifest, ...(bundle_identifier && { bundle_identifier }) };
}

/** Each file of Expo Router's `app` folder, but for layouts and the names with a plus. A group is no part of a path. */
export function expoScreens({ files, manifests }: AppProject): ScanReport["pages"] {
  return manifests
    .filter(({ dependencies }) => dependencies.includes("expo-router"))
    .flatMap(({ path: folder }) =>
      [...files.sources.keys()].flatMap((file) => {
        const inner = /^(?:src\/)?app(\/.*?)(\.(ios|android|native|web))?\.[jt]sx?$/.exec(
          posix.relative(folder, file),
        )?.[1];
        if (!inner || /\/_layout$|\+[\w-]+$/.test(inner)) return [];
        return { path: inner.replace(/\/\([^/]*\)(?=\/)|\/index$/g, "") || "/", file, line: 1 };
      }),
    );
}
