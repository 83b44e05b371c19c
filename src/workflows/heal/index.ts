import { listOwnFiles } from "../../project/own-files.ts";
import { UsageError } from "../../runner/failure.ts";
import type { Check, WorkflowCode } from "../../runner/workflow.ts";
import { isProseFile } from "./prose-files.ts";
import { isStrictByEnvironment } from "./strict.ts";

const CHECKS = [
  "commands-are-approved",
  "baseline-is-intact",
  "boundaries-hold",
  "boundaries-reach-the-code",
  "code-is-covered",
  "fresh-inputs-agree",
  "tests-pass",
  "no-new-warnings",
  "frictions-are-kept",
  "frictions-are-mapped",
  "knowledge-is-kept",
  "notes-are-written",
  "scope-is-agreed",
  "adapters-are-tested-alone",
  "components-are-replaced",
  "evidence-is-kept",
] as const;

export type CheckName = (typeof CHECKS)[number];

// Everything is loaded on first use, so that `status` loads no scanner.
export const code: WorkflowCode = {
  steps: { scan: async (context) => (await import("./step.ts")).scanStep(context) },
  checks: Object.fromEntries(
    CHECKS.map((name): [string, Check] => [
      name,
      async (context) => (await import("./checks/table.ts")).runNamedCheck(name, context),
    ]),
  ),
  card: async (context) => (await import("./view/card.ts")).healCard(context),
  handover: async (context) => (await import("./view/handover.ts")).healHandover(context),
  view: async (context) => (await import("./view/view.ts")).healView(context),
  listSources: (project) => listOwnFiles(project).files.filter((file) => !isProseFile(file)),
  proves: {
    archaeology: "The code is mapped, and its behaviour recorded at each boundary.",
    stabilize: "The recorded behaviour and the tests still hold.",
    isolate: "Each adapter passes its tests alone, and the behaviour holds.",
    modernize: "The new code does as recorded, but for approved changes.",
    validate: "The finished code does as recorded, but for approved changes.",
  },
  unowned: ["added-boundaries.json", "behavioral-baseline/intentional-changes.json"],
  finalPhase: "validate",
  terminalOnly: (choices) => choices.strict === true || isStrictByEnvironment(),
  intent: (phase, choices) => (choices.archaeology_only === true && phase.name !== "archaeology" ? "stop" : undefined),
  /** Nothing turns strictness off again. */
  async choose(choices, { set, flags }) {
    if (set.length > 0)
      throw new UsageError("The heal workflow asks no questions. Give it commands with: phasegate heal plan");
    return {
      ...choices,
      ...((flags.strict === true || isStrictByEnvironment()) && { strict: true }),
      ...(typeof flags.archaeologyOnly === "boolean" && { archaeology_only: flags.archaeologyOnly || undefined }),
    };
  },
};
