import type { Node } from "web-tree-sitter";
import { applyEdits, type TextEdit, wholeLines, withComma } from "../../../code/edit.ts";
import { grammarOf } from "../../../code/languages.ts";
import { parseCode } from "../../../code/parse.ts";
import { parserFor } from "../../../project/syntax.ts";
import { type Draft, Drift, readDraft } from "./draft.ts";

export const FUNCTIONS = ["function_declaration", "function_expression", "arrow_function", "method_definition"];
const BLOCKS = ["program", "statement_block", "module", "block"];
const VARIABLE =
  /^(?:process\.env\??\.(\w+)|(?:process\.env|os\.environ)\[["'](\w+)["']\]|os\.(?:environ\.get|getenv)\(["'](\w+)["'](?:,.*)?\))$/;

/** Reads the concrete syntax tree, which has the types and statement ends that an edit must keep or remove. */
export async function withTree<T>(file: string, text: string, read: (root: Node) => T): Promise<T> {
  const tree = (await parserFor(grammarOf(file) ?? "tsx")).parse(text);
  try {
    // The grammar refuses some valid code, such as a tagged template with a type, which parseCode tells apart.
    if (!tree || (tree.rootNode.hasError && (await parseCode(file, text)).problems.length > 0))
      throw new Drift(`${file} has a syntax error.`);
    return read(tree.rootNode);
  } finally {
    tree?.delete();
  }
}

export async function rewrite(
  draft: Draft,
  file: string,
  editsOf: (root: Node, text: string) => TextEdit[],
): Promise<void> {
  const text = readDraft(draft, file);
  if (text === undefined || !grammarOf(file)) throw new Drift(`${file} is not a source file in UTF-8.`);
  const edits = await withTree(file, text, (root) => editsOf(root, text));
  // An edit inside a replaced span goes with that span.
  const outer = edits.filter(
    (edit) => !edits.some(({ start, end }) => start < edit.end && edit.end <= end && start < edit.start),
  );
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const edited = applyEdits(
    text,
    outer.map((edit) => ({ ...edit, text: edit.text?.replace(/\r?\n/g, lineEnd) })),
  );
  if (edited === text) return;
  await withTree(file, edited, () => undefined).catch(() => {
    throw new Drift(`${file} would not parse after the change.`);
  });
  draft.written.set(file, edited);
}

/** A node's text with no white space, so that a pattern fits however the code is formatted. */
export function compact(node: Node | null | undefined): string {
  return node?.text.replace(/\s+/g, "") ?? "";
}

export function findNodes(root: Node, types: string | string[], pattern: RegExp): Node[] {
  return root.descendantsOfType(types).filter((node) => pattern.test(compact(node)));
}

export function callsOf(root: Node, callee: RegExp): Node[] {
  return root
    .descendantsOfType(["call_expression", "new_expression", "call"])
    .filter((call) =>
      callee.test(compact(call.childForFieldName("function") ?? call.childForFieldName("constructor"))),
    );
}

export function argumentsOf(call: Node): Node[] {
  return call.childForFieldName("arguments")?.namedChildren.filter(({ type }) => type !== "comment") ?? [];
}

/** The one match that a template has. */
export function theOnly(found: Node[], file: string, what: string): Node {
  const [first] = found;
  if (first && found.length === 1) return first;
  throw new Drift(`Replit's template has one ${what}, and ${file} has ${found.length}.`);
}

export function ancestorOf(node: Node, fits: (ancestor: Node) => boolean): Node | undefined {
  let at = node.parent;
  while (at && !fits(at)) at = at.parent;
  return at ?? undefined;
}

export function statementOf(node: Node): Node {
  const isStatement = ({ parent }: Node) => BLOCKS.includes(parent?.type ?? "");
  return isStatement(node) ? node : (ancestorOf(node, isStatement) ?? node);
}

export function spanOf({ startIndex, endIndex }: Node): TextEdit {
  return { start: startIndex, end: endIndex };
}

export function replaceNode(node: Node, text: string): TextEdit {
  return { ...spanOf(node), text };
}

/** With the comments right above it, and the blank line that would be left over. */
export function removeStatement(text: string, statement: Node): TextEdit {
  let first = statement;
  for (let above = first.previousSibling; above?.type === "comment"; above = above.previousSibling) {
    const isTrailing = above.previousSibling?.endPosition.row === above.startPosition.row;
    if (isTrailing || above.endPosition.row + 1 !== first.startPosition.row) break;
    first = above;
  }
  const { start, end } = wholeLines(text, { start: first.startIndex, end: statement.endIndex });
  const blank = /\n\s*\n$/.test(text.slice(Math.max(0, start - 20), start)) && /^[ \t]*\r?\n/.exec(text.slice(end));
  return { start, end: end + (blank ? blank[0].length : 0) };
}

/** After the file's first imports. */
export function addImport(root: Node, statement: string): TextEdit {
  const imports = root.namedChildren.filter(({ type }) => /^(future_)?import_(from_)?statement$/.test(type));
  const last = imports.find(({ nextNamedSibling: next }) => !next || !/import_|comment/.test(next.type));
  if (last) return { start: last.endIndex, end: last.endIndex, text: `\n${statement}` };
  const start = root.namedChildren.find(({ type }) => type !== "hash_bang_line")?.startIndex ?? 0;
  return { start, end: start, text: `${statement}\n` };
}

export function importsOf(root: Node, from: RegExp): Node[] {
  return root.namedChildren.filter(
    (node) => node.type === "import_statement" && from.test(node.childForFieldName("source")?.text.slice(1, -1) ?? ""),
  );
}

/** Each read of an environment variable whose name fits. */
export function variableReads(root: Node, name: RegExp): { node: Node; name: string }[] {
  return root.descendantsOfType(["member_expression", "subscript_expression", "subscript", "call"]).flatMap((node) => {
    const read = /^(process|os)\b/.test(node.text) && VARIABLE.exec(compact(node))?.slice(1).find(Boolean);
    return read && name.test(read) ? [{ node, name: read }] : [];
  });
}

/** The `if (!variable) throw …` that a read is the whole test of. */
export function throwingCheckOf(read: Node): Node | undefined {
  const statement = statementOf(read);
  const body = compact(statement.childForFieldName("consequence"));
  const isCheck =
    compact(statement.childForFieldName("condition")) === `(!${compact(read)})` &&
    /^\{?throw/.test(body) &&
    !statement.childForFieldName("alternative");
  return isCheck ? statement : undefined;
}

export function usesOf(root: Node, name: string): Node[] {
  return root
    .descendantsOfType(["identifier", "shorthand_property_identifier", "type_identifier"])
    .filter(({ text }) => text === name);
}

/** Removes the JavaScript imports and variables of these names, in this order, where nothing else names them. */
export async function removeUnused(draft: Draft, file: string, names: string[]): Promise<void> {
  for (const name of names)
    await rewrite(draft, file, (root, text) => {
      const uses = usesOf(root, name);
      const declares = (use: Node) =>
        use.parent?.type === "variable_declarator"
          ? use.parent.childForFieldName("name")?.id === use.id && statementOf(use).namedChildCount === 1
          : statementOf(use).type === "import_statement";
      if (!uses.every((use) => declares(use) && statementOf(use).type !== "export_statement")) return [];
      return uses.map((use) => {
        const isAlone = use.parent?.type === "variable_declarator" || !statementOf(use).text.includes(",");
        return isAlone ? removeStatement(text, statementOf(use)) : withComma(text, spanOf(use.parent ?? use));
      });
    });
}
