import { posix } from "node:path";
import { listed } from "../../../report/text.ts";
import { ownVariables, placesNeeding } from "../app.ts";
import type { ScanReport, Task, TaskCheck } from "../artifacts.ts";
import { isX64Only, X64_PLATFORM } from "../files/container.ts";
import { HYPERDRIVE_PLACEHOLDER, HYPERDRIVE_STEP } from "../files/serverless.ts";
import { type Checkout, type FileCheck, openCheckout, parsed } from "./checkout.ts";
import { SWIFT_CHECKS } from "./swift.ts";

export const FILE_CHECKS: Partial<Record<TaskCheck["kind"], FileCheck>> = {
  container,
  "vercel-config": vercelConfig,
  "wrangler-config": wranglerConfig,
  "env-example": envExample,
  mentions,
  ...SWIFT_CHECKS,
};

/** Whether a task passes already, on files other than those that a plan makes. */
export function isDoneAlready(
  { checks, files }: Task,
  folder: string,
  scan: ScanReport,
  made: Record<string, string>,
): boolean {
  const project = openCheckout(folder, scan);
  const isOurs = files.some((file) => Object.hasOwn(made, file) && project.text(file) === made[file]);
  return (
    !isOurs && checks.length > 0 && checks.every((check) => FILE_CHECKS[check.kind]?.(check, project).length === 0)
  );
}

function container({ names }: TaskCheck, { text, scan }: Checkout): string[] {
  const written = text("Dockerfile");
  if (written === undefined) return ["There is no Dockerfile."];
  const code = written.replace(/^[ \t]*#.*$/gm, "").replace(/\\\r?\n/g, " ");
  const lacking = ["FROM", "COPY|ADD", "CMD|ENTRYPOINT"].filter(
    (word) => !new RegExp(`^[ \\t]*(${word})[ \\t]+\\S`, "im").test(code),
  );
  const words = new Set(code.split(/[\s"',=]+/));
  const absent = names.filter((name) => !words.has(name));
  const command = code.match(/^[ \t]*(CMD|ENTRYPOINT)\b.*/gim)?.join(" ") ?? "";
  const started = [...command.matchAll(/\b(?:node|tsx|python3?)[\s",]+([\w./-]+\.(?:[cm]?[jt]s|py))\b/g)].map(
    ([, file = ""]) => file,
  );
  // With a build, or from another folder, only running it can tell.
  const isPlain = scan.commands.build === null && !/\bcd\s/.test(command) && !/^\s*FROM\b.*^\s*FROM\b/ims.test(code);
  const unmade = started.filter((file) => isPlain && !file.startsWith("/") && text(file) === undefined);
  const volumes = `${code.match(/^[ \t]*VOLUME\b.*/gim) ?? ""} ${text("compose.yaml") ?? ""}`;
  const home = [...code.matchAll(/^[ \t]*WORKDIR\s+(\S+)/gim)].at(-1)?.[1] ?? "/";
  // Where the scan saw no folder being made, any volume inside the app's own will do.
  const folders = (scan.data_folders.length > 0 ? scan.data_folders : [""]).map((name) =>
    posix.join(home, name || "./"),
  );
  const unkept = placesNeeding(scan, "local_files").length > 0 ? folders.filter((one) => !volumes.includes(one)) : [];
  const keepsSecretsOut = /^([*/]*\.env\*?|\*+)[ \t]*$/m.test(text(".dockerignore") ?? "");
  // The first stage is the one that installs and builds.
  const base = /^[ \t]*FROM\b.*/im.exec(code)?.[0] ?? "";
  const lacksBinaries = isX64Only(scan) && (!base.includes(`--platform=${X64_PLATFORM}`) || /alpine/i.test(base));
  return [
    ...(lacksBinaries
      ? [
          `pnpm's overrides keep only the binaries for x64 Linux with glibc. Start the Dockerfile FROM --platform=${X64_PLATFORM} with an image other than Alpine, or delete each override whose value is "-" and install again.`,
        ]
      : []),
    ...lacking.map((word) => `The Dockerfile has no ${word.replace("|", " or ")}.`),
    ...(absent.length > 0 ? [`The Dockerfile does not install ${listed(absent)}.`] : []),
    ...unmade.map((file) => `The Dockerfile starts ${file}, which is not in the project, and no build makes it.`),
    ...unkept.map((folder) => `The app writes files, and ${folder} has no volume, so a deployment would lose them.`),
    ...(keepsSecretsOut ? [] : [".dockerignore does not keep .env out of the image."]),
  ];
}

function vercelConfig({ names: [entry] }: TaskCheck, project: Checkout): string[] {
  const config = parsed(project, ["vercel.json"]);
  if (typeof config === "string") return [config];
  if (!entry)
    return config.framework || config.outputDirectory || config.buildCommand
      ? []
      : ["vercel.json does not say how to build the app."];
  const python = entry.endsWith(".py");
  const endings = python ? [".py"] : [".ts", ".js", ".mts", ".mjs", ".cjs"];
  const source = endings.map((ending) => project.text(entry.replace(/\.\w+$/, ending))).find(Boolean) ?? "";
  const exported = python
    ? /\b(app|application|handler)\b/
    : /^[ \t]*(export default|export \{[^}]*\bdefault\b|module\.exports\s*=)/m;
  return [
    ...(/"\/?api\b/.test(JSON.stringify([config.rewrites, config.routes]))
      ? []
      : ["vercel.json sends no request to the function."]),
    ...(exported.test(source) ? [] : [`${entry} does not export the app.`]),
  ];
}

function wranglerConfig(_: TaskCheck, project: Checkout): string[] {
  const config = parsed(project, ["wrangler.jsonc", "wrangler.json", "wrangler.toml"]);
  if (typeof config === "string") return [config];
  const { name, compatibility_date, main, assets } = config;
  const { framework } = project.scan.stack;
  const faults = [
    !(name && compatibility_date) && "The Wrangler config needs a name and a compatibility_date.",
    JSON.stringify(config).includes(HYPERDRIVE_PLACEHOLDER) && `The Hyperdrive binding has no id. ${HYPERDRIVE_STEP}`,
    !(main || (assets && framework === "none")) && "The Wrangler config has no main.",
    typeof main === "string" &&
      framework !== "next" &&
      !project.text(main)?.trim() &&
      `The Wrangler config's main, ${main}, is missing or empty.`,
    framework === "next" &&
      !project.scan.stack.workspaces.some(({ dependencies }) =>
        dependencies.some((one) => /^(@opennextjs\/cloudflare|vinext)$/.test(one)),
      ) &&
      "No adapter for Next.js is among the app's packages.",
  ];
  return faults.filter((fault) => fault !== false);
}

function envExample(_: TaskCheck, { scan, text }: Checkout): string[] {
  const written = text(".env.example");
  if (!written?.trim()) return ["There is no .env.example, or it is empty."];
  const named = new Set([...written.matchAll(/^[ \t#]*(?:export +)?(\w+)[ \t]*=/gm)].map(([, name]) => name));
  const absent = ownVariables(scan).flatMap(({ name }) => (named.has(name) ? [] : [name]));
  return absent.length > 0 ? [`.env.example lacks ${listed(absent)}.`] : [];
}

function mentions({ path = "", names }: TaskCheck, { text }: Checkout): string[] {
  const written = text(path)?.toLowerCase();
  if (!written?.trim()) return [`${path} is missing or empty.`];
  const absent = names.filter((name) => !written.includes(name.toLowerCase()));
  return absent.length > 0 ? [`${path} does not mention ${listed(absent)}.`] : [];
}
