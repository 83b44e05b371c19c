import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { nodesOfKind, stringValue } from "../../../code/ast.ts";
import { readInput } from "../../../project/text.ts";
import { keepsSource } from "../compare/source.ts";
import { compiledSources, sourceEntry } from "../gen1/handler.ts";
import { RESTORED_SOURCES } from "../gen1/locate.ts";
import { definitionOptions } from "../gen2/definitions.ts";
import { handlerFiles } from "../gen2/packages.ts";
import { type Draft, definedOfKind, edit, quoted, relativeSpecifier, replace } from "./draft.ts";

const MAX_FILE_MB = 50;
/** What the bundler reads beside the code. A package.json stays behind, since the project's has the packages. */
const SETTINGS = /(^|\/)tsconfig[\w.]*\.json$/;

/**
 * generate keeps only src/, which for a compiled function is its output. The source goes outside amplify/, where it
 * keeps its own tsconfig.json, and Gen2 bundles it from there.
 */
export async function restoreSources(draft: Draft): Promise<void> {
  for (const [lambda, definition] of definedOfKind(draft, "function:Lambda")) {
    if (keepsSource(lambda, definition, draft.backend)) continue;
    const home = posix.join(draft.app.folder, RESTORED_SOURCES, posix.basename(lambda.folder));
    const [entry, option] = [sourceEntry(lambda), definitionOptions(definition).get("entry")];
    const { module } = definition.unit;
    if (!entry || !option || isTaken(draft, home)) {
      draft.tasks.push(
        `Copy the source of ${lambda.id} from ${lambda.folder} on the Gen1 branch, and make it the entry.`,
      );
      continue;
    }
    const bundled = (await handlerFiles(draft.gen1Root, `${lambda.folder}/${entry}`))
      .filter(({ file }) => file.startsWith(`${lambda.folder}/`))
      .map((source) => ({ ...source, file: home + source.file.slice(lambda.folder.length) }));
    for (const source of bundled) edit(draft, source);
    const folders = new Set(compiledSources(lambda).map((name) => name.split("/")[0]));
    const copied = lambda.files.filter(
      (name) =>
        (folders.has(name.split("/")[0]) || SETTINGS.test(name)) && !/(^|\/)(package|yarn\.lock|node_mod)/.test(name),
    );
    for (const name of copied.filter((each) => !draft.edits.has(`${home}/${each}`)))
      draft.written.set(`${home}/${name}`, readInput(draft.gen1Root, `${lambda.folder}/${name}`, MAX_FILE_MB));
    replace(draft, module, option, quoted(relativeSpecifier(module.file, `${home}/${entry}`)));
    draft.backend.handlers.set(definition, bundled);
    draft.changes.push(`Restored the source of ${lambda.id} in ${home}, and made it the entry.`);
    draft.tasks.push(
      `Delete the compiled files beside ${module.file}, and the script amplify:${lambda.resourceName}: Gen2 compiles the source itself.`,
    );
  }
}

/** generate can put a function in one folder and import it from another. */
export function fixFunctionImports(draft: Draft): void {
  const homes = new Map(
    definedOfKind(draft, "function:Lambda").map(([{ resourceName }, { unit }]) => [resourceName, unit.module.file]),
  );
  for (const module of draft.backend.modules)
    for (const node of nodesOfKind(module.statements, "import")) {
      const home = homes.get(/^\..*\/([^/]+)\/resource$/.exec(stringValue(node.from) ?? "")?.[1] ?? "");
      const lines = [node, node.from].map((part) => module.placeOf(part).line);
      if (!home || !module.missingImports.some(({ line }) => lines.includes(line))) continue;
      replace(draft, module, node.from, quoted(relativeSpecifier(module.file, home).replace(/\.ts$/, "")));
      draft.changes.push(`Corrected the import of ${home} in ${module.file}.`);
    }
}

function isTaken({ backend }: Draft, folder: string): boolean {
  return existsSync(join(backend.root, folder));
}
