import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../project/input-error.ts";
import { type Evaluated, evaluateRoot } from "../modules/evaluate-root.ts";
import type { Module } from "../modules/tree.ts";
import { isSensitive } from "../modules/variables.ts";
import { dottedName } from "../syntax/ast.ts";
import { REDACTED, type ReadOptions } from "../types.ts";
import { hasSecretShape, isSecretVariable } from "./patterns.ts";

/** A key in a value that is written as HCL, such as `{ user = "app", password = "…" }`. */
const KEY_IN_TEXT = /([\w-]{1,100})"?\s*[=:]\s*"[^"]/g;

export function secretVariables(options: ReadOptions, root: Module, evaluated: Evaluated): string[] {
  const isSecret = ([name, text]: [string, string]) => {
    const declaration = root.definition.variable.get(name);
    if (text === "") return false;
    if (text === REDACTED || isSensitive(declaration) || hasSecretShape(text)) return true;
    const type = dottedName(declaration?.attributes.get("type")?.value);
    if (type === "number" || type === "bool" || /^(true|false)$/.test(text)) return false;
    if (isSecretVariable(name)) return true;
    if ([...text.matchAll(KEY_IN_TEXT)].some(([, key = ""]) => isSecretVariable(key))) return true;
    return evaluated.hidden.has(`var.${name}`) && canWithhold(name, options, root, evaluated);
  };
  return Object.entries(options.vars)
    .filter(isSecret)
    .map(([name]) => name)
    .sort();
}

/** A region that is also passed in an environment variable is no secret: it shows elsewhere, or decides something. */
function canWithhold(name: string, options: ReadOptions, root: Module, evaluated: Evaluated): boolean {
  try {
    const { resources } = evaluateRoot({ ...options, vars: { ...options.vars, [name]: REDACTED } }, root);
    if (isDeepStrictEqual(resources, evaluated.resources)) return true;
    // A collection comes back as unknown, so it always differs. It is secret unless all its text is shown anyway.
    const shown = JSON.stringify(evaluated.resources);
    const texts = options.vars[name]?.match(/^\s*[[{]/) ? (options.vars[name].match(/"[^"]*"/g) ?? []) : [];
    return texts.some((text) => !shown.includes(text.slice(1, -1)));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
