import type { Node } from "web-tree-sitter";
import { distinct, groupBy, remember } from "../../../data/lists.ts";
import { comparable, type Definition, type Deployed, isBackend, optionsOf } from "./definitions.ts";
import type { Module, Unit } from "./modules.ts";
import { type Code, isDeferred, ownWords, withConstants, wordsOf } from "./references.ts";
import { argumentsOf, calleeOf, callsIn, isWrittenOut, keyOf, partsOf, resolved, stringOf } from "./syntax.ts";

/** A word that must be there, or a list of which one must. Letter case and punctuation do not count. */
type Wanted = string | string[];

/** Questions about the deployed code. They go by the words in it, since it is never run. */
export interface Search {
  /** The definition has this option, and its value has these words. */
  inOption(definition: Definition, option: string, ...wanted: Wanted[]): boolean;
  /** Some statement that is run has one of the `verbs`, and it or its constants have these words. */
  inStatement(verbs: string[], ...wanted: Wanted[]): boolean;
  /** What the code may call a Gen1 function. Empty if it does not define it. */
  handlesOf(name: string): string[];
  hasGroup(auth: Definition, group: string): boolean;
  hasSecret(name: string, definition: Definition, secret: string): boolean;
}

/** `functions` is by the Gen1 name, as `comparable` gives it. */
export function searchIn({ run }: Deployed, functions: Map<string, Definition>): Search {
  const statements = run.flatMap(statementsOf);
  const byWord = groupBy(
    statements.flatMap((code) => distinct(ownWords(code.node).map(comparable)).map((word) => ({ word, code }))),
    ({ word }) => word,
  );
  const withVerb = (verbs: string[]) =>
    verbs.flatMap((verb) => byWord.get(comparable(verb)) ?? []).map(({ code }) => code);
  const known = new Map<number, Set<string>>();
  const has = (code: Code, wanted: Wanted[]) => {
    const words = remember(known, code.node.id, () => new Set([...wordsOf(code)].map(comparable)));
    return wanted.every((choices) => [choices].flat().some((word) => words.has(comparable(word))));
  };
  const keys = backendKeys(run);
  const handlesOf = (name: string) => {
    const variables = functions.get(comparable(name))?.unit.names;
    if (!variables) return [];
    const aliases = variables.flatMap((variable) => keys.get(variable) ?? []).map(({ key }) => key);
    return [name, ...variables.filter((variable) => variable !== "default"), ...aliases];
  };
  const addedSecrets = groupBy(withVerb(["addEnvironment"]).flatMap(secretsAddedBy), ({ secret }) => secret);
  return {
    handlesOf,
    inOption(definition, option, ...wanted) {
      const value = optionOf(definition, option);
      return value !== undefined && has(value, value === definition ? [option, ...wanted] : wanted);
    },
    inStatement: (verbs, ...wanted) => withVerb(verbs).some((code) => has(code, wanted)),
    // Cognito tells Admin from admin.
    hasGroup: (auth, group) =>
      [optionOf(auth, "groups"), ...withVerb(["CfnUserPoolGroup", "UserPoolGroup", "addGroup"])].some(
        (code) => code && wordsOf(code).has(group),
      ),
    hasSecret: (name, definition, secret) =>
      secretsBoundBy(definition).includes(secret) ||
      (addedSecrets.get(secret) ?? []).some(({ target }) => has(target, [handlesOf(name)])),
  };
}

/** An option's value. When the options are put together from other objects, it is somewhere in the whole definition. */
export function optionOf(definition: Definition, option: string): Code | undefined {
  const { unit } = definition;
  const node = optionsOf(definition).get(option);
  if (node) return /^(undefined|null|\[\s*\]|\{\s*\})$/.test(node.text) ? undefined : { unit, node };
  return isWrittenOut(unit.module, argumentsOf(definition.node).at(-1)) ? undefined : definition;
}

function statementsOf(unit: Unit): Code[] {
  const body = isDeferred(unit) ? unit.node.childForFieldName("body") : null;
  return (body?.type === "statement_block" ? partsOf(body) : [unit.node]).map((node) => ({ unit, node }));
}

/** `defineBackend({ mail: digest })` makes `backend.mail` a name of `digest`. */
function backendKeys(run: Unit[]): Map<string, { key: string }[]> {
  const keys = run.flatMap((unit) =>
    callsIn(unit.node)
      .filter(isBackend)
      .flatMap((call) => partsOf(resolved(unit.module, argumentsOf(call)[0])))
      .flatMap((pair) =>
        withConstants({ unit, node: pair }).names.map((variable) => ({
          variable,
          key: keyOf(unit.module, pair) ?? "",
        })),
      ),
  );
  return groupBy(
    keys.filter(({ key }) => key !== ""),
    ({ variable }) => variable,
  );
}

/** `NAME: secret(…)`, in the definition or in its constants. */
function secretsBoundBy(definition: Definition): string[] {
  return withConstants(definition).codes.flatMap(({ unit: { module }, node }) =>
    node
      .descendantsOfType(["pair", "shorthand_property_identifier"])
      .filter((pair) => isSecret(module, pair.childForFieldName("value") ?? pair))
      .flatMap((pair) => keyOf(module, pair) ?? []),
  );
}

/** `backend.fn.addEnvironment("NAME", secret(…))`. */
function secretsAddedBy({ unit, node }: Code): { secret: string; target: Code }[] {
  return callsIn(node).flatMap((call) => {
    const [name, value] = argumentsOf(call);
    const [secret, target] = [stringOf(unit.module, name), call.childForFieldName("function")];
    const isAdded = calleeOf(call) === "addEnvironment" && isSecret(unit.module, value);
    return isAdded && secret && target ? { secret, target: { unit, node: target } } : [];
  });
}

function isSecret(module: Module, value: Node | undefined): boolean {
  const node = resolved(module, value);
  return node?.type === "call_expression" && calleeOf(node) === "secret";
}
