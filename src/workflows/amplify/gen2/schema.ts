import type { Node } from "web-tree-sitter";
import { InputError } from "../../../project/input-error.ts";
import { keptDirectives, readTypes } from "../gen1/schema.ts";
import type { Definition } from "./definitions.ts";
import { type Code, withConstants } from "./references.ts";
import { optionOf } from "./search.ts";
import { calleeOf, callsIn, keyOf } from "./syntax.ts";

/** Which of Gen1's directives the schema of `defineData` still has, with the same rules. */
export function directivesIn(data: Definition, gen1: Record<string, string>): string[] {
  const codes = schemaOf(data);
  const written = new Map(
    codes.flatMap(({ node }) => node.descendantsOfType(["string", "template_string"]).flatMap(directivesOf)),
  );
  const built = new Set(codes.flatMap(builtModels));
  const isBuilt = (directive: string) =>
    built.size > 0 && (!directive.endsWith("@model") || built.has(directive.slice(0, -"@model".length)));
  return Object.entries(gen1).flatMap(([directive, rules]) =>
    written.get(directive) === rules || isBuilt(directive) ? directive : [],
  );
}

/** It is written with `a.schema()`. Its models are found, and its rules are left to a person. */
export function isBuiltSchema(data: Definition): boolean {
  return schemaOf(data).flatMap(builtModels).length > 0;
}

function schemaOf(data: Definition): Code[] {
  const option = optionOf(data, "schema");
  return option ? withConstants(option).codes : [];
}

function directivesOf(literal: Node): [string, string][] {
  // What is put into the text is a constant, which is read on its own, or the name of the branch.
  const text = literal.text
    .slice(1, -1)
    .replace(/\$\{[^${}]*\}/g, "")
    .replace(/\\(.)/gs, (_, escaped) => ("nrt".includes(escaped) ? "\n" : escaped));
  try {
    return text.includes("@") ? keptDirectives(readTypes({ file: "", text })) : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** `Note: a.model(…)`, or `const Note = a.model(…)`. */
function builtModels({ unit, node }: Code): string[] {
  const isModel = (value: Node) => callsIn(value).some((call) => calleeOf(call) === "model");
  if (!isModel(node)) return [];
  const keys = node.descendantsOfType("pair").flatMap((pair) => (isModel(pair) && keyOf(unit.module, pair)) || []);
  return [...keys, ...unit.names];
}
