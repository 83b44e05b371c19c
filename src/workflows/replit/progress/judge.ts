import { distinct } from "../../../data/lists.ts";
import { listed } from "../../../report/text.ts";
import type { Context } from "../../../runner/workflow.ts";
import { located, loopbackOnly, ownVariables } from "../app.ts";
import { keepsServer, type Progress, plansOf, type Task, type TaskCheck, type TaskProgress } from "../artifacts.ts";
import { needed } from "../hosting.ts";
import { routeName } from "../paths.ts";
import { isAsApplied } from "./applied.ts";
import { composeFaults } from "./compose.ts";
import { confirmedFiles } from "./confirmed-files.ts";
import { programFaults, startFaults } from "./container-start.ts";
import { copiedFigures, copyFaults, copyRecord, destinationFaults } from "./copies.ts";
import { type AppState, currentState } from "./current-state.ts";
import { FILE_CHECKS } from "./files.ts";

interface Judged {
  task: Task;
  progress: TaskProgress;
  /** What a person has confirmed, or may confirm now. */
  request?: TaskRequest;
}

interface TaskRequest {
  subject: unknown;
  description: string;
}

const cache = new WeakMap<Context, Promise<Judged[]>>();

/** Nothing is saved: each task is judged afresh, so work that is undone shows again. */
export function judgeTasks(context: Context): Promise<Judged[]> {
  const judged = cache.get(context) ?? judgeAll(context);
  cache.set(context, judged);
  return judged;
}

async function judgeAll(context: Context): Promise<Judged[]> {
  const now = await currentState(context);
  const { web, native } = plansOf(context);
  const judged: Judged[] = [];
  const done = new Set<string>();
  for (const task of [...(web?.tasks ?? []), ...(native?.tasks ?? [])]) {
    const faults = task.checks.flatMap((check) => faultsOf(check, now, context));
    const waitsFor = task.depends_on.filter((id) => !done.has(id));
    const one = await judge(task, faults, waitsFor, context);
    if (one.progress.status === "done") done.add(task.id);
    judged.push(one);
  }
  return judged;
}

async function judge(task: Task, faults: string[], waitsFor: string[], context: Context): Promise<Judged> {
  const { id, title, checks } = task;
  const passes = faults.length === 0;
  const confirm = passes && task.confirm && (await isAsApplied(task, context)) ? undefined : task.confirm;
  const asked = passes ? confirm : task.waiver;
  const as = (status: TaskProgress["status"], proved_by?: TaskProgress["proved_by"], remaining = faults) => ({
    task,
    progress: { id, title, status, proved_by, remaining, confirmation: waitsFor.length === 0 ? asked : undefined },
  });
  if (asked === undefined) return passes ? as("done", "program") : as("todo");
  if (waitsFor.length > 0)
    return as("todo", undefined, passes ? [`This task waits for ${listed(waitsFor, 3)}.`] : faults);

  const request = await requestFor(task, asked, faults, context);
  if (context.approval(id, request.subject))
    return { ...as("done", passes && checks.length > 0 ? "program and person" : "person"), request };
  return { ...as(passes ? "needs_confirmation" : "todo"), request };
}

/** A waiver covers the faults that it accepts. A confirmation covers the counts, variables and code that it is about. */
async function requestFor(task: Task, asked: string, faults: string[], context: Context): Promise<TaskRequest> {
  const { web, native } = plansOf(context);
  const now = await currentState(context);
  const counts = task.checks.flatMap((check) => (check.kind === "counts" && copyRecord(context, check)) || []);
  const target = task.id.startsWith("web.") ? web?.target : native?.platforms;
  const subject = { asked, evidence: [faults.map(withoutLines), counts], target };
  if (faults.length > 0)
    return { subject, description: `that ${asked}, unless the task is done (${faults.join(" ")})` };

  const files = await confirmedFiles(task, now);
  const variables = task.checks.some(({ kind }) => kind === "env-example")
    ? distinct(ownVariables(now.project.scan).map(({ name }) => name)).sort()
    : undefined;
  const shown = Object.entries({
    counted: counts.flatMap(copiedFigures),
    variables: variables ?? [],
    "with the code of": Object.keys(files ?? {}),
  }).flatMap(([label, items]) => (items.length > 0 ? ` (${label}: ${items.join(", ")})` : []));
  return { subject: { ...subject, variables, files }, description: `that ${asked}${shown.join("")}` };
}

/** So that an edit elsewhere in a file changes nothing. */
export function withoutLines(fault: string): string {
  return fault.replace(/:\d+\)/g, ")");
}

export async function progressOf(context: Context): Promise<Progress> {
  const tasks = (await judgeTasks(context)).map(({ progress }) => progress);
  const { lockIns, gone, unguarded, weakened, spoofable } = await currentState(context);
  const ships = keepsServer(context);
  return {
    done: tasks.filter(({ status }) => status === "done").length,
    total: tasks.length,
    tasks,
    lock_ins: lockIns.flatMap(({ kind, subject, file, line, blocking }) =>
      ships && blocking ? [{ kind, subject, file, line }] : [],
    ),
    lost_routes: ships
      ? [
          ...gone.map((route) => `${routeName(route)} is gone`),
          ...unguarded.map((route) => `${routeName(route)} is open to anyone`),
          ...spoofable.map(
            (route) => `${routeName(route)} trusts the header ${route.identity_header}, which anyone can send`,
          ),
          ...weakened.map(({ route, lost }) => `${routeName(route)} no longer passes through ${listed(lost)}`),
        ]
      : [],
  };
}

function faultsOf(check: TaskCheck, now: AppState, context: Context): string[] {
  const { kind, names } = check;
  const { scan } = now.project;
  const still = (places: string[]) => (places.length > 0 ? [`Still there: ${listed(places, 3)}.`] : []);
  if (kind === "lock-in-gone") {
    const left = now.lockIns.filter((item) => names.includes(item.kind));
    return still(left.map(({ subject, file, line }) => located({ what: subject, file, line })));
  }
  const target = plansOf(context).web?.target ?? "standalone";
  if (kind === "need-gone") return still(names.flatMap((need) => needed(scan, need, target)).map(located));
  if (kind === "reachable") return still(loopbackOnly(scan).map(located));
  if (kind === "guards-kept")
    return now.unguarded.length > 0 ? [`Open to anyone now: ${listed(now.unguarded.map(routeName), 3)}.`] : [];
  if (kind === "programs") return programFaults(now.before, now.project);
  if (kind === "counts") return [...copyFaults(context, check), ...destinationFaults(context, check, now)];
  // The scan of the web app says what the native one must ask the user for, even once that app is deleted.
  const project = kind === "xcodegen" ? { ...now.project, scan: now.before } : now.project;
  return [
    ...(FILE_CHECKS[kind]?.(check, project) ?? [`There is no check called ${kind}.`]),
    ...(kind === "env-example" ? now.trackedSecrets : []),
    ...(kind === "container" ? [...startFaults(now.before, project), ...composeFaults(project)] : []),
  ];
}
