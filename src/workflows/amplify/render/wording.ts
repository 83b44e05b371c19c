import { distinct, groupBy } from "../../../data/lists.ts";
import type { Assessment, Finding, Hosting, Task } from "../../../generated/amplify/assessment.ts";
import { counted } from "../../../report/text.ts";

const SHOWN_RESOURCES = 3;

export const STAGE_TITLES: Record<Task["when"], string> = {
  "before-lock": "Before lock",
  "after-generate": "After generate, before the first deployment",
  "before-refactor": "Before refactor",
  "before-retain": "Before decommissioning",
};

/** What the verdict rests on. */
export function basisOf({ source, rules, other_projects, warnings }: Assessment): string[] {
  const state = source.endsWith("amplify-meta.json")
    ? "as it was last pulled or pushed"
    : "which may differ from what is deployed";
  return [
    `Read from ${source}, ${state}.`,
    `Support follows Amplify CLI ${rules.cli} (rules of ${rules.as_of}). Gen1's end of life is ${rules.gen1_end_of_life}.`,
    ...warnings,
    ...(other_projects.length > 0 ? [`Other Gen1 projects here, not assessed: ${other_projects.join(", ")}.`] : []),
  ];
}

/** The verdict speaks of refactor alone, and must not be read as an all-clear. */
export function caution({ findings }: Assessment): string[] {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  return errors > 0
    ? [`Apart from the verdict, ${counted(errors, "finding")} will break a step unless dealt with.`]
    : [];
}

export function labelOf({ rule, severity, step }: Finding): string {
  return `${rule} (${severity}, ${severity === "warning" ? "affects" : "breaks"} ${step})`;
}

export function remarkOf({ detail, inferred }: Finding): string {
  return [detail, inferred && "inferred risk"].filter(Boolean).join("; ");
}

export function placeOf({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}

/** Findings that say the same of one resource, once, with all their places. */
export function byRemark(findings: Finding[]): { resource: string; remark: string; places: string[] }[] {
  return [...groupBy(findings, (finding) => `${finding.resource} ${remarkOf(finding)}`).values()].map((same) => {
    const first = same[0] as Finding;
    return { resource: first.resource, remark: remarkOf(first), places: distinct(same.map(placeOf)) };
  });
}

export function hostingSupport({ supported }: Hosting): string {
  return supported ? "Gen2 has the same" : "Gen2 has no counterpart";
}

/** The to-do list in its stages, numbered straight through. */
export function stagesOf({
  todo,
  findings,
}: Assessment): { title: string; items: { number: number; text: string }[] }[] {
  const resourceOf = new Map(findings.map(({ id, resource }) => [id, resource]));
  const items = todo.map(({ when, task, rule, findings: ids }, index) => {
    const names = [...new Set(ids.map((id) => resourceOf.get(id)))];
    const where = names.length > SHOWN_RESOURCES ? counted(names.length, "resource") : names.join(", ");
    return { when, number: index + 1, text: `${task} (${rule}: ${where})` };
  });
  return Object.entries(STAGE_TITLES)
    .map(([when, title]) => ({ title, items: items.filter((item) => item.when === when) }))
    .filter((stage) => stage.items.length > 0);
}
