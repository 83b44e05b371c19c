import { requestOf } from "../../../parity/requests.ts";
import type { PostgresServer } from "../../../parity/services/postgres.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import { MIGRATIONS_TABLE } from "../apply/migration.ts";
import type { BuiltPlan } from "./baseline.ts";
import type { BuiltApp } from "./build.ts";
import { RehearsalFault } from "./fault.ts";
import { NOWHERE, runInApp, withInstance } from "./instance.ts";
import { allColumnsIn } from "./schema.ts";
import { cloneStores, emptyStores, type Stores } from "./stores.ts";

const SCRIPT = /\bdeploy\/migrate\.\w+$/;
/** With this, the script only adds to what the app's own migrations make. */
const OWN_MIGRATIONS = /\bdrizzle-kit migrate\b/;
const SHOWN_COLUMNS = 5;

/**
 * A new environment has no copy, and no Replit to push the schema. After the migration script the app must start, with
 * each of the `pushed` columns that it still declares.
 */
export async function firstDeployment(
  { now, migrate }: BuiltPlan,
  server: PostgresServer | undefined,
  pushed: Map<string, string[]>,
): Promise<Problem[]> {
  const { database, stack } = now.scan;
  const declared = database.tables.flatMap(({ name, columns }) =>
    columns.flatMap((column) => (pushed.get(name)?.includes(column.name) ? [[name, column.name] as const] : [])),
  );
  const hasOwn = stack.workspaces.some(({ scripts }) => OWN_MIGRATIONS.test(Object.values(scripts).join("\n")));
  if (!migrate || !SCRIPT.test(migrate) || declared.length === 0 || database.orm !== "drizzle" || hasOwn) return [];
  const problem = (text: string): Problem[] => [
    { file: "empty-database", message: `A first deployment, on an empty database, fails. ${text}`, fix: "run" },
  ];
  const stores = await emptyStores(server, "first");
  try {
    await runInApp(now, stores, "migrate", migrate);
    const absent = await lackingAfterStart(now, stores, declared);
    if (!absent) return [];
    return problem(
      `After "${migrate}" the database lacks ${absent}. Have that script make the schema: run db:generate, and commit what it writes.`,
    );
  } catch (error) {
    if (!(error instanceof RehearsalFault)) throw error;
    return problem(error.message);
  }
}

/** Brings the moved data up to date. Where that is left to the container, its start must do the same to a fresh copy. */
export async function migrateCopy({ now, migratesAtStart }: BuiltPlan, migrate: string, stores: Stores): Promise<void> {
  const isInDoubt = migratesAtStart && !now.commands.start?.startsWith(`${migrate} && `);
  const fresh = isInDoubt && (await cloneStores(stores, "fresh"));
  await runInApp(now, stores, "migrate", migrate);
  if (!fresh) return;
  const made = (await stores.database?.server.connected(stores.database.name, allColumnsIn)) ?? [];
  const wanted = [...made]
    .filter(([table]) => table !== MIGRATIONS_TABLE)
    .flatMap(([table, columns]) => columns.map((column) => [table, column] as const));
  const absent = await lackingAfterStart(now, fresh, wanted);
  if (absent)
    throw new RehearsalFault(
      "fresh-copy",
      `The container's start leaves a fresh copy of the data without ${absent}.`,
      `Begin the Dockerfile's CMD with "${migrate} &&". If your host runs that before each release, say so with --set migrate="${migrate}".`,
    );
}

/** Starts the app, and lists those of these columns that its database then lacks. */
function lackingAfterStart(
  app: BuiltApp,
  stores: Stores,
  wanted: (readonly [table: string, column: string])[],
): Promise<string | undefined> {
  return withInstance(app, { stores }, async ({ client, send, revive }) => {
    if (!(await send(requestOf(NOWHERE))).status) await revive();
    const made = client && (await allColumnsIn(client));
    const absent = wanted.filter(([table, column]) => !made?.get(table)?.includes(column));
    const names = absent.map((name) => name.join("."));
    return names.length > 0 ? listed(names, SHOWN_COLUMNS) : undefined;
  });
}
