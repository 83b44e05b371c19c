import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import table from "../../../../design-refs/gcp/python-packages.yaml";
import { importsIn } from "../../../code/imports.ts";
import { distinct, distinctBy, groupBy, remember } from "../../../data/lists.ts";
import { entryIn, isObject } from "../../../data/values.ts";
import type { FileLine } from "../../../project/location.ts";
import { readText } from "../../../project/text.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";
import { configIn } from "./imported.ts";
import type { ProjectCode } from "./project.ts";

const PYTHON = table as { standard: string; provided_by: Record<string, string[]>; with_google_clients: string[] };
const STANDARD = new Set(PYTHON.standard.split(" "));
const PYTHON_MANIFEST =
  /(^|\/)(requirements[^/]*(\/[^/]+)?\.txt|pyproject\.toml|Pipfile|setup\.(py|cfg)|environment\.ya?ml)$/;
const NODE_MANIFEST = /(^|\/)package\.json$/;
const FOR_DEVELOPMENT = /(\b|_)(dev|test|lint|doc)\w*\.txt$/;
const LOCKS = {
  node: ["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml"],
  python: ["poetry.lock", "uv.lock", "Pipfile.lock"],
};
const NODE_PACKAGE = /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/;
/** Lambda's runtimes for Python and Node come with these. */
const IN_LAMBDA = /^(boto3|botocore|@aws-sdk\/.*)$/;

interface UndeclaredImport extends FileLine {
  name: string;
  /** The manifest or lockfile that lacks it. */
  lacking: string;
}

export function isPackageFile(file: string): boolean {
  return (
    PYTHON_MANIFEST.test(file) || NODE_MANIFEST.test(file) || Object.values(LOCKS).flat().includes(posix.basename(file))
  );
}

/** What the code imported without declaring it, and so got some other way, which the port leaves as it is. */
export function impliedPackages(code: ProjectCode): string[] {
  const names = distinct(undeclaredImports(code).map(({ name }) => name));
  return names.filter((name) => !PYTHON.with_google_clients.includes(name)).sort();
}

export function undeclaredPackages(code: ProjectCode, implied: string[], workloads: PortedWorkload[]): PortFinding[] {
  const isNeeded = ({ file, name }: UndeclaredImport) =>
    workloads.length === 0 ||
    workloads.some(({ holds, kind }) => holds(file) && !(kind === "function" && IN_LAMBDA.test(name)));
  const missing = undeclaredImports(code).filter((each) => !implied.includes(each.name) && isNeeded(each));
  return distinctBy(missing, ({ name, lacking }) => `${name} ${lacking}`).map(({ file, line, name, lacking }) => ({
    ...{ file, line, id: `package:${name}` },
    message: `${name} is imported here, and is not in ${lacking}`,
    advice: "Add it with the project's package manager, or the deployed code will not start.",
  }));
}

function undeclaredImports(code: ProjectCode): UndeclaredImport[] {
  const [inPython, inNode] = [lackingFinder(code, "python"), lackingFinder(code, "node")];
  // A folder may be put on Python's path in ways that no import shows.
  const own = new Set(code.sources.flatMap(({ file, python }) => (python ? file.replace(/\.py$/, "").split("/") : [])));
  return code.sources.flatMap((source) =>
    importsIn(source.tree()).flatMap(({ from, at }) => {
      const [name] = (source.python ? /^\w+/ : NODE_PACKAGE).exec(from) ?? [];
      if (
        !name ||
        (source.python ? STANDARD.has(name) || own.has(name) : isBuiltin(from) || code.resolve(source, from))
      )
        return [];
      const lacking = (source.python ? inPython : inNode)(source.file, name);
      return lacking ? { ...source.locationAt(at), name, lacking } : [];
    }),
  );
}

/** Gives the file that should name a package and does not. The manifests of a file's folder and those above it count. */
function lackingFinder(
  code: ProjectCode,
  runtime: keyof typeof LOCKS,
): (file: string, name: string) => string | undefined {
  const isPython = runtime === "python";
  const manifests = code.files.filter(
    (file) => (isPython ? PYTHON_MANIFEST : NODE_MANIFEST).test(file) && !FOR_DEVELOPMENT.test(file),
  );
  const byFolder = groupBy(manifests, (file) => posix.dirname(file).replace(/(^|\/)requirements$/, "") || ".");
  const present = new Set(code.files);
  const names = new Map<string, string[]>();
  const namesIn = (file: string) =>
    remember(names, file, () =>
      NODE_MANIFEST.test(file)
        ? nodeDependencies(configIn(code.folder, file))
        : wordsIn(readText(join(code.folder, file))),
    );
  const installs = code.dockerfiles.flatMap(
    ({ text }) => text.replace(/\\\r?\n/g, " ").match(/\b(pip3?|npm) (install|i) .*/g) ?? [],
  );
  const inImages = wordsIn(installs.join("\n"));
  const answers = new Map<string, { lacking: string | undefined }>();
  const lackingAt = (folder: string, name: string) => {
    const isIt = (declared: string) => (isPython ? providesModule(declared, name) : declared === name);
    const parts = folder.split("/");
    const above = [...parts.map((_, at) => parts.slice(0, parts.length - at).join("/")), "."];
    const nearest = above.flatMap((each) => byFolder.get(each) ?? []);
    const candidates = nearest.length > 0 ? nearest : manifests;
    if (inImages.some(isIt)) return undefined;
    const manifest = candidates.find((file) => namesIn(file).some(isIt));
    if (!manifest) return candidates[0] ?? (isPython ? "a requirements.txt" : "a package.json");
    // A lockfile says nothing of requirements.txt.
    const locks = manifest.endsWith(".txt")
      ? []
      : LOCKS[runtime].map((lock) => posix.join(posix.dirname(manifest), lock)).filter((lock) => present.has(lock));
    return locks.some((lock) => namesIn(lock).some(isIt)) ? undefined : locks[0];
  };
  return (file, name) => {
    const folder = posix.dirname(file);
    return remember(answers, `${folder} ${name}`, () => ({ lacking: lackingAt(folder, name) })).lacking;
  };
}

/** A package with no build step runs without its development dependencies. */
function nodeDependencies(manifest: unknown): string[] {
  if (!isObject(manifest)) return [];
  const isBuilt = isObject(manifest.scripts) && "build" in manifest.scripts;
  const groups = [
    manifest.dependencies,
    manifest.optionalDependencies,
    manifest.peerDependencies,
    isBuilt && manifest.devDependencies,
  ];
  return groups.flatMap((group) => (isObject(group) ? Object.keys(group) : []));
}

/** Each word that could be a package's name, outside comments. */
function wordsIn(text: string): string[] {
  return distinct(
    text
      .replace(/(^|\s)#.*/g, "")
      .replaceAll("node_modules/", " ")
      .match(/(@[\w.-]+\/)?[a-z][\w.-]*/gi) ?? [],
  );
}

function providesModule(declared: string, module: string): boolean {
  const plain = (name: string) => name.toLowerCase().replace(/[-_.]/g, "");
  if (/stubs|^(types|mypy)[-_]/.test(declared)) return false;
  return (
    plain(declared).includes(plain(module)) || Boolean(entryIn(PYTHON.provided_by, module)?.includes(plain(declared)))
  );
}
