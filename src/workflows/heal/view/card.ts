import { sumOf } from "../../../data/lists.ts";
import type { Measurement } from "../../../generated/heal/measurement.ts";
import { counted } from "../../../report/text.ts";
import type { Context } from "../../../runner/workflow.ts";
import { coverageClause } from "../evidence/coverage.ts";
import { healthOf } from "../health.ts";
import { HEAL_PHASES, phaseIndex, REPORT } from "../names.ts";
import { frictionsInScope, readState, type State } from "../state.ts";
import { scoreLine } from "./score.ts";

export function healCard(context: Context): string {
  const state = readState(context);
  const latest = state.passed.get(context.phase);
  const next = HEAL_PHASES[phaseIndex(context.phase) + 1];
  const goOn = context.choice("archaeology_only")
    ? `Archaeology is all that was asked for. To go on: ${context.command("heal")}`
    : `Next: ${context.command(`begin ${next}`)}`;
  return [
    ...(latest ? [measuredLine(latest)] : []),
    frictionLine(state),
    scoreLine(healthOf({ ...state, latest })),
    next
      ? goOn
      : `Every behaviour change is listed in ${REPORT}, in the run folder. To print it: ${context.command("heal --report")}`,
  ].join("\n");
}

export function measuredLine({ boundaries, suites, warnings, coverage, fresh }: Measurement): string {
  const same = boundaries.filter(({ verdict }) => verdict === "same").length;
  const approved = boundaries.filter((result) => result.approved !== undefined).length;
  const passed = sumOf(suites, (suite) => suite.passed.length);
  const failed = sumOf(suites, (suite) => suite.failed.length);
  const found = boundaries.filter(({ input }) => input !== undefined).length;
  return [
    `Boundaries: ${same} of ${boundaries.length} the same${approved > 0 ? `, ${approved} changed with approval` : ""}.`,
    ...(found > 0 ? [`Gates found ${found} of them, as fresh inputs.`] : []),
    ...(coverage ? [`They ${coverageClause(coverage)}.`] : []),
    ...(fresh ? [`Fresh inputs: ${fresh.inputs}.`] : []),
    ...(suites.length > 0 ? [`Tests: ${passed} of ${passed + failed} passing.`] : []),
    `Static warnings: ${warnings?.length ?? "unmeasured"}.`,
  ].join(" ");
}

export function frictionLine(state: State): string {
  const frictions = frictionsInScope(state);
  const count = (name: string) => frictions.filter(({ classification }) => classification === name).length;
  const removed = frictions.filter((friction) => friction.removed).length;
  return `Frictions: ${counted(count("business_rule"), "business rule")}, ${counted(count("true_bug"), "bug")}, ${count("unknown")} unknown${removed > 0 ? `; ${removed} no longer in the code` : ""}.`;
}
