import { posix } from "node:path";
import { append } from "../../../data/lists.ts";
import { atPath } from "../../../data/paths.ts";
import { snakeCase } from "../../../data/strings.ts";
import { textAt } from "../../../data/values.ts";
import type { InventoryResource } from "../../../generated/gcp/gcp-resource-inventory.ts";
import type { SourceText } from "../../../secrets/uses.ts";
import { escapesProject, fromAbsolute } from "../../../terraform/paths.ts";
import type { TerraformResource } from "../../../terraform/types.ts";

/** By a runtime's language: the files that Cloud Functions looks in, and how one defines or imports an entry point. */
const DEFINITIONS: [language: string, file: RegExp, names: RegExp][] = [
  ["python", /(^|\/)main\.py$/, /^(?:async )?def (\w+)|^(\w+) ?=|^from \S+ import (\([^)]*|.*)/gm],
  [
    "nodejs",
    /\.[cm]?[jt]s$/,
    /\b(?:http|cloudEvent)(?:<.*>)?\(\s*["'`](\w+)|\bexports\.(\w+) ?=|\bexport (?:const|(?:async )?function) (\w+)|(?:exports =|\bexport) \{([^}]*)/g,
  ],
  ["go", /\.go$/, /\bfunctions\.\w+\("(\w+)|^func (\w+)/gm],
  ["ruby", /(^|\/)app\.rb$/, /\bFunctionsFramework\.\w+[ (]["'](\w+)/g],
];

export interface LocatedFunction {
  code: NonNullable<InventoryResource["code"]>;
  /** The file that shows it. */
  file: string;
}

/** By address, where each function's code is: the folder that defines its entry point, or of several the one that it names. */
export function locateFunctions(
  resources: TerraformResource[],
  readCode: () => SourceText[],
  roots: string[],
): Map<string, LocatedFunction> {
  const functions = resources.filter(({ type }) => /^google_cloudfunctions2?_function$/.test(type));
  if (functions.length === 0) return new Map();
  const byAddress = new Map(resources.map((resource) => [resource.address, resource]));
  const packages = new Map(
    readCode().flatMap(({ file, text }) => (/(^|\/)package\.json$/.test(file) ? [[posix.dirname(file), text]] : [])),
  );
  const defining = definitionsIn(readCode());
  const located = functions.flatMap(({ address, name, config, references }): [string, LocatedFunction][] => {
    const build = atPath(config, "build_config.0") ?? config;
    const language = /^[a-z]+/.exec(textAt(build, "runtime") ?? "")?.[0];
    const objects = references.flatMap((each) => byAddress.get(each.address) ?? []);
    const zip = objects.find(({ type }) => type === "google_storage_bucket_object")?.config.source;
    const archives = typeof zip === "string" ? roots.map((root) => fromAbsolute(zip) ?? posix.join(root, zip)) : [];
    const words = new Set([name, config.name, zip].flatMap((each) => snakeCase(`${each}`).split(/[^a-z\d]+/)));
    const files = defining.get(`${language} ${textAt(build, "entry_point") ?? config.name}`) ?? [];
    const places = files.map((file) => {
      const place = language === "nodejs" ? packageAround(file, packages) : { folder: posix.dirname(file) };
      const own = place.folder.replace(/\/src$/, "");
      const archive = archives.find((each) => each.startsWith(`${own}/`) && !escapesProject(each));
      const parts = snakeCase(posix.basename(own)).split("_");
      const score = archive ? Infinity : parts.reduce((sum, part) => sum + (words.has(part) ? 1 : -1), 0);
      return { file, code: { ...place, archive }, score };
    });
    const [best, ...others] = places.sort((a, b) => (a.score === b.score ? 0 : b.score - a.score));
    const isTied = others.some(({ score, code }) => score >= (best?.score ?? 0) && code.folder !== best?.code.folder);
    return best && !isTied ? [[address, best]] : [];
  });
  return new Map(located);
}

/** By a language and a name, the files that define it. */
function definitionsIn(sources: SourceText[]): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const { file, text } of sources) {
    const [language, , pattern] = DEFINITIONS.find(([, kind]) => kind.test(file)) ?? [];
    const names = pattern
      ? [...text.matchAll(pattern)].flatMap((found) => found.slice(1).join().match(/\w+/g) ?? [])
      : [];
    for (const name of new Set(names)) append(files, `${language} ${name}`, file);
  }
  return files;
}

/** Node.js loads the `main` of the nearest package, or else its index.js. */
function packageAround(file: string, packages: Map<string, string>): { folder: string; module?: string } {
  let folder = posix.dirname(file);
  while (folder !== "." && !packages.has(folder)) folder = posix.dirname(folder);
  const main = /"main":\s*"(?:\.\/)?([\w/-]+)(?:\.[cm]?js)?"/.exec(packages.get(folder) ?? "")?.[1];
  return packages.has(folder) ? { folder, module: main } : { folder: posix.dirname(file) };
}
