import type { EvalScope, EvalState } from "../evaluate/scope.ts";
import type { AstBlock } from "../syntax/ast.ts";
import type { UnitInputs } from "../terragrunt/inputs.ts";
import type { Unit } from "../terragrunt/unit.ts";
import type { Configuration, Location, ReadOptions, TerraformWarning, UnknownAttribute } from "../types.ts";
import { type TfValue, unknownValue } from "../values/value.ts";
import type { Module } from "./tree.ts";

export interface RootSeed {
  options: ReadOptions;
  module: Module;
  /** Empty, or ends with a dot. */
  prefix: string;
  unit?: Pick<Unit, "source" | "varFiles"> & { inputs(): UnitInputs };
  /** The value of a `terraform_remote_state` block. */
  remoteState?(block: AstBlock, scope: EvalScope): TfValue;
  /** Makes the variables in `unset` unknown, to see what hangs on them. */
  opensUnset?: boolean;
}

/** One evaluation of a root, with one set of variables. */
export interface Evaluation extends RootSeed, Pick<Configuration, "adapterCalls" | "outsideLinks"> {
  state: EvalState;
  warnings: Map<string, PendingWarning>;
  instances: number;
  flows: SecretFlows;
  /** The text of each value that is declared or named as a secret. */
  secrets: Set<string>;
  /** The root variables that production may well set from outside the code. */
  unset: Set<string>;
  /** By address: the blocks with no instance, and the variables that leave a block's count unknown. */
  empty: Map<string, Location>;
  undecided: Map<string, string[]>;
}

/** Each `var.name` from the command line that ends up under a secret-like name, or in any other redacted place. */
export type SecretFlows = Record<"named" | "redacted", Set<string>>;

/** What a warning is about when any state or plan of the root makes it needless. */
export const WHOLE_ROOT = "*";

export interface PendingWarning {
  warning: TerraformWarning;
  /** The address that the warning is about. A state or plan that holds it makes the warning needless. */
  about?: string;
}

export interface ModuleInstance {
  evaluation: Evaluation;
  module: Module;
  /** Empty for the root, else ends with a dot. */
  prefix: string;
  scope: EvalScope;
  caller?: { instance: ModuleInstance; call: AstBlock; scope: EvalScope };
  /** The call in the user's code, when this is an adapter. */
  adapterCall?: Location;
  /** The unknown counts of the calls that lead here. */
  unknownCounts: UnknownAttribute[];
  /** The value of a variable that the caller or the user gives. */
  input: (name: string, declaration: AstBlock) => TfValue;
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
export function memoized(compute: (name: string) => TfValue): (name: string) => TfValue {
  const values = new Map<string, TfValue>();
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

const CIRCULAR = unknownValue("it depends on itself");
