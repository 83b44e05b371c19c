/**
 * One small tree for JavaScript, TypeScript and Python. It has no comments, docstrings, types of TypeScript or text of
 * JSX, so nothing that is found in it is a mere mention. `at` is an offset in the file.
 */
export type Node =
  | { kind: "text"; value: string; at: number }
  | { kind: "literal"; value: number | boolean | null }
  | { kind: "template"; parts: Node[] }
  | { kind: "name"; name: string; at: number }
  | { kind: "member"; object: Node; key: Node; at: number }
  | CallNode
  | FunctionNode
  | { kind: "class"; name: string; bases: Node[]; named: Entry[]; body: Node[]; at: number }
  | { kind: "object"; entries: Entry[] }
  | { kind: "list"; items: Node[] }
  | { kind: "spread"; value: Node }
  | { kind: "binary"; operator: string; left: Node; right: Node }
  | { kind: "not"; value: Node }
  | { kind: "choice"; test: Node; yes: Node; no: Node }
  | { kind: "if"; test: Node; yes: Node[]; no: Node[] }
  | { kind: "assign"; target: Node; value: Node; declares: boolean; annotation?: Node }
  | { kind: "return" | "throw"; value: Node }
  | { kind: "jump" }
  | { kind: "try"; body: Node[]; handler: Node[]; after: Node[] }
  | { kind: "loop"; target: Node; over: Node; body: Node[] }
  | ImportNode
  | { kind: "export"; name: string; value: Node }
  | { kind: "element"; tag: string; attributes: Entry[]; children: Node[]; at: number }
  | { kind: "block" | "other"; items: Node[] };

export interface CallNode {
  kind: "call";
  callee: Node;
  args: Node[];
  named: Entry[];
  at: number;
}

export interface FunctionNode {
  kind: "function";
  name: string;
  params: Param[];
  body: Node[];
  /** It keeps the `this` of the place where it was written. */
  arrow: boolean;
  at: number;
}

/** With no bindings it is an expression, as `require(…)` is. `*` takes the module itself, or, as `local`, all its names. */
export interface ImportNode {
  kind: "import";
  from: Node;
  bindings: { imported: string; local: string }[];
  exports?: boolean;
  at: number;
}

export interface Param {
  target: Node;
  fallback?: Node | undefined;
  /** Its type in Python, and its decorator in TypeScript. */
  annotation?: Node | undefined;
  rest?: boolean;
}

/** A spread has no key. */
export interface Entry {
  key?: Node;
  value: Node;
}

export const NOTHING: Node = { kind: "other", items: [] };
export const NULL: Node = { kind: "literal", value: null };

export const text = (value: string, at: number): Node => ({ kind: "text", value, at });
export const declare = (target: Node, value: Node): Node => ({ kind: "assign", target, value, declares: true });

export function textOf(node: Node | undefined): string | undefined {
  return node?.kind === "text" ? node.value : undefined;
}

/** `a.b().c` for a chain of names, members and calls. A link that is anything else reads `?`. */
export function spelling(node: Node, links = 12): string {
  if (links === 0) return "?";
  if (node.kind === "name") return node.name;
  if (node.kind === "member") return `${spelling(node.object, links - 1)}.${textOf(node.key) ?? "?"}`;
  if (node.kind === "import") return textOf(node.from) ?? "?";
  return node.kind === "call" ? `${spelling(node.callee, links - 1)}()` : "?";
}

export function entryNamed(entries: Entry[], name: string): Node | undefined {
  return entries.find(({ key }) => textOf(key) === name)?.value;
}

/** A visit that gives `false` keeps the walk out of that node. */
export function walk(nodes: Node[], visit: (node: Node, parent: Node | undefined) => unknown, parent?: Node): void {
  for (const node of nodes) if (visit(node, parent) !== false) walk(childrenOf(node), visit, node);
}

const ofEntries = (entries: Entry[]) => entries.flatMap(({ key, value }) => (key ? [key, value] : [value]));
const LEAF: Node[] = [];

function childrenOf(node: Node): Node[] {
  switch (node.kind) {
    case "template":
      return node.parts;
    case "member":
      return [node.object, node.key];
    case "call":
      return [node.callee, ...node.args, ...ofEntries(node.named)];
    case "function":
      return [...node.params.flatMap(({ fallback }) => fallback ?? []), ...node.body];
    case "class":
      return [...node.bases, ...node.body];
    case "object":
      return ofEntries(node.entries);
    case "list":
    case "block":
    case "other":
      return node.items;
    case "spread":
    case "not":
    case "return":
    case "throw":
    case "export":
      return [node.value];
    case "binary":
      return [node.left, node.right];
    case "choice":
      return [node.test, node.yes, node.no];
    case "if":
      return [node.test, ...node.yes, ...node.no];
    case "assign":
      return [node.target, node.value];
    case "try":
      return [...node.body, ...node.handler, ...node.after];
    case "loop":
      return [node.over, ...node.body];
    case "import":
      return [node.from];
    case "element":
      return [...node.attributes.map(({ value }) => value), ...node.children];
    default:
      return LEAF;
  }
}
