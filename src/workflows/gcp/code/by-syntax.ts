import type { Node } from "web-tree-sitter";
import { type Grammar, parserFor, parseSource } from "../../../project/syntax.ts";
import type { Call, Definition, Import, Module } from "./module.ts";
import {
  calleeOf,
  childrenOf,
  isString,
  lineOf,
  memberOf,
  modelArgument,
  NOTHING,
  propertyOf,
  textOf,
  valueIn,
} from "./values.ts";

const CALLS = ["call", "call_expression", "new_expression"];
const STRINGS = ["string", "template_string"];
const IMPORTS = ["import_statement", "import_from_statement", "export_statement"];
const FUNCTIONS = [
  "function_definition",
  "function_declaration",
  "function_expression",
  "arrow_function",
  "method_definition",
];
const ASSIGNMENTS = [
  ...["assignment", "default_parameter", "typed_default_parameter", "typed_parameter"],
  ...["variable_declarator", "assignment_expression", "required_parameter", "optional_parameter"],
  ...["object_assignment_pattern", "public_field_definition", "enum_assignment"],
];
const MEMBERS = ["pair", "keyword_argument"];
const MAX_CALL_TEXT = 4000;
const MAX_CHAIN = 12;

/** With `importsOnly`, the tree is not searched for anything else. */
export async function readBySyntax(
  file: string,
  grammar: Grammar,
  text: string,
  importsOnly: boolean,
): Promise<Module> {
  const language = grammar === "python" ? "python" : "javascript";
  const module: Module = { file, language, text, imports: [], calls: [], definitions: [], strings: [] };
  const tree = parseSource(await parserFor(grammar), text, grammar === "python");
  if (!tree) return { ...module, isUnread: true };
  const others = importsOnly ? [] : [...STRINGS, ...FUNCTIONS, ...ASSIGNMENTS, ...MEMBERS, "return_statement"];
  const open: { name: string; span: [number, number] }[] = [];
  for (const node of tree.rootNode.descendantsOfType([...IMPORTS, ...CALLS, ...others])) {
    if (!node) continue;
    while ((open.at(-1)?.span[1] ?? text.length + 1) <= node.startIndex) open.pop();
    const scope = open.at(-1)?.span ?? [0, text.length];
    const { type } = node;
    if (IMPORTS.includes(type)) module.imports.push(...(language === "python" ? pythonImports : moduleImports)(node));
    else if (CALLS.includes(type)) {
      module.imports.push(...(language === "python" ? [] : requiredBy(node)));
      if (!importsOnly) module.calls.push(callAt(node));
    } else if (STRINGS.includes(type)) {
      // A string that stands alone is documentation.
      if (node.parent?.type !== "expression_statement") module.strings.push({ text: textOf(node), line: lineOf(node) });
    } else if (FUNCTIONS.includes(type)) {
      const name = (node.childForFieldName("name") ?? node.parent?.childForFieldName("name"))?.text ?? "";
      const span: [number, number] = [node.startIndex, node.endIndex];
      open.push({ name, span });
      for (const plain of childrenOf(node.childForFieldName("parameters")).filter(({ type }) => type === "identifier"))
        module.definitions.push({ name: plain.text, scope: span, value: NOTHING });
      module.definitions.push({ name, value: valueIn(node.childForFieldName("body"), false) });
    } else if (type === "return_statement")
      module.definitions.push({ name: open.at(-1)?.name ?? "", value: valueIn(childrenOf(node)[0], false) });
    else module.definitions.push(...definedBy(node, scope));
  }
  tree.delete();
  return module;
}

function callAt(node: Node): Call {
  const args = childrenOf(node.childForFieldName("arguments"));
  const model = modelArgument(args);
  const callee = calleeOf(node);
  const spread = args.flatMap((arg) => (arg.type === "object" ? childrenOf(arg) : [arg]));
  return {
    path: pathOf(callee),
    line: lineOf(propertyOf(callee) ?? node),
    at: node.startIndex,
    source: node.text.slice(0, MAX_CALL_TEXT),
    model: model && valueIn(model),
    first: args[0] && valueIn(args[0]),
    receiver: valueIn(callee?.childForFieldName("object"), false),
    opaque: spread.some(({ type }) => /splat|spread/.test(type)) || (args.length > 0 && args[0]?.type === "identifier"),
  };
}

