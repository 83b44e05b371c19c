import type { Node } from "web-tree-sitter";
import { append } from "../../../data/lists.ts";
import { type Module, namesBoundBy, specifierOf, type Unit } from "./modules.ts";
import { calleeOf, partsOf } from "./syntax.ts";

export const AMPLIFY_CALL = /^(define(Auth|Data|Storage|Function)|referenceAuth)$/;

const NAMES = ["identifier", "shorthand_property_identifier"];
const NOT_RUN_AT_LOAD = /^(function_declaration|class_declaration|arrow_function|function_expression)$/;
const EVERY_EXPORT = "*";
const MOST_STEPS = 6;

/** A part of a unit. */
export interface Code {
  unit: Unit;
  node: Node;
}

/** What a module's imports and re-exports stand for, by the name that they have in it. */
interface Links {
  named: Map<string, { module: Module; name: string }>;
  /** `export * from`. */
  passedOn: Module[];
}

const links = new WeakMap<Module, Links>();
const locals = new WeakMap<Unit, Map<string, Node[]>>();

export function isDeferred({ node }: Unit): boolean {
  return NOT_RUN_AT_LOAD.test(node.type);
}

/** These units and all that they use, in any module. */
export function reachedFrom(roots: Unit[]): Set<Unit> {
  const reached = new Set(roots);
  for (const { module, node } of reached) for (const unit of unitsNamedIn(module, node)) reached.add(unit);
  return reached;
}

/**
 * The code, and the values of the constants that it names. It stops at functions and at Amplify's resources, and gives
 * only their `names`: through `backend`, everything would lead to everything.
 */
export function withConstants(start: Code): { codes: Code[]; names: string[] } {
  const found = new Map([[start.node.id, { ...start, steps: 0 }]]);
  const names: string[] = [];
  for (const { unit, node, steps } of found.values()) {
    if (steps === MOST_STEPS) continue;
    const add = (code: Code) => found.has(code.node.id) || found.set(code.node.id, { ...code, steps: steps + 1 });
    for (const { text } of node.descendantsOfType(NAMES))
      for (const value of localsOf(unit).get(text) ?? []) add({ unit, node: value });
    for (const other of unitsNamedIn(unit.module, node)) {
      names.push(...other.names);
      const callee = calleeOf(other.node);
      if (!isDeferred(other) && callee !== "defineBackend" && !AMPLIFY_CALL.test(callee))
        add({ unit: other, node: other.node });
    }
  }
  return { codes: [...found.values()], names };
}

/** Every name and piece of text in the code and in its constants, but none from a comment. */
export function wordsOf(start: Code): Set<string> {
  const { codes, names } = withConstants(start);
  const words = codes.flatMap(({ node }) => ownWords(node));
  return new Set([...names, ...words]);
}

export function ownWords(node: Node): string[] {
  return node
    .descendantsOfType([...NAMES, "property_identifier", "string_fragment"])
    .flatMap(({ text }) => (/^[\w./{}+-]+$/.test(text) ? [text, ...text.split(/[./]/)] : text));
}

function unitsNamedIn(module: Module, node: Node): Unit[] {
  return node.descendantsOfType(NAMES).flatMap((name) => {
    const link = linksOf(module).named.get(name.text);
    if (link?.name !== EVERY_EXPORT) return lookUp(module, name.text);
    const member = name.parent?.type === "member_expression" ? name.parent.childForFieldName("property") : null;
    return lookUp(link.module, member?.text ?? EVERY_EXPORT);
  });
}

function lookUp(first: Module, wanted: string): Unit[] {
  const units: Unit[] = [];
  const waiting = new Map([[`${first.file} ${wanted}`, { module: first, name: wanted }]]);
  const ask = (module: Module, name: string) => waiting.set(`${module.file} ${name}`, { module, name });
  for (const { module, name } of waiting.values()) {
    const { named, passedOn } = linksOf(module);
    const [unit, link] = [module.declared.get(name), named.get(name)];
    if (unit) units.push(unit);
    else if (link) ask(link.module, link.name);
    else for (const other of passedOn) ask(other, name);
    if (name === EVERY_EXPORT) for (const each of [...module.declared.keys(), ...named.keys()]) ask(module, each);
  }
  return units;
}

function linksOf(module: Module): Links {
  const known = links.get(module) ?? readLinks(module);
  links.set(module, known);
  return known;
}

function readLinks(module: Module): Links {
  const found: Links = { named: new Map(), passedOn: [] };
  for (const statement of partsOf(module.program).filter(({ type }) => /^(im|ex)port_statement$/.test(type))) {
    const specifier = specifierOf(statement);
    const from = specifier === undefined ? module : module.imported.get(specifier);
    if (!from) continue;
    const link = (local: Node | null | undefined, name: string) =>
      local && found.named.set(local.text, { module: from, name });
    for (const each of statement.descendantsOfType(["import_specifier", "export_specifier"])) {
      const [name, alias] = [each.childForFieldName("name"), each.childForFieldName("alias")];
      if (name && (alias || from !== module)) link(alias ?? name, name.text);
    }
    for (const namespace of statement.descendantsOfType(["namespace_import", "namespace_export"]))
      link(namespace.firstNamedChild, EVERY_EXPORT);
    const first = statement.descendantsOfType("import_clause")[0]?.firstNamedChild;
    if (first?.type === "identifier") link(first, "default");
    if (statement.children.some(({ type }) => type === "*")) found.passedOn.push(from);
  }
  return found;
}

/** By name alone, whatever the block. */
function localsOf(unit: Unit): Map<string, Node[]> {
  const known = locals.get(unit);
  if (known) return known;
  const values = new Map<string, Node[]>();
  for (const declarator of unit.node.descendantsOfType("variable_declarator")) {
    const value = declarator.childForFieldName("value");
    for (const name of value ? namesBoundBy(declarator) : []) append(values, name, value as Node);
  }
  locals.set(unit, values);
  return values;
}
