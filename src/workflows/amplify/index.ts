import type { WorkflowCode } from "../../runner/workflow.ts";
import { upgrades } from "./upgrades.ts";

// Everything is loaded on first use, so that `status` loads nothing.
const assessStep = () => import("./steps/assess.ts");
const evidence = () => import("./steps/evidence.ts");
const assessChecks = () => import("./checks/assess.ts");
const gen2Checks = () => import("./checks/gen2.ts");

export const code: WorkflowCode = {
  steps: {
    assess: async (context) => ({ "assessment.json": await (await assessStep()).assessChosen(context) }),
    lock: async (context) => ({ "lock.json": await (await evidence()).lockEvidence(context) }),
    generate: async (context) => ({ "generate.json": await (await evidence()).generateEvidence(context) }),
    refactor: async (context) => ({ "refactor.json": await (await evidence()).refactorEvidence(context) }),
    decommission: async (context) => ({
      "decommission.json": (await import("./steps/decommission.ts")).planDecommission(context),
    }),
  },
  checks: {
    "assessment-matches-project": async (context) => (await assessChecks()).assessmentMatchesProject(context),
    "verdict-follows-resources": async (context) => (await assessChecks()).verdictFollowsResources(context),
    "blockers-waived": async (context) => (await assessChecks()).blockersWaived(context),
    "clean-then-locked": async (context) => (await import("./checks/lock.ts")).lockConfirmed(context),
    "client-is-ready": async (context) => (await import("./checks/client.ts")).clientIsReady(context),
    "sound-then-tested": async (context) => (await gen2Checks()).gen2Tested(context),
    "moved-then-redeployed": async (context) => (await gen2Checks()).gen2Redeployed(context),
    "retained-then-deleted": async (context) => (await import("./checks/decommission.ts")).deletionApproved(context),
  },
  proves: {
    assess: "The assessment matches the project, and no blocker is open.",
    lock: "A person confirmed that the environment is locked.",
    generate: "The Gen2 code passed its checks, and a person has tested it.",
    refactor: "A person confirmed the move and the deployment after it.",
    decommission: "A person confirmed that data is retained and Gen1 is deleted.",
  },
  finalPhase: "generate",
  upgrades,
  questions: async (context) => (context.phase === "assess" ? (await assessStep()).assessQuestions(context) : []),
  choose: async (choices, input) => (await import("./choose.ts")).choose(choices, input),
  card: async (context) => (await import("./card.ts")).card(context),
  handover: async (context) => (await import("./handover.ts")).handover(context),
  view: async (context, passed) => (await import("./view.ts")).view(context, passed),
};
