import type { ConstDirectiveNode, DefinitionNode, TypeNode } from "graphql/language/ast.js";
import { parse } from "graphql/language/parser.js";
import { valueFromASTUntyped } from "graphql/utilities/valueFromASTUntyped.js";
import { distinct, groupBy, sortedBy } from "../../../data/lists.ts";
import { entriesAt, textAt, valueAt } from "../../../data/values.ts";
import { InputError } from "../../../project/input-error.ts";
import { type CodePlace, refuseDeepNesting, type Source } from "./document.ts";

/** Without one of these, Gen2 has another table, index, resolver or access than Gen1. */
export const KEPT = ["model", "auth", "primaryKey", "index", "function"];
export const RELATIONS = ["hasOne", "hasMany", "belongsTo"];

export interface Directive extends CodePlace {
  name: string;
  /** `Type` or `Type.field`. */
  on: string;
  args: Record<string, unknown>;
}

export interface SchemaType {
  name: string;
  /** On the type, its extensions and its fields. */
  directives: Directive[];
  /** Each field's named type, without its list and non-null marks. */
  fields: Map<string, string>;
}

export function readTypes(source: Source): SchemaType[] {
  return typesIn(definitionsOf(source), source.file);
}

export function typesIn(definitions: readonly DefinitionNode[], file: string): SchemaType[] {
  return definitions.flatMap((definition) => {
    if (definition.kind !== "ObjectTypeDefinition" && definition.kind !== "ObjectTypeExtension") return [];
    const name = definition.name.value;
    const read = (on: string, nodes: readonly ConstDirectiveNode[] = []) =>
      nodes.map((node) => directive(file, on, node));
    const fields = (definition.fields ?? []).flatMap((field) => read(`${name}.${field.name.value}`, field.directives));
    const types = (definition.fields ?? []).map((field): [string, string] => [field.name.value, baseType(field.type)]);
    return [{ name, directives: [...read(name, definition.directives), ...fields], fields: new Map(types) }];
  });
}

export function withExtensions(types: SchemaType[]): SchemaType[] {
  const byName = groupBy(types, ({ name }) => name);
  return [...byName].map(([name, parts]) => ({
    name,
    directives: parts.flatMap(({ directives }) => directives),
    fields: new Map(parts.flatMap(({ fields }) => [...fields])),
  }));
}

export function directivesNamed(types: SchemaType[], ...names: string[]): Directive[] {
  return types.flatMap(({ directives }) => directives.filter(({ name }) => names.includes(name)));
}

/** The models that have a table: those written out, and the join model that each @manyToMany makes. */
export function tablesOf(types: SchemaType[]): string[] {
  const joins = directivesNamed(types, "manyToMany").flatMap((directive) => joinModelOf(directive) || []);
  return distinct([...directivesNamed(types, "model").map(({ on }) => on), ...joins]);
}

export function joinModelOf({ args }: Directive): string {
  return upperFirst(textAt(args, "relationName") ?? "").replace(/^[^_A-Za-z]+|\W/g, "");
}

export function upperFirst(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Each directive that a migration must keep, as `Type.field@name`. An @auth has its rules, and the others no text. */
export function keptDirectives(types: SchemaType[]): [directive: string, rules: string][] {
  return directivesNamed(types, ...KEPT).map(({ on, name, args }) => [
    `${on}@${name}`,
    name === "auth" ? [valueAt(args, "rules") ?? []].flat().map(ruleText).sort().join("; ") : "",
  ]);
}

/** The same text in whatever order it was written. Gen2 calls `iam` `identityPool`, and `${env}` its branch. */
function ruleText(rule: unknown): string {
  const settings = sortedBy(entriesAt(rule), ([key]) => key).map(([key, value]) => {
    const values = [value].flat().map((each) => (typeof each === "object" ? JSON.stringify(each) : String(each)));
    return `${key}: ${values.sort().join(" ")}`;
  });
  return settings
    .join(", ")
    .replace("provider: identityPool", "provider: iam")
    .replace(/\$\{\w*\}/g, "");
}

export function definitionsOf({ file, text }: Source): readonly DefinitionNode[] {
  // A schema folder may hold a file with nothing but comments, which is an error only on its own.
  const isBlank = text.replace(/#.*/g, "").trim() === "";
  if (isBlank && file.includes("/schema/")) return [];
  if (isBlank) throw new InputError("The file is empty.", { file });
  refuseDeepNesting({ file, text });
  try {
    return parse(text).definitions;
  } catch (error) {
    const line = (error as { locations?: { line: number }[] }).locations?.[0]?.line;
    throw new InputError("The file is not valid GraphQL.", { file, line });
  }
}

function directive(file: string, on: string, node: ConstDirectiveNode): Directive {
  const args = Object.fromEntries(
    (node.arguments ?? []).map(({ name, value }) => [name.value, valueFromASTUntyped(value)]),
  );
  return { name: node.name.value, on, args, file, line: node.loc?.startToken.line ?? 1 };
}

function baseType(type: TypeNode): string {
  return type.kind === "NamedType" ? type.name.value : baseType(type.type);
}

/** The rules of every `@auth`. GraphQL takes one value for a list of one. */
export function authRules(types: SchemaType[]): unknown[] {
  return directivesNamed(types, "auth").flatMap(({ args }) => [args.rules ?? []].flat());
}
