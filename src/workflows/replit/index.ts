import { listOwnFiles } from "../../project/own-files.ts";
import type { WorkflowCode } from "../../runner/workflow.ts";
import { NATIVE, PREFERENCES_FILE, PROGRESS, SCAN_REPORT, VERIFICATION, WEB } from "./artifacts.ts";
import { upgrades } from "./upgrades.ts";

// Everything is loaded on first use, so that `status` loads no parser.
export const code: WorkflowCode = {
  steps: {
    scan: async ({ project }) => ({
      [SCAN_REPORT]: await (await import("./scan/index.ts")).scan(project, { deep: true }),
    }),
    clarify: async (context) => (await import("./clarify/step.ts")).clarifyStep(context),
    plan: async (context) => (await import("./plan/step.ts")).planStep(context),
    progress: async (context) => ({ [PROGRESS]: await (await import("./progress/judge.ts")).progressOf(context) }),
    verify: async (context) => ({ [VERIFICATION]: await (await import("./verify/step.ts")).verificationOf(context) }),
  },
  checks: {
    "scan-matches-project": async (context) => (await import("./scan/check.ts")).scanMatchesProject(context),
    "answers-are-followed": async (context) =>
      (
        await Promise.all([PREFERENCES_FILE, WEB.target, NATIVE.target].map((file) => context.compareWithStep(file)))
      ).flat(),
    "tasks-are-sound": async (context) => (await import("./plan/check.ts")).tasksAreSound(context),
    "plans-cover-the-scan": async (context) => (await import("./plan/check.ts")).plansCoverTheScan(context),
    "no-lock-in-remains": async (context) => (await import("./progress/check.ts")).noLockInRemains(context),
    "tasks-are-done": async (context) => (await import("./progress/check.ts")).tasksAreDone(context),
    "routes-are-kept": async (context) => (await import("./progress/check.ts")).routesAreKept(context),
    "progress-is-true": async (context) => (await import("./progress/check.ts")).progressIsTrue(context),
    "rehearsal-passes": async (context) => (await import("./verify/check.ts")).rehearsalPasses(context),
  },
  proves: {
    scan: "The scan is what the app's code shows.",
    clarify: "The targets follow the answers.",
    plan: "The plan covers all that the scan found.",
    migrate: "The code shows each task done, or a person has confirmed it.",
    verify: "The rehearsal agreed, apart from what a person approved.",
  },
  finalPhase: "verify",
  upgrades,
  listSources: (project) => listOwnFiles(project).files,
  choose: async (choices, input) => (await import("./clarify/choose.ts")).choose(choices, input),
  questions: async (context) =>
    context.phase === "clarify" ? (await import("./clarify/step.ts")).unansweredQuestions(context) : [],
  card: async (context) => (await import("./cards.ts")).card(context),
  view: async (context, passed) => (await import("./view.ts")).view(context, passed),
};
