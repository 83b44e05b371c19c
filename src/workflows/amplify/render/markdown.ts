import type { Assessment, Finding } from "../../../generated/amplify/assessment.ts";
import { markdownOf } from "../../../report/markdown.ts";
import { byRule } from "../assess/findings.ts";
import { commandPlan } from "./commands.ts";
import { categoriesOf, heading, notesOf, remarksOn, summaryOf, supportMark, verdictLine } from "./matrix.ts";
import { basisOf, byRemark, caution, hostingSupport, labelOf, stagesOf } from "./wording.ts";

export function renderAssessmentMarkdown(assessment: Assessment): string {
  const { resources, hosting, findings } = assessment;
  const tables = categoriesOf(resources).flatMap(([title, rows]) => [
    `### ${literal(title)}`,
    grid(
      ["Resource", "Service", "Generate", "Refactor", "Notes"],
      rows.map((row) => [
        row.resourceName,
        row.service,
        supportMark(row.generate),
        supportMark(row.refactor),
        notesOf(row).join("; "),
      ]),
    ),
  ]);
  const remarks = remarksOn(resources).map(({ mark, headline, names, advice }) =>
    literal(`${mark} ${headline}: ${names.join(", ")}. ${advice.join(" ")}`),
  );
  const hosts = hosting.map((host) => [host.resourceName, host.kind, hostingSupport(host)]);
  const stages = stagesOf(assessment).flatMap(({ title, items }) => [
    `### ${title}`,
    items.map(({ number, text }) => `${number}. ${literal(text)}`).join("\n"),
  ]);
  const plan = commandPlan(assessment);
  return [
    `# ${literal(heading(assessment))}`,
    `**${verdictLine(assessment)}** ${summaryOf(resources)}`,
    literal([...caution(assessment), ...basisOf(assessment)].join(" ")),
    ...section("Resources", [...tables, ...remarks]),
    ...section("Hosting", hosts.length > 0 ? [grid(["Resource", "Kind", "In Gen2"], hosts)] : []),
    ...section(
      "Findings",
      byRule(findings).flatMap(([first, all]) => findingBlocks(first, all)),
    ),
    ...section("To do", stages.length > 0 ? stages : ["Nothing was found. Rehearse on a clone all the same."]),
    ...section(
      "Official commands",
      plan ? [["```sh", ...plan.commands, "```"].join("\n"), ...plan.notes.map(literal)] : [],
    ),
  ].join("\n\n");
}

/** The message and the fix are our own words, with their code already marked. */
function findingBlocks(first: Finding, all: Finding[]): string[] {
  return [
    `### ${labelOf(first)}`,
    first.message,
    grid(
      ["Resource", "Where", "Detail"],
      byRemark(all).map(({ resource, places, remark }) => [resource, places.join(", "), remark]),
    ),
    `**Fix:** ${first.fix} Holds for ${first.versions}. [Source](${first.link})`,
  ];
}

function section(title: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [`## ${title}`, ...blocks] : [];
}

function grid(header: string[], rows: string[][]): string {
  return markdownOf([{ kind: "table", caption: "", header, rows }]);
}

function literal(text: string): string {
  return markdownOf([{ kind: "paragraph", text }]);
}
