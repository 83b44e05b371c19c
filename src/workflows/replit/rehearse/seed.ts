import { isDeepStrictEqual } from "node:util";
import type pg from "pg";
import type { Row } from "../../../parity/services/row-changes.ts";
import type { ApiRoute, Column, ScanReport, Table } from "../artifacts.ts";
import { hasAccountInVariables, hasOneAccount } from "../own-login.ts";
import { type Explorer, findRequest, routesWith } from "./explore.ts";
import type { Instance } from "./instance.ts";
import { type Holdings, hold, newHoldings, referenceOf, referredValue, stemOf, userTableOf } from "./known.ts";
import { gather } from "./observe.ts";
import { adminColumns } from "./ranks.ts";
import { inThePast, sampleForColumn } from "./samples.ts";
import { LOGIN_TABLE, quoted } from "./schema.ts";
import { emailOf, type Login, type Member, signUp, USER_IDS } from "./visitors.ts";

export interface Seeding extends Pick<Explorer, "usage" | "hung" | "nextSerial"> {
  routes: ApiRoute[];
  members: Member[];
  login: Login;
}

/** Who signs in. There is an admin if the table of users or a variable can say so, or if a shared secret opens the app. */
export function membersOf(scan: ScanReport, login: Login): Member[] {
  if (login === "none") return [];
  if (login === "token") return ["owner", "admin"];
  const readsAdmins =
    scan.env_vars.some(({ name }) => /ADMIN\w*EMAIL/.test(name)) ||
    (login === "password" && hasAccountInVariables(scan) && !hasOneAccount(scan));
  return ["owner", "other", ...(readsAdmins || adminColumns(scan).length > 0 ? (["admin"] as const) : [])];
}

/** Gives each member data by using the app, and rows of their own in the tables where that made none. Returns the owner's. */
export async function seed(
  instance: Instance,
  { routes, members, login, usage, hung, nextSerial }: Seeding,
): Promise<Holdings> {
  const { client, app } = instance;
  const { scan } = app;
  if (login === "password") for (const who of members) await signUp(instance, who);
  else await gather(instance, members, login);
  const users = new Map<Member, Row>();
  for (const who of members) users.set(who, (client && (await ensureUser(client, scan, who))) ?? { id: USER_IDS[who] });

  const audience = await gather(instance, members, login);
  const holdings: Holdings[] = [];
  for (const holder of members.length > 0 ? members : (["anonymous"] as const)) {
    const own = newHoldings();
    if (holder !== "anonymous") hold(own, userTableOf(scan)?.name ?? "users", users.get(holder) as Row);
    const explorer: Explorer = { scan, usage, audience, own, holder, exchanges: [], hung, nextSerial };
    const unmade: ApiRoute[] = [];
    for (const route of routesWith(routes, "POST"))
      if (!(await findRequest(explorer, route, [holder])).worksFor) unmade.push(route);
    if (client) await fillTables(client, explorer);
    await instance.takeEffects();
    for (const route of [...routesWith(routes, "PUT", "PATCH"), ...unmade])
      await findRequest(explorer, route, [holder]);
    holdings.push(own);
  }
  return holdings[0] as Holdings;
}

/** An app may expect its users to exist already, and none lets a visitor make themselves an admin. */
async function ensureUser(client: pg.Client, scan: ScanReport, who: Member): Promise<Row | undefined> {
  const table = userTableOf(scan);
  const [key] = table?.primary_key ?? [];
  if (!table || !key) return undefined;
  const identity = (column: Column) =>
    column.name === key
      ? USER_IDS[who]
      : /mail$/i.test(column.name)
        ? emailOf(who)
        : /^user_?name$/i.test(column.name)
          ? who
          : undefined;
  const find = `select to_jsonb(t) as row from ${quoted(table.name)} t where exists (select from jsonb_each_text(to_jsonb(t)) where value = any($1) and key !~ 'role|type')`;
  const { rows } = await client.query<{ row: Row }>(find, [[USER_IDS[who], emailOf(who), who]]);
  const value = (column: Column) =>
    identity(column) ??
    (column.nullable || column.default
      ? undefined
      : column.type !== "boolean" && sampleForColumn(column, Number(USER_IDS[who]) % 10));
  const row = rows[0]?.row ?? (await insert(client, table, value));
  for (const { name, type, enum_values } of who === "admin" && row ? adminColumns(scan) : []) {
    const rank = type === "boolean" || (enum_values?.find((one) => /admin/i.test(one)) ?? "admin");
    const update = `update ${quoted(table.name)} set ${quoted(name)} = $1 where ${quoted(key)} = $2`;
    await client.query(update, [rank, row?.[key]]).catch(() => {});
  }
  return row;
}

/**
 * Gives a row to each table that has none. A table with a date also gets one in the past, as do those that point to it.
 * No request names those, but they show in what is overdue or has taken place.
 */
async function fillTables(client: pg.Client, { scan, usage, own, nextSerial }: Explorer): Promise<void> {
  const past = newHoldings();
  for (const table of parentsFirst(scan)) {
    const sampleOf = (serial: number) => (column: Column) => {
      const reference = referenceOf(scan, column);
      const referred = reference && referredValue(own, reference);
      const isMadeByDatabase =
        column.auto_increment || (column.default && column.default.kind !== "code" && scan.database.orm === "drizzle");
      if (referred !== undefined || isMadeByDatabase || (reference && column.nullable)) return referred;
      return column.default?.kind === "literal" ? column.default.value : sampleForColumn(column, serial);
    };
    const row = !own.rows.has(table.name) && (await insert(client, table, sampleOf(nextSerial())));
    if (row) hold(own, table.name, row);

    const usual = sampleOf(nextSerial());
    const earlier = (column: Column) => {
      const reference = referenceOf(scan, column);
      return (reference && referredValue(past, reference)) ?? inThePast(usual(column));
    };
    const compared = ({ name, type, enum_values }: Column) =>
      usage.literals
        .get(stemOf(name))
        ?.find(
          ({ value }) =>
            enum_values?.includes(String(value)) ??
            (/^(string|text)$/.test(type) && value && typeof value === "string"),
        )?.value;
    if (
      table === userTableOf(scan) ||
      table.columns.every((column) => isDeepStrictEqual(earlier(column), usual(column)))
    )
      continue;
    const old = await insert(
      client,
      table,
      (column) => (column.default ? compared(column) : undefined) ?? earlier(column),
    );
    if (old) hold(past, table.name, old);
  }
}

function parentsFirst(scan: ScanReport): Table[] {
  const named = new Map(scan.database.tables.map((table) => [table.name, table]));
  const after = (name: string): Table[] => {
    const table = named.get(name);
    named.delete(name);
    if (!table || LOGIN_TABLE.test(name)) return [];
    return [...table.columns.flatMap((column) => after(referenceOf(scan, column)?.table ?? "")), table];
  };
  return [...named.keys()].flatMap(after);
}

/** Undefined if a constraint refuses the row. Routes that needed it are then reported as not checked. */
async function insert(
  client: pg.Client,
  { name, columns }: Table,
  sampleOf: (column: Column) => unknown,
): Promise<Row | undefined> {
  const given = columns
    .map((column) => [column.name, sampleOf(column)] as const)
    .filter(([, value]) => value !== undefined);
  const names = given.map(([column]) => quoted(column));
  const text = `insert into ${quoted(name)} as t (${names}) select ${names} from jsonb_populate_record(null::${quoted(name)}, $1) returning to_jsonb(t) as row`;
  return client.query<{ row: Row }>(text, [Object.fromEntries(given)]).then(
    ({ rows }) => rows[0]?.row,
    () => undefined,
  );
}
