import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { verifiedMoves } from "../../../src/workflows/gcp/generate/records.ts";
import { generated } from "../../gcp/generate/every-service.ts";
import { database } from "../../gcp/projects.ts";
import { connections, mysql, PASSWORD, postgres, scriptsOf } from "./servers.ts";

const ENGINES = {
  PostgreSQL: {
    version: "POSTGRES_16",
    script: "05-move-postgres.sh",
    start: postgres,
    fill(source) {
      source.sql(`CREATE DATABASE shop; CREATE DATABASE "odd 'name'"; CREATE ROLE app LOGIN; CREATE ROLE readers; CREATE ROLE maker;
        GRANT readers TO app; GRANT maker TO mover; ALTER ROLE app SET search_path = "Sales", public`);
      source.sql("CREATE TABLE t (x int)", "odd 'name'");
      source.sql(
        `CREATE EXTENSION pgcrypto; CREATE SCHEMA "Sales";
         CREATE TABLE items (id serial PRIMARY KEY, note text, picture bytea, size real DEFAULT 37.774929,
           state varchar(9) DEFAULT 'new' CHECK (state IN ('new', 'old')), made timestamptz DEFAULT now());
         CREATE TABLE "Sales"."order lines" (item int REFERENCES items);
         CREATE VIEW notes AS SELECT note FROM items; GRANT SELECT ON items TO readers; GRANT UPDATE (note) ON items TO app;
         ALTER TABLE items ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON items TO app USING (id <= 7);
         CREATE FUNCTION one() RETURNS int LANGUAGE sql AS 'SELECT 1'; REVOKE ALL ON FUNCTION one FROM PUBLIC;
         GRANT CREATE ON SCHEMA public TO maker; ALTER TABLE items OWNER TO maker; SELECT lo_from_bytea(0, 'large');
         ALTER DEFAULT PRIVILEGES FOR ROLE maker IN SCHEMA public GRANT SELECT ON TABLES TO readers;
         INSERT INTO items (note, picture) SELECT 'café 🍵 ' || n || E'\\n\\\\.', gen_random_bytes(9) FROM generate_series(1, 1000) n;
         INSERT INTO "Sales"."order lines" VALUES (1), (2)`,
        "shop",
      );
    },
    inShop: (server, statement) => server.sql(statement, "shop"),
    contents:
      "SELECT md5(string_agg(items::text, '' ORDER BY id)), (SELECT count(*) FROM notes), (SELECT last_value FROM items_id_seq) FROM items",
    databases: "SELECT datname FROM pg_database WHERE datname = 'shop'",
    settings: { ORDERS_PASSWORD_APP: PASSWORD },
    asApp: (server, statement) => server.sql(statement, "shop", "app", PASSWORD),
    appSees: "7",
    changes: {
      "a sequence": ["SELECT setval('items_id_seq', 5000)", "SELECT setval('items_id_seq', 1000)", "> sequence"],
      "a grant": ["REVOKE SELECT ON items FROM readers", "GRANT SELECT ON items TO readers", "GRANT SELECT ON TABLE"],
      "a policy": ["ALTER POLICY few ON items USING (true)", "ALTER POLICY few ON items USING (id <= 7)", "policy few"],
    },
    copied: [
      "orders: copied odd 'name' (1 tables, 0 rows).",
      "orders: postgres is there already (0 tables, 0 rows).",
      "orders: copied shop (2 tables, 1002 rows).",
    ],
    killPoints: [
      ["after", "pg_dump", "--format=custom"],
      ["after", "psql", "DROP DATABASE"],
      ["during", "psql", "^500.caf"],
      ["after", "psql", "^COMMIT"],
      ["after", "psql", "--single-transaction"],
    ],
    // Only a superuser may create this extension, so the restore fails part of the way through.
    spoil: (source) => source.sql("CREATE EXTENSION pageinspect", "shop", "root"),
    tables: (target) => target.sql("SELECT count(*) FROM pg_tables WHERE tablename = 'items'", "shop"),
  },
  MySQL: {
    version: "MYSQL_8_0",
    script: "06-move-mysql.sh",
    start: mysql,
    fill(source, target) {
      target.sql("SET GLOBAL log_bin_trust_function_creators = 1");
      source.sql(`CREATE DATABASE shop CHARACTER SET utf8mb4; CREATE DATABASE \`odd 'name'\`; CREATE TABLE \`odd 'name'\`.t (x int); USE shop;
        CREATE TABLE items (id int AUTO_INCREMENT PRIMARY KEY, note text, picture blob, size float DEFAULT 37.774929,
          details json DEFAULT ('{"a": [1]}'), flags bit(3) DEFAULT 5, letters int AS (length(note)), made timestamp DEFAULT now(), spot point);
        CREATE TABLE \`order \`\`lines\` (item int, FOREIGN KEY (item) REFERENCES items (id));
        CREATE VIEW notes AS SELECT note FROM items;
        CREATE PROCEDURE newest() SELECT max(id) FROM items;
        CREATE TRIGGER stamp BEFORE INSERT ON \`order \`\`lines\` FOR EACH ROW SET NEW.item = NEW.item + 1;
        INSERT INTO items (note, picture) SELECT CONCAT('café 🍵 DEFINER=\`a\`@\`b\`\\n', seq), RANDOM_BYTES(9)
          FROM (WITH RECURSIVE numbers (seq) AS (SELECT 1 UNION ALL SELECT seq + 1 FROM numbers WHERE seq < 1000) SELECT seq FROM numbers) numbers;
        UPDATE items SET size = 12.345678, spot = POINT(1, 2) WHERE id = 3;
        CREATE ROLE readers; GRANT SELECT ON shop.items TO readers;
        CREATE USER app@'cloudsqlproxy~%' IDENTIFIED BY 'kept' DEFAULT ROLE readers; GRANT INSERT ON shop.notes TO app@'cloudsqlproxy~%';
        INSERT INTO \`order \`\`lines\` VALUES (1), (2)`);
    },
    asApp: (server, statement) => server.sql(`USE shop; ${statement}`, "app", "kept"),
    appSees: "1000",
    changes: {
      "a sequence": [
        "ALTER TABLE items AUTO_INCREMENT = 5000",
        "ALTER TABLE items AUTO_INCREMENT = 1024",
        "> sequence",
      ],
      "a grant": ["REVOKE SELECT ON items FROM readers", "GRANT SELECT ON items TO readers", "GRANT SELECT ON `shop`"],
    },
    inShop: (server, statement) => server.sql(`USE shop; ${statement}`),
    contents:
      "SELECT note, hex(picture), details, flags + 0, made, hex(spot) FROM items; SELECT sum(size + 0e0) FROM items; SELECT * FROM `order ``lines`; SELECT count(*) FROM notes; CALL newest(); SELECT trigger_name FROM information_schema.triggers WHERE trigger_schema = 'shop'",
    databases: "SHOW DATABASES LIKE 'shop'",
    copied: ["orders: copied odd 'name' (1 tables, 0 rows).", "orders: copied shop (2 tables, 1002 rows)."],
    killPoints: [
      ["after", "mysql", "DROP DATABASE"],
      ["during", "mysql", "^INSERT INTO .items"],
      ["during", "mysql", "^DELETE FROM .items"],
      ["after", "mysql", "TRIGGER .stamp"],
    ],
    // The triggers come after the rows, so the load fails part of the way through.
    spoil: (_, target) => target.sql("REVOKE TRIGGER ON *.* FROM dbadmin@'%'"),
    tables: (target) => target.sql("SELECT count(*) FROM information_schema.tables WHERE table_schema = 'shop'"),
  },
};

