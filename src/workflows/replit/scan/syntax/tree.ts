import type { Parser, TreeCursor } from "web-tree-sitter";
import { parseSource } from "../../../../project/syntax.ts";

export const MAX_DEPTH = 600;

const DROPPED = /^(comment|type_(annotation|arguments|parameters|alias_declaration)|interface_declaration|jsx_text)$/;

/** A node of tree-sitter's, copied out of wasm memory in one pass, since each question put to it there is slow. */
export interface Raw {
  type: string;
  field: string | null;
  start: number;
  text: string;
  children: Raw[];
}

export interface Parsed {
  root: Raw;
  /** The offset of the first syntax error. */
  brokenAt?: number;
  tooDeepAt?: number;
  /** The parser was stopped, and the root is empty. */
  gaveUp?: boolean;
}

export function parse(parser: Parser, text: string, python: boolean): Parsed {
  const tree = parseSource(parser, text, python);
  const parsed: Parsed = { root: { type: "program", field: null, start: 0, text, children: [] } };
  if (!tree) return { ...parsed, gaveUp: true };
  const cursor = tree.walk();
  const broken = tree.rootNode.hasError;
  const copyChildren = (parent: Raw, depth: number) => {
    if (depth > MAX_DEPTH) parsed.tooDeepAt ??= parent.start;
    if (depth > MAX_DEPTH || !cursor.gotoFirstChild()) return;
    let below = depth + 1;
    do {
      if (broken && isFault(cursor, parent, text)) parsed.brokenAt ??= cursor.startIndex;
      const field = cursor.currentFieldName;
      if (field === null && !cursor.nodeIsNamed) continue;
      const type = cursor.nodeType;
      if (DROPPED.test(type)) continue;
      const start = cursor.startIndex;
      // Each of these comes to hold the next.
      if (python && (type === "elif_clause" || type === "decorator") && ++below > MAX_DEPTH) {
        parsed.tooDeepAt ??= start;
        continue;
      }
      const child = { type, field, start, text: text.slice(start, cursor.endIndex), children: [] };
      parent.children.push(child);
      if (!type.endsWith("identifier")) copyChildren(child, type === "function_definition" ? depth + 1 : below);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };
  if (cursor.nodeType === "ERROR") parsed.brokenAt = 0;
  copyChildren(parsed.root, 0);
  cursor.delete();
  tree.delete();
  return parsed;
}

/** The grammar refuses a bare ampersand in JSX, which is valid. */
function isFault(cursor: TreeCursor, parent: Raw, text: string): boolean {
  if (cursor.nodeType !== "ERROR") return cursor.nodeIsMissing;
  return !(/^(jsx_|string$|ERROR$)/.test(parent.type) && text.slice(cursor.startIndex, cursor.endIndex).includes("&"));
}

export function field(raw: Raw | undefined, name: string): Raw | undefined {
  return raw?.children.find((child) => child.field === name);
}

export function fields(raw: Raw, name: string): Raw[] {
  return raw.children.filter((child) => child.field === name);
}

export function ofType(raw: Raw | undefined, type: string): Raw[] {
  return raw?.children.filter((child) => child.type === type) ?? [];
}

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };

export function unescaped(text: string): string {
  return text.replace(/\\([ntr\n'"`\\$/])/g, (_, character: string) => ESCAPES[character] ?? character);
}
