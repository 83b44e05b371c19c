import { posix } from "node:path";
import { remember } from "../../data/lists.ts";
import { gitIgnored } from "../../project/git-ignored.ts";
import { overLimit, TERRAFORM_LIMITS } from "../limits.ts";
import { escapesProject } from "../paths.ts";
import { mapLeaves } from "../values/deep.ts";
import { UNCOMMITTED } from "../values/marks.ts";
import { marked, type TfValue, unknownValue } from "../values/value.ts";

export interface EvalScope {
  /** The value of a name that no loop has bound, such as `var` or a resource type. */
  lookup: (name: string) => TfValue;
  bound?: Binding;
  state: EvalState;
}

interface Binding {
  name: string;
  value: TfValue;
  outer: Binding | undefined;
}

/** What all expressions of one evaluation share. */
export interface EvalState {
  /** Absolute. */
  project: string;
  /** The folder that relative paths start from. */
  root: string;
  isExcluded: (file: string) => boolean;
  /** The files read so far. */
  files: Set<string>;
  isUncommitted: Map<string, boolean>;
  steps: number;
  templateDepth: number;
  /** Terragrunt's own, in its files. */
  functions?: Record<string, (scope: EvalScope, ...args: TfValue[]) => TfValue>;
}

export function newState(
  { project, root, isExcluded }: Pick<EvalState, "project" | "root" | "isExcluded">,
  files = new Set<string>(),
): EvalState {
  return { project, root, isExcluded, files, isUncommitted: new Map(), steps: 0, templateDepth: 0 };
}

/** Marks what was read from a file that is git-ignored, or outside the project. */
export function asReadFrom(file: string, value: TfValue, state: EvalState): TfValue {
  const isUncommitted = remember(state.isUncommitted, file, () => {
    const isIgnored = (path: string) => gitIgnored(state.project, [path]).length > 0;
    // A folder of code that is ignored whole was downloaded or generated.
    const isCopy = () => /\.(tf|tofu)(\.json)?$/.test(file) && isIgnored(posix.join(posix.dirname(file), "_.tf"));
    return file !== "" && (escapesProject(file) ? /\.tfvars/.test(file) : isIgnored(file) && !isCopy());
  });
  return isUncommitted ? mapLeaves(value, (leaf) => marked(leaf, UNCOMMITTED)) : value;
}

/** Every name is unknown in it. */
export function constantScope(place: Parameters<typeof newState>[0]): EvalScope {
  return { lookup: () => unknownValue("it is not a constant"), state: newState(place) };
}

export function bind(scope: EvalScope, name: string, value: TfValue): EvalScope {
  return { lookup: scope.lookup, state: scope.state, bound: { name, value, outer: scope.bound } };
}

export function resolveName(scope: EvalScope, name: string): TfValue {
  for (let binding = scope.bound; binding; binding = binding.outer) if (binding.name === name) return binding.value;
  return scope.lookup(name);
}

export function countSteps(state: EvalState, steps: number): void {
  state.steps += steps;
  if (state.steps > TERRAFORM_LIMITS.steps)
    throw overLimit("The configuration takes too many steps to evaluate", TERRAFORM_LIMITS.steps);
}
