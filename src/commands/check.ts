import type { Handler } from "../command-api/command.ts";
import { findTarget } from "../command-api/target.ts";
import { exitFor, report } from "../command-api/verdict.ts";
import { STATUS_FILE } from "../project/walk.ts";
import { Refusal } from "../runner/failure.ts";
import { judge, verdictOf } from "../runner/gate.ts";
import { phaseNamed } from "../runner/graph.ts";
import { addProblems, emptyJudgment } from "../runner/judgment.ts";
import { failureIn, openRun, statusOf } from "../runner/run.ts";
import { survey } from "../runner/survey.ts";

export const check: Handler = async (input, io) => {
  const run = openRun(await findTarget(input, io));
  const phase = phaseNamed(run.workflow, input.phase ?? "");
  const verdict = await judge(run, phase);
  if (verdict.failures.length === 0 && (statusOf(run, phase) !== "completed" || verdict.inner)) {
    verdict.notes.push(`Nothing was recorded. To hand the phase off, run: ${run.command(`done ${phase.name}`)}`);
  }
  return report(run, verdict, io);
};

export const verify: Handler = async (input, io) => {
  if (input.github) return (await import("./github/verify.ts")).verifyOnGithub(input, io);
  const run = openRun(await findTarget(input, io));
  const required = typeof input.require === "string" ? phaseNamed(run.workflow, input.require) : undefined;
  const verdicts = await survey(run, true);
  if (verdicts.every(({ skipped }) => skipped)) {
    const first = (required ?? run.workflow.phases[0])?.name ?? "";
    const message = "No phase is completed, so there is nothing to verify.";
    throw new Refusal(
      [failureIn(run, { file: STATUS_FILE, path: ["phases", first], reason: "prerequisite", message }, "next")],
      first,
    );
  }
  if (required && !verdicts.some(({ phase, skipped }) => phase === required && !skipped)) {
    const judgment = emptyJudgment();
    const isSkipped = statusOf(run, required) === "completed";
    const message = `The ${required.name} phase is required, and ${isSkipped ? "was skipped" : `is ${statusOf(run, required)}`}.`;
    const problem = { file: STATUS_FILE, path: ["phases", required.name], reason: "prerequisite" as const, message };
    addProblems(judgment, run, [problem], isSkipped ? `begin ${required.name}` : "next");
    verdicts.push(verdictOf(run, required, judgment));
  }
  const gates = verdicts.map((verdict) => report(run, verdict, io).data);
  const unfinished = run.workflow.phases
    .filter((phase) => statusOf(run, phase) !== "completed")
    .map(({ name }) => name);
  if (unfinished.length > 0) io.say(`Not completed, so not verified: ${unfinished.join(", ")}.`);
  const failed = verdicts.find(({ failures }) => failures.length > 0);
  const data = {
    ok: !failed,
    workflow: run.workflow.name,
    phase: (failed ?? verdicts.at(-1))?.phase.name,
    artifacts: failed ? [] : verdicts.flatMap(({ artifacts }) => artifacts),
    failures: [...new Set(verdicts.flatMap(({ failures }) => failures))],
    not_checked: verdicts.flatMap(({ notChecked }) => notChecked),
    gates,
    unfinished,
  };
  return { exit: exitFor(data.failures), data };
};
