import { append } from "../../data/lists.ts";
import type { Boundary } from "../boundaries.ts";
import type { Literals } from "../inputs/edges.ts";
import { type FoundInput, recordVariant } from "../inputs/fresh.ts";
import type { InputParts } from "../inputs/parts.ts";
import { type Seed, searchInputs } from "../inputs/search.ts";
import { explain } from "../observe.ts";
import { type SessionOptions, withSession } from "../session.ts";
import { addLines, type FileLines, type ProbedRun, withProbe, withTimeToSpare } from "./probe.ts";

const MOST_FOUND = 100;

/** What some boundaries run of a program. */
export interface Reach {
  lines: Map<string, FileLines>;
  /** The ids of the boundaries that run each `path:line`. */
  runBy: Map<string, string[]>;
  /** Why coverage says nothing of each of these sources. */
  unmeasured: Map<string, string>;
  /** Inputs that the search added, each of which runs a line that nothing before it did. */
  found: FoundInput[];
}

export interface ReachOptions extends SessionOptions {
  sources: string[];
  boundaries: Boundary[];
  /** Looks for inputs that run more, for as long as `isEnough` is false. */
  search?: {
    /** By the id of each boundary that may be varied. */
    parts: Map<string, InputParts>;
    literals: Literals;
    key: string;
    inputs: number;
    seconds: number;
    isEnough(reach: Reach): boolean;
  };
}

/** Measures the coverage of `sources` under the boundaries. */
export function measureReach({ boundaries, search, ...code }: ReachOptions): Promise<Reach> {
  return withProbe(code, boundaries, async (probe) => {
    const reach: Reach = { lines: new Map(), runBy: new Map(), unmeasured: new Map(), found: [] };
    const add = (id: string, run: ProbedRun) => {
      for (const [source, lines] of run.lines) addLines(reach.lines, source, lines);
      for (const place of placesOf(run)) append(reach.runBy, place, id);
    };
    const runs = await Promise.all(
      boundaries.map(async (boundary) => ({ boundary, run: await probe.run(withTimeToSpare(boundary)) })),
    );
    for (const { boundary, run } of runs) add(boundary.id, run);
    const [failure] = runs.flatMap(({ boundary, run: { seen } }) =>
      "fault" in seen ? `With coverage on, ${boundary.id} failed. ${explain(seen).replace(/\.?(\n.*)?$/s, "")}` : [],
    );
    for (const source of code.sources) {
      const why = probe.whyUnmeasured(source);
      if (why) reach.unmeasured.set(source, failure ?? why);
    }
    if (!search || reach.lines.size === 0 || search.isEnough(reach)) return reach;

    const seeds = runs.flatMap((seed): Seed[] => {
      const parts = search.parts.get(seed.boundary.id);
      return parts && !("fault" in seed.run.seen) ? [{ ...seed, parts }] : [];
    });
    const deadline = Date.now() + search.seconds * 1000;
    await withSession({ ...code, activity: "Measuring coverage" }, boundaries, async (session) => {
      for await (const trials of searchInputs({ ...search, project: code.project, probe, seeds })) {
        for (const trial of trials) {
          const isNew = placesOf(trial.run).some((place) => !reach.runBy.has(place));
          const found = isNew && (await recordVariant(session, trial));
          if (!found) continue;
          reach.found.push(found);
          add(found.master.id, trial.run);
        }
        if (search.isEnough(reach) || reach.found.length >= MOST_FOUND || Date.now() >= deadline) break;
      }
    });
    return reach;
  });
}

function placesOf({ lines }: ProbedRun): string[] {
  return [...lines].flatMap(([source, { run }]) => [...run].map((line) => `${source}:${line}`));
}
