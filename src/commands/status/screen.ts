import { distinct } from "../../data/lists.ts";
import { aOrAn, plain, shortened } from "../../report/text.ts";
import type { Verdict } from "../../runner/gate.ts";
import { finding } from "../../runner/gate-lines.ts";
import { receiptOf } from "../../runner/phases.ts";
import { type Run, statusOf } from "../../runner/run.ts";
import type { Phase } from "../../runner/workflow.ts";

const COLUMNS = 100;
/** Of a terminal's 24, one is left for the prompt. */
const ROWS = 23;

interface Position {
  folder: string;
  next: string | null;
  offer: string | undefined;
}

/** The lines of `status`. Findings get the rows that the phases leave, and a command is never cut. */
export function statusScreen(run: Run, verdicts: Verdict[], { folder, next, offer }: Position): string[] {
  const holding = verdicts
    .filter(({ failures, skipped }) => failures.length === 0 && !skipped)
    .map(({ phase }) => phase);
  const isCurrent = (phase: Phase) => (receiptOf(run, phase)?.gate ?? run.workflow.digest) === run.workflow.digest;
  const width = Math.max(...run.workflow.phases.map(({ name }) => name.length));
  const group = (title: string, phases: Phase[], describe: (phase: Phase) => string) =>
    phases.length === 0
      ? []
      : [title, ...phases.map((phase) => shortened(`  ${phase.name.padEnd(width)}  ${describe(phase)}`, COLUMNS))];
  const top = [
    `A${aOrAn(run.workflow.name).slice(1)} run in ${folder}`,
    "",
    ...group(
      "Passed another version of the gates (verify runs today's)",
      holding.filter((phase) => !isCurrent(phase)),
      () => "completed",
    ),
    ...group("Proven", holding.filter(isCurrent), (phase) => `completed  ${proof(run, phase)}`),
    ...group(
      "Not proven",
      run.workflow.phases.filter((phase) => !holding.includes(phase)),
      (phase) =>
        standing(
          run,
          phase,
          verdicts.find((verdict) => verdict.phase === phase),
        ),
    ),
    "",
  ];
  const last = next ? `Next: ${next}` : (offer ?? "Nothing is left to do.");
  const bottom = last.length > COLUMNS ? last.split(/(?<=:) (?=phasegate )/) : [last];
  const taken = [...top, ...bottom].reduce((rows, line) => rows + (Math.ceil(line.length / COLUMNS) || 1), 0);
  const findings = distinct([
    ...verdicts.flatMap(({ failures }) => failures.map((failure) => `Failed: ${finding(failure)}`)),
    // The newest phase speaks of today's code.
    ...verdicts.toReversed().flatMap(({ notChecked }) => notChecked.map((text) => `Not checked: ${text}`)),
    ...verdicts.flatMap(({ notes }) => notes),
  ]);
  return [...top, ...fitted(findings, Math.max(ROWS - taken, 3), run.command("status --json")), ...bottom];
}

function proof(run: Run, phase: Phase): string {
  const checks = phase.checks.length > 0 ? `Passed ${phase.checks.join(", ")}.` : "Its files are well formed.";
  return run.workflow.code.proves?.[phase.name] ?? checks;
}

function standing(run: Run, phase: Phase, verdict: Verdict | undefined): string {
  const status = statusOf(run, phase);
  if (verdict) return verdict.failures.length > 0 ? `${status}, but no longer holds` : `${status} (skipped)`;
  return phase.optional && status === "pending" ? `${status} (optional)` : status;
}

/** Every finding whole if they fit. Otherwise the first few, cut short, and a line that says where the rest are. */
function fitted(findings: string[], rows: number, whole: string): string[] {
  const first = findings.slice(0, rows + 1).map((text) => wrap(plain(text)));
  if (first.flat().length <= rows) return first.flat();
  const shown = first.slice(0, rows - 1);
  let spare = rows - 1 - shown.length;
  const lines = shown.flatMap((parts) => {
    const extra = Math.min(spare, parts.length - 1);
    spare -= extra;
    const rest = parts.slice(extra).map((part, index) => (index === 0 ? part : part.trim()));
    return [...parts.slice(0, extra), shortened(rest.join(" "), COLUMNS)];
  });
  const more = findings.length - shown.length;
  return [...lines, `${more > 0 ? `And ${more} more. ` : ""}All are given whole by: ${whole}`];
}

function wrap(text: string): string[] {
  const parts = text.match(new RegExp(`\\S.{0,${COLUMNS - 3}}(?=\\s|$)|\\S{${COLUMNS - 2}}`, "g")) ?? [];
  return parts.map((part, index) => (index === 0 ? part : `  ${part}`));
}
