import { entryIn } from "../../../data/values.ts";
import type { CutoverPlan } from "../../../generated/gcp/cutover-plan.ts";
import type { ComparedAnswer, ComparedCopy, CutoverResults } from "../../../generated/gcp/cutover-results.ts";
import type { PortPlan } from "../../../generated/gcp/port-plan.ts";
import { counted, listed, shortTime } from "../../../report/text.ts";
import type { Cell, Section, ViewBlock, ViewVerdict } from "../../../report/view.ts";
import type { Context, PassedGates } from "../../../runner/workflow.ts";
import { CUTOVER_PLAN, CUTOVER_RESULTS, type CutoverChoices, PORT_PLAN, type PortChoices } from "../artifacts.ts";
import { isNone } from "../choices/later.ts";
import { folded, openUpTo } from "./blocks.ts";
import { NEXT_STEP } from "./first-screen.ts";

const OPEN_ROWS = 20;
type Compared = ComparedAnswer | ComparedCopy;

const VERDICTS: Record<Compared["verdict"], Cell> = {
  rebuilt: { text: "A build of your own", tone: "neutral" },
  same: { text: "Same", tone: "good" },
  refused: { text: "Refused by both when signed out", tone: "good" },
  different: { text: "Different", tone: "warning" },
  unchecked: { text: "Not compared", tone: "warning" },
};

const code = (text: string): Cell => ({ text, code: true });
const paragraph = (text: string): ViewBlock => ({ kind: "paragraph", text });

/** What follows each phase, the latest first. */
const NEXT_STEPS = [
  ["cutover", "Follow the rest of MIGRATION_GUIDE.md."],
  ["port", "Apply the Terraform and copy the data, as MIGRATION_GUIDE.md says. Then: phasegate step cutover."],
  ["generate", "To move, start at MIGRATION_GUIDE.md, and run phasegate step port before you change the code."],
] as const;

/** Once the move has begun, the estimate's next step is out of date. After the cut-over, so is its headline. */
export function afterDecision(verdict: ViewVerdict, passed: PassedGates): ViewVerdict {
  const [, step] = NEXT_STEPS.find(([phase]) => passed.has(phase)) ?? [];
  if (!step) return verdict;
  const points = verdict.points?.map((point) => (point.title === NEXT_STEP ? { ...point, items: [step] } : point));
  if (!passed.has("cutover")) return { ...verdict, points };
  const detail = [`The estimate said: ${verdict.headline}.`, ...verdict.detail];
  return { ...verdict, tone: "neutral", headline: "The cut-over gate has passed", detail, points };
}

/** Port and cutover. Neither claims anything unless its gate has passed and still holds. */
export function laterSections(context: Context, passed: PassedGates): Section[] {
  const section = (title: string, phase: string, proof: () => ViewBlock[], plan: ViewBlock[]): Section => {
    const unproven = paragraph(`The ${phase} gate does not hold, so this is only its plan.`);
    return { title, blocks: [...(passed.has(phase) ? proof() : [unproven]), ...plan] };
  };
  const port = context.readIfThere<PortPlan>(PORT_PLAN);
  const cutover = context.readIfThere<CutoverPlan>(CUTOVER_PLAN);
  return [
    ...(port ? [section("Port", "port", () => portProof(context, port), portPlan(port))] : []),
    ...(cutover ? [section("Cutover", "cutover", () => cutoverProof(context), cutoverPlan(cutover))] : []),
  ];
}

/** What no gate shows, as far as the run has come. */
export function beyondGates(passed: PassedGates): string[] {
  const ported = passed.has("port") ? ["How the code behaves on AWS, where the port gate does not run it."] : [];
  return [
    ...(passed.has("cutover") ? ["Anything that either system has done since the cut-over gate passed."] : ported),
    "How the system performs on AWS, and what AWS really bills.",
  ];
}

function titled(title: string, items: string[]): ViewBlock[] {
  return [paragraph(title), { kind: "list", items }];
}

function portProof(context: Context, { work, workloads }: PortPlan): ViewBlock[] {
  const { build_command, test_command, waive = {} } = context.choice<PortChoices>("port") ?? {};
  const located = workloads.filter(({ code }) => code?.length).map(({ name }) => name);
  const commands = [build_command, test_command].flatMap((each) => Object.values(each ?? {}));
  const waivers = Object.entries(waive).map(([id, reason]) => [code(id), reason]);
  return [
    ...titled(`The gate showed${waivers.length > 0 ? ", apart from what is waived below" : ""}:`, [
      `The code had ${counted(work.length, "place")} to change, and a new scan finds no GCP SDK, address or metadata call.`,
      ...(located.length > 0
        ? [`The Terraform sets each variable, and allows each AWS operation, that was found in ${listed(located)}.`]
        : []),
      ...commands.filter((text) => !isNone(text)).map((text) => `"${text}" passed in a fresh copy of the project.`),
    ]),
    ...openUpTo(OPEN_ROWS, "Waived", ["Finding", "Reason"], waivers),
  ];
}

function portPlan({ work }: PortPlan): ViewBlock[] {
  return folded(
    `The work list, by the lines of the original (${work.length})`,
    ["Place", "Was", "Replacement", "Difference"],
    work.map(({ file, line, call, replacement, difference }) => [
      code(`${file}:${line}`),
      code(call),
      replacement,
      difference,
    ]),
  );
}

function cutoverProof(context: Context): ViewBlock[] {
  const { checked_at, copies, answers } = context.read<CutoverResults>(CUTOVER_RESULTS);
  const reasons = context.choice<CutoverChoices>("cutover")?.accept_difference ?? {};
  const outcome = ({ id, verdict }: Compared): Cell[] => [code(id), VERDICTS[verdict], entryIn(reasons, id) ?? ""];
  const count = (rows: Compared[], verdict: string) => rows.filter((row) => row.verdict === verdict).length;
  const refused = count(answers, "refused");
  return [
    ...titled(`At ${shortTime(checked_at)} the gate showed:`, [
      `Copies that agree, by the scripts' records: ${count(copies, "same")} of ${copies.length}.`,
      `Answers to GET that are the same: ${count(answers, "same")} of ${answers.length - refused}.`,
      `Refusals of a signed-out request that AWS keeps: ${refused}.`,
    ]),
    ...openUpTo(
      OPEN_ROWS,
      "Data",
      ["Copy", "Result", "Accepted because", "Checksum on AWS", "Compared"],
      copies.map((copy) => [
        ...outcome(copy),
        copy.target ? code(copy.target.slice(0, 19)) : "",
        shortTime(copy.checked_at ?? ""),
      ]),
    ),
    ...openUpTo(OPEN_ROWS, "Answers", ["Path", "Result", "Accepted because"], answers.map(outcome)),
  ];
}

function cutoverPlan({ systems }: CutoverPlan): ViewBlock[] {
  return openUpTo(
    OPEN_ROWS,
    "Systems",
    ["On GCP", "On AWS", "Paths"],
    systems.map(({ old_url, new_url, paths }) => [code(old_url), code(new_url), String(paths.length)]),
  );
}
