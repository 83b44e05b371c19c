import { digestOf } from "../../data/digest.ts";
import type { Master } from "../baseline.ts";
import { withProbe, withTimeToSpare } from "../coverage/probe.ts";
import { replayOne } from "../judge.ts";
import { explain } from "../observe.ts";
import { recordIn } from "../record.ts";
import type { Comparison } from "../results.ts";
import { type Observation, type SandboxSession, type SessionOptions, withSession } from "../session.ts";
import type { Literals } from "./edges.ts";
import type { BoundaryPair, EntryPoint } from "./entry-points.ts";
import { compareAtOtherHours } from "./hours.ts";
import { compareEntryPoints, type EntryDifference, judgeInput, type Sides } from "./judge-input.ts";
import { type InputParts, isList, isText, withParts } from "./parts.ts";
import { boundaryOf, isOrderly, type Seed, searchInputs, type Trial, type Variant } from "./search.ts";
import { smallerTexts } from "./variations.ts";

const ENTRY_BATCH = 32;
const SHRINK_TRIES = 60;
const SHRINK_SECONDS = 15;

export type RecordedPair = BoundaryPair & Pick<Seed, "start">;

export interface FreshOptions {
  /** `sources` are the files whose coverage guides the search. */
  old: SessionOptions & { sources: string[] };
  rewrite: SessionOptions;
  pairs: RecordedPair[];
  literals: Literals;
  /** Compared before the search, which follows only if their differences are accepted. */
  entries?: { points: EntryPoint[]; accept(differences: EntryDifference[]): boolean };
  /** The same key gives the same inputs. A digest of the new code makes them ones that its author has not seen. */
  key: string;
  inputs: number;
  /** In milliseconds since 1970. One batch is tried whatever the time. */
  deadline: number;
}

/** An input that was made from the boundary `from`, with what the old code does on it. */
export interface FoundInput {
  from: string;
  changes: InputParts;
  master: Master;
}

export interface FreshResult {
  /** Inputs that both sides were given, and those of them on which the old code did not just repeat a recorded output. */
  compared: number;
  telling: number;
  difference?: FoundInput;
  /** The deadline came before the search had ended. */
  timedOut?: boolean;
  /** Why the old code could not be run at all. */
  fault?: string;
}

type Pair = RecordedPair & Seed;

/** Gives the old code and the new the same unrecorded inputs, up to the first on which they differ, which is shrunk. */
export function compareFreshInputs({
  old,
  rewrite,
  pairs,
  literals,
  entries,
  key,
  inputs,
  deadline,
}: FreshOptions): Promise<FreshResult> {
  const [before, after] = [pairs.map(({ boundary }) => boundary), pairs.map(({ rewritten }) => rewritten)];
  const fresh = { ...rewrite, activity: "Trying fresh inputs" };
  const withSides = <T>(work: (sides: Sides) => Promise<T>) =>
    withSession(old, before, (one) => withSession(fresh, after, (other) => work({ old: one, rewrite: other })));
  return withProbe(old, before, (probe) =>
    withSides(async (sides) => {
      const result: FreshResult = { compared: 0, telling: 0 };
      const start = (pair: RecordedPair) =>
        probe.run(withTimeToSpare(withParts(pair.boundary, pair.start ?? {}, old.project)));
      const seeds = await Promise.all(pairs.map(async (pair) => ({ ...pair, run: await start(pair) })));
      for (const { boundary, run } of seeds)
        if ("fault" in run.seen) return { ...result, fault: `At ${boundary.id}: ${explain(run.seen)}` };
      const [waiting, dropped] = [[...(entries?.points ?? [])], [] as EntryDifference[]];
      while (waiting.length > 0 && Date.now() < deadline)
        dropped.push(...(await compareEntryPoints(sides, waiting.splice(0, ENTRY_BATCH))));
      const recorded = pairs.filter(({ start }) => !start);
      if (entries) dropped.push(...(await compareAtOtherHours(sides, recorded, literals.syntax?.readsClock)));
      if (dropped.length > 0 && !entries?.accept(dropped)) return result;
      if (waiting.length > 0) return { ...result, timedOut: true };
      const isApproved = approvalMatcher(seeds, dropped);
      const search = searchInputs({ project: old.project, probe, seeds, literals, key, inputs });
      for await (const trials of oneAhead(search)) {
        const judged = await Promise.all(trials.map((trial) => judge(sides, trial, trial.run.seen)));
        result.compared += trials.length;
        result.telling += trials.filter(isTelling).length;
        for (const [index, trial] of trials.entries()) {
          const differs = ({ verdict, diff }: Comparison) => verdict !== "same" && !isApproved(trial, diff);
          const whole = differs(judged[index] as Comparison) && (await confirmed(sides, trial, differs));
          if (whole)
            return {
              ...result,
              difference: (await confirmed(sides, await shrunk(sides, trial, differs), differs)) ?? whole,
            };
        }
        if (result.compared < inputs && Date.now() >= deadline) return { ...result, timedOut: true };
      }
      return result;
    }),
  );
}

