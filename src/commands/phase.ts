import { approve as record } from "../runner/approve.ts";
import { withLock } from "../runner/commit.ts";
import { phaseNamed } from "../runner/graph.ts";
import type { Run } from "../runner/run.ts";
import * as transition from "../runner/transitions.ts";
import type { Choices, Phase } from "../runner/workflow.ts";
import { describeQuestions, withInput } from "./answers.ts";
import type { Handler, Input, Io, Result } from "./command.ts";
import { findTarget } from "./target.ts";
import { report } from "./verdict.ts";

export const begin: Handler = (input, io) =>
  onPhase(input, io, async (run, phase) => {
    const { notes } = await transition.begin(run, phase, input.confirm === true);
    io.say(`The ${phase.name} phase is open.`, ...notes, `Next: ${run.command("next")}`);
    return accepted(run, phase, { notes });
  });

export const step: Handler = (input, io) =>
  onPhase(input, io, async (run, phase) =>
    stepWith(run, phase, await withInput(run, run.choices, input, io), input, io),
  );

export const done: Handler = (input, io) =>
  onPhase(input, io, async (run, phase) => report(run, await transition.done(run, phase), io));

export const skip: Handler = (input, io) =>
  onPhase(input, io, async (run, phase) => {
    const { notes } = await transition.skip(run, phase);
    io.say(
      `The ${phase.name} phase is skipped. To open it later, run: ${run.command(`begin ${phase.name}`)}`,
      ...notes,
    );
    return accepted(run, phase, { notes, skipped: true });
  });

export const approve: Handler = async (input, io) =>
  withLock(await findTarget(input, io), async (run) => {
    const approval = await record(run, {
      id: String(input.id),
      reason: String(input.reason),
      via: io.prompt ? "terminal" : "relayed",
    });
    io.say(`Approved (${approval.via}): ${approval.description}.`);
    return { exit: 0, data: { ok: true, workflow: run.workflow.name, approval } };
  });

export async function stepWith(run: Run, phase: Phase, choices: Choices, input: Input, io: Io): Promise<Result> {
  const {
    notes,
    written = [],
    questions = [],
  } = await transition.step(run, phase, choices, { keepAll: true, confirm: input.confirm });
  if (questions.length > 0) {
    io.say(...notes, `The ${phase.name} phase is waiting for answers.`, "", describeQuestions(questions), "");
    io.say(`Next: ${run.command(`step ${phase.name}`)} --set KEY=VALUE`);
    return { exit: 3, data: { ...accepted(run, phase, { notes, questions }).data, ok: false } };
  }
  io.say(`Wrote ${written.join(", ") || "nothing"}.`, ...notes, `Next: ${run.command(`done ${phase.name}`)}`);
  return accepted(run, phase, { notes, artifacts: written, questions });
}

export async function onPhase(
  input: Input,
  io: Io,
  work: (run: Run, phase: Phase) => Promise<Result>,
): Promise<Result> {
  const target = await findTarget(input, io);
  const phase = phaseNamed(target.workflow, input.phase ?? "");
  return withLock(target, (run) => work(run, phase));
}

function accepted({ workflow }: Run, phase: Phase, more: object): Result {
  return {
    exit: 0,
    data: { ok: true, workflow: workflow.name, phase: phase.name, artifacts: [], failures: [], ...more },
  };
}
