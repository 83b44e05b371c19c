import { join, posix } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { entriesAt, textAt, valueAt } from "../../../data/values.ts";
import { isFile } from "../../../project/walk.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import { readDocument, readTextSource } from "../gen1/document.ts";

const NPM_CI = /^[^#\n]*\bnpm (ci|clean-install)\b/m;
const NPM_LOCKFILES = ["npm-shrinkwrap.json", "package-lock.json"];
const OTHER_LOCKFILES = ["yarn.lock", "pnpm-lock.yaml", "bun.lock", "bun.lockb"];

/** The gate builds with what is installed, and the pipeline that generate writes installs with `npm ci`. */
export async function lockfileFaults(root: string, folder: string): Promise<Problem[]> {
  const [pipeline, manifest] = [nearest(root, folder, ["amplify.yml"]), posix.join(folder, "package.json")];
  if (!pipeline || !isFile(join(root, manifest)) || !NPM_CI.test(readTextSource(root, pipeline).text)) return [];
  const file = nearest(root, folder, NPM_LOCKFILES);
  if (!file) {
    // With no lockfile at all, synthesis fails.
    const other = nearest(root, folder, OTHER_LOCKFILES);
    const message = `${pipeline} runs \`npm ci\`, which needs a package-lock.json, and the project has ${other}. Install with the project's own package manager there.`;
    return other ? [{ file: pipeline, message }] : [];
  }
  const [lock, { data }] = [(await readDocument(root, file)).data, await readDocument(root, manifest)];
  if (valueAt(lock, "lockfileVersion") === undefined) return [];
  const workspace = posix.relative(posix.dirname(file), folder);
  const unlocked = ["dependencies", "devDependencies"]
    .flatMap((section) => entriesAt(data, section))
    .filter(([name, range]) => {
      const entry =
        valueAt(lock, "packages", posix.join(workspace, "node_modules", name)) ??
        valueAt(lock, "packages", `node_modules/${name}`) ??
        valueAt(lock, "dependencies", name);
      const version = textAt(entry, "version");
      // A tag, an alias or a path is no range, and npm takes any version for "*".
      const isRange = ![null, "*"].includes(validRange(String(range)));
      return entry === undefined || (isRange && version !== undefined && !satisfies(version, String(range)));
    })
    .map(([name]) => name);
  const message = `${file} does not have ${listed(unlocked)} as ${manifest} lists them, so the \`npm ci\` in ${pipeline} would fail. Run \`npm install\`, and commit the lockfile.`;
  return unlocked.length > 0 ? [{ file, message }] : [];
}

function nearest(root: string, folder: string, names: string[]): string | undefined {
  const file = names.map((name) => posix.join(folder, name)).find((each) => isFile(join(root, each)));
  return file ?? (folder === "." ? undefined : nearest(root, posix.dirname(folder), names));
}
