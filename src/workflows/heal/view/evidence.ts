import { sumOf } from "../../../data/lists.ts";
import type { Friction } from "../../../generated/heal/friction-map.ts";
import type { ComponentCoverage } from "../../../generated/heal/measurement.ts";
import { listed, plain } from "../../../report/text.ts";
import type { ViewBlock } from "../../../report/view.ts";
import { percentOf } from "../evidence/coverage.ts";
import type { State } from "../state.ts";
import { optionalTable } from "./changes.ts";

/** As archaeology's gate last measured it, whether or not it passed. */
export function coverageOf({ latest, passed }: State): ComponentCoverage[] {
  return latest?.coverage ?? passed.get("archaeology")?.coverage ?? [];
}

/** By a friction's id, the first few boundaries that run its line in the old code. */
export function runByOf(state: State): Map<string, string[]> {
  return new Map(
    coverageOf(state).flatMap(({ frictions }) => frictions.map(({ id, run_by }) => [id, run_by] as const)),
  );
}

export function withRunBy(state: State, frictions: Friction[]): Friction[] {
  const runBy = runByOf(state);
  return frictions.map((friction) =>
    runBy.has(friction.id) ? { ...friction, run_by: runBy.get(friction.id) } : friction,
  );
}

export function describeRunBy(frictions: Friction[]): string[] {
  const lines = frictions.flatMap(({ location, run_by }) =>
    run_by ? plain(`  ${location}: ${run_by.length > 0 ? listed(run_by) : "no boundary"}`) : [],
  );
  return lines.length > 0 ? ["", "Run by:", ...new Set(lines)] : [];
}

export function linesRun(coverage: ComponentCoverage[]): string {
  const lines = sumOf(coverage, (each) => each.lines);
  return lines > 0 ? `${sumOf(coverage, (each) => each.lines_run)} of ${lines}` : "unmeasured";
}

export function evidenceBlocks(state: State): ViewBlock[] {
  const share = (part: number, whole: number) => (whole > 0 ? `${part} of ${whole} (${percentOf(part, whole)}%)` : "");
  return [
    ...optionalTable(
      "What the boundaries run of the old code",
      ["Component", "Lines run", "Mutations noticed", "Not run"],
      coverageOf(state).map(({ name, lines, lines_run, mutation, not_run }) => [
        name,
        share(lines_run, lines),
        share(mutation?.noticed ?? 0, mutation?.tried ?? 0) || "Not tried",
        listed(not_run, 50),
      ]),
    ),
    ...optionalTable(
      "Inputs that a gate found, and keeps as boundaries",
      ["Boundary", "Input"],
      state.latest?.boundaries.flatMap(({ id, input }) => (input ? [[id, input]] : [])) ?? [],
    ),
  ];
}
