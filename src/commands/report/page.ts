import { distinct, remember } from "../../data/lists.ts";
import type { Page } from "../../report/page.ts";
import { counted, listed, shortTime } from "../../report/text.ts";
import type { Cell, Section, View, ViewBlock, ViewVerdict } from "../../report/view.ts";
import { artifactProblems, written } from "../../runner/artifacts.ts";
import { contextFor } from "../../runner/context.ts";
import { type Failure, messageOf } from "../../runner/failure.ts";
import type { Verdict } from "../../runner/gate.ts";
import { failureIn, type Run, statusOf } from "../../runner/run.ts";
import type { Context, Phase } from "../../runner/workflow.ts";

const MOST_FAILURES = 50;

/** The workflow's view of the run, under what the runner knows: which gates hold, and who consented to what. */
export async function pageOf(
  run: Run,
  verdicts: Verdict[],
): Promise<{ page: Page; csv: View["csv"]; failures: Failure[] }> {
  const failures = distinct(verdicts.flatMap((verdict) => verdict.failures));
  const view = (await viewOf(run, verdicts, failures)) ?? plainView(run);
  const stale = failures.length > 0;
  const { migration_id, last_updated } = run.status;
  const page: Page = {
    title: view.title,
    subtitle: `Run ${migration_id}${last_updated ? `, last changed ${shortTime(last_updated)}` : ""}. Made by phasegate from the run's artifacts.`,
    warning: stale ? staleWarning(verdicts) : undefined,
    verdict: qualified(run, view.verdict, stale),
    notChecked: distinct([
      ...(view.notChecked ?? []),
      ...verdicts.toReversed().flatMap(({ notChecked }) => notChecked),
    ]),
    sections: [
      phases(run, verdicts, failures),
      { title: "Assumptions and unknowns", blocks: view.assumptions },
      ...view.sections,
    ].filter(({ blocks }) => blocks.length > 0),
  };
  return { page, csv: view.csv, failures };
}

function staleWarning(verdicts: Verdict[]): string {
  const broken = verdicts.filter(({ failures }) => failures.length > 0).map(({ phase }) => phase.name);
  const cause = broken.length > 0 ? `the gates of ${broken.join(", ")} no longer hold` : "an artifact cannot be read";
  return `Stale: ${cause}. Do not act on this report until the run is fixed.`;
}

/** A verdict that rests on stale or unchecked work is never shown as good. */
function qualified(run: Run, verdict: ViewVerdict, stale: boolean): ViewVerdict {
  // What a revising phase holds has passed the inner runs of the gates that it revises.
  const ungated = run.workflow.phases
    .filter((phase) => statusOf(run, phase) !== "completed" && phase.revises.length === 0)
    .filter((phase) => written(run, phase).length > 0)
    .map(({ name }) => name);
  const caveat = `The gate of ${listed(ungated)} has not passed, so what comes from there is unchecked.`;
  return {
    ...verdict,
    tone: stale || (ungated.length > 0 && verdict.tone === "good") ? "neutral" : verdict.tone,
    headline: `${stale ? "Stale. It said: " : ""}${verdict.headline}`,
    detail: [...verdict.detail, ...(ungated.length > 0 ? [caveat] : [])],
  };
}

/** An artifact that does not meet its schema is hidden from the view, and added to the failures. */
async function viewOf(run: Run, verdicts: Verdict[], failures: Failure[]): Promise<View | undefined> {
  const { phases, code } = run.workflow;
  const everything = { ...phases.at(-1), needs: phases.map(({ name }) => name) } as Phase;
  const whole = contextFor({ ...run, command: (args) => `phasegate ${args}` }, everything);
  const isShown = (file: string): boolean => {
    if (!whole.has(file)) return false;
    if (whole.isSound(file)) return true;
    if (!failures.some((failure) => failure.file === file)) {
      const problem = phases.flatMap((phase) => artifactProblems(run, phase)).find((found) => found.file === file);
      failures.push(failureIn(run, problem ?? { file, message: `${file} cannot be read.` }));
    }
    return false;
  };
  const shown = new Map<string, boolean>();
  const has = (file: string) => remember(shown, file, () => isShown(file));
  const context: Context = { ...whole, has, readIfThere: (file) => (has(file) ? whole.read(file) : undefined) };
  const passed = verdicts.filter((verdict) => !verdict.skipped && verdict.failures.length === 0);
  try {
    return await code.view?.(context, new Map(passed.map(({ phase, notChecked }) => [phase.name, notChecked])));
  } catch (error) {
    // Artifacts that contradict each other cannot be shown together, and the failures already say why.
    if (failures.length === 0)
      failures.push(failureIn(run, { file: "report", reason: "internal", message: messageOf(error) }));
    return undefined;
  }
}

function plainView(run: Run): View {
  const { name, phases } = run.workflow;
  const completed = phases.filter((phase) => statusOf(run, phase) === "completed").length;
  const headline = `${completed} of ${counted(phases.length, "phase")} completed`;
  const tone = completed === phases.length ? "good" : "neutral";
  return { title: name, verdict: { tone, headline, detail: [], figures: [] }, assumptions: [], sections: [] };
}

function phases(run: Run, verdicts: Verdict[], failures: Failure[]): Section {
  const rows = run.workflow.phases.map((phase): Cell[] => {
    const verdict = verdicts.find((candidate) => candidate.phase === phase);
    return [
      phase.name,
      gate(run, phase, verdict),
      [written(run, phase).join(", "), ...(verdict?.notes ?? [])].filter(Boolean).join(". "),
    ];
  });
  const blocks: ViewBlock[] = [{ kind: "table", caption: "", header: ["Phase", "Gate", "Artifacts"], rows }];
  if (failures.length > 0) {
    blocks.push({
      kind: "table",
      caption: `What no longer holds${failures.length > MOST_FAILURES ? ` (${MOST_FAILURES} of ${failures.length})` : ""}`,
      header: ["File", "Reason", "What is wrong"],
      rows: failures.slice(0, MOST_FAILURES).map(({ file, reason, message }) => [file, reason, message]),
    });
  }
  const approvals = run.approvals.map(({ id, via, timestamp, reason }) => [
    String(id),
    via === "terminal" ? "At a terminal" : "Relayed",
    shortTime(timestamp),
    String(reason),
  ]);
  blocks.push(
    approvals.length > 0
      ? {
          kind: "table",
          caption: "Approvals (a relayed one came through an agent or a script)",
          header: ["Of", "How", "When", "Reason"],
          rows: approvals,
        }
      : { kind: "paragraph", text: "No approval has been given." },
  );
  return { title: "Phases and approvals", blocks };
}

function gate(run: Run, phase: Phase, verdict: Verdict | undefined): Cell {
  if (!verdict)
    return statusOf(run, phase) === "in_progress" ? { text: "Open, not passed", tone: "warning" } : "Not started";
  if (verdict.skipped) return "Skipped";
  return verdict.failures.length > 0 ? { text: "No longer holds", tone: "bad" } : { text: "Passed", tone: "good" };
}
