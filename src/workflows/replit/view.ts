import { distinct } from "../../data/lists.ts";
import { counted, listed } from "../../report/text.ts";
import type { Cell, Section, View, ViewBlock, ViewVerdict } from "../../report/view.ts";
import type { Context, PassedGates } from "../../runner/workflow.ts";
import { located } from "./app.ts";
import {
  type NativePlan,
  PREFERENCES_FILE,
  PROGRESS,
  type Preferences,
  type Progress,
  plansOf,
  SCAN_REPORT,
  type ScanReport,
  type Task,
  VERIFICATION,
  type Verification,
  type WebPlan,
} from "./artifacts.ts";
import { stateOf } from "./cards.ts";
import { hostingVerdict, needName, WEB_HOSTS } from "./hosting.ts";
import { routeVerdictOf, type SavedRehearsal, savedRehearsal, signedInOf, summaryOf } from "./rehearse/report.ts";
import type { RouteResult } from "./rehearse/results.ts";

const NOT_TRIED = "No rehearsal has compared the app with the original, so that does not show that the app works.";
const NO_REHEARSAL = "Whether the migrated app works. To compare it with the original, run phasegate replit rehearse.";
const WORST_FIRST = ["different", "unchecked", "same"];
const TONES = { same: "good", different: "bad", unchecked: "warning" } as const;

export function view(context: Context, passed: PassedGates): View {
  const scan = context.readIfThere<ScanReport>(SCAN_REPORT);
  if (!scan) {
    const verdict: ViewVerdict = { tone: "neutral", headline: "The app has not been scanned", detail: [], figures: [] };
    return { title: "Leaving Replit", verdict, assumptions: [], sections: [] };
  }
  const { web, native } = plansOf(context);
  const progress = context.readIfThere<Progress>(PROGRESS);
  const verification = context.readIfThere<Verification>(VERIFICATION);
  const rehearsed = savedRehearsal(context.runDir);
  const sections = [
    rehearsal(rehearsed.results, verification),
    lockIns(scan, progress),
    web && { title: "Web plan", blocks: [...hosting(web), ...tasks(web.tasks, progress)] },
    native && { title: "Native plan", blocks: [...architecture(native), ...tasks(native.tasks, progress)] },
    routes(scan),
  ];
  return {
    title: `Leaving Replit: ${scan.name}`,
    verdict: verdictOf(scan, web, progress, rehearsed, passed.has("verify")),
    notChecked: notChecked(rehearsed, passed.has("verify")),
    assumptions: assumptions(scan, context.readIfThere(PREFERENCES_FILE), progress),
    sections: sections.filter((section) => section !== undefined),
  };
}

const at = (file: string, line: number): Cell => ({ text: `${file}:${line}`, code: true });
const unmarked = (text: string) => text.replaceAll("`", "");

function verdictOf(
  scan: ScanReport,
  web: WebPlan | undefined,
  progress: Progress | undefined,
  { results, failed }: SavedRehearsal,
  isVerified: boolean,
): ViewVerdict {
  const differing = results.filter(({ verdict, approved }) => verdict === "different" && approved === undefined);
  const faults = distinct([...failed, ...differing.map(({ id }) => id)]);
  const same = results.filter(({ verdict }) => verdict === "same").length;
  const isShown = isVerified && same > 0;
  const left = progress?.lock_ins.length ?? scan.lock_in.items.filter(({ blocking }) => blocking).length;
  const fits = web?.hosts.find(({ target }) => target === web.target)?.fits ?? true;
  const finished = progress !== undefined && progress.done === progress.total && left === 0;
  const toDo = progress ? `, and ${counted(progress.total - progress.done, "task")} still to do` : "";
  const places =
    left > 0
      ? `The app depends on Replit in ${counted(left, "place")}`
      : `No blocking lock-in found in the code${toDo}`;
  const done = isShown
    ? `The migrated app behaved as the original on ${same} of ${counted(results.length, "rehearsed route or page", "rehearsed routes and pages")}`
    : "Every task of the plan is checked or confirmed";
  const headline = finished ? done : places;
  return {
    tone:
      faults.length > 0 || !(fits || finished)
        ? "bad"
        : finished && isShown && same === results.length
          ? "good"
          : "warning",
    headline: faults.length > 0 ? `The last rehearsal failed at ${listed(faults, 3)}` : headline,
    detail: results.length > 0 ? [summaryOf(results)] : finished ? [NOT_TRIED] : web ? [hostingVerdict(web)] : [],
    figures: [
      { label: "Lock-in at the scan", value: `${scan.lock_in.score} of 10` },
      ...(progress ? [{ label: "Tasks done", value: `${progress.done} of ${progress.total}` }] : []),
      { label: "Routes", value: String(scan.api_routes.length) },
      { label: "Tables", value: String(scan.database.tables.length) },
    ],
  };
}

function notChecked({ results, not_checked }: SavedRehearsal, isVerified: boolean): string[] {
  const untried = results.length > 0 ? "Any change to the code since the last rehearsal." : NO_REHEARSAL;
  return [
    ...(isVerified ? [] : [untried]),
    ...not_checked,
    "Secrets, stored data, schedules and domains are in Replit's dashboard, and were not seen.",
  ];
}

