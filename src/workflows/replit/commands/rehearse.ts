import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Handler, Input, Io } from "../../../command-api/command.ts";
import { findTarget } from "../../../command-api/target.ts";
import { toJson } from "../../../data/json.ts";
import { scratchFolder } from "../../../exec/cleanup.ts";
import { exportCommit, resolveCommit } from "../../../project/git.ts";
import { table } from "../../../report/table.ts";
import { listed, plain } from "../../../report/text.ts";
import { contextFor } from "../../../runner/context.ts";
import { Refusal, UsageError } from "../../../runner/failure.ts";
import { phaseNamed } from "../../../runner/graph.ts";
import { projectFolder } from "../../../runner/locate.ts";
import { openRun } from "../../../runner/run.ts";
import type { Context } from "../../../runner/workflow.ts";
import { plansOf, type ReplitChoices } from "../artifacts.ts";
import { choose } from "../clarify/choose.ts";
import { rehearse } from "../rehearse/rehearse.ts";
import {
  approvalFor,
  inputsOf,
  nobodySignedIn,
  REHEARSAL,
  routeVerdictOf,
  signedInOf,
  summaryOf,
  toSave,
} from "../rehearse/report.ts";
import type { Rehearsal } from "../rehearse/results.ts";
import { scan } from "../scan/index.ts";
import { beyondRehearsal } from "../verify/not-checked.ts";
import { rehearsalPlan } from "../verify/plan.ts";
import { serverVerification, targetByFiles } from "../verify/step.ts";

export const rehearseCommand: Handler = async (input, io) => {
  const context = await runContext(input, io);
  const folder = context?.project ?? projectFolder({ cwd: io.cwd, project: input.project });
  const original = typeof input.old === "string" ? await oldFolder(input.old, folder, io) : await context?.original();
  if (!original || original === folder)
    throw new UsageError("The rehearsal needs the app as it was on Replit. Name it with --old DIR or --old REVISION.");
  const [before, now] = [await scan(original, { deep: true }), await scan(folder, { deep: true })];
  const set = (input.set ?? []).map((text) => ({ key: text.replace(/=.*/s, ""), value: text.replace(/^[^=]*=?/, "") }));
  const saved = { commands: context?.choice("commands") };
  const { commands: settings = {} } = choose(saved, { set, flags: {}, project: folder, cwd: io.cwd }) as ReplitChoices;
  const target = context ? plansOf(context).web?.target : targetByFiles(folder);
  const verification = serverVerification(folder, { before, now }, settings, target);
  if (!verification.commands.start)
    throw new UsageError("No command to start the app is known. Give one with --set start=COMMAND.");

  const plan = rehearsalPlan(
    verification,
    { folder, scan: now },
    { folder: original, scan: before },
    target === "standalone",
  );
  const rehearsal = await rehearse(plan, io.defer);
  const { results, problems, outbound } = rehearsal;
  for (const result of results.filter(({ verdict }) => verdict === "different")) {
    const { id, subject } = approvalFor(result);
    result.approved = context?.approval(id, subject)?.reason;
  }
  if (context)
    writeFileSync(join(context.runDir, REHEARSAL), toJson(toSave(rehearsal, inputsOf(verification, folder))));
  const not_checked = [
    ...rehearsal.not_checked,
    ...beyondRehearsal({ ...verification, engine: rehearsal.engine }, { before, now, hasOriginal: true }, target),
  ];
  const differs = results.some(({ verdict, approved }) => verdict === "different" && approved === undefined);
  const failed = problems.length > 0 || differs;
  const incomplete = nobodySignedIn(results);
  const ok = !failed && !incomplete;
  io.say(...describe({ ...rehearsal, not_checked }), verdictLine(failed, rehearsal));
  if (differs && context) io.say("The verify gate asks a person to approve each difference that is meant.");
  const failures = problems.map(({ file, message }) => ({ field: file, message }));
  return { exit: ok ? 0 : 1, data: { ok, incomplete, results, failures, not_checked, outbound } };
};

/** With --old, no run is needed. */
async function runContext(input: Input, io: Io): Promise<Context | undefined> {
  try {
    const run = openRun(await findTarget({ ...input, workflow: "replit" }, io));
    return contextFor(run, phaseNamed(run.workflow, "verify"));
  } catch (error) {
    if (error instanceof Refusal && error.failures[0]?.reason === "missing") return undefined;
    throw error;
  }
}

async function oldFolder(old: string, project: string, io: Io): Promise<string> {
  if (statSync(resolve(io.cwd, old), { throwIfNoEntry: false })?.isDirectory()) return resolve(io.cwd, old);
  const [scratch, remove] = scratchFolder("original");
  io.defer(remove);
  const [folder, commit] = [join(scratch, "code"), await resolveCommit(project, old)];
  mkdirSync(folder);
  if (commit && (await exportCommit(project, commit, folder, join(scratch, "index")))) return folder;
  throw new UsageError(`--old must name a folder or a git revision of the project, and got "${old}".`);
}

function describe({ results, problems, not_checked, outbound, log }: Rehearsal): string[] {
  const rows = results.map((result) => [
    result.id,
    routeVerdictOf(result),
    signedInOf(result),
    String(result.requests),
  ]);
  const lines = [
    ...results.flatMap(({ id, verdict, diff }) => (verdict === "different" ? `Different: ${id}. ${diff}` : [])),
    ...problems.map(({ message }) => `Failed: ${message}`),
    ...(outbound.length > 0 ? [`Calls to ${listed(outbound)} were refused.`] : []),
    ...not_checked.map((text) => `Not checked: ${text}`),
    ...(log ? [`Some routes fail in both apps. ${log}`] : []),
  ];
  const header = ["Route", "Verdict", "Signed-in call", "Requests"];
  return [...(rows.length > 0 ? [table(header, rows), "", summaryOf(results)] : []), ...lines.map(plain)];
}

function verdictLine(failed: boolean, { results }: Rehearsal): string {
  if (failed) return "The rehearsal failed.";
  const incomplete = nobodySignedIn(results);
  if (incomplete) return `The rehearsal is incomplete. ${incomplete}`;
  const unchecked = results.filter(({ verdict }) => verdict === "unchecked").length;
  if (unchecked === results.length) return "The app started, and nothing that it does was shown to be as before.";
  return unchecked > 0 ? "The rehearsal passed, apart from what was not checked." : "The rehearsal passed.";
}
