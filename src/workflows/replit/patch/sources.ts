import type { Node } from "web-tree-sitter";
import { grammarOf, parserFor, parseSource } from "../../../project/syntax.ts";

type Edit = [start: number, end: number, text?: string];

const BANNER =
  /(?:<!--(?:(?!-->)[\s\S]){0,400}?replit(?:(?!-->)[\s\S]){0,400}-->\s*)?<script\b[^<>]*\bsrc=["']?(?:https?:)?\/\/replit\.com\/public\/js\/replit-(?:dev-banner|badge)[^<>]*>\s*<\/script>/gi;

export function withoutBanner(text: string): string {
  return applied(
    text,
    [...text.matchAll(BANNER)].map(({ index, 0: found }) => wholeLines(text, index, index + found.length)),
  );
}

export function withoutReusePort(file: string, text: string): Promise<string> {
  return rewritten(file, text, (root) =>
    all(root, "pair")
      .filter((pair) => /^["']?reusePort["']?$/.test(pair.childForFieldName("key")?.text ?? ""))
      .map((pair) => removal(text, pair)),
  );
}

/** Removes each entry of a list that is only Replit's plugins, and then each import that nothing uses. */
export async function withoutVitePlugins(file: string, text: string, plugin: RegExp): Promise<string> {
  const isPlugin = (node: Node | null | undefined) => (node?.text ?? "").search(plugin) >= 0;
  const importsOf = (root: Node) =>
    all(root, "import_statement")
      .filter((statement) => isPlugin(statement.childForFieldName("source")))
      .map((statement) => ({ statement, names: all(statement, "identifier").map((name) => name.text) }));

  const unlisted = await rewritten(file, text, (root) => {
    const names = importsOf(root).flatMap((found) => found.names);
    const isOnlyPlugins = (node: Node | null): boolean => {
      if (!node) return false;
      const parts = node.namedChildren.filter((part) => part?.type !== "comment");
      const branches = [node.childForFieldName("consequence"), node.childForFieldName("alternative")];
      if (node.type === "ternary_expression")
        return branches.some(isOnlyPlugins) && branches.every((one) => isOnlyPlugins(one) || isNothing(one));
      if (node.type === "binary_expression")
        return node.childForFieldName("operator")?.text === "&&" && isOnlyPlugins(node.childForFieldName("right"));
      if (node.type === "array") return parts.length > 0 && parts.every(isOnlyPlugins);
      if (node.type === "identifier") return names.includes(node.text);
      if (node.type === "call_expression" && parts[0]?.type === "import") return isPlugin(parts[1]);
      const wraps = /^(spread_element|(parenthesized|await|call|member|as)_expression)$/.test(node.type);
      return wraps && isOnlyPlugins(parts[0] ?? null);
    };
    const entries = all(root, "array").flatMap((list) => list.namedChildren.filter(isOnlyPlugins)) as Node[];
    const outermost = entries.filter((entry) => !entries.some((other) => other !== entry && contains(other, entry)));
    return outermost.map((entry) => removal(text, entry));
  });
  return rewritten(file, unlisted, (root) =>
    importsOf(root)
      .filter(({ statement, names }) =>
        all(root, "identifier", "shorthand_property_identifier").every(
          (use) => contains(statement, use) || !names.includes(use.text),
        ),
      )
      .map(({ statement }) => wholeLines(unlisted, statement.startIndex, statement.endIndex)),
  );
}

/** The number that the server listens on, at the scan's line, becomes the fallback of PORT. */
export function portFromEnvironment(file: string, text: string, line: number): Promise<string> {
  const python = grammarOf(file) === "python";
  return rewritten(file, text, (root) => {
    const port = all(root, python ? "integer" : "number").find(
      (number) => isPortValue(number) && (isAt(number, line) || isUsedAt(number, line, root)),
    );
    if (!port) return [];
    const read = python ? `int(os.environ.get("PORT", ${port.text}))` : `Number(process.env.PORT || ${port.text})`;
    const edits: Edit[] = [[port.startIndex, port.endIndex, read]];
    if (!python || /^import (\w+, *)*os\b(?! as)/m.test(text)) return edits;
    const first = root.namedChildren.find((node) => /^import(_from)?_statement$/.test(node?.type ?? ""));
    return first
      ? [[first.startIndex, first.startIndex, `import os${text.includes("\r\n") ? "\r\n" : "\n"}`], ...edits]
      : [];
  });
}

/** On the line, or among the arguments of a call that starts there. */
function isAt(node: Node, line: number): boolean {
  const rows = [
    node,
    node.parent?.parent,
    node.parent?.parent?.parent?.type === "arguments" ? node.parent.parent.parent : null,
  ];
  return rows.some((one) => one && !/program|module|block/.test(one.type) && one.startPosition.row + 1 === line);
}

/** It is the value of a variable that the line reads. */
function isUsedAt({ parent }: Node, line: number, root: Node): boolean {
  const name = /^(variable_declarator|assignment)$/.test(parent?.type ?? "") && parent?.namedChildren[0]?.text;
  return all(root, "identifier", "shorthand_property_identifier").some((use) => use.text === name && isAt(use, line));
}

function isPortValue(number: Node): boolean {
  const { parent } = number;
  if (parent?.type === "arguments")
    return parent.namedChildren[0]?.id === number.id && /\.listen$/.test(parent.previousSibling?.text ?? "");
  const named = /^(variable_declarator|pair|keyword_argument|assignment)$/.test(parent?.type ?? "");
  return named && /^["']?(server_?|app_?|http_?)?port["']?$/i.test(parent?.namedChildren[0]?.text ?? "");
}

const all = (root: Node, ...types: string[]) => root.descendantsOfType(types).filter((node) => node !== null);
const isNothing = (node: Node | null) => /^(\[\s*\]|null|undefined|false)$/.test(node?.text ?? "");
const contains = (outer: Node, inner: Node) => outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;

/** The file with the edits made. One that does not parse, before or after, is left as it is. */
async function rewritten(file: string, text: string, editsOf: (root: Node) => Edit[]): Promise<string> {
  const grammar = grammarOf(file);
  if (!grammar) return text;
  const parser = await parserFor(grammar);
  const inTree = <T>(source: string, work: (root: Node) => T): T | undefined => {
    const tree = parseSource(parser, source, grammar === "python");
    try {
      return tree && !tree.rootNode.hasError ? work(tree.rootNode) : undefined;
    } finally {
      tree?.delete();
    }
  };
  const result = applied(text, inTree(text, editsOf) ?? []);
  return result === text || inTree(result, () => true) ? result : text;
}

/** An entry of a list or an object, with one comma. */
function removal(text: string, entry: Node): Edit {
  const { nextSibling: next, previousSibling: previous } = entry;
  if (next?.type === ",") {
    const [start, end] = wholeLines(text, entry.startIndex, next.endIndex);
    return [start, text[end] === " " && text[end - 1] !== "\n" ? end + 1 : end];
  }
  return previous?.type === "," ? [previous.startIndex, entry.endIndex] : [entry.startIndex, entry.endIndex];
}

/** Widened to its lines, where it has them to itself. */
function wholeLines(text: string, start: number, end: number): Edit {
  const before = text.slice(text.lastIndexOf("\n", start - 1) + 1, start);
  const after = /^[ \t]*\r?\n/.exec(text.slice(end, end + 200))?.[0];
  return /^\ufeff?[ \t]*$/.test(before) && after
    ? [start - before.replace("\ufeff", "").length, end + after.length]
    : [start, end];
}

function applied(text: string, edits: Edit[]): string {
  let [result, at] = ["", 0];
  for (const [start, end, replacement = ""] of edits.toSorted((a, b) => a[0] - b[0])) {
    result += text.slice(at, Math.max(at, start)) + replacement;
    at = Math.max(at, end);
  }
  return result + text.slice(at);
}
