import { join } from "node:path";
import { withInput } from "../../../command-api/answers.ts";
import type { Handler, Input, Io, Result } from "../../../command-api/command.ts";
import { findTarget, newTarget } from "../../../command-api/target.ts";
import { digestOf } from "../../../data/digest.ts";
import { toJson } from "../../../data/json.ts";
import { listed, plain, shellWord, shownPath } from "../../../report/text.ts";
import { withLock } from "../../../runner/commit.ts";
import { contextFor } from "../../../runner/context.ts";
import { inNewRun } from "../../../runner/create.ts";
import { drive } from "../../../runner/drive.ts";
import { Refusal, UsageError } from "../../../runner/failure.ts";
import { prerequisites, type Verdict } from "../../../runner/gate.ts";
import { passLine } from "../../../runner/gate-lines.ts";
import { phaseNamed } from "../../../runner/graph.ts";
import { openRun, type Run, statusOf, type Target } from "../../../runner/run.ts";
import { begin, done, step } from "../../../runner/transitions.ts";
import type { Context } from "../../../runner/workflow.ts";
import { migratedSince } from "../app.ts";
import { NATIVE, type NativePlan, PATCH, PROGRESS, type Progress, WEB, type WebPlan } from "../artifacts.ts";
import { describePlan, describeProgress } from "../cards.ts";
import { oneOf } from "../clarify/choose.ts";
import { currentState, newSinceScan } from "../progress/current-state.ts";
import { progressOf } from "../progress/judge.ts";

const FLAGS = {
  web: { deploy: "target", authStrategy: "auth_strategy" },
  native: { platform: "platforms", keepApi: "keep_api" },
};

export const planCommand: Handler = (input, io) => {
  const kind = oneOf("a plan", String(input.kind), ["web", "native"]) as keyof typeof FLAGS;
  const stray = Object.keys(FLAGS[kind === "web" ? "native" : "web"]).find((flag) => input[flag] !== undefined);
  if (stray) throw new UsageError(`--${stray.replace(/[A-Z]/g, "-$&").toLowerCase()} is not for a ${kind} plan.`);
  const answers = Object.entries(FLAGS[kind]).flatMap(([flag, key]) =>
    input[flag] === undefined ? [] : [`${key}=${String(input[flag]) || '""'}`],
  );

  return inRun(input, io, async (opened) => {
    const plans = Object.entries({ web: WEB, native: NATIVE })
      .filter(([name, { target }]) => name === kind || opened.disk.entry(target).hash !== null)
      .map(([name]) => name);
    const set = [`plans=${plans}`, ...answers, ...(input.set ?? [])];
    const { run, progress } = await upToProgress(opened, { ...input, set }, io);
    const names = kind === "web" ? WEB : NATIVE;
    const context = contextFor(run, phaseNamed(run.workflow, "migrate"));
    if (!context.has(names.plan)) throw new UsageError(`--set plans leaves out the ${kind} plan.`);
    const made = context.read<WebPlan | NativePlan>(names.plan);
    const notes =
      (await newSinceScan(context)) && (await migratedIn(context)).length === 0
        ? [
            "The app has gained routes, tables or lock-ins since the run's scan. To scan and plan afresh, add --confirm.",
          ]
        : [];
    const shown = (name: string) => shownPath(io.cwd, join(run.dir, name));
    const patch = made.files.includes(PATCH)
      ? [`Start, in the project's folder, with: git apply ${shellWord(shownPath(run.project, join(run.dir, PATCH)))}`]
      : [];
    io.say(
      "",
      describePlan(made),
      "",
      ...[`The plan is in ${shown(names.page)}, and its files are in ${shown(names.folder)}`, ...patch, ...notes].map(
        plain,
      ),
    );
    io.say(`${progress.done} of ${progress.total} tasks done. Follow them with: ${run.command("replit progress")}`);
    return answer(run, io, { phase: "plan", artifacts: [names.plan, names.page, ...made.files], notes, ...made });
  });
};

