import { digestOf } from "../../../data/digest.ts";
import { groupBy, remember } from "../../../data/lists.ts";
import type { FrictionMap } from "../../../generated/heal/friction-map.ts";
import type { ComponentCoverage } from "../../../generated/heal/measurement.ts";
import type { Baseline } from "../../../parity/baseline.ts";
import { asOld } from "../../../parity/boundaries.ts";
import { measureReach, type Reach } from "../../../parity/coverage/reach.ts";
import { counted, shellWord } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import { inScope, ownerIn } from "../components.ts";
import { type Additions, foundBoundaries } from "../evidence/added.ts";
import { componentCoverage, describeCoverage, isCovered, linesNotRun, REQUIRED_PERCENT } from "../evidence/coverage.ts";
import { oldSources, originalCopy, searchBudget, variableParts } from "../evidence/original.ts";
import { statementLines } from "../evidence/statements.ts";
import { aimedLiterals } from "../evidence/syntax.ts";
import { type Mutation, tryMutants } from "../mutation/mutate.ts";
import { BOUNDARIES, FRICTIONS, PLAN } from "../names.ts";
import { isGuarded, parseLocation } from "../state.ts";
import { unlessApproved, unlessWaived } from "./approvals.ts";
import { ADD_BOUNDARY, keepAdditions } from "./baseline.ts";
import { boundariesHold, isGreen } from "./boundaries.ts";
import type { Gate } from "./gate.ts";

const SAMPLED_MUTANTS = 30;
const MUTATION_SECONDS = 600;
const SHOWN_FILES = 20;

/** The boundaries run most of each component's old code, and every guarded friction. The search helps them to. */
export async function codeIsCovered(gate: Gate): Promise<Problem[]> {
  const { context, state, original, baseline, additions, measurement } = gate;
  if (!isGreen(gate) || gate.isUpdated || !baseline || !additions) return [];
  // What it would measure, or measure against, is about to be corrected.
  if (gate.problems.some(({ file }) => [BOUNDARIES, FRICTIONS, PLAN].includes(file))) return [];
  if (original === undefined) {
    context.notChecked("The original code is not here, so its coverage was not measured again.");
    return [];
  }
  const { project, runDir } = context;
  const listed = state.boundaries.map(asOld);
  const code = { project, exclude: [runDir], ...originalCopy(project, original, listed) };
  const byComponent = sourcesByComponent(gate);
  const sources = [...byComponent.values()].flat();
  const frictions = original === project ? state.frictions : context.read<FrictionMap>(FRICTIONS).frictions;
  const statements = new Map<string, number[]>();
  const statementsOf = (source: string) => remember(statements, source, () => statementLines(original, source));
  const coverageOf = (reach: Reach, mutation?: Mutation) =>
    [...byComponent].map(([name, own]) => componentCoverage(name, own, { reach, mutation, frictions, statementsOf }));

  const budget = searchBudget(state.plan);
  const key = digestOf([baseline.checksum, sources, budget.inputs]);
  const search = () => ({
    parts: variableParts(project, listed, state.boundaries, baseline),
    literals: aimedLiterals(original, sources),
    key,
    ...budget,
    isEnough: (reach: Reach) => coverageOf(reach).every(isCovered),
  });
  const all = ({ added }: Additions) => [...listed, ...foundBoundaries(added, listed, project)];
  const isSearching = budget.inputs > 0 && additions.searched !== key;
  const reach = await measureReach({
    ...code,
    sources,
    boundaries: all(additions),
    search: isSearching ? search() : undefined,
  });
  if (isSearching && (reach.found.length > 0 || !coverageOf(reach).every(isCovered)))
    keepAdditions(gate, { ...additions, searched: key, added: [...additions.added, ...reach.found] });
  if (reach.found.length > 0) {
    context.note(`The search added ${counted(reach.found.length, "input")} to run more of the old code.`);
    const problems = await boundariesHold(gate);
    if (problems.length > 0) return problems;
  }

  const mutation =
    reach.unmeasured.size === 0
      ? undefined
      : await tryMutants({
          ...code,
          boundaries: all(gate.additions as Additions),
          baseline: gate.baseline as Baseline,
          sources: [...reach.unmeasured.keys()],
          budgetSeconds: state.plan.timeout ?? MUTATION_SECONDS,
          sample: { size: SAMPLED_MUTANTS * byComponent.size, around: frictions.filter(isGuarded).map(parseLocation) },
        });
  measurement.coverage = coverageOf(reach, mutation);
  return measurement.coverage.flatMap((coverage) => judgeCoverage(gate, coverage));
}

export function judgeCoverage(gate: Gate, coverage: ComponentCoverage): Problem[] {
  const { name, unmeasured } = coverage;
  const gap = describeCoverage(coverage);
  if (isCovered(coverage)) {
    for (const line of unmeasured ? [gap] : linesNotRun([coverage])) gate.context.notChecked(line);
    return [];
  }
  if (coverage.lines === 0 && !coverage.mutation?.tried) {
    const about = `going on with this gap, which no input can close: ${gap.replace(/\.$/, "")}`;
    const problems = unlessApproved(gate, `coverage:${name}`, { not_checked: gap }, about);
    if (problems.length === 0) gate.context.notChecked(gap);
    return problems;
  }
  const message = `${describeCoverage(coverage, SHOWN_FILES)} Expected ${REQUIRED_PERCENT}% and every guarded friction. Add inputs that reach the rest, and capture them with --add.`;
  const fix = `${ADD_BOUNDARY} --component ${shellWord(name)}`;
  return unlessWaived(gate, `coverage:${name}`, {}, gap, { file: BOUNDARIES, path: ["coverage", name], message, fix });
}

function sourcesByComponent({ state }: Gate): Map<string, string[]> {
  const sources = groupBy(oldSources(state), ownerIn(state.plan.components));
  return new Map(inScope(state.plan.components).map(({ name }) => [name, sources.get(name) ?? []]));
}
