import { setFlagsFromString } from "node:v8";
import type { Parser, TreeCursor, Node as TreeNode } from "web-tree-sitter";
import { packagePath } from "../../package-path.ts";
import { InputError } from "../../project/input-error.ts";
import { LIMITS } from "../limits.ts";
import type { Source } from "./source.ts";

/** A node of the grammar's tree, copied out of wasm memory. Its text is always sliced from the source. */
export interface Node {
  type: string;
  start: number;
  end: number;
  children: Node[];
}

/** Nodes whose text says all there is to know. Each step into wasm costs more than a slice. */
const LEAVES = new Set(["literal_value", "string_lit", "variable_expr", "get_attr", "legacy_index", "identifier"]);
const PUNCTUATION = /^(comment|template_literal|(block|tuple|object)_(start|end)|[=,])$/;

let loading: Promise<void> | undefined;
let parser: Parser;
let types: { name: string; leaf: boolean; skipped: boolean }[];

export function loadParser(): Promise<void> {
  loading ??= load();
  return loading;
}

/** Needs `loadParser` to have finished. */
export function parseTree(source: Source): Node {
  let text = maskExponents(source.text);
  for (let repairs = 0; ; repairs++) {
    const tree = parser.parse(text);
    if (!tree) throw new InputError("The file could not be parsed.", source.at(0));
    const cursor = tree.walk();
    try {
      if (!tree.rootNode.hasError) return copy(cursor, source, 0) as Node;
      const repaired = repairs < KEY_STARTS.length ? separateKeys(text, KEY_STARTS[repairs] as RegExp) : undefined;
      if (repaired === undefined) throw syntaxError(tree.rootNode, source);
      text = repaired;
    } finally {
      cursor.delete();
      tree.delete();
    }
  }
}

async function load(): Promise<void> {
  // V8 would otherwise spend longer on optimising the parser than a project of usual size spends in it.
  setFlagsFromString("--wasm-tiering-budget=2000000000");
  const { Language, Parser } = await import("web-tree-sitter");
  await Parser.init({ locateFile: () => packagePath("dist/grammars/web-tree-sitter.wasm") });
  const language = await Language.load(packagePath("dist/grammars/tree-sitter-hcl.wasm"));
  types = Array.from(language.types, (name = "") => ({
    name,
    leaf: LEAVES.has(name),
    skipped: PUNCTUATION.test(name),
  }));
  parser = new Parser().setLanguage(language);
}

function copy(cursor: TreeCursor, source: Source, depth: number): Node | undefined {
  const type = types[cursor.nodeTypeId];
  if (!type || type.skipped) return undefined;
  const node: Node = { type: type.name, start: cursor.startIndex, end: cursor.endIndex, children: [] };
  if (depth > LIMITS.syntaxDepth) throw new InputError("The expression nests too deeply.", source.at(node.start));
  if (type.leaf || !cursor.gotoFirstChild()) return node;
  do {
    const child = copy(cursor, source, depth + 1);
    if (child) node.children.push(child);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

/** The grammar rejects `1e3`. It is shown digits instead, of the same length, so that every offset stays true. */
function maskExponents(text: string): string {
  return text.replace(/(?<!\w)\d+[eE][+-]?\d+/g, (number) => "0".repeat(number.length));
}

/** An object key that starts a line with `(` or `-`. With `:` it may be half of a conditional, so that comes second. */
const KEY_STARTS = [/\s(?=(\(.*\)|-[\d.]+)[ \t]*=[^=>])/g, /\s(?=(\(.*\)|-[\d.]+)[ \t]*:)/g];

/** The grammar reads such a key as part of the value above it, unless a comma takes the place of a blank. */
function separateKeys(text: string, keyStart: RegExp): string {
  return text.replace(keyStart, (blank, _key, offset: number) => {
    const before = text.slice(Math.max(0, offset - 1000), offset + 1);
    if (!/\n[ \t]*$/.test(before)) return blank;
    const code = before.replace(/(^|\s)(#|\/\/)[^"\n]*$/gm, "").trimEnd();
    return /[{,]$/.test(code) ? blank : ",";
  });
}

function syntaxError(root: TreeNode, source: Source): InputError {
  let node = root;
  for (let inner: TreeNode | undefined = root; inner; inner = inner.children.find((child) => child.hasError)) {
    node = inner;
    if (node.isError && node !== root) break;
  }
  // An ERROR node starts with whatever was complete before the fault.
  const fault = node.children.find((child) => !["attribute", "block", "body", "comment"].includes(child.type)) ?? node;
  const cause = node.isMissing
    ? "something is missing, such as a value or a closing brace, bracket or quote"
    : "what starts here is not valid HCL, or is never closed";
  return new InputError(`Syntax error: ${cause}.`, source.at(fault.startIndex));
}
