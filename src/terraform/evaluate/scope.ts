import { LIMITS, overLimit } from "../limits.ts";
import type { Value } from "../values/value.ts";

export interface Scope {
  /** The value of a name that no loop has bound, such as `var` or a resource type. */
  lookup: (name: string) => Value;
  bound?: Binding;
  host: Host;
}

interface Binding {
  name: string;
  value: Value;
  outer: Binding | undefined;
}

/** What all expressions of one evaluation share. */
export interface Host {
  /** Absolute. */
  project: string;
  /** The folder that relative paths start from. */
  root: string;
  isExcluded: (file: string) => boolean;
  /** The files read so far. */
  files: Set<string>;
  steps: number;
  templateDepth: number;
}

export function bind(scope: Scope, name: string, value: Value): Scope {
  return { lookup: scope.lookup, host: scope.host, bound: { name, value, outer: scope.bound } };
}

export function resolveName(scope: Scope, name: string): Value {
  for (let binding = scope.bound; binding; binding = binding.outer) if (binding.name === name) return binding.value;
  return scope.lookup(name);
}

export function spend(host: Host, steps: number): void {
  host.steps += steps;
  if (host.steps > LIMITS.steps) throw overLimit("The configuration takes too many steps to evaluate", LIMITS.steps);
}
