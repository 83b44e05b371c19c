import type { Assessment, Support } from "../../generated/amplify/assessment.ts";
import { counted } from "../../report/text.ts";
import type { Cell, Section, Tone, View, ViewBlock, ViewVerdict } from "../../report/view.ts";
import type { Context, PassedGates } from "../../runner/workflow.ts";
import { read, reasons } from "./artifacts.ts";
import { byRule } from "./assess/findings.ts";
import { artifactOf, confirmationsOf, howGiven, PHASES } from "./confirmations.ts";
import { BUILD_SUMMARIES, type BuildEvidence, buildBlocks, buildEvidence } from "./render/build.ts";
import { commandPlan } from "./render/commands.ts";
import { categoriesOf, isFullySupported, notesOf, remarksOn, supportMark } from "./render/matrix.ts";
import { basisOf, byRemark, caution, hostingSupport, labelOf, stagesOf } from "./render/wording.ts";
import { idOf } from "./tables.ts";

const MARKS: Record<string, { word: string; tone: Tone }> = {
  "✔": { word: "supported", tone: "good" },
  "⚠": { word: "with gaps", tone: "warning" },
  "✘": { word: "unsupported", tone: "bad" },
};
/** What each confirmation says has happened, the latest first. */
const MILESTONES = [
  ["gen1-deleted", "Migrated: Gen1's stacks are deleted, and Gen2 works"],
  ["gen2-redeployed", "The data is in Gen2's stacks, and Gen1's are still to be deleted"],
  ["refactored", "Refactor has run, and Gen2 must now be deployed with its Gen1 names"],
  ["gen2-tested", "A person has deployed and tested Gen2, and refactor is still to come"],
];
const DATA = { yes: "yes", no: "no", unknown: "not known" };

