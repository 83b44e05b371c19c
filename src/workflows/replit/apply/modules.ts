import { posix } from "node:path";
import { applyEdits, wholeLines } from "../../../code/edit.ts";
import { templateFile } from "../files/templates.ts";
import { createFile, type Draft, Drift, readDraft } from "./draft.ts";
import { findNodes, spanOf, withTree } from "./rewrite.ts";

const TYPES = [
  "type_annotation",
  "type_arguments",
  "type_parameters",
  "type_alias_declaration",
  "interface_declaration",
];

/** Writes a TypeScript template beside a file, in that file's language, and gives its path. */
export async function addModule(
  draft: Draft,
  beside: string,
  name: string,
  constants: Record<string, unknown> = {},
): Promise<string> {
  const ending = posix.extname(beside).replace(/x$/, "");
  const isTyped = ending.endsWith("ts");
  if (!isTyped && !/^(import|export)\s/m.test(readDraft(draft, beside) ?? ""))
    throw new Drift(`Replit's templates are ES modules, and ${beside} is not one.`);
  const pathOf = (module: string) => posix.join(posix.dirname(beside), module + ending);
  const text = templateFile(`${name}.ts`, constants).replace(/"\.\/([\w-]+)"/g, (_, module) =>
    specifierFor(draft, beside, pathOf(module)),
  );
  const file = pathOf(name);
  createFile(draft, file, isTyped ? text : await withoutTypes(text));
  return file;
}

/** Node needs a file's ending. TypeScript gets one only where the importer's other imports have it. */
export function specifierFor(draft: Draft, importer: string, file: string): string {
  const path = posix.relative(posix.dirname(importer), file).replace(/^(?!\.\.\/)/, "./");
  const hasEndings = /from\s*["']\.[^"']*\.js["']/.test(readDraft(draft, importer) ?? "");
  return JSON.stringify(path.replace(/\.mts$/, ".mjs").replace(/\.ts$/, hasEndings ? ".js" : ""));
}

/** Only for the syntax that the templates use. */
export function withoutTypes(text: string): Promise<string> {
  return withTree("template.ts", text, (root) => {
    const types = [...root.descendantsOfType(TYPES), ...findNodes(root, "import_statement", /^importtype\{/)].map(
      (node) => {
        const whole = node.parent?.type === "export_statement" ? node.parent : node;
        return wholeLines(text, spanOf(whole));
      },
    );
    const casts = root
      .descendantsOfType("as_expression")
      .map(({ firstChild, endIndex }) => ({ start: firstChild?.endIndex ?? endIndex, end: endIndex }));
    return applyEdits(text, [...types, ...casts])
      .replace("(this, ", "(")
      .replace(/\n{3,}/g, "\n\n");
  });
}
