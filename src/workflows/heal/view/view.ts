import { join } from "node:path";
import { passes } from "../../../parity/results.ts";
import { readText } from "../../../project/text.ts";
import { STATUS_FILE } from "../../../project/walk.ts";
import { counted, listed } from "../../../report/text.ts";
import type { Section, View, ViewBlock, ViewVerdict } from "../../../report/view.ts";
import type { Context } from "../../../runner/workflow.ts";
import { withoutShapes } from "../../../secrets/shapes.ts";
import { ownerIn, programsIn, UNASSIGNED } from "../components.ts";
import { coverageClause, describeCoverage, isCovered, linesNotRun } from "../evidence/coverage.ts";
import { type Health, healthOf, uncoveredPaths, WEIGHTS } from "../health.ts";
import { ENTRY_POINTS, REVIEW } from "../names.ts";
import { notCompared } from "../not-compared.ts";
import { frictionsInScope, readState, type State } from "../state.ts";
import { frictionLine, measuredLine } from "./card.ts";
import { changeBlocks, optionalTable } from "./changes.ts";
import { coverageOf, evidenceBlocks, linesRun, runByOf } from "./evidence.ts";
import { figure, PART_NAMES, PARTS, scoreLine, scoreTable } from "./score.ts";

const TOP = 20;
const MOST_ROWS = 500;

export function healView(context: Context): View {
  // The report is no phase, and shows the evidence of them all.
  const state = readState({ ...context, phase: "validate" });
  // A phase that is opened again keeps its old measurement, and has no longer passed.
  const { phases } = JSON.parse(readText(join(context.runDir, STATUS_FILE))) as { phases: Record<string, string> };
  return healingView({
    ...state,
    passed: new Map([...state.passed].filter(([phase]) => phases[phase] === "completed")),
  });
}

