import type { FunctionNode } from "../../../code/ast.ts";
import { remember, sumOf } from "../../../data/lists.ts";
import { InputError } from "../../../project/input-error.ts";
import type { SourceFile } from "../project/files.ts";
import type { AppProject } from "../project/project.ts";
import type { CallTerm } from "./terms.ts";
import type { Bindings, Closure, Struct, Term, Value, VariableScope } from "./values.ts";

/**
 * An abstract interpreter of what a program does as it starts. Nothing is executed: whatever is outside the project
 * is a term, and each call to one is logged for the readers of frameworks and ORMs.
 */
export interface Interpreter {
  project: AppProject;
  /** Each loaded file's `module`. */
  modules: Map<string, Struct>;
  externals: Map<string, Term>;
  calls: CallTerm[];
  classes: Struct[];
  closures: Map<FunctionNode, Closure>;
  /** The steps that each function has had. They are capped, so that a busy helper leaves steps for the rest. */
  spent: Map<FunctionNode, number>;
  /** What is left for the whole scan. */
  steps: number;
  stack: Closure[];
  live: boolean;
  /** How many undecided branches, and how many that production would not take, enclose the current step. */
  undecided: number;
  unlikely: number;
  depth: number;
  trace?: RequestTrace | undefined;
}

/** One request, followed through its handlers. What it changes is undone afterwards. */
export interface RequestTrace {
  fuel: number;
  /** The current step is reached because a credential is absent. */
  dueToAbsence: boolean;
  /** A credential was found absent, and every branch since has been decided. */
  foundAbsent: boolean;
  thrown: boolean;
  /** Asked at a throw that the function may have returned before: whether to take it that it did. */
  skipsThrow?(): boolean;
  undo: (() => void)[];
  /** Called with each term that is reached. Returns the value to use for it. */
  onTerm(term: Term): Value;
  onReturn?(value: Value): void;
  onAssign?(key: string, value: Value): void;
}

export interface Frame {
  vm: Interpreter;
  source: SourceFile;
  scope: VariableScope;
  steps: number;
  result?: Value;
  /** What undecided branches returned. */
  maybe?: Value[];
  /** The interpreter's `undecided` when the function began. */
  undecided: number;
}

const FREE_STEPS = 5_000_000;
const STEPS_PER_CHARACTER = 10;
export const STEPS_PER_HANDLER = 10;

export function newInterpreter(project: AppProject): Interpreter {
  const logs = { calls: [], classes: [], stack: [] };
  const maps = { modules: new Map(), externals: new Map(), closures: new Map(), spent: new Map() };
  const steps = FREE_STEPS + STEPS_PER_CHARACTER * sumOf(project.files.sources.values(), ({ text }) => text.length);
  return { project, ...logs, ...maps, steps, live: true, undecided: 0, unlikely: 0, depth: 0 };
}

export function newFrame(vm: Interpreter, source: SourceFile, scope: VariableScope = { vars: new Map() }): Frame {
  return { vm, source, scope, steps: 0, undecided: vm.undecided };
}

/** Loops, spreads and middleware multiply what a little code does. Counting all of it keeps the scan linear. */
export function spendSteps(vm: Interpreter, steps: number, file: string): void {
  vm.steps -= steps;
  if (vm.steps < 0)
    throw new InputError(
      `Interpreting the code takes over the limit of ${FREE_STEPS} steps and ${STEPS_PER_CHARACTER} for each character. List what is not the app's in .gitignore.`,
      { file },
    );
}

/** A package or a global. */
export function externalTerm(vm: Interpreter, name: string): Term {
  return remember(vm.externals, name, (): Term => ({ is: "term", name, key: name.slice(name.lastIndexOf(".") + 1) }));
}

export function writeBinding({ trace }: Interpreter, table: Bindings, key: string, value: Value | (() => Value)): void {
  const [had, before] = [table.has(key), table.get(key)];
  trace?.undo.push(() => (had ? table.set(key, before) : table.delete(key)));
  table.set(key, value);
}

export function inUndecidedBranch<T>(vm: Interpreter, work: () => T, unlikely = false): T {
  vm.undecided++;
  vm.unlikely += Number(unlikely);
  const result = work();
  vm.undecided--;
  vm.unlikely -= Number(unlikely);
  return result;
}

const TRACE_FUEL = 6000;

export function traceRequest(
  vm: Interpreter,
  hooks: Pick<RequestTrace, "onTerm" | "onReturn" | "onAssign" | "skipsThrow">,
  work: (trace: RequestTrace) => void,
): void {
  const trace: RequestTrace = {
    fuel: TRACE_FUEL,
    dueToAbsence: false,
    foundAbsent: false,
    thrown: false,
    undo: [],
    ...hooks,
  };
  vm.trace = trace;
  work(trace);
  vm.trace = undefined;
  for (const undo of trace.undo.reverse()) undo();
}
