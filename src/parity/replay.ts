import { remember } from "../data/lists.ts";
import { hashSource } from "../project/sources.ts";
import { listed } from "../report/text.ts";
import type { Baseline, Master } from "./baseline.ts";
import { asNew, type Boundary, judgingDigest } from "./boundaries.ts";
import { visible } from "./content.ts";
import { inputFileFinder } from "./input-files.ts";
import { replayOne, unchecked } from "./judge.ts";
import type { Comparison, Mismatch } from "./results.ts";
import { runsAlone, type SessionOptions, withSession } from "./session.ts";

const FIRST_BATCH = 16;
const MISMATCHES: Record<Mismatch, string> = {
  added: "The boundary has no master: it was added after the capture.",
  dropped: "The boundary was captured and is no longer in the list. It cannot be dropped: put it back.",
  altered: "The boundary's input, or what is compared, masked or tolerated, is not what it was at the capture.",
  damaged: "The boundary's master is damaged.",
};

interface ReplayOptions extends SessionOptions {
  boundaries: Boundary[];
  baseline: Baseline;
  /** Ids. Without it, every boundary in the list or in the baseline has a result. */
  only?: string[];
}

interface Case {
  boundary: Boundary;
  master: Master;
}

/** Runs the boundaries as they are written now, and judges each against its master. Nothing is written. */
export async function replay({ boundaries, baseline, only, ...options }: ReplayOptions): Promise<Comparison[]> {
  const byId = new Map(boundaries.map((boundary) => [boundary.id, boundary]));
  const ids = new Set(only ?? [...byId.keys(), ...baseline.masters.keys(), ...baseline.damaged.keys()]);
  const results = new Map<string, Comparison>();
  const cases: Case[] = [];
  const changedInputs = inputChecker(options.project);
  for (const id of ids) {
    const [boundary, master] = [byId.get(id), baseline.masters.get(id)];
    const changed = boundary && master ? changedInputs(asNew(boundary), master) : [];
    if (!boundary) results.set(id, mismatched(id, "dropped"));
    else if (!master)
      results.set(id, mismatched(id, baseline.damaged.has(id) ? "damaged" : "added", baseline.damaged.get(id)));
    else if (judgingDigest(boundary, options.project) !== master.terms) results.set(id, mismatched(id, "altered"));
    else if (changed.length > 0)
      results.set(
        id,
        mismatched(id, "altered", `The input changed after the capture, in ${visible(listed(changed))}.`),
      );
    else cases.push({ boundary: asNew(boundary), master });
  }
  await withSession({ ...options, activity: "Comparing with the baseline" }, boundaries, async (session) => {
    const judgeAll = (batch: Case[]) =>
      Promise.all(batch.map(({ boundary, master }) => replayOne(session, boundary, master)));
    const left = () => cases.filter(({ boundary }) => !results.has(boundary.id));
    // One copy is enough to show that cases hold. A difference counts only in a copy of the case's own.
    for (const use of ["shared", "own"] as const)
      for (const batch of readOnlyBatches(left())) {
        const judged = await session.unlessWritten(use, () => judgeAll(batch));
        const settled = judged?.filter(({ verdict }) => use === "own" || verdict === "same") ?? [];
        for (const result of settled) results.set(result.id, result);
        if (settled.length < batch.length / 2) break;
      }
    for (const result of await judgeAll(left())) results.set(result.id, result);
  });
  return [...ids].map((id) => results.get(id) as Comparison);
}

/**
 * Looking through a large project for what a case wrote takes longer than a quick case. So many that wrote nothing at
 * the capture share one look. The batches grow, since one that did write has to be run again.
 */
function readOnlyBatches(cases: Case[]): Case[][] {
  const readOnly = cases.filter(
    ({ boundary, master }) =>
      Object.keys(master.otherFiles).length === 0 && !master.raw.files && !boundary.setup && !runsAlone(boundary),
  );
  const batches: Case[][] = [];
  for (let size = FIRST_BATCH; readOnly.length > FIRST_BATCH; size *= 8) batches.push(readOnly.splice(0, size));
  return batches;
}

/** Gives a function that lists the files which a boundary still names or may open, and which are not what they were. */
function inputChecker(project: string): (boundary: Boundary, master: Master) => string[] {
  const inputsOf = inputFileFinder(project);
  const hashes = new Map<string, string | null>();
  const hashOf = (file: string) => remember(hashes, file, () => hashSource(`${project}/${file}`));
  return (boundary, { inputs, opened = {} }) => [
    ...(inputs
      ? inputsOf(boundary).filter((file) => Object.hasOwn(inputs, file) && inputs[file] !== hashOf(file))
      : []),
    ...Object.keys(opened).filter((file) => ![opened[file], null].includes(hashOf(file))),
  ];
}

function mismatched(id: string, mismatch: Mismatch, reason = MISMATCHES[mismatch]): Comparison {
  return { ...unchecked(id, reason), mismatch };
}
