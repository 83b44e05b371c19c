import type { ApiRoute, LockIn, ScanReport } from "./artifacts.ts";
import { isLoginRoute } from "./paths.ts";

export interface Finding {
  what: string;
  file?: string;
  line?: number;
}

type Store = "postgres" | "replit-db" | "object-storage";

const KINDS_OF_NEED: Record<string, string[]> = {
  background_work: ["in-process-cron"],
  local_files: ["local-uploads", "bundled-sqlite"],
  memory_state: ["memory-sessions", "memory-storage"],
};

/** What tied the first scan's code to Replit, and is gone from the second's. */
export function migratedSince(before: ScanReport, now: ScanReport): string[] {
  const ties = ({ lock_in }: ScanReport) => lock_in.items.flatMap(({ kind, blocking }) => (blocking ? kind : []));
  const left = new Set(ties(now));
  const lostConfig = before.replit.files.includes(".replit") && !now.replit.files.includes(".replit");
  return [...new Set(ties(before).filter((kind) => !left.has(kind))), ...(lostConfig ? [".replit"] : [])];
}

export function lockIns(scan: ScanReport, ...kinds: string[]): LockIn[] {
  return scan.lock_in.items.filter(({ kind }) => kinds.includes(kind));
}

/** Where the app needs something that a serverless host cannot give. */
export function placesNeeding(scan: ScanReport, need: string, bodyBytes = Number.POSITIVE_INFINITY): Finding[] {
  const { large_bodies, ...needs } = scan.needs;
  if (need === "large_bodies")
    return large_bodies
      .filter(({ bytes }) => bytes > bodyBytes)
      .map(({ bytes, file, line }) => ({ what: `a limit of ${Number((bytes / 2 ** 20).toFixed(1))} MB`, file, line }));
  const stated = Object.hasOwn(needs, need) ? (needs[need as keyof typeof needs] ?? []) : [];
  const implied = lockIns(scan, ...(KINDS_OF_NEED[need] ?? []))
    .filter(({ file }) => !stated.some((place) => place.file === file))
    .map(({ subject, file, line }) => ({ what: subject, file, line }));
  return [...stated, ...implied];
}

export function loopbackOnly(scan: ScanReport): Finding[] {
  return scan.ports.flatMap(({ host = "", file, line }) =>
    /^(127\.|localhost$|::1$)/.test(host) ? [{ what: host, file, line }] : [],
  );
}

/** The routes that are the app's own: a keep-alive server's exist only to be pinged. */
export function ownRoutes(scan: ScanReport): ApiRoute[] {
  const keepAlive = new Set(lockIns(scan, "keep-alive").map(({ file }) => file));
  return scan.api_routes.filter(({ file, path }) => !(keepAlive.has(file) && /^\/(ping|health|status)?$/.test(path)));
}

/** Those that an app calls for its data. */
export function dataRoutes(scan: ScanReport): ApiRoute[] {
  return ownRoutes(scan).filter((route) => !isLoginRoute(route));
}

export function serves(scan: ScanReport): boolean {
  if (ownRoutes(scan).length > 0 || scan.stack.runtime === "static" || scan.stack.frontend !== null) return true;
  return scan.stack.framework !== "none" && lockIns(scan, "keep-alive").length === 0;
}

export function storesOf(scan: ScanReport): Store[] {
  const found: [Store, boolean][] = [
    ["postgres", scan.database.types.includes("postgres")],
    ["replit-db", lockIns(scan, "replit-db").length > 0],
    ["object-storage", lockIns(scan, "replit-object-storage").length > 0],
  ];
  return found.flatMap(([store, used]) => (used ? [store] : []));
}

export function needsPostgres(scan: ScanReport): boolean {
  return storesOf(scan).some((store) => store !== "object-storage");
}

/** Users who sign in, or a database that all callers share. */
export function isMultiUser(scan: ScanReport): boolean {
  return scan.auth.method !== "none" || (scan.database.type !== "none" && ownRoutes(scan).length > 0);
}

/** The variables that the owner must set, wherever the app runs. */
export function ownVariables(scan: ScanReport): ScanReport["env_vars"] {
  const standard = /^(NODE_ENV|PORT|HOST|PATH|HOME|CI|NEXT_RUNTIME|BASE_URL|MODE|DEV|PROD|SSR|VERCEL(_\w+)?)$/;
  return scan.env_vars.filter(
    ({ name, replit }) => /^[A-Za-z_]\w*$/.test(name) && (!replit || name === "DATABASE_URL") && !standard.test(name),
  );
}

export function located({ what, file, line }: Finding): string {
  return file === undefined ? what : `${what} (${file}${line ? `:${line}` : ""})`;
}
