import { digestOf } from "../../../data/digest.ts";
import { groupBy } from "../../../data/lists.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { keepsServer, PROGRESS, type Progress } from "../artifacts.ts";
import { requireAbsentTables, requireCopyApprovals } from "./copies.ts";
import { currentState } from "./current-state.ts";
import { judgeTasks, progressOf, withoutLines } from "./judge.ts";

/** Whatever the plan says. A lock-in that the scan had found is work not yet done, and a new one is a fault. */
export async function noLockInRemains(context: CheckContext): Promise<Problem[]> {
  if (!keepsServer(context)) return [];
  const { before, lockIns } = await currentState(context);
  const known = new Set(before.lock_in.items.map(({ kind, file }) => `${kind} ${file}`));
  const blocking = lockIns.filter((item) => item.blocking);
  return [...groupBy(blocking, ({ file }) => file)].map(([file, items]) => {
    const places = items.map(({ subject, line }) => `${subject} (line ${line})`);
    return {
      file,
      reason: items.every(({ kind }) => known.has(`${kind} ${file}`)) ? "missing" : "invalid",
      message: `${file} still depends on Replit: ${listed(places, 4)}. Fix that.`,
      fix: "replit progress",
    };
  });
}

export async function tasksAreDone(context: CheckContext): Promise<Problem[]> {
  const problems = (await judgeTasks(context)).flatMap(({ task, progress, request }): Problem[] => {
    if (request) context.requireApproval(task.id, request.subject, request.description);
    if (request || progress.status === "done") return [];
    const message = `${task.title}. ${progress.remaining.join(" ")}`;
    return [{ file: task.id, reason: "missing", message, fix: "replit progress" }];
  });
  requireAbsentTables(context);
  requireCopyApprovals(context);
  const { read, code } = await currentState(context);
  context.watch([...read, ...code.files.opened()]);
  return problems;
}

/** Deleting a route, or its guard, also ends a lock-in. */
export async function routesAreKept(context: CheckContext): Promise<Problem[]> {
  const lost = (await progressOf(context)).lost_routes;
  if (lost.length > 0) context.requireApproval("lost-routes", lost, `that ${listed(lost, lost.length)}`);
  return [];
}

export async function progressIsTrue(context: CheckContext): Promise<Problem[]> {
  const [saved, now] = [context.read<Progress>(PROGRESS), await progressOf(context)].map((progress) =>
    digestOf({
      ...progress,
      tasks: progress.tasks.map((task) => ({ ...task, remaining: task.remaining.map(withoutLines) })),
    }),
  );
  const message = `${PROGRESS} is not what today's files show. If verify has begun, the file stays as it is: pass that gate instead.`;
  return saved === now ? [] : [{ file: PROGRESS, reason: "stale", message, fix: "replit progress" }];
}
