import type { CodeMap } from "../../generated/heal/code-map.ts";
import type { FailureModes } from "../../generated/heal/failure-modes.ts";
import type { Friction, FrictionMap } from "../../generated/heal/friction-map.ts";
import type { HealingPlan } from "../../generated/heal/healing-plan.ts";
import type { ComponentProgress, HealingProgress } from "../../generated/heal/healing-progress.ts";
import type { Measurement } from "../../generated/heal/measurement.ts";
import type { Boundary } from "../../parity/boundaries.ts";
import type { Context } from "../../runner/workflow.ts";
import { lastCheckpoint } from "./checkpoints.ts";
import { ownerIn } from "./components.ts";
import { type KnowledgeRule, rulesIn } from "./knowledge.ts";
import * as names from "./names.ts";

/** All that a run knows. A damaged artifact counts as absent, which lets the step start it afresh. */
export interface State {
  plan: HealingPlan;
  frictions: Friction[];
  lessons: FailureModes;
  boundaries: Boundary[];
  progress?: HealingProgress;
  map?: CodeMap;
  rules?: KnowledgeRule[];
  review?: string;
  /** By phase, from the gates that have passed. */
  passed: Map<string, Measurement>;
  /** The newest, whether or not it passed. */
  latest?: Measurement;
}

export function readState(context: Context): State {
  return stateFrom(context, (artifact) => readIfSound(context, artifact));
}

/** With the artifacts as a later phase has them now. Undefined unless one has taken them over. */
export function readUpdatedState(context: Context): State | undefined {
  if (context.readUpdated(names.PLAN) === undefined) return undefined;
  return stateFrom(context, (artifact) => context.readUpdated(artifact) ?? readIfSound(context, artifact));
}

function readIfSound<T>(context: Context, artifact: string): T | undefined {
  return context.isSound(artifact) ? context.read<T>(artifact) : undefined;
}

function stateFrom(context: Context, read: <T>(artifact: string) => T | undefined): State {
  const passed = new Map<string, Measurement>();
  for (const phase of names.HEAL_PHASES.slice(0, names.phaseIndex(context.phase) + 1)) {
    const measurement = read<Measurement>(names.measurementOf(phase));
    if (measurement) passed.set(phase, measurement);
  }
  const knowledge = read<string>(names.KNOWLEDGE);
  return {
    plan: read<HealingPlan>(names.PLAN) ?? { components: [] },
    frictions: read<FrictionMap>(names.FRICTIONS)?.frictions ?? [],
    lessons: read<FailureModes>(names.LESSONS) ?? { modes: [], patterns: [] },
    boundaries: read<Boundary[]>(names.BOUNDARIES) ?? [],
    progress: read<HealingProgress>(names.HEALING_PROGRESS),
    map: read<CodeMap>(names.CODE_MAP),
    rules: knowledge === undefined ? undefined : rulesIn(knowledge),
    review: context.phase === "validate" ? read<string>(names.REVIEW) : undefined,
    passed,
    latest:
      lastCheckpoint(context.runDir, ({ measurement }) => measurement)?.measurement ?? [...passed.values()].at(-1),
  };
}

/** Where it is now, as a file and its first and last lines. */
export function parseLocation({ location }: Pick<Friction, "location">): { file: string; line: number; last: number } {
  const [, file = location, line = "0", last = line] = /^(.+):(\d+)(?:-(\d+))?$/s.exec(location) ?? [];
  return { file: file.replaceAll("\\", "/").replace(/^\.\//, ""), line: Number(line), last: Number(last) };
}

/** A line has at most one friction of a kind. */
export function spotOf(friction: Friction): string {
  const { file, line } = parseLocation(friction);
  return `${file}:${line} ${friction.kind}`;
}

export function phaseReached({ progress }: State, component: string): ComponentProgress["phase"] | undefined {
  return progress?.components.find(({ name }) => name === component)?.phase;
}

/** Without those of the components that are left as they are. */
export function frictionsInScope({ plan, frictions }: State): Friction[] {
  const owner = ownerIn(plan.components);
  const left = new Set(plan.components.flatMap(({ name, left_because }) => (left_because === undefined ? [] : name)));
  return frictions.filter((friction) => !left.has(owner(parseLocation(friction).file)));
}

export function isGuarded({ classification, guarded }: Friction): boolean {
  return guarded === true || classification !== "true_bug";
}
