// Brings the database at DATABASE_URL up to date. Run it after every copy of the data and before every deployment.
// Each .sql file in migrations/ and schema/ is run once, in the order of their names, and all in one transaction.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const MANIFEST_WITH_PG = "../package.json";
const USERS = null;
const DRIZZLE = null;

const at = (path) => new URL(path, import.meta.url);
const sqlFiles = (folder) =>
  (existsSync(at(folder)) ? readdirSync(at(folder)) : [])
    .filter((name) => name.endsWith(".sql"))
    .sort()
    .map((name) => `${folder}/${name}`);

/** Until schema/ is committed, a database with none of the app's tables gets them from a file that is generated now. */
async function generateIfEmpty(db, { folder, tables }) {
  if (sqlFiles("schema").length > 0) return;
  const found = await db.query("select from unnest($1::text[]) name where to_regclass(quote_ident(name)) is not null", [
    tables,
  ]);
  if (found.rowCount > 0) return;
  execSync("npm run db:generate", { cwd: at(folder), stdio: ["ignore", "inherit", "inherit"] });
  // drizzle-kit also exits with 0 when it fails.
  if (sqlFiles("schema").length === 0)
    throw new Error("The database is empty, and db:generate wrote no deploy/schema.");
}

/** The first file that drizzle-kit generates creates the whole schema, which a copied database has already. */
async function isCopied(db, file) {
  const snapshot = at("schema/meta/0000_snapshot.json");
  if (!file.startsWith("schema/0000_") || !existsSync(snapshot)) return false;
  const wanted = Object.values(JSON.parse(readFileSync(snapshot, "utf8")).tables).flatMap(({ schema, name, columns }) =>
    Object.keys(columns).map((column) => `${schema || "public"}.${name}.${column}`),
  );
  const { rows } = await db.query(
    "select concat_ws('.', table_schema, table_name, column_name) as name from information_schema.columns",
  );
  const present = new Set(rows.map(({ name }) => name));
  const absent = wanted.filter((name) => !present.has(name));
  if (absent.length === 0 || absent.length === wanted.length) return absent.length === 0;
  throw new Error(
    `${file} must describe the database as it was copied, and that lacks ${absent.join(", ")}. ` +
      "Delete deploy/schema, generate it from the schema as it was, and then generate your change.",
  );
}

async function migrate(db) {
  await db.query("begin");
  // Two instances may start at once.
  await db.query("select pg_advisory_xact_lock(hashtext('deploy_migrations'))");
  await db.query("create table if not exists deploy_migrations (name text primary key)");
  if (DRIZZLE) await generateIfEmpty(db, DRIZZLE);
  for (const file of [...sqlFiles("migrations"), ...sqlFiles("schema")]) {
    const { rowCount } = await db.query("insert into deploy_migrations values ($1) on conflict do nothing", [file]);
    if (rowCount === 0 || (await isCopied(db, file))) continue;
    console.log(`Applying ${file}`);
    await db.query(readFileSync(at(file), "utf8"));
  }
  await db.query("commit");
}

/** A user who has a password needs no address to sign in. */
async function reportUsersWithoutEmail(db, { table, id, email, password = "null" }) {
  if (!(await db.query("select to_regclass($1) as found", [table])).rows[0].found) return;
  const { rows } = await db.query(
    `select ${id} as id from ${table}
     where coalesce(${email}, '') = '' and coalesce(${password}::text, '') = ''
       and ${id}::text not in (select user_id from user_identities) order by 1`,
  );
  if (rows.length > 0)
    console.log(`These users have no email, and cannot sign in until you set one: ${rows.map((row) => row.id)}`);
}

const { Client } = createRequire(at(MANIFEST_WITH_PG))("pg");
const db = new Client({ connectionString: process.env.DATABASE_URL });
try {
  if (!process.env.DATABASE_URL) throw new Error("DATABASE_URL is not set.");
  await db.connect();
  await migrate(db);
  if (USERS) await reportUsersWithoutEmail(db, USERS);
} catch (error) {
  console.error(`The migration failed: ${error.message || error.code}`);
  process.exitCode = 1;
} finally {
  await db.end();
}
