import { digestOf } from "../../../data/digest.ts";
import { groupBy } from "../../../data/lists.ts";
import { asNew } from "../../../parity/boundaries.ts";
import { entryPointsOf } from "../../../parity/inputs/entry-points.ts";
import { compareFreshInputs, type RecordedPair } from "../../../parity/inputs/fresh.ts";
import type { EntryDifference } from "../../../parity/inputs/judge-input.ts";
import { draw } from "../../../parity/random.ts";
import { matcher } from "../../../project/matcher.ts";
import { listOwnFiles } from "../../../project/own-files.ts";
import { counted, shortened } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { Additions } from "../evidence/added.ts";
import {
  mayVary,
  oldSources,
  originalBoundaries,
  originalCopy,
  searchBudget,
  variableParts,
} from "../evidence/original.ts";
import { aimedLiterals } from "../evidence/syntax.ts";
import { BOUNDARIES, ENTRY_POINTS, listAll, PLAN } from "../names.ts";
import { isProseFile } from "../prose-files.ts";
import { unlessOverridden, unlessWaived } from "./approvals.ts";
import { keepAdditions } from "./baseline.ts";
import { boundariesHold, isGreen, oneLine } from "./boundaries.ts";
import type { Gate } from "./gate.ts";
import { digestOfFile } from "./scope.ts";

const MOST_SEEDS = 60;
const MOST_ENTRY_POINTS = 300;
const SHOWN_DIFF = 300;
/** Like a README, a server hands one out only by accident, and a port may well edit it. */
const PACKAGE_MANIFEST = /^(composer|package(-lock)?)\.(json|lock)$/;

/** The original and the new code agree on inputs that nobody recorded. One on which they do not becomes a boundary. */
export async function freshInputsAgree(gate: Gate): Promise<Problem[]> {
  const { context, state, measurement } = gate;
  const { inputs, seconds } = searchBudget(state.plan);
  // The search is the slowest check, and its inputs follow the code, so it waits until nothing else will change that.
  if (inputs === 0 || !isGreen(gate) || gate.problems.length > 0) return [];
  const code = digestOfCode(gate);
  const original = await context.original();
  if (original === undefined) return withoutOriginal(gate, code, "The original code is not here. Name it with --old.");

  const { project, runDir } = context;
  const old = originalBoundaries(context, state.boundaries);
  const sources = oldSources(state);
  const key = digestOf([code, context.phase, gate.only]);
  const sides = {
    old: { project, exclude: [runDir], sources, ...originalCopy(project, original, old) },
    rewrite: { project, exclude: [runDir] },
    literals: aimedLiterals(original, sources, project, newFiles(gate)),
  };
  const { syntax } = sides.literals;
  const files = listOwnFiles(original).files.filter((file) => !isProseFile(file) && !PACKAGE_MANIFEST.test(file));
  const recorded = recordedPairs(gate);
  const points = entryPointsOf(recorded, { project, syntax, sources, files });
  if (points.length > MOST_ENTRY_POINTS)
    context.notChecked(`Only ${MOST_ENTRY_POINTS} of the ${points.length} routes that no boundary records were tried.`);
  let refused: Problem[] | undefined;
  const accept = (differences: EntryDifference[]) => {
    refused ??= entryPointsDiffer(gate, differences);
    return refused.length === 0;
  };
  const entries = { points: points.slice(0, MOST_ENTRY_POINTS), accept };
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const pairs = seedsOf(gate, recorded, key);
    if (pairs.length === 0) {
      if (state.boundaries.some(mayVary)) context.notChecked("No boundary has an input that can be changed and saved.");
      return [];
    }
    const result = await compareFreshInputs({ ...sides, pairs, entries, key, inputs, deadline });
    if (refused?.length) return refused;
    const { compared, telling, difference, fault } = result;
    if (fault) return withoutOriginal(gate, code, `The original code does not run here. ${fault}`);
    if (!difference) {
      measurement.fresh = { inputs: compared, code };
      if (telling === 0)
        context.notChecked("No fresh input changed what the old code does, so only the recorded inputs are evidence.");
      return result.timedOut ? searchTimedOut(gate, compared, code) : [];
    }
    const additions = gate.additions as Additions;
    const isKnown = additions.added.some(({ master }) => master.id === difference.master.id);
    if (!isKnown) keepAdditions(gate, { ...additions, added: [...additions.added, difference] });
    const problems = await boundariesHold(gate);
    if (problems.length > 0) return problems;
    // It was approved before it could be saved, or it does not differ every time.
    if (isKnown) {
      context.notChecked(`The search for fresh inputs ended early, at ${difference.master.id}.`);
      return [];
    }
    if (Date.now() >= deadline) return searchTimedOut(gate, compared, code);
  }
}

