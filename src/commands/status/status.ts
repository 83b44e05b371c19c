import type { Handler } from "../../command-api/command.ts";
import { findTarget } from "../../command-api/target.ts";
import { shownPath } from "../../report/text.ts";
import { activeRoutes, written } from "../../runner/artifacts.ts";
import type { Verdict } from "../../runner/gate.ts";
import { openRun, type Run, statusOf } from "../../runner/run.ts";
import { currentPhase, offerOf, survey } from "../../runner/survey.ts";
import type { Phase } from "../../runner/workflow.ts";
import { statusScreen } from "./screen.ts";

export const status: Handler = async (input, io) => {
  const run = openRun(await findTarget(input, io));
  const verdicts = await survey(run, false);
  const folder = shownPath(io.cwd, run.dir);
  const failures = [...new Set(verdicts.flatMap((verdict) => verdict.failures))];
  const details = run.workflow.phases.map((phase) => {
    const verdict = verdicts.find((candidate) => candidate.phase === phase);
    return {
      phase: phase.name,
      status: statusOf(run, phase),
      holds: verdict && verdict.failures.length === 0,
      skipped: verdict?.skipped ?? false,
      optional: phase.optional,
      routes: activeRoutes(run, phase).map(({ name }) => name),
      notes: verdict?.notes ?? [],
      not_checked: verdict?.notChecked ?? [],
    };
  });
  const next = nextCommand(run, verdicts, currentPhase(run, verdicts));
  const offer = next ? undefined : offerOf(run);

  io.say(...statusScreen(run, verdicts, { folder, next, offer }));
  const { current_phase, run_mode, migration_id } = run.status;
  const phases = Object.fromEntries(details.map(({ phase, status }) => [phase, status]));
  const ok = failures.length === 0;
  return {
    exit: ok ? 0 : 1,
    data: {
      ok,
      workflow: run.workflow.name,
      run: folder,
      migration_id,
      current_phase,
      run_mode,
      phases,
      details,
      failures,
      next,
      offer,
    },
  };
};

function nextCommand(run: Run, verdicts: Verdict[], phase: Phase | undefined): string | null {
  const fix = verdicts.flatMap(({ failures }) => failures)[0]?.fix;
  if (fix || !phase) return fix ?? null;
  const ready = statusOf(run, phase) === "in_progress" && written(run, phase).length > 0;
  return run.command(ready ? `done ${phase.name}` : "next");
}
