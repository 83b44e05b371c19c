import type { Assessment, Finding } from "../../../generated/amplify/assessment.ts";
import { plain } from "../../../report/text.ts";
import { byRule } from "../assess/findings.ts";
import { commandPlan } from "./commands.ts";
import { renderMatrix, wrapped } from "./matrix.ts";
import { basisOf, byRemark, caution, hostingSupport, labelOf, stagesOf } from "./wording.ts";

export function renderText(assessment: Assessment): string {
  const hosting = assessment.hosting.map(
    (host) => `  ${host.supported ? "✔" : "✘"} ${host.resourceName}: ${host.kind}. ${hostingSupport(host)}.`,
  );
  const findings = byRule(assessment.findings).map(([first, all]) => findingLines(first, all));
  const plan = commandPlan(assessment);
  const paragraphs = [
    [...caution(assessment), ...basisOf(assessment)],
    ...(hosting.length > 0 ? [["Hosting, which the migration tool leaves alone", ...hosting]] : []),
    ...(findings.length > 0 ? [["Findings"], ...findings] : []),
    todoLines(assessment),
    ...(plan ? [["Official commands", ...[...plan.commands, ...plan.notes].map((line) => `  ${line}`)]] : []),
  ];
  return [renderMatrix(assessment), ...paragraphs.map((lines) => lines.map(plain).join("\n"))].join("\n\n");
}

export function todoLines(assessment: Assessment): string[] {
  const stages = stagesOf(assessment).flatMap(({ title, items }) => [
    `  ${title}:`,
    ...items.map(({ number, text }) => `  ${String(number).padStart(3)}. ${text}`),
  ]);
  return stages.length > 0 ? ["To do", ...stages] : ["To do: nothing was found. Rehearse on a clone all the same."];
}

function findingLines(first: Finding, all: Finding[]): string[] {
  return [
    `${first.severity === "warning" ? "⚠" : "✘"} ${labelOf(first)}`,
    `  ${first.message}`,
    ...byRemark(all).flatMap(({ resource, remark, places }) => {
      const said = remark && ` (${remark})`;
      if (places.length === 1) return `    - ${resource}, ${places[0]}${said}`;
      return [`    - ${resource}, in ${places.length} places${said}:`, ...wrapped(places, "        ")];
    }),
    `  Fix: ${first.fix}`,
    `  Holds for: ${first.versions}`,
    `  See: ${first.link}`,
  ];
}
