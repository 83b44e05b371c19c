import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BoundaryResult } from "../../../generated/heal/measurement.ts";
import type { Baseline } from "../../../parity/baseline.ts";
import { asOld, commandsDigest } from "../../../parity/boundaries.ts";
import { replay } from "../../../parity/replay.ts";
import { type Comparison, type OutputChange, passes } from "../../../parity/results.ts";
import { comparesResults, uncomparedResults } from "../../../parity/written.ts";
import { matcher } from "../../../project/matcher.ts";
import { shortened } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import { describeFound, foundBoundaries } from "../evidence/added.ts";
import { CHANGES_FILE, changesFile } from "../masters/changes.ts";
import { BASELINE, BOUNDARIES, healSignal, listAll } from "../names.ts";
import { unlessOverridden, unlessWaived } from "./approvals.ts";
import { RECAPTURE } from "./baseline.ts";
import type { Gate } from "./gate.ts";

const SHOWN_DIFF = 300;

export async function boundariesHold(gate: Gate): Promise<Problem[]> {
  if (!gate.mayRun || !gate.baseline) return [];
  for (const boundary of gate.state.boundaries.filter(comparesResults)) {
    const files = uncomparedResults(boundary, gate.baseline.masters.get(boundary.id)?.otherFiles ?? {});
    if (files.length > 0)
      gate.context.notChecked(`The master of ${boundary.id} does not hold what it writes to ${listAll(files)}.`);
  }
  return judgeComparisons(gate, await compared(gate));
}

/** Only a person's approval of this exact before and after excuses a difference. The file of changes is its record. */
export function judgeComparisons(gate: Gate, results: Comparison[]): Problem[] {
  const { context, measurement } = gate;
  // Beside one that is gone, a new boundary may be the old one renamed.
  const isOnlyAdded = results.every(({ mismatch }) => mismatch === undefined || mismatch === "added");
  const problems = results
    .filter(({ verdict }) => verdict !== "same")
    .flatMap((result) =>
      result.change ? judgeChange(gate, result, result.change) : [whyUnchecked(gate, result, isOnlyAdded)],
    );
  measurement.boundaries = results.map((result) => ({ ...recorded(result), input: inputOfFound(gate, result.id) }));
  const changes = results.flatMap(({ id, change, approved }) =>
    approved === undefined ? [] : [{ boundary: id, ...change, reason: approved }],
  );
  if (changes.length > 0 || existsSync(join(context.runDir, BASELINE, CHANGES_FILE)))
    context.keep(BASELINE + CHANGES_FILE, changesFile(changes));
  const broken = results.filter((result) => !passes(result)).map(({ id }) => id);
  if (broken.length > 0)
    context.journal(healSignal("LEGACY_COMPATIBILITY_RISK", context.phase, { boundaries: broken }));
  return problems;
}

/** A boundary that gives the same with the code taken away prints a constant, or runs a build that is not made afresh. */
export async function boundariesReachTheCode(gate: Gate): Promise<Problem[]> {
  if (!isGreen(gate)) return [];
  const code = gate.state.plan.components.flatMap(({ paths, adapter = [], replacement = [] }) =>
    gate.isReplacing ? [...paths, ...adapter, ...replacement] : paths,
  );
  const listed = gate.state.boundaries.map(({ id }) => id);
  const constant = await unmoved(gate, gate.files.filter(matcher(code)), listed);
  if (constant.length === 0) return [];
  const gap = `No component's code has a part in the output of ${listAll(constant)}.`;
  const message = `With every component's files taken away, ${listAll(constant)} gave the same, and so would miss any change. Run the source, give a compiled program a "build", or put the missing files in a component.`;
  return unlessWaived(gate, "constant-boundaries", { boundaries: constant }, gap, { file: BOUNDARIES, message });
}

/** There are boundaries, they were run, and they hold. Only then does taking files away show anything. */
export function isGreen({ measurement: { boundaries } }: Gate): boolean {
  return boundaries.length > 0 && boundaries.every(passes);
}

