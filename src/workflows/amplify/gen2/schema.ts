import type { DefinitionNode } from "graphql/language/ast.js";
import { type AstNode, calleeName, nodesOfKind, propertiesIn, stringsIn, templateText } from "../../../code/ast.ts";
import { InputError } from "../../../project/input-error.ts";
import { definitionsOf, keptDirectives, type SchemaType, tablesOf, typesIn } from "../gen1/schema.ts";
import { constantString } from "./constants.ts";
import type { ResourceDefinition } from "./definitions.ts";
import { type Fragment, withConstants } from "./references.ts";
import { definitionOption } from "./search.ts";

/** Which of Gen1's directives the schema of `defineData` still has, with the same rules. */
export function directivesIn(data: ResourceDefinition, gen1: Record<string, string>): string[] {
  const fragments = schemaOf(data);
  const written = new Map(keptDirectives(writtenTypes(data)));
  const built = new Set(fragments.flatMap(builtModels));
  const isBuilt = (directive: string) =>
    built.size > 0 && (!directive.endsWith("@model") || built.has(directive.slice(0, -"@model".length)));
  return Object.entries(gen1).flatMap(([directive, rules]) =>
    isKept(written.get(directive), rules) || isBuilt(directive) ? directive : [],
  );
}

/** It is written with `a.schema()`. Its models are found, and its rules are left to a person. */
export function isBuiltSchema(data: ResourceDefinition): boolean {
  return schemaOf(data).flatMap(builtModels).length > 0;
}

/** The strings in which the schema is written. */
export function schemaTexts(data: ResourceDefinition): Fragment[] {
  return schemaOf(data).flatMap(({ unit, node }) => stringsIn([node]).map((literal) => ({ unit, node: literal })));
}

export function writtenTypes(data: ResourceDefinition): SchemaType[] {
  return typesIn(writtenDefinitions(data), "");
}

export function writtenDefinitions(data: ResourceDefinition): DefinitionNode[] {
  return schemaTexts(data).flatMap(({ node }) => definitionsInText(node));
}

export function writtenModels(data: ResourceDefinition): string[] {
  return [...tablesOf(writtenTypes(data)), ...schemaOf(data).flatMap(builtModels)];
}

/** A rule may spell out the claim that was its Gen1 project's default. The build checks that claim. */
function isKept(written: string | undefined, rules: string): boolean {
  return written === rules || written?.replaceAll(", identityClaim: username", "") === rules;
}

function schemaOf(data: ResourceDefinition): Fragment[] {
  const option = definitionOption(data, "schema");
  return option ? withConstants(option).fragments : [];
}

function definitionsInText(literal: AstNode): readonly DefinitionNode[] {
  // What is put into the text is a constant, which is read on its own, or the name of the branch.
  const text = templateText(literal, "");
  try {
    return /[{=]|scalar/.test(text) ? definitionsOf({ file: "", text }) : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** `Note: a.model(…)`, or `const Note = a.model(…)`. */
function builtModels({ unit, node }: Fragment): string[] {
  const isModel = (value: AstNode) => nodesOfKind([value], "call").some((call) => calleeName(call) === "model");
  if (!isModel(node)) return [];
  const keys = propertiesIn([node]).flatMap(
    ({ key, value }) => (isModel(value) && constantString(unit.module, key)) || [],
  );
  return [...keys, ...unit.names];
}
