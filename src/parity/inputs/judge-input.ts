import type { Master } from "../baseline.ts";
import type { Boundary } from "../boundaries.ts";
import { sameChannels } from "../content.ts";
import { faulted, judgeRun, replayOne } from "../judge.ts";
import { masterOf } from "../master.ts";
import { DEFAULT_TIMEOUT } from "../observe.ts";
import { recordIn } from "../record.ts";
import type { Comparison } from "../results.ts";
import { USUAL } from "../sandbox/environment.ts";
import type { Observation, SandboxSession } from "../session.ts";
import { lastAnswerIn } from "../web/transcript.ts";
import type { EntryPoint } from "./entry-points.ts";
import { isOrderly } from "./search.ts";

/** No such path, or no such method. */
const NOT_SERVED = [404, 405, 501];
const SLOWDOWN = 5;

export type Sides = Record<"old" | "rewrite", SandboxSession>;

export interface EntryDifference {
  label: string;
  diff: string;
}

/**
 * Quick, with the noise that was learned for the boundary that the input was made from, so a difference needs confirming.
 * `seen` is what the old code did, and `given` what the new did, if it has been run.
 */
export async function judgeInput(
  { old, rewrite }: Sides,
  { boundary, rewritten, master: { masks } }: Omit<EntryPoint, "label">,
  seen: Observation,
  given?: Observation,
): Promise<Comparison> {
  const run = given ?? (await rewrite.run(rewritten));
  if ("fault" in run) return faulted(boundary.id, run);
  const mayHaveIds = masks.some(({ kind }) => kind === "id") && !sameChannels(seen.compared, run.compared);
  const twin = mayHaveIds ? await old.run(boundary, { ...USUAL, hashSeed: 1 }) : seen;
  const master = masterOf(boundary, old.project, masks, "fault" in twin ? [seen] : [seen, twin]);
  // The old code's two runs have told its ids from its constants, so its output can stand for the new code's second.
  const result = judgeRun(rewrite, rewritten, master, run, mayHaveIds ? seen : run);
  return result.verdict === "same" || !mayHaveIds ? result : replayOne(rewrite, rewritten, master);
}

/** Every entry point at which the two sides differ. */
export async function compareEntryPoints(sides: Sides, entries: EntryPoint[]): Promise<EntryDifference[]> {
  const diffs = new Map<EntryPoint, string>();
  const isSuspect = await Promise.all(
    entries.map(async (entry) => {
      const seen = await sides.old.run(withShortLimit(entry.boundary, entry.master));
      if (!isOrderly(seen, { compared: entry.master.raw, uncompared: entry.master.uncompared })) return false;
      const run = await sides.rewrite.run(withShortLimit(entry.rewritten, entry.master));
      if ("fault" in run) return true;
      const [was, now] = [seen, run].map(({ compared }) => lastAnswerIn(compared.responses));
      // Each server has its own page for what it does not serve. A refusal in JSON or plain text is the program's.
      if (was && now && was.isHtmlOrEmpty && [was, now].every(({ status }) => NOT_SERVED.includes(status)))
        return false;
      if (was?.status === now?.status) return (await judgeInput(sides, entry, seen, run)).verdict !== "same";
      diffs.set(entry, `was answered ${was?.status}, and is answered ${now?.status}`);
      return false;
    }),
  );
  const suspects = entries.filter((_, index) => isSuspect[index]);
  const masters = await recordIn(
    sides.old,
    suspects.map(({ boundary }) => boundary),
    true,
  );
  await Promise.all(
    suspects.map(async (entry, index) => {
      const master = masters[index];
      const result = master && "raw" in master ? await replayOne(sides.rewrite, entry.rewritten, master) : undefined;
      if (result && result.verdict !== "same") diffs.set(entry, result.diff);
    }),
  );
  return entries.flatMap((entry) => (diffs.has(entry) ? { label: entry.label, diff: diffs.get(entry) ?? "" } : []));
}

function withShortLimit(boundary: Boundary, { seconds }: Master): Boundary {
  return { ...boundary, timeout: Math.min(boundary.timeout ?? DEFAULT_TIMEOUT, (seconds + 2) * SLOWDOWN) };
}
