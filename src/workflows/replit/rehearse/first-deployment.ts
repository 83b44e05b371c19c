import { requestOf } from "../../../parity/requests.ts";
import type { PostgresServer } from "../../../parity/services/postgres.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { BuiltPlan } from "./baseline.ts";
import { RehearsalFault } from "./fault.ts";
import { NOWHERE, runInApp, withInstance } from "./instance.ts";
import { allColumnsIn } from "./schema.ts";
import { emptyStores } from "./stores.ts";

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
    return await withInstance(now, { stores }, async ({ client, send, revive }) => {
      if (!(await send(requestOf(NOWHERE))).status) await revive();
      const made = client && (await allColumnsIn(client));
      const absent = declared.filter(([table, column]) => !made?.get(table)?.includes(column));
      if (absent.length === 0) return [];
      const names = absent.map((name) => name.join("."));
      return problem(
        `After "${migrate}" the database lacks ${listed(names, SHOWN_COLUMNS)}. Have that script make the schema: run db:generate, and commit what it writes.`,
      );
    });
  } catch (error) {
    if (!(error instanceof RehearsalFault)) throw error;
    return problem(error.message);
  }
}
