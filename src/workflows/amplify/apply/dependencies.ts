import { join, posix } from "node:path";
import subset from "semver/ranges/subset.js";
import validRange from "semver/ranges/valid.js";
import { stringValue } from "../../../code/ast.ts";
import { distinct } from "../../../data/lists.ts";
import { entriesAt, listAt, textAt } from "../../../data/values.ts";
import { isFile } from "../../../project/walk.ts";
import { rangesOverlap } from "../assess/signals/packages.ts";
import { readDocument } from "../gen1/document.ts";
import { compiledSources } from "../gen1/handler.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { functionSettings } from "../gen1/settings.ts";
import { definitionOptions } from "../gen2/definitions.ts";
import { bundledImports, declaredPackages, packageNamed } from "../gen2/packages.ts";
import { type Draft, definedOfKind, quoted, replace } from "./draft.ts";

/** What the Lambda runtime gave a Gen1 function. */
const FROM_RUNTIME: [RegExp, string][] = [
  [/^@aws-sdk\//, "^3.0.0"],
  [/^aws-sdk$/, "^2.0.0"],
];

/** Each Gen1 function had its own package.json, and in Gen2 they share the project's. */
export async function editDependencies(draft: Draft): Promise<void> {
  const { root, handlers } = draft.backend;
  const added = await replacedRanges(draft);
  for (const [lambda, definition] of definedOfKind(draft, "function:Lambda")) {
    const own = await gen1Packages(draft, lambda);
    const hasOutsideLayer = definitionOptions(definition).has("layers") || layersOf(lambda).some(({ arn }) => arn);
    for (const source of handlers.get(definition) ?? []) {
      const declared = await declaredPackages(root, posix.dirname(source.file));
      for (const { from } of bundledImports(source)) {
        const specifier = stringValue(from) ?? "";
        const name = packageNamed(specifier);
        if (!name) continue;
        const [shared, wanted] = [added.get(name) ?? declared.get(name), own.get(name)];
        const range = wanted ?? FROM_RUNTIME.find(([pattern]) => pattern.test(name))?.[1];
        if (shared === undefined && range) added.set(name, range);
        else if (shared === undefined && !hasOutsideLayer)
          draft.tasks.push(`Add ${name} to package.json: ${source.file} imports it, and Gen1 names no version.`);
        if (wanted === undefined || shared === undefined || rangesOverlap(wanted, shared)) continue;
        const alias = `${name.replace("@", "").replace("/", "-")}-v${/0\.\d+|\d+/.exec(wanted)?.[0]}`;
        added.set(alias, `npm:${name}@${wanted}`);
        replace(draft, source, from, quoted(alias + specifier.slice(name.length)));
        draft.changes.push(
          `${lambda.id} needs ${name} ${wanted}, and the project has ${shared}, so it now imports ${alias}.`,
        );
      }
    }
  }
  if (added.size > 0) await addToManifest(draft, added);
}

/** generate lets a function's version of a package replace the frontend's. */
async function replacedRanges(draft: Draft): Promise<Map<string, string>> {
  const { app, backend } = draft;
  const declared = await declaredPackages(backend.root, app.folder);
  const file = posix.join(app.folder, "package.json");
  const gen1 = isFile(join(draft.gen1Root, file)) ? await readDocument(draft.gen1Root, file) : undefined;
  const restored = new Map<string, string>();
  for (const [lambda] of definedOfKind(draft, "function:Lambda"))
    for (const [name, range] of await gen1Packages(draft, lambda)) {
      const own = textAt(gen1?.data, "dependencies", name);
      if (!own || own === range || declared.get(name) !== range || isWithin(range, own)) continue;
      restored.set(name, own);
      draft.changes.push(`Put ${name} back to ${own}, which generate had replaced with the ${range} of ${lambda.id}.`);
    }
  return restored;
}

/** A tag such as `latest` may be any version. */
function isWithin(range: string, outer: string): boolean {
  return validRange(range) !== null && validRange(outer) !== null && subset(range, outer);
}

export function layersOf(lambda: Gen1Resource): { name: string | undefined; arn: string | undefined }[] {
  return listAt(functionSettings(lambda)?.data, "lambdaLayers").map((layer) => ({
    name: textAt(layer, "resourceName"),
    arn: textAt(layer, "arn"),
  }));
}

/** The function's own, over those of its layers. A path on disk means nothing in another folder. */
export async function gen1Packages({ gen1Root, app }: Draft, lambda: Gen1Resource): Promise<Map<string, string>> {
  const layers = app.resources.filter(({ resourceName }) => layersOf(lambda).some(({ name }) => name === resourceName));
  const files = [
    ...layers.map(({ folder }) => `${folder}/lib/nodejs/package.json`),
    ...distinct(compiledSources(lambda).map((name) => `${lambda.folder}/${name.split("/")[0]}/package.json`)),
    `${lambda.folder}/src/package.json`,
  ];
  const packages = new Map<string, string>();
  for (const file of files.filter((each) => isFile(join(gen1Root, each)))) {
    const { data } = await readDocument(gen1Root, file);
    for (const [name, range] of [...entriesAt(data, "devDependencies"), ...entriesAt(data, "dependencies")])
      if (!/^(file|link|workspace):|^\./.test(String(range))) packages.set(name, String(range));
  }
  return packages;
}

async function addToManifest(draft: Draft, added: Map<string, string>): Promise<void> {
  const file = posix.join(draft.app.folder, "package.json");
  const manifest = isFile(join(draft.backend.root, file)) ? await readDocument(draft.backend.root, file) : undefined;
  const dependencies = [...entriesAt(manifest?.data, "dependencies"), ...added].sort(([a], [b]) =>
    a.localeCompare(b, "en"),
  );
  const content = { ...Object.fromEntries(entriesAt(manifest?.data)), dependencies: Object.fromEntries(dependencies) };
  const text = `${JSON.stringify(content, null, /^[ \t]+/m.exec(manifest?.text ?? "")?.[0] ?? 2)}\n`;
  if (manifest) replace(draft, manifest, { start: 0, end: manifest.text.length }, text);
  else draft.written.set(file, text);
  draft.changes.push(`Added ${[...added.keys()].join(", ")} to ${file}.`);
  draft.tasks.push("Run `npm install`, and commit the lockfile.");
}
