import { STATUS_FILE } from "../project/walk.ts";
import type { Failure, Problem } from "./failure.ts";
import { outputs } from "./graph.ts";
import { startedDependants } from "./phases.ts";
import { failureIn, type Run, statusOf } from "./run.ts";
import type { Phase } from "./workflow.ts";

export function isInner(run: Run, phase: Phase): boolean {
  return statusOf(run, phase) === "completed" && reviser(run, phase) !== undefined;
}

/** The refusal to redo a phase under later work. Empty when there is none. */
export function reentry(run: Run, phase: Phase): Failure[] {
  const open = isInner(run, phase) ? reviser(run, phase) : undefined;
  const [later] = startedDependants(run, phase).filter(
    (started) => started !== open && !open?.revises.includes(started.name),
  );
  if (!later) return [];
  const file = outputs(later).find((name) => run.disk.entry(name).hash !== null) ?? outputs(later)[0];
  const message = `The ${later.name} phase builds on ${phase.name}. Redoing ${phase.name} resets the later phases and moves their files to superseded/.`;
  const where = file ? { file } : { file: STATUS_FILE, path: ["phases", later.name] };
  return [failureIn(run, { ...where, reason: "stale_downstream", message }, `begin ${phase.name} --confirm`)];
}

export function redoCommand(run: Run, phase: Phase): string {
  if (reentry(run, phase).length > 0) return `begin ${phase.name} --confirm`;
  if (phase.step) return `step ${phase.name}`;
  return statusOf(run, phase) === "completed" ? `done ${phase.name}` : "next";
}

/** Taking the step again would set a person's edits aside, so a fault in what they may edit leads back to the gate. */
export function keepingEdits(run: Run, phase: Phase, problems: Problem[]): Problem[] {
  if (reentry(run, phase).length > 0) return problems;
  return problems.map((problem) => {
    if (problem.fix || !isEditable(run, phase, problem.file)) return problem;
    const restore =
      problem.reason === "missing" ? " Restore it, or take the step again, which sets all edits aside." : "";
    return { ...problem, message: problem.message + restore, fix: `done ${phase.name}` };
  });
}

export function isEditable({ workflow, disk }: Run, phase: Phase, file: string): boolean {
  return outputs(phase).some(
    (name) => workflow.code.editable?.includes(name) && file.startsWith(name) && disk.entry(name).hash !== null,
  );
}

function reviser(run: Run, phase: Phase): Phase | undefined {
  return run.workflow.phases.find((open) => statusOf(run, open) === "in_progress" && open.revises.includes(phase.name));
}

/** Whether redoing the phase would set aside files that no step makes again. */
export function displacesUserFiles(run: Run, phase: Phase): boolean {
  return startedDependants(run, phase)
    .flatMap(outputs)
    .some((name) => run.disk.entry(name).hasIgnored);
}
