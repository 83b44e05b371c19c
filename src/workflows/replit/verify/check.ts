import { digestOf } from "../../../data/digest.ts";
import { distinct } from "../../../data/lists.ts";
import { refuseOnWindows } from "../../../exec/platform.ts";
import { listed, notCheckedClause } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { plansOf, type ScanReport, VERIFICATION, type Verification } from "../artifacts.ts";
import { currentState } from "../progress/current-state.ts";
import { progressOf } from "../progress/judge.ts";
import { HOST_RUNTIMES } from "../rehearse/hosts.ts";
import {
  approvalFor,
  inputsOf,
  nobodySignedIn,
  REHEARSAL,
  rehearsalOf,
  summaryOf,
  toSave,
} from "../rehearse/report.ts";
import { notCheckedByVerify } from "./not-checked.ts";

export async function rehearsalPasses(context: CheckContext): Promise<Problem[]> {
  const { before, project } = await currentState(context);
  const plan = (await context.recompute())[VERIFICATION] as Verification;
  if (digestOf(context.read(VERIFICATION)) !== digestOf(plan)) {
    const message = `${VERIFICATION} is not what today's files and choices call for.`;
    return [{ file: VERIFICATION, reason: "stale", message }];
  }
  const { build, start } = plan.commands;
  if (!start && (plan.serves || !build)) {
    const [message, fix] = ["No command to start the app is known.", 'step verify --set "start=<command>"'];
    return [{ file: VERIFICATION, path: ["commands", "start"], reason: "missing", message, fix }];
  }
  // The checks before this one have said why, and an app that still needs Replit is not worth building.
  const progress = await progressOf(context);
  if (progress.done < progress.total || progress.lock_ins.length > 0) return [];

  const original = plan.serves && plan.original ? await context.original() : undefined;
  const sides = { before, now: project.scan, hasOriginal: original !== undefined };
  const gapsWith = (engine: Verification["engine"]) =>
    notCheckedByVerify(context, { ...plan, engine }, progress, sides);
  const not_checked = gapsWith(plan.engine);
  const { workspaces } = project.scan.stack;
  const scripts = Object.fromEntries(workspaces.map(({ path, scripts }) => [path, scripts]));
  const flows = plan.flows && context.hashFiles([plan.flows]);
  // These may name commands too.
  const configs = context.hashFiles(plan.host ? HOST_RUNTIMES[plan.host].configs : plan.engine ? ["Dockerfile"] : []);
  const request = `${describeCommands(plan, project.scan, original !== undefined)}. ${notCheckedClause(not_checked)}`;
  if (!(await context.requireCommands("commands", { ...plan, flows, configs, scripts, not_checked }, request))) {
    for (const text of not_checked) context.notChecked(text);
    return [];
  }

  refuseOnWindows("The rehearsal");
  const [{ rehearse }, { rehearsalPlan }] = await Promise.all([import("../rehearse/rehearse.ts"), import("./plan.ts")]);
  const now = { folder: context.project, scan: project.scan };
  const old = original === undefined ? undefined : { folder: original, scan: before };
  const inputs = inputsOf(plan, context.project);
  // An approval counts only if the gate's own rehearsal asks for the same, so the last one may supply the request.
  const rehearsal =
    (context.isApproving && rehearsalOf(context.runDir, inputs)) ||
    (await rehearse(rehearsalPlan(plan, now, old, plansOf(context).web?.target === "standalone"), context.defer));
  for (const result of rehearsal.results.filter(({ verdict }) => verdict === "different")) {
    const { id, subject, description } = approvalFor(result);
    result.approved = context.approval(id, subject)?.reason;
    if (!rehearsal.problems.some(({ file }) => file === result.id)) context.requireApproval(id, subject, description);
  }
  const engine = plan.engine === "auto" ? rehearsal.engine : plan.engine;
  for (const text of [...gapsWith(engine), ...rehearsal.not_checked]) context.notChecked(text);
  if (rehearsal.results.length > 0) context.note(summaryOf(rehearsal.results));
  const incomplete = nobodySignedIn(rehearsal.results);
  if (incomplete) context.note(incomplete);
  if (rehearsal.outbound.length > 0) context.note(`Calls to ${listed(rehearsal.outbound)} were refused.`);
  context.keep(REHEARSAL, toSave(rehearsal, inputs));
  return rehearsal.problems;
}

function describeCommands(
  { commands, original, schema, migrate, serves, engine, host, tools = [] }: Verification,
  { stack }: ScanReport,
  hasOriginal: boolean,
): string {
  const quoted = (all: (string | null | undefined)[]) =>
    listed(distinct(all).flatMap((command) => (command ? JSON.stringify(command) : [])));
  const scripts = stack.workspaces.flatMap(({ path, scripts }) =>
    Object.entries(scripts).map(([name, line]) => `${path === "." ? "" : `${path} `}${name} ${JSON.stringify(line)}`),
  );
  const installed = host ? [...tools, HOST_RUNTIMES[host].tool] : tools;
  return [
    `running ${quoted([...Object.values(commands), migrate, hasOriginal ? undefined : schema])} in a copy of the project`,
    hasOriginal && `running ${quoted([...Object.values(original ?? {}), schema])} in a copy of the original`,
    engine &&
      `building the whole Dockerfile with ${engine === "auto" ? "docker, podman or buildah if one works here" : engine}, and starting the app in that image`,
    host && `building it with the host's own tool, as ${HOST_RUNTIMES[host].configs.join(" or ")} says`,
    installed.length > 0 && `installing ${listed(installed)} from npm into your cache if need be`,
    scripts.length > 0 && `with the package scripts ${scripts.join(", ")}`,
    serves &&
      "sending requests of every method to those copies, on throwaway data and with none of this shell's secrets",
  ]
    .filter(Boolean)
    .join("; ");
}