export function view(context: Context, passed: PassedGates): View {
  if (!context.has("assessment.json")) {
    const verdict: ViewVerdict = {
      tone: "neutral",
      headline: "The project has not been assessed yet.",
      detail: [],
      figures: [],
    };
    return { title: "Amplify Gen1 to Gen2", verdict, assumptions: [], sections: [] };
  }
  const assessment = read(context, "assessment.json");
  const evidence = buildEvidence(context, passed);
  const reached = milestoneOf(context);
  const sections: Section[] = [
    { title: "Build and comparison", blocks: buildBlocks(context, evidence) },
    { title: reached ? "To do, as first assessed" : "To do", blocks: stagesOf(assessment).flatMap(stageBlocks) },
    { title: "Official commands", blocks: commands(assessment) },
    { title: "Support", blocks: matrix(assessment) },
    { title: "Findings", blocks: findings(assessment) },
    { title: "Dependencies", blocks: dependencies(assessment) },
    { title: "On a person's word", blocks: words(context) },
    { title: "After the Gen1 stacks are deleted", blocks: orphans(context) },
  ];
  return {
    title: `Amplify Gen1 to Gen2: ${assessment.app}${assessment.env ? ` (${assessment.env})` : ""}`,
    verdict: reached ? progress(reached, evidence, verdict(context, assessment)) : verdict(context, assessment),
    notChecked: [
      // From lock on, the gates say this themselves.
      ...(passed.has("lock") ? [] : ["Anything in AWS, such as drift, stack health and permissions."]),
      ...(evidence === "none" ? [BUILD_SUMMARIES.none] : []),
    ],
    assumptions: [{ kind: "list", items: basisOf(assessment) }],
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

function commands(assessment: Assessment): Section["blocks"] {
  const plan = commandPlan(assessment);
  return plan
    ? [
        { kind: "code", caption: "", text: plan.commands.join("\n") },
        ...plan.notes.map((text): ViewBlock => ({ kind: "paragraph", text })),
      ]
    : [];
}

function verdict(context: Context, assessment: Assessment): ViewVerdict {
  const { resources, findings, blocked, todo, rules } = assessment;
  const blockers = findings.filter(({ severity }) => severity === "blocker").length;
  const waived = confirmationsOf(context, "assess").filter(({ given }) => given).length;
  const isOpen = blocked && waived < blockers;
  const warned = blocked || caution(assessment).length > 0;
  return {
    tone: isOpen ? "bad" : warned ? "warning" : "good",
    headline: isOpen
      ? "Migration blocked."
      : `Migration can proceed${blocked ? `, under ${counted(waived, "waiver")}` : ""}.`,
    detail: [...remarksOn(resources).map(({ headline }) => `${headline}.`), ...caution(assessment)],
    figures: [
      { label: "Fully supported", value: `${resources.filter(isFullySupported).length} of ${resources.length}` },
      { label: "Blockers", value: waived > 0 ? `${blockers} (${waived} waived)` : String(blockers) },
      { label: "Things to do", value: String(todo.length) },
      { label: "Gen1's end of life", value: rules.gen1_end_of_life },
    ],
  };
}

function milestoneOf(context: Context): string | undefined {
  const given = new Set(
    recordedPhases(context).flatMap((phase) =>
      confirmationsOf(context, phase).flatMap(({ id, given }) => (given ? id : [])),
    ),
  );
  return MILESTONES.find(([id = ""]) => given.has(id))?.[1];
}

/** Once Gen2 runs, the assessment is history, and the reader wants to know how far the migration has come. */
function progress(milestone: string, evidence: BuildEvidence, assessed: ViewVerdict): ViewVerdict {
  return {
    tone: milestone === MILESTONES[0]?.[1] ? "good" : "neutral",
    headline: `${milestone}.`,
    detail: [
      "That is a person's word: phasegate has no access to AWS.",
      ...(evidence === "none" ? [] : [BUILD_SUMMARIES[evidence]]),
      `The assessment said: ${[assessed.headline, ...assessed.detail].join(" ")}`,
    ],
    figures: assessed.figures.filter(({ label }) => label !== "Things to do"),
  };
}

function recordedPhases(context: Context): string[] {
  const absent = PHASES.findIndex((phase) => !context.has(artifactOf(phase)));
  return PHASES.slice(0, absent < 0 ? undefined : absent);
}

function stageBlocks({ title, items }: ReturnType<typeof stagesOf>[number]): ViewBlock[] {
  return [
    { kind: "paragraph", text: `${title}:` },
    { kind: "list", ordered: true, items: items.map(({ text }) => text) },
  ];
}

function matrix({ resources, hosting, rules }: Assessment): ViewBlock[] {
  const mark = (support: Support): Cell => ({
    text: `${supportMark(support)} ${MARKS[supportMark(support)]?.word}`,
    tone: MARKS[supportMark(support)]?.tone,
  });
  const rows = categoriesOf(resources).flatMap(([title, found]) =>
    found.map((row) => [
      title,
      code(row.resourceName),
      row.service,
      mark(row.generate),
      mark(row.refactor),
      DATA[row.data.held],
      notesOf(row).join("; "),
    ]),
  );
  const hosts = hosting.map((host): Cell[] => [
    code(host.resourceName),
    host.kind,
    { text: hostingSupport(host), tone: host.supported ? "good" : "bad" },
  ]);
  return [
    ...table(
      `What Amplify CLI ${rules.cli} supports`,
      ["Category", "Resource", "Service", "Generate", "Refactor", "Stores data", "Notes"],
      rows,
    ),
    ...table("Hosting, which the migration tool leaves alone", ["Resource", "Kind", "In Gen2"], hosts),
  ];
}

function findings(assessment: Assessment): ViewBlock[] {
  return byRule(assessment.findings).map(([first, all]) => {
    const source = { text: "Source", link: first.link };
    const rows = byRemark(all).map(({ resource, places, remark }) => [
      code(resource),
      code(places.join(", ")),
      remark,
      source,
    ]);
    const blocks: ViewBlock[] = [
      { kind: "paragraph", text: `Fix: ${first.fix} Holds for ${first.versions}.` },
      ...table(first.rule, ["Resource", "Where", "Detail", "Link"], rows),
    ];
    return { kind: "details", summary: `${labelOf(first)}: ${first.message}`, blocks };
  });
}

function dependencies({ resources }: Assessment): ViewBlock[] {
  const edges = resources.flatMap((resource) => resource.depends_on.map((to) => ({ from: idOf(resource), to })));
  const nodes = resources.map((resource) => {
    const tone: Tone = !resource.refactor.supported ? "bad" : isFullySupported(resource) ? "good" : "warning";
    return { id: idOf(resource), label: resource.resourceName, type: resource.service, tone };
  });
  return edges.length > 0 ? [{ kind: "diagram", caption: "What each resource depends on", nodes, edges }] : [];
}

function words(context: Context): ViewBlock[] {
  const rows = recordedPhases(context).flatMap((phase) =>
    confirmationsOf(context, phase).map(({ id, given }): Cell[] => [
      phase,
      code(id),
      given ? howGiven(given) : { text: "not given, or lapsed", tone: "warning" },
      given?.reason ?? "",
    ]),
  );
  const manual = [...reasons(context, "manual_code"), ...reasons(context, "manual_data")];
  return [
    ...table(
      "Waivers, confirmations and approvals. phasegate checked none of them",
      ["Phase", "Id", "How", "Reason"],
      rows,
    ),
    ...table("Manual work", ["Item", "Reason"], manual),
  ];
}

function orphans(context: Context): ViewBlock[] {
  if (!context.has("decommission.json")) return [];
  const { keep, removable } = read(context, "decommission.json");
  const rows = (items: typeof keep) => items.map(({ resource, why }) => [code(resource), why]);
  return [
    ...table("Keep", ["Resource", "Why"], rows(keep)),
    ...table("May be deleted", ["Resource", "Why"], rows(removable)),
  ];
}

function table(caption: string, header: string[], rows: Cell[][]): ViewBlock[] {
  return rows.length > 0 ? [{ kind: "table", caption, header, rows }] : [];
}

function code(text: string): Cell {
  return { text, code: true };
}
