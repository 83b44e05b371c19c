import type { Step, WorkflowCode } from "../../runner/workflow.ts";
import { checks } from "./checks/index.ts";
import { intent, offer, position } from "./decision.ts";
import { discoverSources } from "./discover/sources.ts";
import { upgrades } from "./upgrades.ts";

// Loaded on first use, so that `status` and a completed gate load no parser.
const steps: Record<string, Step> = {
  discover: async (context) => (await import("./discover/step.ts")).discover(context),
  clarify: async (context) => (await import("./clarify/step.ts")).clarify(context),
  design: async (context) => (await import("./design/step.ts")).design(context),
  estimate: async (context) => (await import("./estimate/step.ts")).estimate(context),
  generate: async (context) => (await import("./generate/step.ts")).generate(context),
  port: async (context) => (await import("./port/step.ts")).port(context),
  cutover: async (context) => (await import("./cutover/step.ts")).cutover(context),
  feedback: async (context) => (await import("./feedback.ts")).summarise(context),
};

export const code: WorkflowCode = {
  steps,
  checks,
  listSources: discoverSources,
  upgrades,
  fixes: { "scenarios.json": "skip workshop", "scenarios/": "skip workshop" },
  editable: ["terraform/", "scripts/", "ai-migration/", "MIGRATION_GUIDE.md"],
  intent,
  position,
  offer,
  proves: {
    discover: "The inventory is what the project's files describe.",
    clarify: "Every question has a recorded answer or a default.",
    design: "Every resource is placed, deferred or listed as left out.",
    estimate: "Each line is quantity times rate, and the totals add up.",
    workshop: "The scenarios are as they were priced.",
    generate: "The generated files follow the design. Nothing was applied.",
    port: "Each call to GCP that the scan found is ported or waived.",
    cutover: "The two clouds agreed on what was compared.",
    feedback: "The feedback file is well formed.",
  },
  unowned: ["deployment.json", "export.json"],
  localOnly: ["live-capture/"],
  finalPhase: "cutover",
  livePhase: "cutover",
  choose: async (choices, input) => (await import("./choices/choose.ts")).choose(choices, input),
  view: async (context, passed) => (await import("./report/view.ts")).gcpView(context, passed),
  card: async (context) => (await import("./cards/card.ts")).card(context),
  async warnings(context) {
    if (context.phase === "port") return (await import("./cards/port.ts")).portWarnings(context);
    return context.phase === "discover" ? (await import("./cards/discover.ts")).discoverWarnings(context) : [];
  },
  async questions(context) {
    if (context.phase === "discover") return (await import("./discover/questions.ts")).discoverQuestions(context);
    return context.phase === "clarify" ? (await import("./clarify/step.ts")).openQuestions(context) : [];
  },
};