export function healingView(state: State): View {
  const health = healthOf(state);
  const sections: Section[] = [
    { title: "Behaviour changes", blocks: changeBlocks(state) },
    { title: "Coverage", blocks: evidenceBlocks(state) },
    { title: "The review", blocks: reviewBlocks(state) },
    { title: "Health", blocks: healthBlocks(state, health) },
    { title: "Frictions", blocks: frictionBlocks(state) },
    { title: "Hot spots", blocks: hotSpots(state) },
    { title: "What was learned", blocks: learned(state) },
  ];
  return {
    title: "Healing report",
    verdict: verdictOf(state, health),
    notChecked: notChecked(state),
    assumptions: [{ kind: "list", items: limits(state) }],
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

function verdictOf(state: State, health: Health): ViewVerdict {
  const { latest, passed } = state;
  const boundaries = latest?.boundaries ?? [];
  const broken = boundaries.filter((result) => !passes(result)).length;
  const changed = boundaries.filter(({ approved }) => approved !== undefined).length;
  const dropped = latest?.approvals.find(({ id }) => id === ENTRY_POINTS);
  const failing = latest?.suites.flatMap(({ failed }) => failed).length ?? 0;
  const loose = state.boundaries.filter(
    ({ masks, tolerance, ignore }) => masks?.length || tolerance || ignore?.length,
  ).length;
  const all = counted(boundaries.length, "boundary", "boundaries");
  const coverage = coverageOf(state);
  const isThin = coverage.length === 0 || !coverage.every(isCovered);
  const fresh = latest?.fresh ? ` and on ${counted(latest.fresh.inputs, "fresh input")}` : "";
  const isUnsearched = state.plan.search_inputs === 0;
  const reach = `${isUnsearched ? ". No fresh input was tried" : ""}. The boundaries ${coverageClause(coverage)}`;
  const outcomes: [unknown, ViewVerdict["tone"], string][] = [
    [broken, "bad", `Behaviour does not hold at ${broken} of ${all}`],
    [failing, "bad", `${counted(failing, "test")} failing`],
    [!passed.has("validate"), "neutral", `Healing is under way: ${passed.size} of 5 phases have passed`],
    [boundaries.length === 0, "warning", "Healed, on the evidence of tests alone: no boundary was compared"],
    [changed, "warning", `Healed, with approved changes at ${changed} of ${all}${reach}`],
    [dropped, "warning", `Healed, apart from options, routes or times of day that differ with approval${reach}`],
    [loose, "warning", `Healed, apart from what is masked, tolerated or ignored at ${loose} of ${all}${reach}`],
    [
      isThin || isUnsearched,
      "warning",
      `Healed only as far as the evidence reaches: the same behaviour at ${all}${fresh}${reach}`,
    ],
  ];
  const [, tone, headline] = outcomes.find(([applies]) => applies) ?? [
    true,
    "good",
    `Healed, with the same behaviour at ${all}${fresh}${reach}`,
  ];
  return {
    tone,
    headline,
    detail: [...(latest ? [measuredLine(latest)] : []), frictionLine(state), scoreLine(health)],
    figures: [
      { label: "Old lines run", value: linesRun(coverage) },
      {
        label: "Boundaries that hold",
        value: latest ? `${boundaries.length - broken} of ${boundaries.length}` : "unmeasured",
      },
      { label: "Approved changes", value: String(changed) },
      { label: "Frictions", value: String(frictionsInScope(state).length) },
    ],
  };
}

function notChecked(state: State): string[] {
  return [
    ...coverageOf(state).flatMap((each) =>
      isCovered(each) && !each.unmeasured ? linesNotRun([each]) : describeCoverage(each),
    ),
    ...uncoveredPaths(state.plan, state.latest),
    ...notCompared(state),
  ];
}

function limits({ map, plan }: State): string[] {
  const missing = [...new Set(map?.dependencies.unresolved.map(({ name }) => name))];
  const owner = ownerIn(plan.components);
  const unassigned = programsIn(map).filter((file) => owner(file) === UNASSIGNED);
  return [
    "The scan matches patterns. It misses some frictions, and reports some false ones.",
    ...(unassigned.length > 0 ? [`In no component, and so not healed: ${listed(unassigned, 10)}.`] : []),
    ...plan.components.flatMap(({ name, left_because }) =>
      left_because ? [`${name} is out of scope: ${left_because}`] : [],
    ),
    ...(map?.left_out.length
      ? [
          `Not scanned: ${listed(
            map.left_out.map(({ path }) => path),
            10,
          )}.`,
        ]
      : []),
    ...(missing.length > 0 ? [`Called or copied, and not in the project: ${listed(missing, 10)}.`] : []),
    ...(map?.history.unavailable ? [`There is no history, because ${map.history.unavailable}.`] : []),
  ];
}

function reviewBlocks({ review }: State): ViewBlock[] {
  if (review === undefined) return [];
  return [
    {
      kind: "code",
      caption: `As its author wrote it in ${REVIEW}. No gate checks what it says`,
      text: withoutShapes(review.trim()),
    },
  ];
}

function healthBlocks({ progress }: State, health: Health): ViewBlock[] {
  if (health.components.length === 0) return [];
  const { header, rows } = scoreTable(health);
  const phases = new Map(progress?.components.map(({ name, phase }) => [name, phase.replaceAll("_", " ")]));
  const bars = PARTS.map((part) => {
    const value = health.parts[part];
    return {
      label: `${PART_NAMES[part]} (weight ${WEIGHTS[part].toFixed(2)})`,
      values: [{ amount: value === "unmeasured" ? undefined : value, text: figure(value) }],
    };
  });
  return [
    { kind: "bars", caption: "The score's parts", series: ["Share"], rows: bars, full: 1 },
    ...optionalTable(
      "By component",
      [...header, "Phase"],
      rows.map((row) => [...row, phases.get(row[0] ?? "") ?? ""]),
    ),
  ];
}

function frictionBlocks(state: State): ViewBlock[] {
  const { frictions } = state;
  const runBy = runByOf(state);
  const header = ["Where", "Kind", "Class", "Code", "Behaviour and evidence", "Run by"];
  const rows = frictions
    .slice(0, MOST_ROWS)
    .map(({ id, location, kind = "other", classification, code = "", behavior, evidence }) => [
      location,
      kind,
      { text: classification, tone: classification === "unknown" ? ("warning" as const) : undefined },
      { text: code, code: true },
      `${behavior} ${evidence}`.trim(),
      runBy.get(id)?.join(", ").replace(/^$/, "no boundary") ?? "",
    ]);
  const summary = `${rows.length - TOP} more${frictions.length > MOST_ROWS ? `, of the ${frictions.length} in friction-map.json` : ""}`;
  const rest: ViewBlock[] =
    rows.length > TOP
      ? [{ kind: "details", summary, blocks: optionalTable("Of lower rank", header, rows.slice(TOP)) }]
      : [];
  return [...optionalTable("By rank", header, rows.slice(0, TOP)), ...rest];
}

function hotSpots({ map, plan }: State): ViewBlock[] {
  if (!map) return [];
  const { history, dependencies } = map;
  const owner = ownerIn(plan.components);
  const dated = (files: typeof history.hot) =>
    files
      .slice(0, 10)
      .map(({ file, commits, authors, last_changed }) => [file, String(commits), String(authors), last_changed]);
  const header = ["File", "Commits", "Authors", "Last changed"];
  const nodes = [...new Set(dependencies.edges.flatMap(({ from, to }) => [from, to]))].map((id) => ({
    id,
    label: id,
    type: owner(id),
  }));
  const graph: ViewBlock = {
    kind: "diagram",
    caption: "What used what, at the scan",
    nodes,
    edges: dependencies.edges.map(({ from, to }) => ({ from, to })),
  };
  return [
    ...optionalTable("Hot: often changed, and full of branches", header, dated(history.hot)),
    ...optionalTable("Fossils: untouched for two years", header, dated(history.fossils)),
    ...optionalTable(
      "Pinch points",
      ["File", "Used by", "The only way to"],
      dependencies.pinch_points
        .slice(0, 10)
        .map(({ file, dependants, only_way_to }) => [file, String(dependants), String(only_way_to)]),
    ),
    ...(nodes.length > 0 ? [graph] : []),
  ];
}

function learned({ rules = [], lessons }: State): ViewBlock[] {
  return [
    ...optionalTable(
      "Rules",
      ["Rule"],
      rules.slice(0, MOST_ROWS).map(({ text }) => [text]),
    ),
    ...optionalTable(
      "Failures that recur",
      ["What happens", "Times"],
      lessons.patterns.map(({ summary, modes }) => [summary, String(modes.length)]),
    ),
    ...optionalTable(
      "Failure modes",
      ["Trigger", "What happens", "Recovery"],
      lessons.modes.map(({ trigger, behavior, recovery = "" }) => [trigger, behavior, recovery]),
    ),
  ];
}
