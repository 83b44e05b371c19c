import { digestOf } from "../../data/digest.ts";
import type { Boundary } from "../boundaries.ts";
import type { Probe, ProbedRun } from "../coverage/probe.ts";
import { DEFAULT_TIMEOUT, type Fault } from "../observe.ts";
import type { Observation } from "../session.ts";
import type { Literals } from "./edges.ts";
import { variantMaker } from "./maker.ts";
import { type InputParts, withParts } from "./parts.ts";

const BATCH = 8;
/** The search ends after this many inputs that reach nothing new, or more for a program with many branches. */
const PATIENCE = 120;
/** An input has hung the program when it takes this many times as long as its seed, and a second more. */
const SLOWDOWN = 10;
/** How a runtime says that the program did not expect its input. A Perl `die` is a refusal, and is compared. */
const CRASH =
  /^Traceback \(most recent|^\s+at .*:\d+(:\d+)?\)?$|^Exception in thread|(Fatal error|Warning|Notice)(<\/b>)?: .* on line |^libcob: .*error|Fortran runtime error|^Program received signal|^< 5\d\d$|^(Can't (call|use|locate)|Illegal (division|modulus)|Use of uninitialized|Undefined subroutine|Not an? \w+ reference|Argument .* isn't numeric).* at \S+ line \d+/gm;
/** The exit codes of a death by signal. */
const KILLED = /\b13[1-9]\b/;

type Output = Pick<Observation, "compared" | "uncompared">;

/** A recorded boundary, as it is run on the old code, and what that did. */
export interface Seed {
  boundary: Boundary;
  parts: InputParts;
  /** Changes that an earlier search made. `run` is with these. */
  start?: InputParts;
  run: ProbedRun;
}

export interface Variant<S extends Seed = Seed> {
  seed: S;
  /** Only the parts that differ from the seed's. */
  changes: InputParts;
}

/** A variant that the old code took without crashing or hanging. */
export interface Trial<S extends Seed = Seed> extends Variant<S> {
  run: ProbedRun & { seen: Observation };
}

export interface SearchOptions<S extends Seed> {
  project: string;
  probe: Probe;
  seeds: S[];
  literals: Literals;
  /** The same key gives the same inputs. */
  key: string;
  /** How many trials to give. It is a count, so that a busy machine searches as far as an idle one. */
  inputs: number;
}

/**
 * Changes the seeds' inputs, with the old source's literals and their neighbours, and builds on each change that takes
 * the old code somewhere new. Gives the trials in batches, until there are enough or nothing new has come for a while.
 */
export async function* searchInputs<S extends Seed>(options: SearchOptions<S>): AsyncGenerator<Trial<S>[]> {
  const { project, probe, seeds, inputs } = options;
  const reached = new Set(seeds.flatMap(({ run }) => [...run.branches]));
  const outputs = new Set<string>();
  const maker = variantMaker(options);
  for (let idle = 0, given = 0; ; ) {
    const batch = Array.from({ length: Math.min(BATCH, inputs - given) }, maker.next).filter(
      (made) => made !== undefined,
    );
    const runs = await Promise.all(batch.map((variant) => probe.run(boundaryOf(variant, project))));
    const trials: Trial<S>[] = [];
    idle += BATCH;
    for (const [index, { seed, changes, reward }] of batch.entries()) {
      const run = runs[index] as ProbedRun;
      if (!isOrderly(run.seen, seed.run.seen)) continue;
      trials.push({ seed, changes, run: { ...run, seen: run.seen } });
      const [branches, shown] = [reached.size, outputs.size];
      for (const branch of run.branches) reached.add(branch);
      if (outputs.add(digestOf(run.seen.compared)).size > shown) reward();
      if (reached.size === branches) continue;
      maker.keep({ seed, changes });
      idle = 0;
    }
    yield trials;
    given += trials.length;
    const patience = Math.max(PATIENCE, reached.size * 2) * (maker.isSweeping() ? 3 : 1);
    if (idle >= patience || given >= inputs) return;
  }
}

/** The variant as a boundary of the old code, with a time limit that suits its seed. */
export function boundaryOf({ seed, changes }: Variant, project: string, boundary = seed.boundary): Boundary {
  const { seen } = seed.run;
  const seconds = Math.ceil((("fault" in seen ? 0 : seen.durationMs) * SLOWDOWN) / 1000) + 1;
  return { ...withParts(boundary, changes, project), timeout: Math.min(boundary.timeout ?? DEFAULT_TIMEOUT, seconds) };
}

/** What the old code does on an input that crashes or hangs it is no behaviour to keep. Its usual warnings are no crash. */
export function isOrderly(seen: Observation | Fault, usual: Output | Fault): seen is Observation {
  if ("fault" in seen || KILLED.test(seen.compared.exit ?? "")) return false;
  const isSound = !("fault" in usual) && !/^[1-9]/.test(usual.compared.exit ?? "");
  const known = new Set(isSound ? complaintsIn(usual) : []);
  return complaintsIn(seen).every((complaint) => known.has(complaint));
}

function complaintsIn({ compared, uncompared }: Output): string[] {
  const { stdout, stderr, responses } = { ...uncompared, ...compared };
  return [stdout, stderr, responses].flatMap((text) => text?.match(CRASH) ?? []);
}
