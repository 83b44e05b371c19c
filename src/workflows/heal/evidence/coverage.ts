import { distinct, groupBy, sumOf } from "../../../data/lists.ts";
import type { Friction } from "../../../generated/heal/friction-map.ts";
import type { ComponentCoverage } from "../../../generated/heal/measurement.ts";
import type { Reach } from "../../../parity/coverage/reach.ts";
import { counted, listed } from "../../../report/text.ts";
import type { Mutation } from "../mutation/mutate.ts";
import { mutationSummary } from "../mutation/print.ts";
import { listAll } from "../names.ts";
import { isGuarded, parseLocation } from "../state.ts";

export const REQUIRED_PERCENT = 80;
const MOST_NAMED = 5;
const MOST_FILES = 20;

export interface CoverageInputs {
  reach: Reach;
  /** Of the sources whose coverage could not be measured. */
  mutation?: Mutation;
  frictions: Friction[];
  /** The lines that can be run, for a source of which no tool says. */
  statementsOf(source: string): number[];
}

/** What the boundaries run of one component's sources. */
export function componentCoverage(name: string, sources: string[], inputs: CoverageInputs): ComponentCoverage {
  const { reach, mutation, statementsOf } = inputs;
  // A file that can be wrecked unnoticed is not run, whatever tool is missing.
  const isMutated = (source: string) => reach.unmeasured.has(source) && !mutation?.unreached.includes(source);
  const runnable = new Map(
    sources
      .filter((source) => !isMutated(source))
      .map((source) => [
        source,
        [...(reach.lines.get(source)?.runnable ?? statementsOf(source))].sort((a, b) => a - b),
      ]),
  );
  const runBy = (source: string, line?: number) => reach.runBy.get(`${source}:${line}`) ?? [];
  const missed = [...runnable].map(([source, lines]) => ({
    source,
    lines,
    unrun: lines.filter((line) => runBy(source, line).length === 0),
  }));
  const mutants = mutation?.mutants.filter(({ file }) => sources.includes(file)) ?? [];
  const frictions = inputs.frictions.flatMap((friction) => {
    const { file, line, last } = parseLocation(friction);
    const lines = runnable.get(file);
    if (!sources.includes(file) || lines?.length === 0) return [];
    const by = lines
      ? standingFor(lines, line, last).flatMap((each) => runBy(file, each))
      : killersOf(
          mutants.filter((mutant) => mutant.file === file),
          line,
          last,
        );
    const { id, location } = friction;
    return [{ id, location, guarded: isGuarded(friction), run_by: distinct(by).slice(0, MOST_NAMED) }];
  });
  const { killed, timeout, survived } = mutationSummary({ mutants });
  const survivors = mutants.filter(({ status }) => status === "survived").map(({ file, line }) => `${file}:${line}`);
  const causes = groupBy(
    sources.filter((source) => reach.unmeasured.has(source)),
    (source) => reach.unmeasured.get(source),
  );
  return {
    name,
    lines: sumOf(missed, ({ lines }) => lines.length),
    lines_run: sumOf(missed, ({ lines, unrun }) => lines.length - unrun.length),
    not_run: missed.flatMap(({ source, lines, unrun }) =>
      unrun.length > 0 ? `${source}:${rangesOf(lines, unrun)}` : [],
    ),
    frictions,
    ...(causes.size > 0 && { unmeasured: [...causes].map(([why, files]) => `${listed(files, 3)}: ${why}`) }),
    ...(sources.some(isMutated) && {
      mutation: { tried: killed + timeout + survived, noticed: killed + timeout, missed: distinct(survivors) },
    }),
  };
}

/** Rounded down, so that 100 means all. */
export function percentOf(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.floor((part * 100) / whole);
}

export function isCovered({ lines, lines_run, mutation, frictions }: ComponentCoverage): boolean {
  const scores = [
    ...(lines > 0 ? [percentOf(lines_run, lines)] : []),
    ...(mutation ? [percentOf(mutation.noticed, mutation.tried)] : []),
  ];
  return scores.length > 0 && Math.min(...scores) >= REQUIRED_PERCENT && unreached(frictions).length === 0;
}

