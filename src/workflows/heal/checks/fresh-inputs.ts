import { digestOf } from "../../../data/digest.ts";
import type { Master } from "../../../parity/baseline.ts";
import { asNew } from "../../../parity/boundaries.ts";
import { compareFreshInputs, type RecordedPair } from "../../../parity/inputs/fresh.ts";
import { draw } from "../../../parity/random.ts";
import { matcher } from "../../../project/matcher.ts";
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
import { PLAN } from "../names.ts";
import { hasNoInput } from "../not-compared.ts";
import { unlessWaived } from "./approvals.ts";
import { keepAdditions } from "./baseline.ts";
import { boundariesHold, isGreen } from "./boundaries.ts";
import type { Gate } from "./gate.ts";
import { digestOfFile } from "./scope.ts";

const MOST_SEEDS = 60;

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
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const pairs = pairsOf(gate, key);
    if (pairs.length === 0) {
      if (state.boundaries.some(mayVary)) context.notChecked("No boundary has an input that can be changed and saved.");
      return [];
    }
    const result = await compareFreshInputs({ ...sides, pairs, key, inputs, deadline });
    const { compared, telling, difference, fault } = result;
    if (fault) return withoutOriginal(gate, code, `The original code does not run here. ${fault}`);
    if (!difference) {
      measurement.fresh = { inputs: compared, code };
      if (telling === 0 && !hasNoInput(state.boundaries))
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

/** The approval leaves out the count, which differs from one try to the next. */
export function searchTimedOut(gate: Gate, compared: number, code: string): Problem[] {
  const { inputs, seconds } = searchBudget(gate.state.plan);
  const gap = `The search for fresh inputs reached its limit of ${seconds} s before it had compared ${inputs}.`;
  const message = `${gap} It had compared ${compared}. Run the gate on a less busy machine, or give it longer with heal plan --timeout.`;
  return unlessWaived(gate, "short-search", { code }, gap, { file: PLAN, path: ["search_inputs"], message });
}

/** A found input is a seed too, with its changes as part of its own input. */
function pairsOf({ context, state, baseline, additions, measurement }: Gate, key: string): RecordedPair[] {
  if (!baseline || !additions) return [];
  const { project } = context;
  const old = originalBoundaries(context, state.boundaries);
  const parts = variableParts(project, old, state.boundaries, baseline);
  const diffs = new Map(measurement.boundaries.map(({ id, diff }) => [id, diff]));
  const now = new Map(state.boundaries.map((boundary) => [boundary.id, asNew(boundary)]));
  const starts = [
    ...old.map(({ id }) => ({ id, from: id, changes: {} })),
    ...additions.added.map(({ master, from = "", changes = {} }) => ({ id: master.id, from, changes })),
  ];
  const rank = ({ id }: { id: string }) => (diffs.get(id) ? 0 : 1 + draw(key, id));
  return starts
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap(({ id, from, changes }) => {
      const [boundary, rewritten, own] = [old.find((each) => each.id === from), now.get(from), parts.get(from)];
      const master = baseline.masters.get(id) as Master;
      return boundary && rewritten && own
        ? { boundary, rewritten, master, parts: own, start: changes, approvedDiff: diffs.get(id) }
        : [];
    })
    .slice(0, MOST_SEEDS);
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
