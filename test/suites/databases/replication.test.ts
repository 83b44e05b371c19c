import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { generated } from "../../gcp/generate/every-service.ts";
import { database } from "../../gcp/projects.ts";
import { connections, PASSWORD, postgres, scriptsOf, tool } from "./servers.ts";

const SCRIPT = "09-replicate-postgres.sh --execute";
const CONTENTS = "SELECT count(*), md5(string_agg(orders::text, '' ORDER BY id)), (TABLE total) FROM orders";
let [source, target, shell] = [];

beforeAll(async () => {
  [source, target] = await Promise.all([postgres("mover"), postgres("dbadmin", tool)]);
  source.sql("ALTER ROLE mover REPLICATION", "postgres", "root");
  target.sql("GRANT pg_create_subscription TO dbadmin", "postgres", "root");
  source.sql("CREATE DATABASE shop");
  source.sql(
    `CREATE TABLE orders (id serial PRIMARY KEY, amount int); CREATE TABLE log (line text);
     INSERT INTO orders (amount) SELECT generate_series(1, 5000);
     CREATE MATERIALIZED VIEW total AS SELECT count(*) > 0 FROM orders`,
    "shop",
  );
  const run = generated(database("db", { tier: "db-f1-micro" }, { name: "orders", database_version: "POSTGRES_15" }));
  shell = scriptsOf(run, {
    ...connections("ORDERS", source, target, "mover"),
    ORDERS_REPLICATION_HOST: "127.0.0.1",
    ORDERS_REPLICATION_PORT: source.port,
  });
});
afterAll(() => Promise.all([source?.stop(), target?.stop()]));

test("a table that publishing would make read-only stops it before the source is touched", () => {
  expect(shell(SCRIPT)).toMatchObject({ exit: 1, stderr: expect.stringContaining("log needs a primary key") });
  expect(source.sql("SELECT count(*) FROM pg_publication", "shop")).toBe("0");
  source.sql("ALTER TABLE log REPLICA IDENTITY FULL", "shop");
});

test("a database that is being written to arrives whole, with its sequences, and nothing is left on the source", async () => {
  const writes = `CREATE PROCEDURE pg_temp.work() LANGUAGE plpgsql AS $$ BEGIN
    WHILE NOT EXISTS (SELECT FROM log WHERE line = 'stop') LOOP
      INSERT INTO orders (amount) VALUES (1);
      UPDATE orders SET amount = amount + 1 WHERE id = (SELECT max(id) - 100 FROM orders);
      DELETE FROM orders WHERE id = (SELECT min(id) FROM orders);
      COMMIT; PERFORM pg_sleep(0.01);
    END LOOP; END $$; CALL pg_temp.work()`;
  const writer = execa(tool("psql"), ["-Xq", "-h", "127.0.0.1", "-p", source.port, "-U", "mover", "shop"], {
    input: writes,
    env: { PGPASSWORD: PASSWORD },
  });
  await expect
    .poll(() => Number(source.sql("SELECT max(id) FROM orders", "shop")), { timeout: 60_000 })
    .toBeGreaterThan(5000);
  for (const point of ["CREATE PUBLICATION", "CREATE SUBSCRIPTION"])
    expect(shell(SCRIPT, {}, ["after", "psql", point])).toMatchObject({ exit: 0 });
  for (let times = 0; times < 2; times++)
    expect(shell(SCRIPT)).toMatchObject({ exit: 0, stdout: expect.stringMatching(/shop is \d+ bytes behind/) });
  expect(shell(`${SCRIPT} --finish`)).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining("the replication goes on"),
  });
  source.sql("INSERT INTO log VALUES ('stop')", "shop");
  await writer;

  // All is there now, and the slot would still fill the source's disk.
  expect(shell(`${SCRIPT} --finish`, {}, ["after", "psql", "^REFRESH"])).toMatchObject({ exit: 0 });
  expect(shell("08-verify.sh")).toMatchObject({ exit: 1, stderr: expect.stringContaining("shop is being replicated") });
  // An id that AWS has given out since must not be given out again.
  const taken = target.sql("SELECT nextval('orders_id_seq')", "shop");
  expect([shell(`${SCRIPT} --finish`).exit, target.sql("SELECT last_value FROM orders_id_seq", "shop")]).toEqual([
    1,
    taken,
  ]);
  source.sql("SELECT nextval('orders_id_seq')", "shop");
  expect(shell(`${SCRIPT} --finish`, {}, ["after", "psql", "DROP SUBSCRIPTION"])).toMatchObject({ exit: 0 });

  for (let times = 0; times < 2; times++)
    expect(shell(`${SCRIPT} --finish`)).toMatchObject({
      exit: 0,
      stdout: expect.stringContaining("shop has caught up"),
    });
  expect(target.sql(CONTENTS, "shop")).toBe(source.sql(CONTENTS, "shop"));
  expect(shell("08-verify.sh")).toMatchObject({ exit: 0 });
  const next = "INSERT INTO orders (amount) VALUES (0) RETURNING id";
  expect(target.sql(next, "shop")).toBe(source.sql(next, "shop"));
  expect(
    source.sql("SELECT slot_name FROM pg_replication_slots UNION SELECT pubname FROM pg_publication", "shop"),
  ).toBe("");
});
