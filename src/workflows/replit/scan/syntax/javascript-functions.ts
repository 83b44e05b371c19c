import { lower, part, statements } from "./javascript.ts";
import type { FunctionNode, Node, Param } from "./nodes.ts";
import { text } from "./nodes.ts";
import { field, ofType, type Raw } from "./tree.ts";

export function func(raw: Raw): FunctionNode {
  const single = field(raw, "parameter");
  const written = field(raw, "parameters")?.children.filter((one) => field(one, "pattern")?.type !== "this") ?? [];
  const code = field(raw, "body");
  // `constructor(private app)` also sets `this.app`.
  const kept = written
    .filter((one) => /(^|\)\s+)(private|public|protected|readonly)\s/.test(one.text))
    .map((one): Node => {
      const key = text(field(one, "pattern")?.text ?? "", one.start);
      const target: Node = {
        kind: "member",
        object: { kind: "name", name: "this", at: one.start },
        key,
        at: one.start,
      };
      return { kind: "assign", target, value: part(one, "pattern"), declares: false };
    });
  return {
    kind: "function",
    name: field(raw, "name")?.text ?? "",
    params: single ? [{ target: lower(single) }] : written.map(param),
    body: code?.type === "statement_block" ? [...kept, ...statements(code)] : [{ kind: "return", value: lower(code) }],
    arrow: raw.type === "arrow_function",
    at: raw.start,
  };
}

function param(raw: Raw): Param {
  const target = part(raw, "pattern");
  if (target.kind === "spread") return { target: target.value, rest: true };
  const decorator = field(raw, "decorator")?.children[0];
  return { target, fallback: field(raw, "value") && part(raw, "value"), annotation: decorator && lower(decorator) };
}

export function classOf(raw: Raw): Node {
  const base = field(ofType(ofType(raw, "class_heritage")[0], "extends_clause")[0], "value");
  const written = field(raw, "body")?.children ?? [];
  const members = written.filter(({ type }) => type !== "decorator").map(lower);
  const body = [...decorations(raw, written), ...members];
  const bases = base ? [lower(base)] : [];
  return { kind: "class", name: field(raw, "name")?.text ?? "", bases, named: [], body, at: raw.start };
}

/** A decorator is a call with the class, the member's name and a field's type, which is much as TypeScript compiles it. */
function decorations(type: Raw, members: Raw[]): Node[] {
  const applied = (decorator: Raw, ...about: string[]): Node => {
    const at = decorator.start;
    const args: Node[] = [{ kind: "name", name: "this", at }, ...about.map((one) => text(one, at))];
    return { kind: "call", callee: lower(decorator.children[0]), args, named: [], at };
  };
  const calls = ofType(type, "decorator").map((decorator) => applied(decorator));
  // The grammar puts a method's decorators before it, and a field's inside it.
  const waiting: Raw[] = [];
  for (const member of members) {
    if (member.type === "decorator") {
      waiting.push(member);
      continue;
    }
    const name = field(member, "name");
    for (const decorator of [...waiting.splice(0), ...ofType(member, "decorator")]) {
      const declared = /^[\w$]+[?!]?\s*:\s*(\w+)/.exec(member.text.slice((name?.start ?? 0) - member.start))?.[1];
      calls.push(applied(decorator, name?.text ?? "", declared ?? ""));
    }
  }
  return calls;
}