function assumptions(
  scan: ScanReport,
  preferences: Preferences | undefined,
  progress: Progress | undefined,
): ViewBlock[] {
  const items = [
    ...Object.entries(preferences?.design_constraints ?? {}).flatMap(([key, { value, chosen_by }]) =>
      chosen_by === "default" ? [`Nobody chose ${key}, so it is ${value}.`] : [],
    ),
    ...scan.warnings.map(({ message, file, line }) => located({ what: message, file, line })),
    ...(progress ? ["Progress is as phasegate replit progress last found it."] : []),
    ...(progress?.tasks ?? []).flatMap(({ status, confirmation }) =>
      status === "done" && confirmation ? [`A person confirmed that ${confirmation}.`] : [],
    ),
    ...(progress?.lost_routes ?? []).map((loss) => `Since the scan, ${loss}.`),
  ];
  return items.length > 0 ? [{ kind: "list", items }] : [];
}

function lockIns({ lock_in }: ScanReport, progress: Progress | undefined): Section {
  if (lock_in.items.length === 0)
    return { title: "Lock-ins", blocks: [{ kind: "paragraph", text: "None was found." }] };
  const left = new Set(progress?.lock_ins.map(({ kind, file }) => `${kind} ${file}`));
  const rows = lock_in.items.map(({ kind, subject, blocking, message, file, line }): Cell[] => {
    const isGone = progress?.tasks.some(({ id }) => id.startsWith("web.")) && !left.has(`${kind} ${file}`);
    const state: Cell = !blocking
      ? "to plan for"
      : isGone
        ? { text: "gone", tone: "good" }
        : { text: "blocks the move", tone: "bad" };
    return [kind, { text: subject, code: true }, at(file, line), state, message];
  });
  const parts = lock_in.parts.map(({ kind, points }) => ({
    label: kind,
    values: [{ amount: points, text: String(points) }],
  }));
  const score: ViewBlock[] =
    parts.length > 0 ? [{ kind: "bars", caption: "What makes up the score", series: ["Points"], rows: parts }] : [];
  return {
    title: "Lock-ins",
    blocks: [
      ...score,
      {
        kind: "table",
        caption: "Found by the scan",
        header: ["Kind", "What", "Where", "State", "Why it matters"],
        rows,
      },
    ],
  };
}

function hosting({ hosts }: WebPlan): ViewBlock[] {
  const rows = hosts.flatMap(({ target, obstacles }): Cell[][] =>
    obstacles.length === 0
      ? [[target, { text: "can host it", tone: "good" }, "", ""]]
      : obstacles.map(({ need, limit, found, source, read_on }) => [
          target,
          { text: `cannot: ${needName(need)}`, tone: "bad" },
          `${limit} Found: ${listed(found.map(located), 3)}.`,
          { text: `${WEB_HOSTS[target].name}, read on ${read_on}`, link: source },
        ]),
  );
  return [{ kind: "table", caption: "Hosts", header: ["Host", "Verdict", "Why", "Source"], rows }];
}

function architecture(plan: NativePlan): ViewBlock[] {
  const limits = plan.platform_limits.map(({ platform, limit }) => `${platform}: ${limit}`);
  return [{ kind: "list", items: [...plan.architecture.map(unmarked), ...limits] }];
}

function tasks(planned: Task[], progress: Progress | undefined): ViewBlock[] {
  const rows = planned.map(({ id, title, risk }, index): Cell[] => {
    const now = progress?.tasks.find((task) => task.id === id);
    const tone = now?.status === "done" ? "good" : now?.status === "needs_confirmation" ? "warning" : "neutral";
    return [
      String(index + 1),
      title,
      risk,
      { text: now ? stateOf(now) : "not checked", tone },
      now?.remaining.join(" ") ?? "",
    ];
  });
  const details = planned.map(
    ({ title, reason, steps, files }, index): ViewBlock => ({
      kind: "details",
      summary: `${index + 1}. ${title}`,
      blocks: [
        { kind: "paragraph", text: unmarked(reason) },
        { kind: "list", ordered: true, items: steps.map(unmarked) },
        { kind: "paragraph", text: `Files: ${listed(files, 12)}.` },
      ],
    }),
  );
  return [
    { kind: "table", caption: "Tasks, in order", header: ["#", "Task", "Risk", "State", "What is left"], rows },
    ...details,
  ];
}

function routes({ api_routes, unregistered_routes }: ScanReport): Section {
  const block = (caption: string, list: typeof api_routes): ViewBlock[] => {
    const rows = list.map(({ method, path, auth_required, guard, file, line }): Cell[] => [
      method,
      { text: path, code: true },
      auth_required ? `refused${guard ? `, by ${guard}` : ""}` : "let in",
      at(file, line),
    ]);
    return rows.length > 0 ? [{ kind: "table", caption, header: ["Method", "Path", "Signed out", "Where"], rows }] : [];
  };
  const blocks = [...block("Routes", api_routes), ...block("Declared, and never registered", unregistered_routes)];
  return { title: "Routes", blocks: blocks.length > 0 ? blocks : [{ kind: "paragraph", text: "None was found." }] };
}

function rehearsal(results: RouteResult[], verification: Verification | undefined): Section | undefined {
  const sorted = results.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  const rows = sorted.map((result): Cell[] => [
    { text: result.id, code: true },
    { text: routeVerdictOf(result), tone: result.approved === undefined ? TONES[result.verdict] : "warning" },
    signedInOf(result),
    String(result.requests),
    result.diff,
  ]);
  const header = ["Route", "Verdict", "Signed-in call", "Requests", "Detail"];
  const blocks: ViewBlock[] =
    rows.length > 0 ? [{ kind: "table", caption: "The last rehearsal, by route", header, rows }] : [];
  if (verification)
    blocks.push({
      kind: "code",
      caption: "Commands",
      text: Object.values(verification.commands).filter(Boolean).join("\n"),
    });
  return blocks.length > 0 ? { title: "Rehearsal", blocks } : undefined;
}
