import type { Node } from "web-tree-sitter";
import type { Value } from "./module.ts";

const MAX_DEPTH = 12;
const MODEL_KEY = /^(model|model_?name|model_?id|llm|embedder|engine|(azure_)?deployment(_name)?)$/i;
const WRAPPERS =
  /^(parenthesized_expression|(as|satisfies|non_null|await)_expression|await|interpolation|template_substitution|spread_element|(list|dictionary)_splat)$/;
const LOOKUPS = /^(getenv|get|env|config|Field|field|getattr)$/;

export const NOTHING: Value = { texts: [], names: [] };

export function childrenOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).filter((child): child is Node => child !== null && child.type !== "comment");
}

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

/** A string's text, with `{}` for whatever is put into it. */
export function textOf(node: Node): string {
  return childrenOf(node)
    .map((part) =>
      /^string_(content|fragment)$/.test(part.type) ? part.text : /^string_|escape/.test(part.type) ? "" : "{}",
    )
    .join("");
}

export function isString(node: Node | null | undefined): node is Node & { type: "string" | "template_string" } {
  return node?.type === "string" || node?.type === "template_string";
}

/** The key and value of a keyword argument, or of a member of an object or dictionary. */
export function memberOf(node: Node): [key: string, value: Node] | undefined {
  if (node.type === "shorthand_property_identifier") return [node.text, node];
  if (node.type !== "pair" && node.type !== "keyword_argument") return undefined;
  const [key, value] = [
    node.childForFieldName("key") ?? node.childForFieldName("name"),
    node.childForFieldName("value"),
  ];
  return key && value ? [isString(key) ? textOf(key) : key.text, value] : undefined;
}

export function calleeOf(call: Node): Node | null {
  return call.childForFieldName("function") ?? call.childForFieldName("constructor");
}

export function propertyOf(node: Node | null): Node | null {
  return node?.childForFieldName("property") ?? node?.childForFieldName("attribute") ?? null;
}

export function modelArgument(args: Node[]): Node | undefined {
  const members = args.flatMap((arg) => (arg.type === "object" ? childrenOf(arg) : [arg]));
  return members.map(memberOf).find((member) => member && MODEL_KEY.test(member[0]))?.[1];
}

/** Both grammars at once: where their node types differ, neither has the other's. */
export function valueIn(node: Node | null | undefined, exact = true, depth = 0): Value {
  if (!node || depth > MAX_DEPTH) return NOTHING;
  const all = (nodes: (Node | null | undefined)[], isExact = exact) =>
    joined(nodes.map((each) => valueIn(each, isExact, depth + 1)));
  const named = (name: string, property: boolean, isExact = exact): Value => {
    return { texts: [], names: [{ name, at: node.startIndex, property, exact: isExact }] };
  };
  const field = (name: string) => node.childForFieldName(name);
  // Each step into the tree is a call into wasm, so children are fetched only where they are needed.
  const { type } = node;
  if (WRAPPERS.test(type)) return all([childrenOf(node)[0]]);
  switch (type) {
    case "string":
    case "template_string": {
      const text = textOf(node);
      return text.includes("{}")
        ? all(childrenOf(node), false)
        : { texts: [{ text, line: lineOf(node), exact }], names: [] };
    }
    case "identifier":
    case "shorthand_property_identifier":
      return named(node.text, false);
    case "attribute":
    case "member_expression": {
      const name = propertyOf(node)?.text ?? "";
      return /^(value|id|current)$/.test(name) ? all([field("object")], false) : named(name, true, false);
    }
    case "subscript":
    case "subscript_expression": {
      const index = field("subscript") ?? field("index");
      return isString(index) ? named(textOf(index), true, false) : all([field("value") ?? field("object")], false);
    }
    case "conditional_expression":
      return all([childrenOf(node)[0], childrenOf(node)[2]]);
    case "ternary_expression":
      return all([field("consequence"), field("alternative")]);
    case "boolean_operator":
    case "binary_expression":
    case "binary_operator":
      return all([field("left"), field("right")], exact && /^(or|\|\||\?\?)$/.test(field("operator")?.text ?? ""));
    case "object":
    case "dictionary":
    case "array":
    case "list":
    case "tuple": {
      const children = childrenOf(node);
      const model = modelArgument(children);
      const members = children.map((child) => memberOf(child)?.[1] ?? child);
      return model ? all([model]) : all(members, false);
    }
    case "call":
    case "call_expression":
    case "new_expression": {
      const args = childrenOf(field("arguments"));
      const model = modelArgument(args);
      if (model) return all([model]);
      const callee = calleeOf(node);
      const name = (propertyOf(callee) ?? callee)?.text ?? "";
      if (!LOOKUPS.test(name)) return all([args[0], callee, callee?.childForFieldName("object")], false);
      const fallback = args.map(memberOf).find((member) => member?.[0] === "default")?.[1] ?? args[1];
      const key = isString(args[0]) ? named(textOf(args[0]), true, false) : NOTHING;
      return joined([all([fallback]), all([args[0]], false), key]);
    }
    default:
      return NOTHING;
  }
}

export function joined(values: Value[]): Value {
  return { texts: values.flatMap(({ texts }) => texts), names: values.flatMap(({ names }) => names) };
}
