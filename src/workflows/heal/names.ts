import { listed } from "../../report/text.ts";

export const HEAL_PHASES = ["archaeology", "stabilize", "isolate", "modernize", "validate"] as const;

export const FRICTIONS = "friction-map.json";
export const CODE_MAP = "code-map.json";
export const LESSONS = "failure-modes.json";
export const KNOWLEDGE = "institutional-knowledge.md";
export const HEALING_PROGRESS = "healing-progress.json";
export const PLAN = "healing-plan.json";
export const BOUNDARIES = "boundaries.json";
export const BASELINE_FOLDER = "behavioral-baseline";
export const BASELINE = `${BASELINE_FOLDER}/`;
export const REVIEW = "validate/review.md";
export const REPORT = "healing-report.md";

export function measurementOf(phase: string): string {
  return `${phase}/measurement.json`;
}

export function phaseIndex(phase: string): number {
  return (HEAL_PHASES as readonly string[]).indexOf(phase);
}

/** The approval to drop options and routes that no boundary records. */
export const ENTRY_POINTS = "entry-points";

export function hasReached(phase: string, other: (typeof HEAL_PHASES)[number]): boolean {
  return phaseIndex(phase) >= phaseIndex(other);
}

/** For an approval, which must show all that it covers. */
export function listAll(items: string[]): string {
  return listed(items, Number.POSITIVE_INFINITY);
}

type Signal =
  | "FRICTION_DETECTED"
  | "BEHAVIOR_CHANGE_RISK"
  | "INSTITUTIONAL_KNOWLEDGE_FOUND"
  | "HEALING_PHASE_COMPLETE"
  | "LEGACY_COMPATIBILITY_RISK";

export function healSignal(name: Signal, phase: string, about: object) {
  return { event: "signal", signal: name, phase, ...about };
}