export const progressCommand: Handler = (input, io) =>
  inRun(input, io, async (opened) => {
    const { run, progress: found } = await upToProgress(opened, input, io);
    const waiting = found.tasks.filter(({ status }) => status === "needs_confirmation");
    io.say(describeProgress(found), "");
    if (waiting.length > 0)
      io.say("For a person:", ...waiting.map(({ id }) => `  ${run.command(`approve ${id} --reason "<why>"`)}`));
    if (found.done === found.total) io.say(`Next: ${run.command("run")}`);
    return answer(run, io, { phase: "migrate", artifacts: [PROGRESS], ...found });
  });

async function migratedIn(context: Context): Promise<string[]> {
  const { before, project } = await currentState(context);
  return migratedSince(before, project.scan);
}

async function refuseRescan(run: Run): Promise<void> {
  const gone = await migratedIn(contextFor(run, phaseNamed(run.workflow, "migrate")));
  if (gone.length > 0)
    throw new UsageError(
      `--confirm would scan the migrated code as the original: ${listed(gone, 3)} went after the run's scan. Leave it out to plan from that scan, or check out the original code first.`,
    );
}

export function answer(run: Run, io: Io, data: object): Result {
  return { exit: 0, data: { ok: true, workflow: "replit", run: shownPath(io.cwd, run.dir), failures: [], ...data } };
}

/** In the project's run, or a new one that is taken away again if the work is refused. */
async function inRun(given: Input, io: Io, work: (run: Run) => Promise<Result>): Promise<Result> {
  const input = { ...given, workflow: "replit" };
  let target: Target;
  try {
    target = await findTarget(input, io);
  } catch (error) {
    if (!(error instanceof Refusal) || error.failures[0]?.reason !== "missing") throw error;
    return inNewRun(await newTarget(input, io, false), work);
  }
  return withLock(target, work);
}

/** Does what is lacking up to the plan, and opens migrate, after which editing the app leaves the scan standing. */
export async function upToProgress(opened: Run, input: Input, io: Io): Promise<{ run: Run; progress: Progress }> {
  const phase = (name: string) => phaseNamed(opened.workflow, name);
  const choices = await withInput(opened, opened.choices, { ...input, defaults: true }, io);
  const onNotes = (notes: string[]) => io.say(...notes.filter((note) => note.includes("superseded/")));
  const onVerdict = ({ failures, phase: { name }, artifacts, inner }: Verdict) => {
    if (failures.length > 0) throw new Refusal(failures, name);
    io.say(passLine(name, artifacts, inner));
  };
  if (input.confirm && statusOf(opened, phase("migrate")) !== "pending") await refuseRescan(opened);
  if (input.confirm) onNotes((await begin(opened, phase("scan"), true)).notes);
  if (input.confirm || statusOf(opened, phase("migrate")) === "pending")
    await drive(opened, { choices, until: phase("plan"), confirm: false, onNotes, onVerdict });
  // With the work under way the scan is history, and only what follows from the answers is redone.
  else if (digestOf(choices.answers) !== digestOf(opened.choices.answers))
    for (const redone of [phase("clarify"), phase("plan")]) {
      onNotes((await step(openRun(opened), redone, choices, { keepAll: true })).notes);
      onVerdict(await done(openRun(opened), redone));
    }

  const run = openRun(opened);
  const { failures } = await prerequisites(run, phase("migrate"));
  if (failures.length > 0) throw new Refusal(failures, "migrate");
  const context = contextFor(run, phase("migrate"));
  const found = await progressOf(context);
  const isSaved = run.disk.entry(PROGRESS).bytes?.toString() === toJson(found);
  // Once verify has begun it watches the tasks itself, and saving would reset it.
  if (!isSaved && statusOf(run, phase("verify")) === "pending") await step(run, phase("migrate"), run.choices);
  return { run: openRun(run), progress: found };
}