function pathOf(callee: Node | null | undefined, depth = 0): string[] {
  if (!callee || depth > MAX_CHAIN) return [];
  const property = propertyOf(callee);
  if (property) return [...pathOf(callee.childForFieldName("object"), depth + 1), property.text];
  if (isString(callee)) return [];
  if (callee.namedChildCount === 0) return [callee.text];
  return pathOf(calleeOf(callee) ?? childrenOf(callee)[0], depth + 1);
}

function definedBy(node: Node, scope: [number, number]): Definition[] {
  const member = memberOf(node);
  if (member) {
    // What one call is given says nothing of another's model, so an argument defines nothing.
    const isArgument = node.type === "keyword_argument" || node.parent?.parent?.type === "arguments";
    return isArgument && /^model$/i.test(member[0]) ? [] : [{ name: member[0], value: valueIn(member[1], false) }];
  }
  const field = (...names: string[]) => names.map((name) => node.childForFieldName(name)).find(Boolean);
  const target = field("left", "name", "pattern") ?? childrenOf(node)[0];
  const given = field("right", "value");
  if (!target) return [];
  const value = valueIn(given);
  const madeBy = given && /call|new_|await/.test(given.type) ? pathOf(given)[0] : undefined;
  const property = propertyOf(target);
  if (property) return [{ name: property.text, value, madeBy }];
  const isField = /field|enum/.test(node.type) || node.parent?.parent?.parent?.type === "class_definition";
  const [first = target] = target.type === "array_pattern" ? childrenOf(target) : [];
  return [{ name: first.text, scope: isField ? undefined : scope, value, madeBy }];
}

function pythonImports(node: Node): Import[] {
  const from = node.childForFieldName("module_name")?.text;
  const names = node.childrenForFieldName("name").flatMap((item) => {
    const name = (item?.childForFieldName("name") ?? item)?.text ?? "";
    const local = item?.childForFieldName("alias")?.text ?? name.split(".")[0];
    return { module: from ? `${from}.${name}` : name, local, name: from && name, line: lineOf(node) };
  });
  return names.length === 0 && from ? [{ module: from, line: lineOf(node) }] : names;
}

function moduleImports(node: Node): Import[] {
  const source = node.childForFieldName("source") ?? childrenOf(node)[0]?.childForFieldName("source");
  return isString(source) ? bound(source, childrenOf(node)[0], lineOf(node)) : [];
}

function requiredBy(call: Node): Import[] {
  const callee = calleeOf(call);
  if (callee?.namedChildCount !== 0 || !/^(require|import)$/.test(callee.text)) return [];
  const [source] = childrenOf(call.childForFieldName("arguments"));
  const holder = [call.parent, call.parent?.parent].find((each) => each?.type === "variable_declarator");
  return isString(source) ? bound(source, holder?.childForFieldName("name"), lineOf(call)) : [];
}

/** One import for each name that a clause or a pattern binds. */
function bound(source: Node, names: Node | null | undefined, line: number): Import[] {
  const module = textOf(source).replace(/^npm:/, "");
  const locals = names?.descendantsOfType(["identifier", "shorthand_property_identifier_pattern"]) ?? [];
  const imports = locals.flatMap((local) => {
    const original = local?.parent?.childForFieldName(local.parent.type === "pair_pattern" ? "key" : "name");
    const renamed = local?.parent?.type === "pair_pattern" || local?.parent?.type === "import_specifier";
    return local ? [{ module, line, local: local.text, name: renamed ? original?.text : local.text }] : [];
  });
  return imports.length > 0 ? imports : [{ module, line }];
}
