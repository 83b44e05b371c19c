import type { Node } from "web-tree-sitter";
import type { Place } from "../gen1/document.ts";
import type { Module } from "./modules.ts";

/** Constants may name each other in a circle. */
const MOST_STEPS = 20;

export function placeOf({ file }: Module, node: Node): Place {
  return { file, line: node.startPosition.row + 1 };
}

export function partsOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).filter(({ type }) => type !== "comment");
}

export function callsIn(node: Node): Node[] {
  return node.descendantsOfType(["call_expression", "new_expression"]);
}

/** The last name in what a call or `new` applies: `Table` in `new dynamodb.Table(…)`. */
export function calleeOf(call: Node): string {
  const callee = call.childForFieldName("function") ?? call.childForFieldName("constructor");
  return (callee?.type === "member_expression" ? callee.childForFieldName("property") : callee)?.text ?? "";
}

export function argumentsOf(call: Node): Node[] {
  return partsOf(call.childForFieldName("arguments"));
}

/** The expression itself, past type assertions and the names of its module's constants. */
export function resolved(module: Module, start: Node | null | undefined): Node | undefined {
  let node = start ?? undefined;
  for (let steps = 0; node && steps < MOST_STEPS; steps++) {
    const isWrapper = /^(as|satisfies|parenthesized|non_null)_expression$/.test(node.type);
    const isName = /^(identifier|shorthand_property_identifier)$/.test(node.type);
    const next = isWrapper ? partsOf(node)[0] : isName ? module.declared.get(node.text)?.node : undefined;
    if (!next) break;
    node = next;
  }
  return node;
}

export function stringOf(module: Module, start: Node | null | undefined): string | undefined {
  const node = resolved(module, start);
  const isConstant = node?.type === "string" || (node?.type === "template_string" && !node.text.includes("${"));
  return isConstant ? node.text.slice(1, -1) : undefined;
}

export function keyOf(module: Module, pair: Node): string | undefined {
  if (pair.type === "shorthand_property_identifier") return pair.text;
  const key = pair.childForFieldName("key");
  if (key?.type === "property_identifier") return key.text;
  return stringOf(module, key?.type === "computed_property_name" ? partsOf(key)[0] : key);
}

/** The properties of an object literal, with their values resolved. */
export function propertiesOf(module: Module, start: Node | null | undefined): Map<string, Node> {
  const object = resolved(module, start);
  const properties = new Map<string, Node>();
  for (const pair of object?.type === "object" ? partsOf(object) : []) {
    const [key, value] = [keyOf(module, pair), resolved(module, pair.childForFieldName("value") ?? pair)];
    if (key !== undefined && value) properties.set(key, value);
  }
  return properties;
}

/** An object literal with nothing spread into it, so that a property which is not written is not there. */
export function isWrittenOut(module: Module, start: Node | undefined): boolean {
  const object = resolved(module, start);
  return object?.type === "object" && partsOf(object).every(({ type }) => type !== "spread_element");
}
