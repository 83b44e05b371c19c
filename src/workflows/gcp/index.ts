import type { Check, Step, WorkflowCode } from "../../runner/workflow.ts";
import { intent, position } from "./decision.ts";

// Everything is loaded on first use, so that a gate loads no parser and `status` loads nothing.
const discoverChecks = () => import("./checks/discover.ts");
const clarifyChecks = () => import("./checks/clarify.ts");
const designChecks = () => import("./checks/design.ts");
const estimateChecks = () => import("./checks/estimate.ts");
const feedback = () => import("./feedback.ts");

const steps: Record<string, Step> = {
  discover: async (context) => (await import("./discover/step.ts")).discover(context),
  clarify: async (context) => (await import("./clarify/step.ts")).clarify(context),
  design: async (context) => (await import("./design/step.ts")).design(context),
  estimate: async (context) => (await import("./estimate/step.ts")).estimate(context),
  feedback: async (context) => (await feedback()).summarise(context),
};

const checks: Record<string, Check> = {
  "something-discovered": async (context) => (await discoverChecks()).somethingDiscovered(context),
  "inventory-matches-project": async (context) => (await discoverChecks()).inventoryMatchesProject(context),
  "clusters-cover-inventory": async (context) => (await discoverChecks()).clustersCoverInventory(context),
  "preferences-are-valid": async (context) => (await clarifyChecks()).preferencesAreValid(context),
  "answers-are-recorded": async (context) => (await clarifyChecks()).answersAreRecorded(context),
  "every-resource-mapped": async (context) => (await designChecks()).everyResourceMapped(context),
  "design-follows-preferences": async (context) => (await designChecks()).designFollowsPreferences(context),
  "nothing-is-smaller": async (context) => (await designChecks()).nothingIsSmaller(context),
  "workloads-are-connected": async (context) => (await designChecks()).workloadsAreConnected(context),
  "design-stays-in-scope": async (context) => (await designChecks()).designStaysInScope(context),
  "lines-match-the-book": async (context) => (await estimateChecks()).linesMatchTheBook(context),
  "lines-cover-the-design": async (context) => (await estimateChecks()).linesCoverTheDesign(context),
  "totals-add-up": async (context) => (await estimateChecks()).totalsAddUp(context),
  "recommendation-follows": async (context) => (await estimateChecks()).recommendationFollows(context),
  "generation-is-supported": () => [
    {
      file: "terraform/",
      reason: "blocked",
      message:
        "This release stops at the decision and writes no Terraform. Reopen the workshop to go back to the decision.",
      fix: "begin workshop --confirm",
    },
  ],
};

export const code: WorkflowCode = {
  steps,
  checks,
  intent,
  position,
  choose: async (choices, input) => (await import("./choices/choose.ts")).choose(choices, input),
  card: async (context) => (await import("./cards/card.ts")).card(context),
  async questions(context) {
    if (context.phase === "discover") return (await import("./discover/step.ts")).rootQuestion(context);
    return context.phase === "clarify" ? (await import("./clarify/step.ts")).openQuestions(context) : [];
  },
};
