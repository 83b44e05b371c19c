import { withInput } from "../../../command-api/answers.ts";
import type { Handler, Input, Io } from "../../../command-api/command.ts";
import { refuseOnWindows } from "../../../exec/platform.ts";
import { listOwnFiles } from "../../../project/own-files.ts";
import { table } from "../../../report/table.ts";
import { withLock } from "../../../runner/commit.ts";
import { Refusal, UsageError } from "../../../runner/failure.ts";
import { openRun, type Run } from "../../../runner/run.ts";
import { survey } from "../../../runner/survey.ts";
import { saveChoices } from "../../../runner/transitions.ts";
import { traced } from "../frictions/retired.ts";
import { healingProgress, healthOf, WEIGHTS } from "../health.ts";
import { FRICTIONS, hasReached } from "../names.ts";
import { describeScan } from "../scan/describe.ts";
import type { State } from "../state.ts";
import { describeRunBy, withRunBy } from "../view/evidence.ts";
import { reportOf } from "../view/report.ts";
import { figure, scoreLine, scoreTable } from "../view/score.ts";
import { healingView } from "../view/view.ts";
import { scanCommand, topOf } from "./scan.ts";
import { healRun, soundState, workingPhase } from "./working.ts";

const MODES = {
  archaeologyOnly: "--archaeology-only",
  resume: "--resume",
  status: "--status",
  frictionMap: "--friction-map",
  report: "--report",
};

export const healCommand: Handler = async (given, io) => {
  const modes = Object.entries(MODES)
    .filter(([key]) => given[key])
    .map(([, flag]) => flag);
  if (modes.length > 1) throw new UsageError(`Give only one of ${modes.join(" and ")}.`);
  const input = { ...given, workflow: "heal" };
  if (given.strict && (given.status || given.frictionMap || given.report))
    throw new UsageError(`${modes[0]} changes nothing, so it takes no --strict.`);
  if (given.status) return showStatus(input, io);
  if (given.frictionMap) return showFrictions(input, io);
  if (given.report) return showReport(input, io);

  refuseOnWindows("Healing, which runs the old code,");
  const chosen = given.resume ? input : { ...input, archaeologyOnly: given.archaeologyOnly === true };
  const target = given.resume ? await healRun(input, io) : await runIfAny(input, io);
  // Saved first, since a gate that fails keeps no choice and strictness must outlast that.
  if (target) await withLock(target, async (run) => saveChoices(run, await withInput(run, run.choices, chosen, io)));
  const result = await io.call("run", chosen);
  if (result.exit === 3)
    io.say("", `The playbook for this phase is printed by: ${(target ?? (await healRun(input, io))).command("next")}`);
  return result;
};

export const healthCommand: Handler = async (input, io) => {
  const state = soundState(openRun(await healRun(input, io)));
  const computed = healthOf(state);
  const { header, rows } = scoreTable(computed);
  io.say(
    table(header, rows),
    "",
    scoreLine(computed),
    state.latest
      ? `Tests and warnings are as last measured, in ${state.latest.phase}.`
      : "No gate has run a command yet.",
  );
  return { exit: 0, data: { ok: true, workflow: "heal", weights: WEIGHTS, ...computed } };
};

const showStatus: Handler = async (input, io) => {
  const run = openRun(await healRun(input, io));
  const { exit, data } = await io.call("status", input);
  const state = stateIfAny(run);
  if (!state?.progress) return { exit, data };
  const progress = healingProgress(state);
  const rows = progress.components.map(({ name, phase, health_score }) => [
    name,
    phase.replaceAll("_", " "),
    figure(health_score),
  ]);
  io.say("", table(["Component", "Phase", "Health"], rows), "", scoreLine(healthOf(state)));
  return { exit, data: { ...data, progress } };
};

/** With no run, there is only the scan to show. */
const showFrictions: Handler = async (input, io) => {
  const target = await runIfAny(input, io);
  const run = target && openRun(target);
  const state = run && stateIfAny(run);
  if (!run || !state?.map) return scanCommand({ ...input, project: target?.project ?? input.project }, io);
  const { project } = run;
  const now = traced(state, {
    project,
    isReplacing: hasReached(workingPhase(run).name, "modernize"),
    files: listOwnFiles(project).files,
  });
  const frictions = withRunBy(state, now.frictions);
  const removed = frictions.filter((friction) => friction.removed);
  io.say(
    describeScan(
      [...removed, ...frictions.filter((friction) => !friction.removed)],
      state.map,
      removed.length + topOf(input),
    ),
    ...describeRunBy(frictions.slice(0, topOf(input))),
  );
  return { exit: 0, data: { ok: true, frictions } };
};

const showReport: Handler = async (input, io) => {
  const run = openRun(await healRun(input, io));
  const state = soundState(run);
  const [stale] = (await survey(run, false)).flatMap(({ failures }) => failures);
  const isReopened = state.passed.has("validate") && run.status.phases.validate !== "completed";
  const warning = stale
    ? `${stale.file}: ${stale.message}`
    : isReopened
      ? "The validate phase is open again."
      : undefined;
  const report = reportOf(state, warning && `This is out of date. ${warning}`);
  io.say(report);
  return { exit: warning ? 1 : 0, data: { ok: !warning, verdict: healingView(state).verdict, report } };
};

function stateIfAny(run: Run): State | undefined {
  return run.disk.entry(FRICTIONS).hash === null ? undefined : soundState(run);
}

async function runIfAny(input: Input, io: Io) {
  try {
    return await healRun(input, io);
  } catch (error) {
    if (error instanceof Refusal && error.failures[0]?.reason === "missing") return undefined;
    throw error;
  }
}
