import type { PostgresServer } from "../../../parity/services/postgres.ts";
import type { Row } from "../../../parity/services/row-changes.ts";
import { storesOf } from "../app.ts";
import { UPLOADED } from "./bodies.ts";
import type { BuiltApp } from "./build.ts";
import type { Yardstick } from "./compare.ts";
import { type Exchange, type Explorer, exchange } from "./explore.ts";
import { type Conditions, runInApp, withInstance } from "./instance.ts";
import { newHoldings, userTableOf } from "./known.ts";
import { type Audience, gather, type Step } from "./observe.ts";
import { SEEDED_OBJECT } from "./requests.ts";
import {
  allColumnsIn,
  columnsIn,
  createMissingTables,
  createSessionTable,
  quoted,
  refreshStatistics,
} from "./schema.ts";
import { perform, type Repertoire, TOKEN } from "./script.ts";
import { seed } from "./seed.ts";
import { cloneStores, emptyStores, type Stores } from "./stores.ts";
import type { Usage } from "./usage.ts";
import { type Identity, type Login, type Member, USER_IDS } from "./visitors.ts";

/** What the original did. */
export interface Recording extends Yardstick {
  /** The data as it was before the first request. */
  seeded: Stores;
  /** The columns that the command for its schema made, by table. */
  pushed: Map<string, string[]>;
  /** The exchanges of each start. */
  parts: Exchange[][];
  /** The routes that have more values than were sent. */
  cut: string[];
  /** Why someone could not sign in, as a clause. */
  faults: Map<Identity, string>;
  cookieFlags: Audience["cookieFlags"];
}

export interface Casting extends Repertoire {
  login: Login;
  members: Member[];
  usage: Usage;
}

/** Fills the app with data, and records what it makes of each request, and of the reads again after a restart. */
export async function recordApp(
  app: BuiltApp,
  casting: Casting,
  server: PostgresServer | undefined,
  setUp: string | null,
  watchers: Omit<Conditions, "stores">,
): Promise<Recording> {
  const { scan } = app;
  const { login, identities, usage } = casting;
  const seeded = await emptyStores(server, "seeded");
  if (server && setUp) await runInApp(app, seeded, app.side === "old" ? "schema" : "migrate", setUp);
  const pushed = (await server?.connected("seeded", allColumnsIn)) ?? new Map();
  // An app with Drizzle never makes its tables as it starts, and may read them then.
  if (scan.database.orm === "drizzle")
    await server?.connected("seeded", (client) => createMissingTables(client, scan.database.tables));
  const store = (folder: string, metadata = {}) =>
    seeded.bucket.set(`${folder}/${SEEDED_OBJECT}`, {
      bytes: Buffer.from(UPLOADED),
      contentType: "text/plain",
      metadata,
    });
  if (storesOf(scan).includes("object-storage")) store("public");

  let serial = 0;
  const nextSerial = () => ++serial;
  const hung: Explorer["hung"] = new Map();
  let [own, columns] = [newHoldings(), new Map<string, string[]>()];
  const texts: string[] = Object.values(USER_IDS);
  const rowNames = new Map<string, string>();
  const keepsData = server !== undefined || storesOf(scan).length > 0;
  if (keepsData)
    await withInstance(app, { ...watchers, stores: seeded }, async (instance) => {
      const { client } = instance;
      if (client) await createMissingTables(client, scan.database.tables);
      if (client && usage.sessionTable) await createSessionTable(client, usage.sessionTable);
      own = await seed(instance, { ...casting, hung, nextSerial });
      if (!client) return;
      columns = await columnsIn(client);
      columns.delete(usage.sessionTable ?? "");
      for (const table of columns.keys()) {
        const all = await client
          .query(`select json_agg(t)::text as text from ${quoted(table)} t`)
          .catch(() => undefined);
        texts.push(all?.rows[0].text ?? "");
        const key = scan.database.tables.find(({ name }) => name === table)?.primary_key[0] ?? "id";
        for (const [index, row] of (JSON.parse(all?.rows[0].text ?? "[]") as Row[]).entries())
          rowNames.set(String(row[key]), `row ${index + 1} of ${table}`);
      }
    });
  // An app may serve private files that were put there by hand.
  if (storesOf(scan).includes("object-storage")) {
    const owner = own.rows.get(userTableOf(scan)?.name ?? "users")?.[0]?.id ?? USER_IDS.owner;
    store(".private", { "custom:aclPolicy": JSON.stringify({ owner, visibility: "private" }) });
  }
  await refreshStatistics(seeded);
  const moved = new Set([...texts, ...seeded.bucket.keys(), ...[...seeded.keys].flat()].join(" ").match(TOKEN));

  const conditions = { ...watchers, stores: await cloneStores(seeded, "recorded") };
  const parts: Exchange[][] = [];
  const holder = identities.includes("owner") ? "owner" : "anonymous";
  const explorerFor = (audience: Audience): Explorer => {
    const exchanges: Exchange[] = [];
    parts.push(exchanges);
    return { scan, usage, audience, own, holder, exchanges, hung, nextSerial };
  };
  const { reads, firstVisit, cut, faults, cookieFlags } = await withInstance(app, conditions, async (instance) => {
    const audience = await gather(instance, identities, login);
    const { faults, cookieFlags } = audience;
    return { ...(await perform(explorerFor(audience), casting)), faults, cookieFlags };
  });
  if (keepsData)
    await withInstance(app, conditions, async (instance) => {
      const explorer = explorerFor(await gather(instance, identities, login));
      // Last, since each side gives a new user another id, which would reorder later answers.
      const canJoin = identities.includes("owner") && (login === "provider" || login === "password");
      const joins = (canJoin ? firstVisit : []).map((step): Step => ({ ...step, as: "newcomer" }));
      for (const step of [...reads, ...joins]) await exchange(explorer, step);
    });
  return { seeded, pushed, parts, cut, faults, cookieFlags, columns, moved, rowNames };
}