/** What the old code does on a variant, with its own noise learned. Undefined if that cannot be told. */
export async function recordVariant(old: SandboxSession, { seed, changes }: Variant): Promise<FoundInput | undefined> {
  const from = seed.boundary.id;
  const id = `found-${digestOf([from, changes]).slice(0, 8)}`;
  const [master] = await recordIn(old, [{ ...withParts(seed.boundary, changes, old.project), id }], true);
  return master && "raw" in master ? { from, changes, master } : undefined;
}

function judge(sides: Sides, variant: Variant<Pair>, seen: Observation): Promise<Comparison> {
  const { rewritten, master } = variant.seed;
  const { project } = sides.old;
  const input = { boundary: boundaryOf(variant, project), rewritten: boundaryOf(variant, project, rewritten), master };
  return judgeInput(sides, input, seen);
}

/** Asks for each item before the last is handed on, so that the old code runs one batch while the new runs another. */
async function* oneAhead<T>(items: AsyncGenerator<T>): AsyncGenerator<T> {
  let next = items.next();
  try {
    for (let item = await next; !item.done; item = await next) {
      next = items.next();
      // A failure is thrown where it is awaited.
      next.catch(() => {});
      yield item.value;
    }
  } finally {
    await next;
  }
}

/** With no probe, and with the whole time limit. */
async function confirmed(sides: Sides, variant: Variant<Pair>, differs: (result: Comparison) => boolean) {
  const found = await recordVariant(sides.old, variant);
  const rewritten = withParts(variant.seed.rewritten, variant.changes, sides.old.project);
  return found && differs(await replayOne(sides.rewrite, rewritten, found.master)) ? found : undefined;
}

async function shrunk(sides: Sides, { seed, changes }: Variant<Pair>, differs: (result: Comparison) => boolean) {
  const deadline = Date.now() + SHRINK_SECONDS * 1000;
  const tried = new Set<string>();
  let best = changes;
  for (;;) {
    const simpler = Object.entries(best).flatMap(([name, text]) => {
      const { [name]: _, ...rest } = best;
      // A shorter list of arguments could lack one that keeps the program in its sandbox.
      return [rest, ...(isText(name) ? smallerTexts(text) : []).map((smaller) => ({ ...best, [name]: smaller }))];
    });
    const next = simpler.find((each) => Object.keys(each).length > 0 && !tried.has(digestOf(each)));
    if (!next || tried.size >= SHRINK_TRIES || Date.now() >= deadline) return { seed, changes: best };
    tried.add(digestOf(next));
    const variant = { seed, changes: next };
    const seen = await sides.old.run(boundaryOf(variant, sides.old.project));
    if (isOrderly(seen, seed.run.seen) && differs(await judge(sides, variant, seen))) best = next;
  }
}

function isTelling({ seed, run }: Trial<Pair>): boolean {
  return digestOf(run.seen.compared) !== digestOf((seed.run.seen as Observation).compared);
}

/**
 * Gives a function that tells whether a difference is an approved one again: its lines are worded alike, and it takes
 * a branch that only boundaries with approved changes take, if there is any such. An entry point's difference
 * covers only other lists of arguments.
 */
function approvalMatcher(seeds: Pair[], entries: EntryDifference[]): (trial: Trial<Pair>, diff: string) => boolean {
  const usual = new Set(seeds.flatMap(({ approvedDiff, run }) => (approvedDiff ? [] : [...run.branches])));
  const approved = seeds.flatMap(({ approvedDiff, parts, start, run }) =>
    approvedDiff
      ? {
          wording: wordingOf(approvedDiff, { ...parts, ...start }),
          own: [...run.branches].filter((each) => !usual.has(each)),
        }
      : [],
  );
  return ({ seed, changes, run }, diff) => {
    const taken = approved.filter(({ own }) => own.length === 0 || own.some((branch) => run.branches.has(branch)));
    const options = Object.keys(changes).every(isList) ? entries : [];
    const known = new Set([
      ...taken.flatMap(({ wording }) => wording),
      ...options.flatMap(({ label, diff }) => wordingOf(diff, { label })),
    ]);
    const lines = wordingOf(diff, { ...seed.parts, ...changes });
    return lines.length > 0 && lines.every((line) => known.has(line));
  };
}

/** The changed lines, without their numbers and without what they repeat of the input. */
function wordingOf(diff: string, parts: InputParts): string[] {
  const given = new Set(
    Object.values(parts)
      .join(" ")
      .match(/\p{L}+/gu),
  );
  const lines = diff.match(/^([-+] |exit).*/gm) ?? [];
  return lines.map((line) => line[0] + (line.match(/\p{L}+/gu) ?? []).filter((word) => !given.has(word)).join(" "));
}