/** In sentences: the figure, and all that is not run. */
export function describeCoverage(coverage: ComponentCoverage, most = Number.POSITIVE_INFINITY): string {
  const { name, lines, lines_run, not_run, mutation, unmeasured = [] } = coverage;
  const frictions = unreached(coverage.frictions);
  return [
    lines > 0 &&
      `The boundaries run ${lines_run} of ${counted(lines, "line")} of ${name} (${percentOf(lines_run, lines)}%).`,
    lines === 0 && !mutation && `The component ${name} has no program whose coverage can be measured.`,
    ...unmeasured.map((cause) => `Coverage could not be measured for ${cause}.`),
    mutation?.tried &&
      `In its place, the boundaries noticed ${mutation.noticed} of ${counted(mutation.tried, "mutation")} of ${name} (${percentOf(mutation.noticed, mutation.tried)}%).`,
    not_run.length > 0 && `Not run: ${listed(not_run, most)}.`,
    mutation?.missed.length && `Mutations went unnoticed at ${listed(mutation.missed, most)}.`,
    frictions.length > 0 &&
      `No boundary reaches the guarded ${frictions.length === 1 ? "friction" : "frictions"} at ${listAll(frictions)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Enough coverage to pass still leaves these, which a rewrite can get wrong unseen. */
export function linesNotRun(components: ComponentCoverage[]): string[] {
  const places = components.flatMap(({ not_run }) => not_run);
  return places.length > 0
    ? [`In archaeology, no boundary ran these lines of the old code: ${listed(places, MOST_FILES)}.`]
    : [];
}

/** For a headline, to follow "The boundaries". */
export function coverageClause(components: ComponentCoverage[]): string {
  const [lines, run] = [sumOf(components, (each) => each.lines), sumOf(components, (each) => each.lines_run)];
  const mutations = components.flatMap(({ mutation }) => (mutation?.tried ? mutation : []));
  const noticed = percentOf(
    sumOf(mutations, (each) => each.noticed),
    sumOf(mutations, (each) => each.tried),
  );
  const frictions = components.flatMap((each) => unreached(each.frictions)).length;
  const figures = [
    ...(lines > 0 ? [`run ${percentOf(run, lines)}% of the old code's lines`] : []),
    ...(mutations.length > 0
      ? [`notice ${noticed}% of the mutations of ${lines > 0 ? "the rest" : "the old code"}`]
      : []),
    ...(frictions > 0 ? [`miss ${counted(frictions, "guarded friction")}`] : []),
  ];
  return figures.length > 0 ? listed(figures) : "run an unmeasured share of the old code";
}

function unreached(frictions: ComponentCoverage["frictions"]): string[] {
  return distinct(
    frictions.filter(({ guarded, run_by }) => guarded && run_by.length === 0).map(({ location }) => location),
  );
}

/** A comment, a declaration or the rest of a statement is reached when the code on either side of it is. */
function standingFor(runnable: number[], first: number, last: number): number[] {
  const own = runnable.filter((line) => line >= first && line <= last);
  const beside = [runnable.findLast((line) => line < first), runnable.find((line) => line > last)];
  return own.length > 0 ? own : beside.filter((line) => line !== undefined);
}

function killersOf(mutants: Mutation["mutants"], first: number, last: number): string[] {
  const lines = standingFor(distinct(mutants.map(({ line }) => line)), first, last);
  return mutants.flatMap(({ line, by }) => (by && lines.includes(line) ? by : []));
}

/** As `4-9,12`. Lines that cannot be run do not break a range. */
function rangesOf(runnable: number[], unrun: number[]): string {
  const missed = new Set(unrun);
  const ranges: number[][] = [];
  for (const [index, line] of runnable.entries()) {
    if (!missed.has(line)) continue;
    if (missed.has(runnable[index - 1] ?? 0)) ranges.at(-1)?.splice(1, 1, line);
    else ranges.push([line]);
  }
  return ranges.map((range) => range.join("-")).join(",");
}
