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
    .filter((one) => /^(private|public|protected|readonly)\s/.test(one.text))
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
  return { target, fallback: field(raw, "value") && part(raw, "value") };
}

export function classOf(raw: Raw): Node {
  const base = field(ofType(ofType(raw, "class_heritage")[0], "extends_clause")[0], "value");
  const members = field(raw, "body")?.children.map(lower) ?? [];
  const bases = base ? [lower(base)] : [];
  return { kind: "class", name: field(raw, "name")?.text ?? "", bases, named: [], body: members, at: raw.start };
}
