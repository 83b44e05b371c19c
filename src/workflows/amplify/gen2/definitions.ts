import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import type { Module, Unit } from "./modules.ts";
import { AMPLIFY_CALL, type Code, isDeferred, reachedFrom } from "./references.ts";
import { argumentsOf, calleeOf, callsIn, propertiesOf, resolved } from "./syntax.ts";

const CDK_IMPORT = /^from[A-Z]\w*(Attributes|Name|Arn)$/;

/** A call that makes something which the backend would deploy. */
export interface Definition extends Code {
  callee: string;
  /** What it may be called: its variable, its folder, its id and its name properties, as `comparable` gives them. */
  names: Set<string>;
}

export interface Deployed {
  /** The units that run when the backend is built, in the order in which they are written. */
  run: Unit[];
  definitions: Definition[];
}

/** An Amplify resource counts if defineBackend is given it, and a CDK construct if the code that makes it is run. */
export function deployedBy(modules: Module[]): Deployed {
  const units = modules.flatMap((module) => module.units);
  const reached = reachedFrom(units.filter((unit) => !isDeferred(unit)));
  const run = units.filter((unit) => reached.has(unit));
  const registered = reachedFrom(run.filter(({ node }) => callsIn(node).some(isBackend)));
  const definitions = run.flatMap((unit) =>
    callsIn(unit.node)
      .filter((node) => (AMPLIFY_CALL.test(calleeOf(node)) ? registered.has(unit) : isConstruct(node)))
      .map((node) => ({ unit, node, callee: calleeOf(node), names: namesOf(unit, node) })),
  );
  return { run, definitions };
}

export function isBackend(call: Node): boolean {
  return calleeOf(call) === "defineBackend";
}

/** Amplify's calls take their options alone, and a construct takes them after its scope and id. */
export function optionsOf({ unit, node }: Definition): Map<string, Node> {
  return propertiesOf(unit.module, argumentsOf(node).at(-1));
}

export function comparable(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** A construct takes a scope and an id. */
function isConstruct(node: Node): boolean {
  return (node.type === "new_expression" || CDK_IMPORT.test(calleeOf(node))) && argumentsOf(node).length >= 2;
}

function namesOf({ module, names }: Unit, call: Node): Set<string> {
  const given = argumentsOf(call).flatMap((argument) => [
    resolved(module, argument),
    ...[...propertiesOf(module, argument)].filter(([key]) => /name$/i.test(key)).map(([, value]) => value),
  ]);
  // The generated names end in the branch: `orders-${branchName}`.
  const texts = given.flatMap((node) => (node && /string$/.test(node.type) ? node.text.replace(/\$\{.*/s, "") : []));
  return new Set([...names, posix.basename(posix.dirname(module.file)), ...texts].map(comparable));
}
