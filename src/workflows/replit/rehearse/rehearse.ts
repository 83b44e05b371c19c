import { distinctBy } from "../../../data/lists.ts";
import type { Ended } from "../../../exec/group.ts";
import { withProgress } from "../../../exec/progress.ts";
import type { HttpRequest } from "../../../parity/requests.ts";
import { findPostgres, type PostgresServer, startPostgres } from "../../../parity/services/postgres.ts";
import { needsPostgres } from "../app.ts";
import type { Verification } from "../artifacts.ts";
import { type App, type BuiltApp, buildApp, copyApp } from "./build.ts";
import { logOf, RehearsalFault } from "./fault.ts";
import { findEngine } from "./find-engine.ts";
import { LIFE_SECONDS, seeRunning } from "./instance.ts";
import type { Rehearsal } from "./results.ts";
import { sideBySide } from "./side-by-side.ts";
import { emptyStores } from "./stores.ts";
import { installTool } from "./tool-cache.ts";

export interface RehearsalPlan {
  /** Without it, the migrated app is only tried by itself. */
  old?: App;
  now: App;
  engine?: Verification["engine"];
  serves: boolean;
  /** The migrated app's server must serve the site too. */
  servesPages: boolean;
  /** It has a home page even if the original's server gave none. Pages from templates need not. */
  hasBuiltSite: boolean;
  /** Makes the original's tables. */
  schema: string | null;
  /** Brings a copied database up to date. */
  migrate: string | null;
  /** Nothing but the container's start will run that. */
  migratesAtStart?: boolean;
  /** Paths, as the routes have them. */
  skip: string[];
  flows: HttpRequest[];
}

const SERVER_ERROR = /answers: .*\b(5\d\d|nothing)\b/;

type Defer = (action: () => void) => void;

/**
 * Builds both apps and runs them on throwaway data. Whatever happens, it leaves no process or copy behind. Deleting the
 * installed copies is slow, so `defer` may put that off until the result is shown.
 */
export function rehearse(plan: RehearsalPlan, defer: Defer = (action) => action()): Promise<Rehearsal> {
  return withProgress("Rehearsing", async () => {
    const { engine, not_checked } =
      plan.engine === "auto" ? await findEngine(plan.now.folder) : { engine: plan.engine, not_checked: [] };
    const found = await buildAndRun({ ...plan, now: { ...plan.now, engine } }, defer);
    return { ...found, engine, not_checked: [...found.not_checked, ...not_checked] };
  });
}

async function buildAndRun(plan: RehearsalPlan, defer: Defer): Promise<Rehearsal> {
  const apps: BuiltApp[] = [];
  const [logs, refused] = [new Set<Ended>(), new Set<string>()];
  let server: PostgresServer | undefined;
  let found: Omit<Rehearsal, "outbound"> = { results: [], problems: [], not_checked: [] };
  try {
    const { start } = plan.now.commands;
    if (start && [plan.now, plan.old].some((app) => app && needsPostgres(app.scan))) server = await localPostgres();
    for (const app of plan.old && plan.serves ? [plan.now, plan.old] : [plan.now]) apps.push(copyApp(app));
    for (const tool of apps.flatMap(({ tools = [], commands }) => (commands.install ? tools : [])))
      await installTool(tool);
    const builds = apps.map((app) => buildApp(app, app.side === "new" ? refused : undefined));
    for (const built of await Promise.allSettled(builds)) if (built.status === "rejected") throw built.reason;
    const [now, old] = apps as [BuiltApp, BuiltApp?];
    if (plan.serves) found = await sideBySide({ ...plan, now, old }, server, { logs, refused });
    else if (start) await seeRunning(now, { stores: await emptyStores(server, "app"), refused });
  } catch (error) {
    if (!(error instanceof RehearsalFault)) throw error;
    return { ...found, problems: [error.problem], outbound: [] };
  } finally {
    await server?.stop();
    for (const { copies, container } of apps)
      defer(() => {
        container?.remove();
        copies.remove();
      });
  }
  const output = {
    stdout: Buffer.concat([...logs].flatMap(({ stdout, stderr }) => [stdout, stderr])),
    stderr: Buffer.of(),
  };
  const hasErrors = found.results.some(({ verdict, diff }) => verdict === "unchecked" && SERVER_ERROR.test(diff));
  const log = found.problems.length > 0 || hasErrors ? logOf("app", output) : undefined;
  const problems = distinctBy(found.problems, ({ file }) => file).map((one) =>
    log ? { ...one, message: `${one.message} ${log}` } : one,
  );
  return { ...found, problems, outbound: [...refused].sort(), log: hasErrors ? log : undefined };
}

async function localPostgres(): Promise<PostgresServer> {
  const bin = findPostgres();
  const advice =
    "Install it (apt-get install postgresql, or brew install postgresql), or put its bin folder on the PATH.";
  if (!bin)
    throw new RehearsalFault(
      "postgres",
      "The rehearsal needs PostgreSQL's server and client programs, and found none.",
      advice,
    );
  const server = await startPostgres(bin, LIFE_SECONDS);
  if ("failed" in server)
    throw new RehearsalFault(
      "postgres",
      `PostgreSQL, from ${bin}, did not start.`,
      "Put another one's bin folder first on the PATH.",
      server.failed,
    );
  return server;
}
