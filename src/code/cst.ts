import type { Language, Tree, TreeCursor } from "web-tree-sitter";
import { remember } from "../data/lists.ts";
import type { TextSpan } from "./ast.ts";

export const MAX_NESTING_DEPTH = 600;

const IGNORED = /^(comment|jsx_text|string_fragment|string_end|escape_sequence)$/;
const TYPE = /^(type_(annotation|arguments|parameters|alias_declaration)|interface_declaration)$/;
const LEAF = /identifier$|^(number|integer|true|false|null|none|this|string_start|string_content)$/;
/** Only in these does an unnamed token matter. */
const WITH_OPERATOR = /^(binary|unary|augmented|for_in|boolean|comparison)_/;
const TYPE_IMPORT = /^(import\s+type\s+(?!from\b)|export\s+type\s*[{*][^;]*\bfrom\b)/;
/** Valid TypeScript that the grammar does not know. */
const NEWER_SYNTAX = /\b(keyof|typeof) import\(|[<:] ?import\(|export type \*|\bsql<|[\]}]>`/;

/** A node of tree-sitter's concrete syntax tree, copied out of wasm memory because each read there is slow. */
export interface CstNode extends TextSpan {
  type: string;
  field: string | null;
  text: string;
  children: CstNode[];
}

export interface CopiedTree {
  /** Type-only imports, and the strings in types. */
  types: CstNode[];
  errorAt?: number;
  tooDeepAt?: number;
}

/** By grammar and type id. Looking a type up here is much faster than asking the cursor about each node. */
const nodeTypes = new Map<Language, Map<number, ReturnType<typeof describeType>>>();

function describeType({ nodeType: type, nodeIsNamed: isNamed }: TreeCursor) {
  return { type, isNamed, isIgnored: IGNORED.test(type), isType: TYPE.test(type), isLeaf: !isNamed || LEAF.test(type) };
}

/**
 * Copies the named nodes and the operators, in one pass. Each top-level statement that matches `only` goes to
 * `onStatement` as soon as it is whole, so that the copy of a large file is never all in memory.
 */
export function copyCst(
  tree: Tree,
  text: string,
  { isPython, only }: { isPython: boolean; only: RegExp | undefined },
  onStatement: (statement: CstNode) => void,
): CopiedTree {
  const cursor = tree.walk();
  const nodeAt = (type: string, field: string | null, start: number, end: number): CstNode => {
    return { type, field, start, end, text: text.slice(start, end), children: [] };
  };
  const copied: CopiedTree = { types: [] };
  const { hasError } = tree.rootNode;
  const known = remember(nodeTypes, tree.language, () => new Map());
  const describe = () => describeType(cursor);
  const copyChildren = (parent: CstNode, depth: number) => {
    if (depth > MAX_NESTING_DEPTH) copied.tooDeepAt ??= parent.start;
    if (depth > MAX_NESTING_DEPTH || !cursor.gotoFirstChild()) return;
    let below = depth + 1;
    const hasOperator = WITH_OPERATOR.test(parent.type);
    do {
      if (hasError && isSyntaxError(cursor, parent, text)) copied.errorAt ??= cursor.startIndex;
      const { type, isNamed, isIgnored, isType, isLeaf } = remember(known, cursor.nodeTypeId, describe);
      if (isIgnored || (!isNamed && !hasOperator)) continue;
      const field = cursor.currentFieldName;
      if (!isNamed && field === null) continue;
      const child = nodeAt(type, field, cursor.startIndex, cursor.endIndex);
      if (depth === 0 && only && !only.test(child.text)) continue;
      if (isType) {
        for (const string of /["']/.test(child.text) ? cursor.currentNode.descendantsOfType("string") : [])
          copied.types.push(nodeAt("string", null, string.startIndex, string.endIndex));
      } else if (isPython && (type === "elif_clause" || type === "decorator") && ++below > MAX_NESTING_DEPTH) {
        // In the AST, each of these holds the next.
        copied.tooDeepAt ??= child.start;
      } else {
        // A JavaScript string is read from its text.
        if (!isLeaf && (isPython || hasError || type !== "string"))
          copyChildren(child, type === "function_definition" ? depth + 1 : below);
        if (depth > 0) parent.children.push(child);
        else if (!isPython && TYPE_IMPORT.test(child.text)) copied.types.push(child);
        else onStatement(child);
      }
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };
  if (cursor.nodeType === "ERROR") copied.errorAt = 0;
  copyChildren(nodeAt("program", null, 0, text.length), 0);
  cursor.delete();
  return copied;
}

function isSyntaxError(cursor: TreeCursor, parent: CstNode, text: string): boolean {
  const isError = cursor.nodeType === "ERROR";
  if (!isError && !cursor.nodeIsMissing) return false;
  const { startIndex, endIndex } = cursor;
  // The grammar refuses a bare ampersand in JSX, which is valid.
  if (isError && /^(jsx_|string$|ERROR$)/.test(parent.type) && text.slice(startIndex, endIndex).includes("&"))
    return false;
  return !NEWER_SYNTAX.test(text.slice(Math.max(0, startIndex - 80), startIndex + 80));
}

export function childByField(cst: CstNode | undefined, name: string): CstNode | undefined {
  return cst?.children.find((child) => child.field === name);
}

export function childrenByField(cst: CstNode, name: string): CstNode[] {
  return cst.children.filter((child) => child.field === name);
}

export function childrenOfType(cst: CstNode | undefined, type: string): CstNode[] {
  return cst?.children.filter((child) => child.type === type) ?? [];
}
