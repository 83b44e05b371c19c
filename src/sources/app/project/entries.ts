import { posix } from "node:path";
import { scriptAt } from "../../../code/javascript/resolve.ts";
import { valueAt } from "../../../data/values.ts";
import type { AppFiles } from "./files.ts";
import { asRecord, type PackageManifest, stringList } from "./manifests.ts";
import { type ReplitConfig, replitCommand, workflowLines } from "./replit-config.ts";

const MAX_WORDS = 2000;
const MAX_SCRIPTS_DEEP = 100;
const TOOLING = /(^|[/._-])(config|build|seed|migrate|setup)\.\w+$/;

export interface EntryPoint {
  path: string;
  /** What follows the colon in `gunicorn main:app`. */
  object?: string;
}

/** The source files that one command starts, when it is run in this folder. */
export function commandEntries(
  { files, manifests }: { files: AppFiles; manifests: PackageManifest[] },
  folder: string,
  line: string,
): EntryPoint[] {
  return commandReader(files, manifests).ofLine(folder, line);
}

function commandReader(files: AppFiles, manifests: PackageManifest[]) {
  const packages = new Map(manifests.filter(({ runtime }) => runtime === "node").map((one) => [one.path, one]));
  const followed = new Set<string>();
  const ofScript = (folder: string, name: string): EntryPoint[] => {
    const line = packages.get(folder)?.scripts[name];
    return typeof line === "string" ? once(`${folder}\0${name}`, () => ofLine(folder, line)) : [];
  };
  let depth = 0;
  // Scripts may call each other in a cycle.
  const once = (key: string, find: () => EntryPoint[]) => {
    if (followed.has(key) || depth > MAX_SCRIPTS_DEEP) return [];
    followed.add(key);
    depth++;
    const found = find();
    depth--;
    return found;
  };
  const ofLine = (start: string, line: string): EntryPoint[] => {
    let folder = start;
    return line.split(/[\s"'=;&|]+/, MAX_WORDS).flatMap((token, index, tokens): EntryPoint | EntryPoint[] => {
      const before = tokens[index - 1] ?? "";
      if (/^(cd|--chdir|--app-dir|--prefix)$/.test(before)) folder = posix.join(folder, token).replace(/\/$/, "");
      if (/^(run|npm|yarn|pnpm)$/.test(before) || token.startsWith("npm:")) {
        const found = ofScript(folder, token.replace(/^npm:/, ""));
        if (found.length > 0) return found;
      }
      const script = token.endsWith(".sh") ? files.read(posix.join(folder, token)) : undefined;
      if (script) return once(script.path, () => ofLine(folder, script.text.replace(/^[ \t]*#.*/gm, "")));
      return (
        ofToken(files, folder, token, before) ??
        (folder === start ? undefined : ofToken(files, start, token, before)) ??
        []
      );
    });
  };
  return { packages, ofScript, ofLine };
}

/** The source files that the project's own commands start, production's first. */
export function declaredEntries(files: AppFiles, manifests: PackageManifest[], config: ReplitConfig): EntryPoint[] {
  const { packages, ofScript, ofLine } = commandReader(files, manifests);
  const home = posix.dirname(config.file?.path ?? ".");
  const services = config.artifacts.flatMap(({ data }) => [data.services].flat().map(asRecord));
  const lines = [
    ...[valueAt(config.data, "deployment", "run"), ...workflowLines(config), config.data.run].map(replitCommand),
    ...services.flatMap((service) =>
      ["production", "development"].map((mode) => replitCommand(valueAt(service, mode, "run"))),
    ),
    files.read("Procfile")?.text,
  ];
  const ofPackage = ({ path, data }: PackageManifest) => {
    const scripted = ["start", "dev", "serve", "server", "server:dev", "dev:server"].flatMap((name) =>
      ofScript(path, name),
    );
    // A library has a main file too, but nothing in the project starts it.
    return path === home && scripted.length === 0 && entries.length === 0
      ? ofLine(path, stringList(data.main).join(" "))
      : scripted;
  };
  const entries = stringList(lines).flatMap((line) => ofLine(home, line));
  entries.push(...[...packages.values()].flatMap(ofPackage));
  return entries.length > 0 ? entries : ofLine(home, stringList(config.data.entrypoint).join(" "));
}

function ofToken(files: AppFiles, folder: string, token: string, before: string): EntryPoint | undefined {
  const [, module, object] =
    /^([\w.]+):(\w+)/.exec(token) ?? (/^(-m|--app|gunicorn|FLASK_APP)$/.test(before) ? [token, token] : []);
  const base = module && posix.join(folder, module.replaceAll(".", "/"));
  const python =
    base && [".py", "/__main__.py", "/__init__.py"].map((end) => base + end).find((path) => files.sources.has(path));
  if (python) return { path: python, ...(object && { object }) };
  if (!/\.([cm]?[jt]sx?|py)$/.test(token) && !/^(node|nodemon|tsx|ts-node)$/.test(before)) return undefined;
  const written = posix.join(folder, token);
  const built = /(^|\/)(dist|build)\//;
  const path = [written, ...["$1src/", "$1server/", "$1"].map((to) => written.replace(built, to))]
    .map((one) => scriptAt(files.isSource, one))
    .find(Boolean);
  return path && !TOOLING.test(path) ? { path } : undefined;
}
