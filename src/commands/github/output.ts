import { markdownOf } from "../../report/markdown.ts";
import { counted, plain, shortened, unfolded } from "../../report/text.ts";
import type { ViewBlock } from "../../report/view.ts";
import type { Failure } from "../../runner/failure.ts";
import { finding, sentence } from "../../runner/gate-lines.ts";
import type { CheckoutLocation } from "./location.ts";

/** GitHub shows ten errors and ten warnings of a step, and drops a summary of over 1 MiB. */
const MOST_ANNOTATIONS = 10;
const MOST_ROWS = 50;
const LONGEST_TEXT = 1000;

/** One of `gates[]` in the JSON of `verify`. */
export interface GateResult {
  phase: string;
  ok: boolean;
  skipped: boolean;
  failures: Failure[];
  not_checked: string[];
}

export interface Outcome {
  passed: boolean;
  gates: GateResult[];
  unfinished: string[];
  notChecked: string[];
  failures: { failure: Failure; phase: string | undefined; where(): CheckoutLocation | undefined }[];
}

export function annotations({ failures, notChecked }: Outcome): string[] {
  const errors = failures.slice(0, MOST_ANNOTATIONS).map(({ failure, phase = "verify", where }) => {
    const title = `phasegate ${phase}: ${failure.reason}`;
    return workflowCommand("error", { ...where(), title }, unfolded(sentence(failure)).join("\n"));
  });
  const warnings = notChecked
    .slice(0, MOST_ANNOTATIONS)
    .map((text) => workflowCommand("warning", { title: "phasegate: not checked" }, plain(text)));
  return [...errors, ...warnings];
}

function workflowCommand(name: string, properties: Record<string, string | number | undefined>, text: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${name} ${pairs.join(",")}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

export function jobSummary({ passed, gates, unfinished, notChecked, failures }: Outcome): string {
  const caveats = [
    ...(unfinished.length > 0 ? [`${counted(unfinished.length, "phase")} not completed`] : []),
    ...(notChecked.length > 0 ? [`${counted(notChecked.length, "thing")} not checked`] : []),
  ];
  const headline = passed
    ? `passed${caveats.length > 0 ? `, with ${caveats.join(" and ")}` : ""}`
    : `failed, with ${counted(failures.length, "finding")}`;
  const phases = [
    ...gates.map(({ phase, ok, skipped }) => [phase, !ok ? "Failed" : skipped ? "Skipped" : "Passed"]),
    ...unfinished
      .filter((phase) => !gates.some((gate) => gate.phase === phase))
      .map((phase) => [phase, "Not completed, so not verified"]),
  ];
  const findings = failures.slice(0, MOST_ROWS).map(({ failure, where }) => {
    const { file = "", line } = where() ?? {};
    return [line ? `${file}:${line}` : file, finding(failure), failure.fix];
  });
  const blocks = [
    ...tableOf("Phases", ["Phase", "Result"], phases, phases.length),
    ...tableOf("Findings", ["Where", "What", "Run"], findings, failures.length),
    ...tableOf(
      "Not checked",
      ["What a pass does not show"],
      notChecked.slice(0, MOST_ROWS).map((text) => [text]),
      notChecked.length,
    ),
  ];
  return `## phasegate verify ${headline}\n\n${markdownOf(blocks)}\n\n`;
}

function tableOf(title: string, header: string[], rows: string[][], count: number): ViewBlock[] {
  const caption = count > rows.length ? `${title} (${rows.length} of ${count}; the step's log has all)` : title;
  const cut = rows.map((row) => row.map((text) => shortened(text, LONGEST_TEXT)));
  return rows.length > 0 ? [{ kind: "table", caption, header, rows: cut }] : [];
}
