import { digestOf } from "../../../data/digest.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { SCAN_EDITION, VERIFICATION, type Verification } from "../artifacts.ts";
import { progressOf } from "../progress/judge.ts";
import { today } from "../progress/today.ts";
import { verificationOf } from "./step.ts";

export async function appBoots(context: CheckContext): Promise<Problem[]> {
  const missing = (message: string, fix: string, path?: string[]): Problem[] => [
    { file: VERIFICATION, path, reason: "missing", message, fix },
  ];
  if (!context.hasSources) return missing("The project is not here to start.", 'verify --project "<folder>"');
  const plan = context.read<Verification>(VERIFICATION);
  // What an earlier release finished is tried as it was approved, though today's scan may see more routes.
  const isEarlier = (await today(context)).before.edition !== SCAN_EDITION && context.isVouchedFor();
  if (digestOf(plan) !== digestOf(await verificationOf(context))) {
    if (!isEarlier)
      return [{ file: VERIFICATION, reason: "stale", message: "It is not what today's files and choices call for." }];
    context.note("An earlier release chose the commands and the requests, and a new choice would differ.");
  }
  const { install, build, start } = plan.commands;
  if (!start && (plan.serves || !build))
    return missing("No command to start the app is known.", 'step verify --set "start=<command>"', [
      "commands",
      "start",
    ]);
  // The checks before this one have said why, and an app that still needs Replit is not worth building.
  const { done, total, lock_ins } = await progressOf(context);
  if (done < total || lock_ins.length > 0) return [];

  const { scan } = (await today(context)).project;
  const scripts = scan.stack.workspaces.map((workspace) => workspace.scripts);
  const { probes: _, ...terms } = plan;
  const description = [
    `running ${listed([install, build, start].flatMap((command) => (command ? [JSON.stringify(command)] : [])))} in a copy of the project`,
    plan.serves && "sending GET requests to it",
    plan.variables.length > 0 &&
      `passing on ${listed(plan.variables, 30)} where they are set (never to production's values)`,
    plan.skipped.length > 0 && `not asking ${listed(plan.skipped, 30)}`,
  ];
  if (!(await context.requireCommands("commands", { ...terms, scripts }, description.filter(Boolean).join("; "))))
    return [];
  return (await import("./boot.ts")).boot(context, scan, plan);
}