/** One approval settles them all, since many are accidents of the old runtime, such as an include file that it serves. */
export function entryPointsDiffer(gate: Gate, differences: EntryDifference[]): Problem[] {
  const labelsOf = (some: EntryDifference[]) => listAll(some.map(({ label }) => label));
  const shown = [...groupBy(differences, ({ diff }) => diff)]
    .map(([diff, alike]) => `${labelsOf(alike)}: ${oneLine(shortened(diff, SHOWN_DIFF))}`)
    .join(" ⏎ ");
  const gap = `The old behaviour is not kept at ${labelsOf(differences)}.`;
  const message = `The new code differs from the old at ${counted(differences.length, "entry point")} that no boundary records. ${shown} ⏎ Fix those that anyone may use.`;
  const about = `going on with this gap: ${gap} What differs is ${shown}`;
  const problem: Problem = { file: BOUNDARIES, path: [ENTRY_POINTS], reason: "changed", message };
  const problems = unlessOverridden(gate, ENTRY_POINTS, { not_checked: gap }, about, problem);
  if (problems.length === 0) gate.context.notChecked(gap);
  return problems;
}

/** The approval leaves out the count, which differs from one try to the next. */
export function searchTimedOut(gate: Gate, compared: number, code: string): Problem[] {
  const { inputs, seconds } = searchBudget(gate.state.plan);
  const gap = `The search for fresh inputs reached its limit of ${seconds} s before it had compared ${inputs}.`;
  const message = `${gap} It had compared ${compared}. Run the gate on a less busy machine, or give it longer with heal plan --timeout.`;
  return unlessWaived(gate, "short-search", { code }, gap, { file: PLAN, path: ["search_inputs"], message });
}

/** The listed boundaries whose input may be changed, in their order. */
function recordedPairs({ context, state, baseline, measurement }: Gate): RecordedPair[] {
  if (!baseline) return [];
  const old = originalBoundaries(context, state.boundaries);
  const variable = variableParts(context.project, old, state.boundaries, baseline);
  const diffs = new Map(measurement.boundaries.map(({ id, diff }) => [id, diff]));
  return old.flatMap((boundary, index) => {
    const [master, parts, now] = [
      baseline.masters.get(boundary.id),
      variable.get(boundary.id),
      state.boundaries[index],
    ];
    return master && parts && now
      ? { boundary, rewritten: asNew(now), master, parts, approvedDiff: diffs.get(boundary.id) }
      : [];
  });
}

/** A found input is a seed too, with its changes as part of its own input. */
function seedsOf({ additions, measurement }: Gate, recorded: RecordedPair[], key: string): RecordedPair[] {
  const found = (additions?.added ?? []).flatMap(({ master, from, changes }) => {
    const pair = recorded.find(({ boundary }) => boundary.id === from);
    const approvedDiff = measurement.boundaries.find(({ id }) => id === master.id)?.diff;
    return pair ? { ...pair, master, start: changes, approvedDiff } : [];
  });
  const rank = ({ master, approvedDiff }: RecordedPair) => (approvedDiff ? 0 : 1 + draw(key, master.id));
  return [...recorded, ...found].sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SEEDS);
}

/** A gate that compared exactly this code with the original still speaks for it. */
function withoutOriginal({ context, state, measurement }: Gate, code: string, why: string): Problem[] {
  measurement.fresh = [...state.passed.values()].findLast(({ fresh }) => fresh?.code === code)?.fresh;
  context.note(why.replace(/\s*\n\s*/g, " ⏎ "));
  if (!measurement.fresh) context.notChecked("The original could not be run, so no fresh input was compared.");
  return [];
}

function newFiles(gate: Gate): string[] {
  const { components } = gate.state.plan;
  const isNew = matcher(
    components.flatMap(({ paths, adapter = [], replacement = paths }) => [...adapter, ...replacement]),
  );
  return gate.files.filter(isNew);
}

function digestOfCode(gate: Gate): string {
  return digestOf([newFiles(gate).map((file) => [file, digestOfFile(gate, file)]), gate.state.boundaries]);
}
