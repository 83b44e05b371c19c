import { listed, plain } from "../../../report/text.ts";
import type { Context } from "../../../runner/workflow.ts";
import { lastCheckpoint } from "../checkpoints.ts";
import { describeCoverage } from "../evidence/coverage.ts";
import { healthOf } from "../health.ts";
import { frictionsInScope, readState } from "../state.ts";
import { frictionLine, measuredLine } from "./card.ts";
import { coverageOf } from "./evidence.ts";
import { scoreLine } from "./score.ts";

const MOST_FINDINGS = 10;

/** What the last session knew. It runs nothing, so what a command found comes from the last checkpoint. */
export function healHandover(context: Context): string | undefined {
  const state = readState(context);
  if (!state.progress) return undefined;
  const measured = lastCheckpoint(context.runDir, ({ measurement }) => measurement);
  const note = lastCheckpoint(context.runDir, ({ event }) => event === "note");
  const findings = measured?.phase === context.phase ? (measured.findings ?? []) : [];
  const unknown = frictionsInScope(state).filter(
    ({ classification, removed }) => classification === "unknown" && !removed,
  );
  const lines = [
    `Components: ${listed(
      state.progress.components.map(({ name, phase }) => `${name} (${phase.replaceAll("_", " ")})`),
      20,
    )}`,
    frictionLine(state),
    ...(unknown.length > 0
      ? [`Unknown, by rank: ${listed(unknown.map(({ id, location }) => `${id} at ${location}`))}`]
      : []),
    ...(measured?.measurement
      ? [`Measured in ${measured.phase}, at ${measured.timestamp}. ${measuredLine(measured.measurement)}`]
      : []),
    ...coverageOf(state).map((coverage) => describeCoverage(coverage, MOST_FINDINGS)),
    ...findings.slice(0, MOST_FINDINGS).map((finding) => `Open then: ${finding}`),
    ...(findings.length > MOST_FINDINGS ? ["More were open: the gate lists them."] : []),
    ...state.lessons.patterns.map(({ summary, modes }) => `Seen ${modes.length} times: ${summary}`),
    ...Object.entries(note?.metadata ?? {}).map(
      ([key, value]) => `Noted in ${note?.phase}${key === "note" ? "" : `, ${key}`}: ${value}`,
    ),
    scoreLine(healthOf(state)),
  ];
  return ["## Where the work stands", "", ...lines.map((line) => `- ${plain(line)}`)].join("\n");
}
