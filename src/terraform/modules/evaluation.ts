import type { Host, Scope } from "../evaluate/scope.ts";
import type { Block } from "../syntax/ast.ts";
import type { Location, ReadOptions, Unknown, Warning } from "../types.ts";
import { unknown, type Value } from "../values/value.ts";
import type { Module } from "./tree.ts";

/** One evaluation of a root, with one set of variables. */
export interface Evaluation {
  options: ReadOptions;
  host: Host;
  warnings: Map<string, Notice>;
  instances: number;
  flows: Flows;
}

/** Each `var.name` from the command line that ends up under a secret-like name, or in any other redacted place. */
export type Flows = Record<"named" | "redacted", Set<string>>;

export interface Notice {
  warning: Warning;
  /** The address of what is in doubt. A state or plan that holds it makes the warning needless. */
  about?: string;
}

export interface ModuleInstance {
  evaluation: Evaluation;
  module: Module;
  /** Empty for the root, else ends with a dot. */
  prefix: string;
  scope: Scope;
  caller?: { instance: ModuleInstance; call: Block; scope: Scope };
  /** The call in the user's code, when this is an adapter. */
  standsFor?: Location;
  /** The unknown counts of the calls that lead here. */
  doubts: Unknown[];
  /** The value of a variable that the caller or the user gives. */
  input: (name: string, declaration: Block) => Value;
}

export function warn(
  { warnings }: Pick<Evaluation, "warnings">,
  code: string,
  { file, line }: Location,
  message: string,
  about?: string,
): void {
  warnings.set(`${file} ${line} ${code} ${message}`, { warning: { code, file, line, message }, about });
}

/** Computes each name's value once, when it is first asked for. */
export function lazily(compute: (name: string) => Value): (name: string) => Value {
  const values = new Map<string, Value>();
  return (name) => {
    const known = values.get(name);
    if (known) return known;
    values.set(name, CIRCULAR);
    try {
      const value = compute(name);
      values.set(name, value);
      return value;
    } catch (error) {
      values.delete(name);
      throw error;
    }
  };
}

const CIRCULAR = unknown("it depends on itself");