/** The boundaries that give what they gave in this gate, in a copy that lacks some files. */
export async function unmoved(gate: Gate, without: string[], only?: string[]): Promise<string[]> {
  const whole = new Map(gate.measurement.boundaries.map(({ id, after }) => [id, after]));
  const results = await compared(gate, without, only);
  return results
    .filter(({ id, verdict, change }) => verdict !== "unchecked" && change?.after === whole.get(id))
    .map(({ id }) => id);
}

export function compared(gate: Gate, without?: string[], only?: string[]) {
  const { context, state, baseline, additions, isReplacing } = gate;
  const { project, runDir } = context;
  // Until modernize, it is the old code that is being changed, and so the old command that must be run.
  const listed = isReplacing ? state.boundaries : state.boundaries.map(asOld);
  const boundaries = [...listed, ...foundBoundaries(additions?.added ?? [], listed, project)];
  // What a later phase has added is no part of archaeology's list.
  const later = additions?.added.filter(() => context.phase === "archaeology" && !gate.isUpdated) ?? [];
  const masters = new Map(baseline?.masters);
  for (const { master } of later) if (!boundaries.some(({ id }) => id === master.id)) masters.delete(master.id);
  return replay({
    project,
    exclude: [runDir],
    boundaries,
    baseline: { ...(baseline as Baseline), masters },
    without,
    only,
  });
}

/** What a found input is. Undefined for a boundary of the list. */
function inputOfFound({ additions }: Gate, id: string): string | undefined {
  const found = additions?.added.find(({ master, from }) => master.id === id && from !== undefined);
  return found && describeFound(found);
}

function named(gate: Gate, id: string): string {
  const input = inputOfFound(gate, id);
  return input ? `${id}, which is ${input},` : id;
}

function judgeChange(gate: Gate, result: Comparison, { before, after }: OutputChange): Problem[] {
  const { context, state, baseline } = gate;
  const { id, diff } = result;
  const differs = `${named(gate, id)} differs from its golden master: ${oneLine(shortened(diff, SHOWN_DIFF))} ⏎`;
  const isCorrected = state.boundaries.some(
    (now) => now.id === id && commandsDigest(now) !== baseline?.masters.get(id)?.means,
  );
  const [advice, fix] =
    isCorrected && mayRecord(gate)
      ? ["The command is not the one that was captured.", RECAPTURE]
      : ["Fix the code.", "heal compare"];
  const problem: Problem = { ...at(id), reason: "changed", message: `${differs} ${advice}`, fix };
  const subject = [id, before, after];
  result.approved = context.approval(`change:${id}`, subject)?.reason;
  return unlessOverridden(
    gate,
    `change:${id}`,
    subject,
    `this change at ${named(gate, id)} and at fresh inputs that differ in the same way: ${oneLine(diff)}`,
    problem,
  );
}

function whyUnchecked(gate: Gate, { id, diff, mismatch, fault }: Comparison, isOnlyAdded: boolean): Problem {
  const [advice, fix] = mismatch ? remedy(gate, isOnlyAdded) : [" ⏎ Fix the code, or its command.", gate.again];
  const message = `${named(gate, id)} is unchecked. ${oneLine(shortened(diff, SHOWN_DIFF))}${advice}`;
  return { ...at(id), reason: fault?.timedOut ? "command_failed" : "invalid", message, fix };
}

function remedy(gate: Gate, isOnlyAdded: boolean): [advice: string, fix: string] {
  if (mayRecord(gate)) return ["", isOnlyAdded ? "heal capture --add" : RECAPTURE];
  return isOnlyAdded
    ? [" Record it from the original code.", "heal capture --add"]
    : [" Restore what was captured. The run's .handed-over/ has the earlier boundaries.json.", gate.again];
}

/** Recording is advised only while the project is the original, when it can hide no change. */
function mayRecord({ context, original }: Gate): boolean {
  return original === context.project;
}

function at(id: string): Pick<Problem, "file" | "path"> {
  return { file: BOUNDARIES, path: ["boundaries", id] };
}

export function oneLine(diff: string): string {
  return diff.replaceAll("\n", " ⏎ ");
}

function recorded({ id, verdict, diff, change, approved, measured, notes }: Comparison): BoundaryResult {
  return {
    id,
    verdict,
    diff: diff || undefined,
    ...change,
    approved,
    ms: measured?.durationMs,
    logs: measured?.logs,
    notes: notes.length > 0 ? notes : undefined,
  };
}
