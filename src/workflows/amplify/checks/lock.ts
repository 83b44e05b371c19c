import { digestOf } from "../../../data/digest.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read } from "../artifacts.ts";
import { locked } from "../confirmations.ts";
import { isGen1 } from "../gen1/locate.ts";
import { lockEvidence } from "../steps/evidence.ts";
import { hasSameVerdicts } from "./assess.ts";
import { checkoutFaults, confirmEvidence, outOfDate } from "./evidence.ts";

export function lockConfirmed(context: CheckContext): Promise<Problem[]> {
  const lock = read(context, "lock.json");
  const message = `The Gen1 project is not checked out. Check out its branch${lock.branch ? `, ${lock.branch}` : ""}.`;
  return confirmEvidence(context, locked(context), {
    faults: checkoutFaults(
      context,
      lock,
      "generate refuses a tree that is not clean, and by then the environment is locked.",
    ),
    inspect: () => inspect(context),
    elsewhere: { file: "lock.json", path: ["branch"], message },
  });
}

async function inspect(context: CheckContext): Promise<Problem[] | undefined> {
  const [lock, assessment] = [read(context, "lock.json"), read(context, "assessment.json")];
  if (!isGen1(context.project, assessment.folder)) return undefined;
  const now = await lockEvidence(context);
  if (now.branch !== lock.branch) return undefined;
  if (digestOf(now) !== digestOf(lock)) return [outOfDate(context)];
  // Opening this phase ended the watch on the assessment's sources, so what it found is compared here.
  const current = await (await import("../steps/assess.ts")).assessChosen(context);
  const isOtherEnv = assessment.env !== null && current.env !== null && current.env !== assessment.env;
  if (!isOtherEnv && hasSameVerdicts(assessment, current)) return [];
  const message = `The project's ${isOtherEnv ? "environment is" : "resources are"} no longer what was assessed.`;
  return [{ file: "assessment.json", reason: "stale", message, fix: "begin assess --confirm" }];
}