describe.each(Object.entries(ENGINES))("moving %s", (_, engine) => {
  const { script, inShop, contents } = engine;
  let [source, target, run, shell] = [];
  beforeAll(async () => {
    [source, target] = await Promise.all([engine.start("mover"), engine.start("dbadmin")]);
    engine.fill(source, target);
    run = generated(database("db", { tier: "db-f1-micro" }, { name: "orders", database_version: engine.version }));
    shell = scriptsOf(run, { ...connections("ORDERS", source, target, "mover"), ...engine.settings });
  });
  const verdicts = () => verifiedMoves(run.at("@"), run.read("@generation-infra.json")).map(({ verdict }) => verdict);
  afterAll(() => Promise.all([source?.stop(), target?.stop()]));

  test("is a dry run unless told otherwise, and verifying then fails", () => {
    expect(shell(script)).toMatchObject({ exit: 0, stdout: expect.stringContaining("That was a dry run.") });
    expect([run.text("calls"), target.sql(engine.databases)]).toEqual(["", ""]);
    expect(shell("08-verify.sh")).toMatchObject({ exit: 1, stdout: expect.stringContaining("orders: shop differs") });
  });

  test("copies every database, byte for byte", () => {
    expect(shell(`${script} --execute`)).toEqual({ exit: 0, stdout: engine.copied.join("\n"), stderr: "" });
    expect(inShop(target, contents)).toBe(inShop(source, contents));
    expect(shell("08-verify.sh")).toMatchObject({
      exit: 0,
      stdout: expect.stringContaining("shop matches (2 tables, 1002 rows)"),
    });
    expect(verdicts()).toEqual(["same"]);
  });

  test("lets the application's user sign in, with the rights that it had and no more", () => {
    expect(engine.asApp(target, "SELECT count(*) FROM items")).toBe(engine.appSees);
    expect(() => engine.asApp(target, "DELETE FROM items")).toThrow("denied");
  });

  test("does not agree when a row, a sequence, the schema or a grant differs, with the counts the same", () => {
    const flip = "UPDATE items SET size = -size WHERE id = 9";
    const changes = [
      [flip, flip, "> rows"],
      ["CREATE VIEW surplus AS SELECT 1", "DROP VIEW surplus", "surplus"],
      ...Object.values(engine.changes),
    ];
    for (const [change] of changes) inShop(target, change);
    const { exit, stdout } = shell("08-verify.sh");
    for (const [, undo] of changes) inShop(target, undo);
    for (const [, , shown] of changes) expect(stdout).toContain(shown);
    expect([exit, verdicts()]).toEqual([1, ["different"]]);
  });

  test("is safe to repeat", () => {
    expect(shell(`${script} --execute`)).toMatchObject({
      exit: 0,
      stdout: expect.stringContaining("shop is there already"),
    });
    expect(inShop(target, contents)).toBe(inShop(source, contents));
  });

  test("keeps what was written on the target, until told to replace it", () => {
    inShop(target, "INSERT INTO items (note) VALUES ('new')");
    expect(shell(`${script} --execute`)).toMatchObject({ exit: 1, stderr: expect.stringContaining("Add --replace") });
    // As after the cut-over: the source stands still, and the target takes the writes.
    expect(shell(`${script} --execute --replace`)).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining("--discard-writes"),
    });
    expect(inShop(target, "SELECT count(*) FROM items")).toBe("1001");
    inShop(source, "UPDATE items SET note = 'later' WHERE id = 1");
    expect(shell(`${script} --execute --replace`).exit).toBe(0);
    expect(inShop(target, contents)).toBe(inShop(source, contents));
  });

  test.each(engine.killPoints)("loses nothing when killed %s %s's %s, and repeated", (...point) => {
    const line = `${script} --execute --replace`;
    inShop(source, "UPDATE items SET note = concat(note, '+') WHERE id = 2");
    const before = inShop(source, contents);
    expect(shell(line, {}, point)).toMatchObject({ exit: 0 });
    expect(verdicts()).toEqual(["unchecked"]);
    expect(shell(line)).toMatchObject({ exit: 0 });
    expect([inShop(source, contents), inShop(target, contents)]).toEqual([before, before]);
    expect(engine.asApp(target, "SELECT count(*) FROM items")).toBe(engine.appSees);
    // The killed run's folder had the passwords and the dump.
    expect(readdirSync(run.at("temporary"))).toEqual([".keep"]);

    const flip = "UPDATE items SET size = -size WHERE id = 9";
    inShop(target, flip);
    expect(shell(line).stderr).toContain("--discard-writes");
    inShop(target, flip);
  });

  test("verifies after all that", () => {
    expect([shell("08-verify.sh").exit, verdicts()]).toEqual([0, ["same"]]);
  });

  test("never replaces a server with itself", () => {
    const { exit, stderr } = shell(`${script} --execute --replace`, {
      ORDERS_TARGET_PORT: source.port,
      ORDERS_TARGET_USER: "mover",
    });
    expect([exit, stderr.split("\n")[0]]).toEqual([
      1,
      "Error: The source and the target of orders are the same server.",
    ]);
    expect(inShop(source, "SELECT count(*) FROM items")).toBe("1000");
  });

  test("fails on a wrong password, a missing setting or a mistyped name", () => {
    for (const line of [`${script} --execute`, "08-verify.sh"])
      expect(shell(line, { ORDERS_SOURCE_PASSWORD: "wrong" }).exit).toBe(1);
    expect(shell(`${script} --execute`, { ORDERS_SOURCE_HOST: "" }).stderr).toContain("Set ORDERS_SOURCE_HOST.");
    expect(shell(`${script} --execute --only order`)).toMatchObject({
      exit: 1,
      stderr: "Error: Nothing here is called order.",
    });
  });

  if (engine.start === mysql)
    test("names the parameter that a trigger needs, before it drops anything", () => {
      target.sql("SET GLOBAL log_bin_trust_function_creators = 0");
      inShop(source, "UPDATE items SET note = 'again' WHERE id = 1");
      const { stderr } = shell(`${script} --execute --replace`);
      target.sql("SET GLOBAL log_bin_trust_function_creators = 1");
      expect(stderr).toContain("Set log_bin_trust_function_creators to 1");
      expect(run.text("@terraform/databases.tf")).toMatch(/"log_bin_trust_function_creators"\s+value += "1"/);
      expect(inShop(target, "SELECT count(*) FROM items")).toBe("1000");
    });

  test("leaves no half of a database when the load fails", () => {
    engine.spoil(source, target);
    inShop(source, "UPDATE items SET note = 'last' WHERE id = 1");
    expect(shell(`${script} --execute --replace`).exit).toBe(1);
    expect(engine.tables(target)).toBe("0");
  });

  test("puts no password on a command line, and leaves no file behind", () => {
    expect(run.text("calls")).toContain("dump");
    expect(run.text("calls")).not.toContain("p@ss");
    expect(readdirSync(run.at("temporary"))).toEqual([".keep"]);
  });
});
