import { shownPath } from "../report/text.ts";
import { withLock } from "../runner/commit.ts";
import { createRun } from "../runner/create.ts";
import { type Drive, drive, type Stop } from "../runner/drive.ts";
import { Refusal } from "../runner/failure.ts";
import type { Verdict } from "../runner/gate.ts";
import { sentence } from "../runner/gate-lines.ts";
import { phaseNamed } from "../runner/graph.ts";
import { openRun, type Target } from "../runner/run.ts";
import { saveChoices } from "../runner/transitions.ts";
import { askAtTerminal, describeQuestions, withInput } from "./answers.ts";
import type { Handler, Input, Io } from "./command.ts";
import { chooseWorkflow, findTarget, whereabouts } from "./target.ts";
import { exitFor, report } from "./verdict.ts";

export const init: Handler = async (input, io) => {
  const { target, discard } = createRun(whereabouts(input, io), await chooseWorkflow(input, io));
  try {
    await withLock(target, async (opened) => saveChoices(opened, await withInput(target, opened.choices, input, io)));
  } catch (error) {
    discard();
    throw error;
  }
  const folder = shownPath(io.cwd, target.dir);
  io.say(`Started a ${target.workflow.name} run in ${folder}`, `Next: ${target.command("next")}`);
  return { exit: 0, data: { ok: true, workflow: target.workflow.name, run: folder, next: target.command("next") } };
};

export const run: Handler = async (input, io) => {
  const { target, discard } = await resumeOrStart(input, io);
  const verdicts: Verdict[] = [];
  const gates: object[] = [];
  let stop: Stop;
  try {
    stop = await withLock(target, async (opened) => {
      const plan: Drive = {
        choices: await withInput(target, opened.choices, input, io),
        until: typeof input.until === "string" ? phaseNamed(target.workflow, input.until) : undefined,
        confirm: input.confirm === true,
        onVerdict(verdict) {
          verdicts.push(verdict);
          gates.push(report(target, verdict, io).data);
        },
        onNotes: (notes) => io.say(...notes),
        ask: io.prompt && ((questions, choices) => askAtTerminal(target, questions, choices, io)),
      };
      return drive(target, plan);
    });
  } catch (error) {
    if (verdicts.length > 0 || !discard) throw error;
    // A new run that passed nothing is taken away, so the way on is to run again, not to take a step in it.
    discard();
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      error.failures.map((failure) => ({ ...failure, fix: target.command("run") })),
      error.phase,
    );
  }

  const folder = shownPath(io.cwd, target.dir);
  if (stop.kind === "waiting") sayWaiting(target, stop, io);
  if (stop.kind === "finished") io.say(`The artifacts are in ${folder}`);
  const { current_phase, run_mode, phases } = openRun(target).status;
  const last = stop.kind === "waiting" ? stop.verdict : verdicts.at(-1);
  const data = {
    ok: stop.kind === "finished",
    workflow: target.workflow.name,
    phase: stop.kind === "finished" ? last?.phase.name : stop.phase.name,
    artifacts: verdicts.filter(({ failures }) => failures.length === 0).flatMap(({ artifacts }) => artifacts),
    failures: last?.failures ?? [],
    state: stop.kind,
    questions: stop.kind === "waiting" ? stop.questions : [],
    run: folder,
    ...{ current_phase, run_mode, phases, gates },
  };
  return { exit: stop.kind === "waiting" ? 3 : exitFor(data.failures), data };
};

async function resumeOrStart(input: Input, io: Io): Promise<{ target: Target; discard?(): void }> {
  try {
    return { target: await findTarget(input, io) };
  } catch (error) {
    if (!(error instanceof Refusal) || error.failures[0]?.reason !== "missing") throw error;
    return createRun(whereabouts(input, io), await chooseWorkflow(input, io));
  }
}

function sayWaiting(target: Target, { phase, questions, verdict }: Extract<Stop, { kind: "waiting" }>, io: Io): void {
  if (questions.length > 0) {
    io.say(`The ${phase.name} phase is waiting for answers.`, "", describeQuestions(questions), "");
    io.say(`Answer with: ${target.command("run")} --set KEY=VALUE`, "Add --defaults to take the default for the rest.");
  } else if (verdict) {
    io.say(
      `The ${phase.name} phase is waiting for a person or an agent.`,
      ...verdict.failures.map((failure) => `- ${sentence(failure)}`),
    );
  } else {
    io.say(
      `The ${phase.name} phase is optional. Run one of:`,
      ...["begin", "skip"].map((verb) => `  ${target.command(`${verb} ${phase.name}`)}`),
    );
  }
}
