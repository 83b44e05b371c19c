import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { limitFunction } from "p-limit";
import { isEbcdic } from "../../../data/ebcdic.ts";
import { remember } from "../../../data/lists.ts";
import type { Baseline, Master } from "../../../parity/baseline.ts";
import { asOld, type Boundary } from "../../../parity/boundaries.ts";
import { replayOne } from "../../../parity/judge.ts";
import { DEFAULT_TIMEOUT } from "../../../parity/observe.ts";
import { draw } from "../../../parity/random.ts";
import { replay } from "../../../parity/replay.ts";
import type { Comparison } from "../../../parity/results.ts";
import type { CopyOptions } from "../../../parity/sandbox/sandbox.ts";
import { runsAlone, withSession } from "../../../parity/session.ts";
import { readProgram, type Unscanned } from "../scan/files.ts";
import { legacyLanguageIn } from "../scan/lex.ts";
import { type Mutant, mutantsOf, mutated } from "./mutants.ts";

/** A mutant has hung when it takes this many times as long as the real code, and some seconds more. */
const [SLOWDOWN, GRACE_SECONDS] = [5, 3];
/** No compiler accepts it. */
const RUBBISH = Buffer.from("<?php\n       ) ( not code ] [\n");

/** A program in another language is read as the one that its comments and operators resemble. */
const HASH_COMMENTS = /\.(p[lm]|cgi|rb|tcl|(ba|[zk])?sh)$/i;

/** `invalid` did not build, and `untried` did not fit the budget. Neither says anything about the baseline. */
export type Fate = "killed" | "timeout" | "survived" | "invalid" | "untried";

export interface Mutation {
  /** Boundaries that do not match even before a change. With any, no mutant is tried. */
  failing: Comparison[];
  /** Files whose whole content can be replaced without any boundary noticing. */
  unreached: string[];
  unread: Unscanned[];
  mutants: (Omit<Mutant, "at"> & { status: Fate; by?: string })[];
}

interface MutateOptions extends CopyOptions {
  boundaries: Boundary[];
  baseline: Baseline;
  sources: string[];
  budgetSeconds: number;
  /** Only so many are tried, and besides them a few at each of these places. */
  sample?: { size: number; around: { file: string; line: number }[] };
}

/** Makes one small change at a time in a copy of the legacy source, and sees whether any boundary notices. */
export async function tryMutants({
  boundaries: given,
  baseline,
  sources,
  budgetSeconds,
  sample,
  ...source
}: MutateOptions): Promise<Mutation> {
  const deadline = Date.now() + budgetSeconds * 1000;
  const boundaries = given.map(asOld);
  const control = await replay({ ...source, boundaries, baseline });
  const failing = control.filter(({ verdict }) => verdict !== "same");
  if (failing.length > 0) return { failing, unreached: [], unread: [], mutants: [] };

  const seconds = new Map(
    control.map(({ id, measured }) => [id, ((measured?.durationMs ?? 0) * SLOWDOWN) / 1000 + GRACE_SECONDS]),
  );
  const folder = source.base ?? source.project;
  const order = [...boundaries];
  const fateOf = async (file: string, content: Buffer): Promise<{ status: Fate; by?: string }> => {
    if (Date.now() >= deadline) return { status: "untried" };
    const mutated = { ...source, replace: { [file]: content }, deadline, activity: "Trying mutants" };
    return withSession(mutated, boundaries, async (session) => {
      for (const boundary of [...order]) {
        const { id, timeout = DEFAULT_TIMEOUT } = boundary;
        const limited = { ...boundary, timeout: Math.min(timeout, Math.ceil(seconds.get(id) ?? timeout)) };
        const { verdict, fault } = await replayOne(session, limited, baseline.masters.get(id) as Master);
        if (verdict === "same") continue;
        if (verdict === "unchecked" && Date.now() >= deadline) return { status: "untried" };
        if (fault?.part === "build command") return { status: "invalid" };
        // What noticed one change is likely to notice the next.
        order.unshift(...order.splice(order.indexOf(boundary), 1));
        return { status: fault?.timedOut ? "timeout" : "killed", by: id };
      }
      return { status: "survived" };
    });
  };

  const unread = sources.flatMap((path) => {
    const read = readProgram(folder, path);
    if ("as" in read) return [read];
    return isEbcdic(readFileSync(`${folder}/${path}`)) ? [{ path, as: "ebcdic" }] : [];
  });
  const files = sources
    .filter((path) => !unread.some((left) => left.path === path))
    .map((path) => {
      const text = readFileSync(`${folder}/${path}`, "latin1");
      const hasHashComments = HASH_COMMENTS.test(path) || text.startsWith("#!");
      const language = legacyLanguageIn(folder, path) ?? (hasHashComments ? "python" : "c");
      return { path, language, text, mutants: mutantsOf(path, text, language) };
    });
  const concurrency = boundaries.some(runsAlone) ? 1 : availableParallelism();
  const reach = new Map<string, Promise<{ status: Fate }>>();
  const queue = files.flatMap((file) => {
    // One from each line before a second from any, in no order of place, so that a short budget is a fair sample.
    const turns = new Map<number, number>();
    return file.mutants.map((mutant) => {
      turns.set(mutant.line, (turns.get(mutant.line) ?? 0) + 1);
      return { file, mutant, turn: (turns.get(mutant.line) ?? 0) + draw(file.path, mutant.at, mutant.to) };
    });
  });
  const fates = new Map<Mutant, { status: Fate; by?: string }>();
  const unreached = new Set<string>();
  const attempt = limitFunction(
    async ({ file: { path, text, language }, mutant }: (typeof queue)[number]) => {
      if (Date.now() >= deadline) return;
      const rubbish = await remember(reach, path, () => fateOf(path, RUBBISH));
      if (rubbish.status === "survived") unreached.add(path);
      else fates.set(mutant, await fateOf(path, mutated(text, mutant, language)));
    },
    { concurrency },
  );
  queue.sort((a, b) => a.turn - b.turn);
  const isNear = ({ file, line }: Mutant) =>
    sample?.around.some((at) => at.file === file && Math.abs(at.line - line) < 2);
  const chosen = queue.filter(
    ({ mutant, turn }, index) => !sample || index < sample.size || (turn < 4 && isNear(mutant)),
  );
  // A sample may hold nothing of a file that no boundary runs.
  if (sample)
    for (const { path } of files)
      if ((await remember(reach, path, () => fateOf(path, RUBBISH))).status === "survived") unreached.add(path);
  await Promise.all(chosen.map((entry) => attempt(entry)));
  const mutants = files
    .filter(({ path }) => !unreached.has(path))
    .flatMap((file) => file.mutants)
    .map((mutant) => {
      const { at: _, ...shown } = mutant;
      return { ...shown, ...(fates.get(mutant) ?? { status: "untried" as const }) };
    });
  return { failing, unreached: [...unreached].sort(), unread, mutants };
}
