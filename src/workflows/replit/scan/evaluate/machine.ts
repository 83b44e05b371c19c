import { remember } from "../../../../data/lists.ts";
import type { Source } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import type { FunctionNode } from "../syntax/nodes.ts";
import type { Called, Closure, Scope, Slots, Struct, Term, Value } from "./values.ts";

/**
 * Follows what a program does as it starts, on its syntax trees. Nothing is executed: whatever is outside the project
 * is a term, and each call to one is logged for the readers of frameworks and ORMs.
 */
export interface Machine {
  project: Project;
  /** Each loaded file's `module`. */
  modules: Map<string, Struct>;
  outside: Map<string, Term>;
  calls: Called[];
  classes: Struct[];
  closures: Map<FunctionNode, Closure>;
  /** The steps that each function has had. They are capped, which keeps the whole linear. */
  spent: Map<FunctionNode, number>;
  stack: Closure[];
  live: boolean;
  /** How many undecided branches, and how many that production would not take, lie around the present step. */
  doubt: number;
  unlikely: number;
  depth: number;
  trial?: Trial | undefined;
}

/** One request, followed through its handlers. What it changes is undone afterwards. */
export interface Trial {
  fuel: number;
  /** The present step is reached because a credential is absent. */
  cause: boolean;
  /** A credential was found absent, and every branch since has been decided. */
  missed: boolean;
  thrown: boolean;
  undo: (() => void)[];
  /** Sees each term as it is reached, and gives what stands for it. */
  see(term: Term): Value;
  returned?(value: Value): void;
  assigned?(key: string, value: Value): void;
}

export interface Frame {
  machine: Machine;
  source: Source;
  scope: Scope;
  steps: number;
  result?: Value;
  /** What undecided branches returned. */
  maybe?: Value[];
  /** The machine's doubt when the function began. */
  doubt: number;
}

export function newMachine(project: Project): Machine {
  const logs = { calls: [], classes: [], stack: [] };
  const maps = { modules: new Map(), outside: new Map(), closures: new Map(), spent: new Map() };
  return { project, ...logs, ...maps, live: true, doubt: 0, unlikely: 0, depth: 0 };
}

/** A package or a global. */
export function outside(machine: Machine, name: string): Term {
  return remember(
    machine.outside,
    name,
    (): Term => ({ is: "term", name, key: name.slice(name.lastIndexOf(".") + 1) }),
  );
}

export function write({ trial }: Machine, slots: Slots, key: string, value: Value | (() => Value)): void {
  const [had, before] = [slots.has(key), slots.get(key)];
  trial?.undo.push(() => (had ? slots.set(key, before) : slots.delete(key)));
  slots.set(key, value);
}

export function doubting<T>(machine: Machine, work: () => T, unlikely = false): T {
  machine.doubt++;
  machine.unlikely += Number(unlikely);
  const result = work();
  machine.doubt--;
  machine.unlikely -= Number(unlikely);
  return result;
}

const TRIAL_FUEL = 6000;

export function runTrial(
  machine: Machine,
  hooks: Pick<Trial, "see" | "returned" | "assigned">,
  work: (trial: Trial) => void,
): void {
  const trial: Trial = { fuel: TRIAL_FUEL, cause: false, missed: false, thrown: false, undo: [], ...hooks };
  machine.trial = trial;
  work(trial);
  machine.trial = undefined;
  for (const undo of trial.undo.reverse()) undo();
}
