import { createHash } from "node:crypto";
import type { Assessment } from "../../../generated/amplify/assessment.ts";

const OFFICIAL_STEPS = ["lock", "generate", "refactor", "retain"] as const;
export type OfficialStep = (typeof OFFICIAL_STEPS)[number];

const TYPES_FILE = "stateful-types.json";
/** The features that the official assessment marks as unsupported for generate, in a resource that it supports. */
const REFUSED_FEATURES = ["overrides", "custom-policies", "conflict-resolution"];

/** The official commands for a step, in order, with the flags that the assessment implies. */
export function officialCommands(
  assessment: Assessment,
  step: OfficialStep,
  rootStack = "<gen2-root-stack>",
): string[] {
  const hasTypes = step !== "retain" && extraTypes(assessment).length > 0;
  const command = [
    `amplify gen2-migration ${step}`,
    ...(step === "refactor" ? [`--to ${rootStack}`] : []),
    ...(hasTypes ? [`--additional-stateful-resource-types ${TYPES_FILE}`] : []),
  ].join(" ");
  return isRefused(assessment, step) ? [`${command} --validations-only`, `${command} --skip-validations`] : [command];
}

/** As `BackendIdentifierConversions.toStackName` of @aws-amplify/platform-core names a branch's stack. */
export function rootStackName(appId: string, branch: string): string {
  const hash = createHash("sha512").update(appId).update(branch).digest("hex").slice(0, 10);
  return ["amplify", appId, branch.replace(/[^a-z\d]/gi, "").slice(0, 50), "branch", hash].join("-");
}

/** What a reader must know about those flags. */
export function flagNotes(assessment: Assessment, steps: readonly OfficialStep[]): string[] {
  const types = extraTypes(assessment);
  return [
    ...(steps.some((step) => isRefused(assessment, step))
      ? [
          "The tool refuses a step while anything is unsupported, and --skip-validations skips its other checks too. So go on only if --validations-only fails on the assessment alone.",
        ]
      : []),
    ...(types.length > 0 && steps.some((step) => step !== "retain")
      ? [`${TYPES_FILE} must hold ${JSON.stringify(types)}. Commit it before lock.`]
      : []),
  ];
}

/** For a report: every step's commands, unless they are all the plain ones of the guide. */
export function commandPlan(assessment: Assessment): { commands: string[]; notes: string[] } | undefined {
  const notes = flagNotes(assessment, OFFICIAL_STEPS);
  const commands = OFFICIAL_STEPS.flatMap((step) => officialCommands(assessment, step));
  return notes.length > 0 ? { commands, notes } : undefined;
}

function isRefused({ resources, findings }: Assessment, step: OfficialStep): boolean {
  if (step !== "generate" && step !== "refactor") return false;
  const hasRefusedFeature = step === "generate" && findings.some(({ rule }) => REFUSED_FEATURES.includes(rule));
  return hasRefusedFeature || resources.some((resource) => !resource[step].supported);
}

function extraTypes({ findings }: Assessment): string[] {
  return [...new Set(findings.flatMap(({ rule, detail }) => (rule === "unprotected-state" && detail) || []))];
}
