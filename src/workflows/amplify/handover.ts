import { groupBy } from "../../data/lists.ts";
import type { Assessment, Task } from "../../generated/amplify/assessment.ts";
import type { Generate } from "../../generated/amplify/generate.ts";
import type { Lock } from "../../generated/amplify/lock.ts";
import { listed, plain } from "../../report/text.ts";
import type { Context } from "../../runner/workflow.ts";
import { PHASES } from "./confirmations.ts";
import { flagNotes, type OfficialStep, officialCommands, rootStackName } from "./render/commands.ts";
import { byRemark, STAGE_TITLES } from "./render/wording.ts";

const SHOWN_PLACES = 4;
const SHOWN_CASES = 20;

/** The official step, and the stage of the to-do list, that fall in each phase. */
const STAGES: Record<string, [OfficialStep, Task["when"]]> = {
  lock: ["lock", "before-lock"],
  generate: ["generate", "after-generate"],
  refactor: ["refactor", "before-refactor"],
  decommission: ["retain", "before-retain"],
};

/** The names that a playbook's commands need, and the phase's part of the to-do list. */
export function handover(context: Context): string | undefined {
  const [step, stage] = STAGES[context.phase] ?? [];
  const assessment = stage && context.readIfThere<Assessment>("assessment.json");
  if (!step || !stage || !assessment) return undefined;
  const isPast = (phase: string) => PHASES.indexOf(phase) < PHASES.indexOf(context.phase);
  const lock = isPast("lock") ? context.readIfThere<Lock>("lock.json") : undefined;
  const code = isPast("generate") ? context.readIfThere<Generate>("generate.json")?.code : undefined;
  const [gen1, gen2] = [lock?.branch, code?.branch];
  const rootStack = lock?.app_id && code?.deploys_as ? rootStackName(lock.app_id, code.deploys_as) : undefined;
  const tasks = taskLines(assessment, stage);
  const lines = [
    "## This run",
    "",
    `- Project: ${assessment.app}${assessment.folder === "." ? "" : `, in ${assessment.folder}`}`,
    `- Environment: ${assessment.env ?? "not known"}`,
    ...(lock?.app_id ? [`- App id: ${lock.app_id}`] : []),
    ...(gen1 ? [`- Gen1 branch: ${gen1}`] : []),
    ...(gen2 ? [`- Gen2 branch: ${gen2}`] : []),
    "",
    "The official command for this run, which the person types:",
    "",
    ...officialCommands(assessment, step, rootStack).map((command) => `    ${command}`),
    "",
    ...flagNotes(assessment, [step]).flatMap((note) => [note, ""]),
    ...(tasks.length > 0 ? [`${STAGE_TITLES[stage]}:`, "", ...tasks] : [`Nothing is under "${STAGE_TITLES[stage]}".`]),
  ];
  return lines.map(plain).join("\n");
}

function taskLines({ todo, findings }: Assessment, stage: Task["when"]): string[] {
  const byRule = groupBy(findings, ({ rule }) => rule);
  return todo
    .filter(({ when }) => when === stage)
    .flatMap(({ task, rule }) => {
      const found = byRule.get(rule) ?? [];
      const cases = byRemark(found).map(
        ({ resource, remark, places }) => `  - ${resource}, ${listed(places, SHOWN_PLACES)}${remark && `: ${remark}`}`,
      );
      const more = cases.length - SHOWN_CASES;
      return [
        `- ${task}. ${found[0]?.fix ?? ""} In Gen1:`,
        ...cases.slice(0, SHOWN_CASES),
        ...(more > 0 ? [`  - ${more} more, under ${rule} in assessment.json`] : []),
      ];
    });
}
