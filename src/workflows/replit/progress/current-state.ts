import { join } from "node:path";
import { grammarOf } from "../../../code/languages.ts";
import { InputError } from "../../../project/input-error.ts";
import { isFile } from "../../../project/walk.ts";
import type { Context } from "../../../runner/workflow.ts";
import type { AppFiles } from "../../../sources/app/project/files.ts";
import type { AppProject } from "../../../sources/app/project/project.ts";
import { ownRoutes } from "../app.ts";
import { type ApiRoute, keepsServer, type LockIn, SCAN_REPORT, type ScanReport } from "../artifacts.ts";
import { trackedSecrets } from "../files/tracked-secrets.ts";
import { isLoginRoute, routeKey } from "../paths.ts";
import { scanWithFiles } from "../scan/index.ts";
import { type Checkout, openCheckout } from "./checkout.ts";

/** The project as it is now, beside what the run's scan found. */
export interface AppState {
  before: ScanReport;
  project: Checkout;
  lockIns: LockIn[];
  gone: ApiRoute[];
  unguarded: ApiRoute[];
  /** Routes that still refuse an unauthenticated request, and have lost a further check, such as that of a role. */
  weakened: { route: ApiRoute; lost: string[] }[];
  /** Routes that take the caller's word for who they are, and did not on Replit, whose proxy set its own headers. */
  spoofable: ApiRoute[];
  code: Pick<AppProject, "files" | "imports">;
  trackedSecrets: string[];
  /** The project's files that the checks read. */
  read: string[];
}

const UNREAD = ["syntax-error", "broken-manifest", "unreadable", "too-deep", "too-large"];
const BODY_PARSER = /^(express\.|body-?parser|multer|upload\b)/i;
const seen = new WeakMap<Context, Promise<AppState>>();

/** One scan serves all of a gate's checks. */
export function currentState(context: Context): Promise<AppState> {
  const found = seen.get(context) ?? readState(context);
  seen.set(context, found);
  return found;
}

async function readState(context: Context): Promise<AppState> {
  const before = context.read<ScanReport>(SCAN_REPORT);
  const { report: now, files, imports } = await scanWithFiles(context.project, { deep: true });
  // In an empty or a wrong folder every lock-in is gone too.
  const landmarks = [before.stack.entry, ...[...before.api_routes, ...before.pages].map(({ file }) => file)];
  const sameName =
    now.name === before.name && now.stack.runtime === before.stack.runtime && now.file_stats.source_files > 0;
  if (keepsServer(context) && !sameName && !landmarks.some((file) => file && isFile(join(context.project, file))))
    throw new InputError("This folder does not hold the app that the run scanned. Say where that is.", {
      remedy: 'replit progress --project "<folder>"',
    });

  const routes = new Map(now.api_routes.map((route) => [routeKey(route), route]));
  const replitLogin = before.auth.method === "replit-auth";
  const kept = ownRoutes(before).filter((route) => !(replitLogin && isLoginRoute(route)));
  const leftReplitLogin = replitLogin && now.auth.method !== "replit-auth";
  const read: string[] = [];
  return {
    before,
    project: openCheckout(context.project, now, read),
    lockIns: [...now.lock_in.items, ...hiddenLockIns(context.project, before, now, files)],
    gone: kept.filter((route) => !routes.has(routeKey(route))),
    unguarded: kept.filter((route) => route.auth_required && routes.get(routeKey(route))?.auth_required === false),
    weakened: kept.flatMap((route) => {
      const current = routes.get(routeKey(route));
      const lost = laterChecks(route).filter((name) => !current?.middleware?.includes(name));
      return current?.auth_required && lost.length > 0 ? { route, lost } : [];
    }),
    spoofable: kept.flatMap((route) => {
      const current = routes.get(routeKey(route));
      const isNew = route.auth_required && (leftReplitLogin || !route.identity_header);
      return isNew && current?.identity_header ? current : [];
    }),
    code: { files, imports },
    trackedSecrets: await trackedSecrets(context.project),
    read,
  };
}

/** The guard may be renamed with the login. What comes after it decides which signed-in users get through. */
function laterChecks({ guard = "", middleware = [] }: ApiRoute): string[] {
  const after = middleware.includes(guard) ? middleware.slice(middleware.indexOf(guard) + 1) : [];
  return after.filter((name) => !BODY_PARSER.test(name));
}

/** A lock-in has not gone when its source file is merely git-ignored, minified or no longer parses. */
function hiddenLockIns(project: string, before: ScanReport, now: ScanReport, files: AppFiles): LockIn[] {
  const key = ({ kind, file }: LockIn) => `${kind} ${file}`;
  const still = new Set(now.lock_in.items.map(key));
  const warnedOf = ({ warnings }: ScanReport) =>
    new Set(warnings.filter(({ code }) => UNREAD.includes(code)).map(({ file }) => file));
  const [brokenBefore, brokenNow] = [warnedOf(before), warnedOf(now)];
  const isUnread = (file: string) =>
    (grammarOf(file) && !files.sources.has(file)) || (brokenNow.has(file) && !brokenBefore.has(file));
  return before.lock_in.items
    .filter((item) => item.blocking && !still.has(key(item)) && isUnread(item.file) && isFile(join(project, item.file)))
    .map((item) => ({ ...item, subject: `${item.subject}, in a file that the scan cannot read` }));
}

/** Whether the app has grown something that a plan made from the run's scan knows nothing of. */
export async function newSinceScan(context: Context): Promise<boolean> {
  const { before, project } = await currentState(context);
  const parts = ({ api_routes, database, lock_in }: ScanReport) => [
    ...api_routes.filter((route) => !isLoginRoute(route)).map(routeKey),
    ...database.tables.map(({ name }) => name),
    ...lock_in.items.map(({ kind }) => kind),
  ];
  const known = new Set(parts(before));
  return parts(project.scan).some((part) => !known.has(part));
}
