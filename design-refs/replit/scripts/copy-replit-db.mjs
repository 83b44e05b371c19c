// Copies every key at REPLIT_DB_URL into a new table, replit_db (key, value), at TARGET_DATABASE_URL.
//   node copy-replit-db.mjs                     counts, and changes nothing
//   node copy-replit-db.mjs --apply             copies. The source is only read
//   node copy-replit-db.mjs --apply --to FILE   writes a new JSON file of each key's text instead
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { address, compare, dryRun, forget, main, postgresAddress, sides, sql, summary } from "./copy.mjs";

await main(async () => {
  const { values } = parseArgs({ options: { apply: { type: "boolean" }, to: { type: "string" } } });
  const source = address("REPLIT_DB_URL", /^https?:\/\//);
  const get = async (path) => {
    const response = await fetch(source + path, { signal: AbortSignal.timeout(60_000) });
    if (!response.ok) throw new Error(`Replit DB answered ${response.status}. Its address expires: take a fresh one.`);
    return response.text();
  };
  const list = async () => (await get("?encode=true&prefix=")).split("\n").filter(Boolean).map(decodeURIComponent);

  const read = async () => {
    const entries = [];
    for (const key of await list()) entries.push([key, await get(`/${encodeURIComponent(key)}`)]);
    return entries;
  };

  if (!values.apply) return dryRun([{ name: "keys", source: (await list()).length }]);
  const target = values.to ?? postgresAddress("TARGET_DATABASE_URL");
  forget("replit-db");
  const copied = (values.to ? toFile : toPostgres)(target, await read());
  // The source is read again, so that a write during the copy shows.
  compare("replit-db", { counts: [sides("keys", summary(await read()), summary(copied))], uploaded: !values.to });
});

function toFile(file, entries) {
  writeFileSync(file, JSON.stringify(Object.fromEntries(entries), null, 2), { flag: "wx", mode: 0o600 });
  return Object.entries(JSON.parse(readFileSync(file, "utf8")));
}

function toPostgres(database, entries) {
  const text = (value) => `convert_from(decode('${Buffer.from(value).toString("hex")}', 'hex'), 'UTF8')`;
  const inserts = entries.map((entry) => `insert into replit_db values (${entry.map(text)});`);
  sql(database, ["create table replit_db (key text primary key, value text not null);", ...inserts].join("\n"));
  return JSON.parse(sql(database, "select coalesce(json_agg(array[key, value]), '[]') from replit_db;"));
}
