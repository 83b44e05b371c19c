import { digestOf } from "../../../data/digest.ts";
import { groupBy } from "../../../data/lists.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { keepsServer, PROGRESS, type Progress, plansOf } from "../artifacts.ts";
import { judgeTasks, progressOf } from "./judge.ts";
import { today } from "./today.ts";

/** Whatever the plan says. A lock-in that the scan had found is work not yet done, and a new one is a fault. */
export async function noLockInRemains(context: CheckContext): Promise<Problem[]> {
  if (!context.hasSources || !keepsServer(context)) return [];
  const { before, lockIns } = await today(context);
  const known = new Set(before.lock_in.items.map(({ kind, file }) => `${kind} ${file}`));
  const blocking = lockIns.filter((item) => item.blocking);
  return [...groupBy(blocking, ({ file }) => file)].map(([file, items]) => {
    const places = items.map(({ subject, line }) => `${subject} (line ${line})`);
    return {
      file,
      reason: items.every(({ kind }) => known.has(`${kind} ${file}`)) ? "missing" : "invalid",
      message: `It still depends on Replit: ${listed(places, 4)}. Mend that.`,
      fix: "replit progress",
    };
  });
}

export async function tasksAreDone(context: CheckContext): Promise<Problem[]> {
  if (!context.hasSources) return [];
  const problems = (await judgeTasks(context)).flatMap(({ task, progress, request }): Problem[] => {
    if (request) context.requireApproval(task.id, request.subject, request.description);
    if (request || progress.status === "done") return [];
    const message = `${task.title}. ${progress.remaining.join(" ")}`;
    return [{ file: task.id, reason: "missing", message, fix: "replit progress" }];
  });
  context.watch((await today(context)).read);
  return problems;
}

/** Deleting a route, or its guard, also ends a lock-in. */
export async function routesAreKept(context: CheckContext): Promise<Problem[]> {
  const lost = context.hasSources ? (await progressOf(context)).lost_routes : [];
  if (lost.length > 0) context.requireApproval("lost-routes", lost, `that ${listed(lost, 20)}`);
  return [];
}

export async function progressIsTrue(context: CheckContext): Promise<Problem[]> {
  if (!context.hasSources) return faultsOfRecord(context);
  if (digestOf(await progressOf(context)) === digestOf(context.read(PROGRESS))) return [];
  return [{ file: PROGRESS, reason: "stale", message: "It is not what today's files show.", fix: "replit progress" }];
}

/** With no project to judge, the record must at least show all of the plans' work as done. */
function faultsOfRecord(context: CheckContext): Problem[] {
  const { done, total, tasks, lock_ins } = context.read<Progress>(PROGRESS);
  const planned = Object.values(plansOf(context)).flatMap((plan) => plan?.tasks ?? []);
  const finished = new Set(tasks.flatMap(({ id, status }) => (status === "done" ? [id] : [])));
  const open = planned.flatMap(({ id }) => (finished.has(id) ? [] : [id]));
  const faults = [
    open.length > 0 && `It does not show ${listed(open, 4)} as done.`,
    lock_ins.length > 0 && "It shows that a lock-in remains.",
    (done !== finished.size || total !== planned.length) && "Its counts are not those of its tasks and the plans.",
  ];
  return faults.flatMap((message) => (message ? [{ file: PROGRESS, message, fix: "replit progress" }] : []));
}
