import type pg from "pg";
import { groupBy } from "../../../data/lists.ts";
import { shellWord } from "../../../report/text.ts";
import type { Column, ScanReport, Table } from "../artifacts.ts";
import type { Stores } from "./stores.ts";

/** Signing in writes to these, and the two logins differ by design. */
export const LOGIN_TABLE = /^(sessions?|user_sessions|django_session|(flask_dance_)?o_?auth)$/;
const SQL_TYPES: Partial<Record<Column["type"], string>> = {
  string: "varchar",
  float: "double precision",
  json: "jsonb",
  bytes: "bytea",
  enum: "text",
  vector: "text",
  unknown: "text",
};
const SQL_DEFAULTS: Record<string, string> = { now: "now()", uuid: "gen_random_uuid()" };

export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** The app's own way to make its tables, where it has one beside starting. */
export function schemaCommand({ stack, database }: ScanReport): string | null {
  if (stack.framework === "django") return "python manage.py migrate --noinput";
  if (database.orm === "prisma") return "prisma db push --skip-generate";
  for (const { path, scripts, dependencies } of stack.workspaces) {
    const push = Object.values(scripts).find((line) => /^drizzle-kit push\b/.test(line));
    if (push && dependencies.includes("drizzle-kit"))
      return `cd ${shellWord(path)} && PATH="$PWD/node_modules/.bin:$PATH" ${push}`;
  }
  return null;
}

/** Makes the scanned tables that the app has not made. */
export async function createMissingTables(client: pg.Client, tables: Table[]): Promise<void> {
  for (const { name, columns, primary_key } of tables) {
    const key = primary_key.length > 0 ? [`primary key (${primary_key.map(quoted)})`] : [];
    const parts = [...columns.map((column) => definitionOf(client, column)), ...key];
    await client.query(`create table if not exists ${quoted(name)} (${parts})`);
  }
}

export async function createSessionTable(client: pg.Client, name: string): Promise<void> {
  await client.query(
    `create table if not exists ${quoted(name)} (sid varchar primary key, sess json, expire timestamp)`,
  );
}

function definitionOf(
  client: pg.Client,
  { name, type, array, auto_increment, nullable, unique, default: given }: Column,
): string {
  const literal = given?.kind === "literal" && !array && client.escapeLiteral(String(given.value));
  const value = literal || SQL_DEFAULTS[given?.kind ?? ""];
  const sqlType = auto_increment ? "serial" : `${SQL_TYPES[type] ?? type}${array ? "[]" : ""}`;
  return [
    quoted(name),
    sqlType,
    !nullable && (value || !given) && "not null",
    unique && "unique",
    value && `default ${value}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * A query with no ORDER BY gives its rows in an order that depends on the planner's statistics, which a restored copy
 * has and a new database lacks. This gives both the same.
 */
export async function refreshStatistics({ database }: Stores): Promise<void> {
  await database?.server.connected(database.name, async (client) => {
    const { rows } = await client.query("select relid::regclass::text as name from pg_stat_user_tables");
    if (rows.length > 0) await client.query(`vacuum (full, analyze) ${rows.map(({ name }) => name)}`);
  });
}

/** The columns of each table that holds the app's own data. */
export async function columnsIn(client: pg.Client): Promise<Map<string, string[]>> {
  return new Map([...(await allColumnsIn(client))].filter(([table]) => !LOGIN_TABLE.test(table)));
}

export async function allColumnsIn(client: pg.Client): Promise<Map<string, string[]>> {
  const { rows } = await client.query<{ table_name: string; column_name: string }>(
    "select table_name, column_name from information_schema.columns where table_schema !~ '^(pg_|information_schema$|phasegate$)' order by ordinal_position",
  );
  const tables = groupBy(rows, ({ table_name }) => table_name);
  return new Map([...tables].map(([table, columns]) => [table, columns.map(({ column_name }) => column_name)]));
}
