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
