import { afterAll, beforeAll, expect, test } from "vitest";
import { generated } from "../../gcp/generate/every-service.ts";
import { database } from "../../gcp/projects.ts";
import { connections, mysql, PASSWORD, scriptsOf } from "./servers.ts";

const SCRIPT = "11-replicate-mysql.sh --execute";
const CONTENTS = "CHECKSUM TABLE shop.orders, shop.audit; SELECT count(*) FROM shop.audit";

/** Stand-ins for RDS's own, with the names and parameters in its user guide. */
const PROCEDURES = `USE mysql;
DELIMITER //
CREATE PROCEDURE rds_set_external_source(host text, port int, name text, password text, file text, at bigint, tls int) BEGIN
  SET @statement = CONCAT('CHANGE REPLICATION SOURCE TO SOURCE_HOST = ', QUOTE(host), ', SOURCE_PORT = ', port,
    ', SOURCE_USER = ', QUOTE(name), ', SOURCE_PASSWORD = ', QUOTE(password), ', SOURCE_LOG_FILE = ', QUOTE(file),
    ', SOURCE_LOG_POS = ', at, ', SOURCE_SSL = ', tls, ', SOURCE_AUTO_POSITION = 0');
  PREPARE statement FROM @statement; EXECUTE statement;
END //
CREATE PROCEDURE rds_start_replication() START REPLICA //
CREATE PROCEDURE rds_stop_replication() STOP REPLICA //
CREATE PROCEDURE rds_reset_external_source() RESET REPLICA ALL //`;
let [source, target, run, shell] = [];

beforeAll(async () => {
  [source, target] = await Promise.all([mysql("mover"), mysql("dbadmin")]);
  target.sql(`SET GLOBAL log_bin_trust_function_creators = 1;\n${PROCEDURES}`);
  // The source keeps its GTIDs, and the target makes none.
  target.sql("SET GLOBAL gtid_mode = ON_PERMISSIVE; SET GLOBAL gtid_mode = OFF_PERMISSIVE");
  source.sql(`CREATE TABLE mysql.heartbeat (at int); GRANT RELOAD, REPLICATION SLAVE ON *.* TO mover; CREATE DATABASE shop; USE shop;
    CREATE TABLE orders (id int AUTO_INCREMENT PRIMARY KEY, amount double, size float); CREATE TABLE audit (id int);
    CREATE TRIGGER audited AFTER INSERT ON orders FOR EACH ROW INSERT INTO audit VALUES (NEW.id);
    INSERT INTO orders (amount) VALUES (0.1), (0.2);
    CREATE DEFINER = mover EVENT writer ON SCHEDULE EVERY 1 SECOND DO INSERT INTO orders (amount) VALUES (rand())`);
  run = generated(database("db", { tier: "db-f1-micro" }, { name: "orders", database_version: "MYSQL_8_0" }));
  shell = scriptsOf(run, {
    ...connections("ORDERS", source, target, "mover"),
    ORDERS_REPLICATION_HOST: "127.0.0.1",
    ORDERS_REPLICATION_PORT: source.port,
  });
});
afterAll(() => Promise.all([source?.stop(), target?.stop()]));

test("a column that the snapshot would round stops it before the target is touched", () => {
  expect(shell(SCRIPT)).toMatchObject({ exit: 1, stderr: expect.stringContaining("shop.orders has a FLOAT") });
  expect(target.sql("SHOW DATABASES LIKE 'shop'")).toBe("");
  source.sql("ALTER TABLE shop.orders DROP size");
});

test("a server that is being written to arrives whole, though the script is killed on the way", async () => {
  const killed = (flags, ...point) => {
    const { exit, stdout, stderr } = shell(`${SCRIPT} ${flags}`, {}, point);
    expect(exit, stdout + stderr).toBe(0);
  };
  killed("--replace", "during", "mysql", "^INSERT INTO .audit");
  killed("--replace", "after", "mysql", "^CALL mysql.rds_set_external");
  expect(shell(SCRIPT)).toMatchObject({ exit: 0, stdout: expect.stringMatching(/orders: is \d+ bytes behind/) });
  source.sql("INSERT INTO mysql.heartbeat VALUES (1)");
  await expect.poll(() => shell(SCRIPT).stderr, { timeout: 60_000 }).toContain("set replicate-ignore-db");
  target.sql("STOP REPLICA; CHANGE REPLICATION FILTER REPLICATE_IGNORE_DB = (mysql)");
  expect(shell(SCRIPT)).toMatchObject({ exit: 0 });
  source.sql("UPDATE shop.orders SET amount = amount + 1; DELETE FROM shop.orders WHERE id = 1");
  const count = (server) => Number(server.sql("SELECT count(*) FROM shop.audit"));
  const before = count(source);
  await expect.poll(() => count(target), { timeout: 60_000 }).toBeGreaterThan(before);
  for (const line of ["08-verify.sh", "06-move-mysql.sh --execute --replace"])
    expect(shell(line)).toMatchObject({ exit: 1, stderr: expect.stringContaining("is being replicated") });

  source.sql(
    "ALTER EVENT shop.writer DISABLE; BEGIN; INSERT INTO shop.orders (amount) VALUES (0); ROLLBACK",
    "mover",
    PASSWORD,
  );
  target.sql("UPDATE shop.orders SET amount = -amount WHERE id = 2");
  expect(shell(`${SCRIPT} --finish`)).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining("the replication goes on"),
  });
  target.sql("UPDATE shop.orders SET amount = -amount WHERE id = 2");
  killed("--finish", "after", "mysql", "rds_stop_replication");
  expect(shell(`${SCRIPT} --finish`)).toMatchObject({ exit: 0, stdout: "orders: is no longer replicated." });
  expect([target.sql(CONTENTS), target.sql("SHOW REPLICA STATUS")]).toEqual([source.sql(CONTENTS), ""]);
  expect(shell("08-verify.sh")).toMatchObject({ exit: 0 });
  const next = "INSERT INTO shop.orders (amount) VALUES (0); SELECT last_insert_id()";
  expect(target.sql(next)).toBe(source.sql(next));
  expect(run.text("calls")).not.toContain("p@ss");
});
