import { expect, test } from "vitest";
import { bodyOf } from "../../src/workflows/replit/rehearse/bodies.ts";
import { differenceOf, noiseOf } from "../../src/workflows/replit/rehearse/compare.ts";
import { findRequest } from "../../src/workflows/replit/rehearse/explore.ts";
import { newHoldings } from "../../src/workflows/replit/rehearse/known.ts";
import { candidatesFor, repaired } from "../../src/workflows/replit/rehearse/requests.ts";
import { readUsage } from "../../src/workflows/replit/rehearse/usage.ts";
import { bodyVariants } from "../../src/workflows/replit/rehearse/variants.ts";
import { scan } from "../../src/workflows/replit/scan/index.ts";
import { app } from "./apps.ts";

const express = (code, schema = "") => ({
  "package.json": { scripts: { start: "node server.js" }, dependencies: { express: "5", "drizzle-orm": "*", pg: "8" } },
  "schema.js": `import { boolean, date, pgEnum, pgTable, text, uuid } from "drizzle-orm/pg-core";\n${schema}`,
  "server.js": `import express from "express";\nimport { tasks } from "./schema.js";\nconst app = express();\n${code}\napp.listen(1);`,
});

/** The only route's bodies to try, and the changes that are then made to the one of that index. */
async function sent(files, index = 0) {
  const { dir } = app(files);
  const report = await scan(dir, { deep: true });
  const known = { scan: report, usage: await readUsage(dir, report) };
  const [route] = report.api_routes;
  const candidates = candidatesFor(route, known, newHoldings(), 1);
  const first = bodyOf(candidates[index]);
  const changes = bodyVariants(route, candidates[index], known)
    .map(bodyOf)
    .flatMap((body) =>
      Object.keys({ ...first, ...body }).flatMap((key) =>
        JSON.stringify(body[key]) === JSON.stringify(first[key]) ? [] : `${key}=${key in body ? body[key] : "(none)"}`,
      ),
    );
  return { bodies: candidates.map(bodyOf), changes: changes.sort(), usage: known.usage };
}

test("a write is sent with each value that its field is compared with, however the comparison is written", async () => {
  const { changes } = await sent(
    express(`const SIZES = ["big"];
function finish(task) { switch (task.status) { case "done": return 1; } }
app.post("/tasks", (req, res) => {
  const wanted = req.body.size;
  if (typeof req.body.status === "string" && "held" !== req.body.status.toLowerCase()) finish(req.body);
  res.json([SIZES.includes(wanted), req.body.stars > 4]);
});`),
  );
  expect(changes).toEqual(
    ["size=big", "status=done", "status=held", "status=(none)"].concat(["stars=3", "stars=4", "stars=5"]).sort(),
  );
});

test("a body that goes straight to a table is sent with its enums and booleans, and never another key", async () => {
  const { changes } = await sent(
    express(
      'app.patch("/tasks/:id", async (req, res) => res.json(await db.update(tasks).set(req.body)));',
      `export const level = pgEnum("level", ["low", "high"]);
export const tasks = pgTable("tasks", { id: uuid("id").primaryKey(), level: level("level"), done: boolean("done").default(false) });`,
    ),
  );
  expect(changes).toEqual(["done=false", "done=true", "level=high", "level=low"]);
});

test("a form is varied as a form, with a day in the past too", async () => {
  const main = `from flask import Flask, request
app = Flask(__name__)
@app.post("/tasks")
def add():
    step = request.form.get("action")
    if step and step in ("save", "send"):
        return request.form.get("due_date")
`;
  const { changes } = await sent({ "requirements.txt": "flask\n", "main.py": main }, 1);
  expect(changes).toEqual(["action=(none)", "action=save", "action=send", "due_date=2004-05-06"]);
});

test("a list gets an item with the members that the handler reads, and is then tried empty", async () => {
  const { bodies } = await sent(
    express(
      'app.post("/orders", (req, res) => { for (const line of req.body.lines) save(line.sku, line.quantity, line.toString()); });',
    ),
  );
  expect(bodies.slice(0, 2)).toEqual([{ lines: [{ sku: "sample-text-1", quantity: 2 }] }, { lines: [] }]);
});

test("a complaint about an item is put right in that item", () => {
  const answer = Buffer.from(JSON.stringify([{ path: ["lines", 0, "count"], expected: "number" }]));
  expect(repaired({ headers: {}, body: '{"lines":[{}]}' }, answer, 1).body).toBe('{"lines":[{"count":2}]}');
});

test.each([
  ["{}", "session"],
  ['{ tableName: "visits" }', "visits"],
  ["{ createTableIfMissing: true }", undefined],
])("connect-pg-simple with %s needs the table %s", async (options, table) => {
  const store = `import connect from "connect-pg-simple";\nnew (connect(session))(${options});`;
  const { usage } = await sent(express(`${store}\napp.post("/a", (req, res) => res.json(req.body.a));`));
  expect(usage.sessionTable).toBe(table);
});

test("what varies for one request to a route is noise for the others, and nothing else is", () => {
  const seen = (answer, status = 200) => ({
    response: { status, headers: {}, body: Buffer.from(JSON.stringify(answer)) },
    effects: { rows: [], objects: [], keys: [], calls: [] },
  });
  const yardstick = { columns: new Map(), moved: new Set() };
  const first = { tips: ["a"], roll: 1, name: "x" };
  const [one, same, elsewhere] = ["GET /a", "GET /a", "GET /b"].map((route) => ({
    step: { route, as: "owner" },
    observation: seen(first),
  }));
  const other = { ...first, tips: ["b", "c"], roll: 2 };
  const noise = noiseOf([one, same, elsewhere], [seen(other), seen(first), seen(first)], yardstick);
  expect(differenceOf(same, seen(other), yardstick, noise[1])).toBe(undefined);
  expect(differenceOf(same, seen({ tips: ["a"], name: "y" }), yardstick, noise[1])).toBe(
    'For the owner, answer.roll was present and is absent; answer.name was "x" and is "y".',
  );
  const drawn = noiseOf([one], [seen({ ...first, tips: ["b"] })], yardstick)[0];
  expect(differenceOf(one, seen({ ...first, tips: ["c", "d"] }), yardstick, drawn)).toBe(undefined);
  expect(differenceOf(one, seen({ ...first, tips: [] }), yardstick, drawn)).toContain(
    "answer.tips was absent and is []",
  );
  expect(differenceOf(elsewhere, seen(other), yardstick, noise[2])).toContain("answer.roll was 1 and is 2");
});

test("a deletion takes its id from the table that another method of its path answers with", () => {
  const route = { method: "DELETE", path: "/api/news/:id", params: [{ name: "id" }] };
  const api_routes = [route, { ...route, method: "GET", response: { table: "articles" } }];
  const own = newHoldings();
  own.rows.set("articles", [{ id: 7 }]);
  const known = { scan: { api_routes, database: { tables: [] } }, usage: { literals: new Map() } };
  expect(candidatesFor(route, known, own, 1)[0].path).toBe("/api/news/7");
});

test("a row that only an admin can make is named by later requests, also after a word that is no table", async () => {
  const post = { method: "POST", path: "/api/shows", params: [] };
  const remove = { method: "DELETE", path: "/api/shows/by-id/:id", params: [{ name: "id" }] };
  const visit = async ({ as }) => ({
    response: { status: as === "admin" ? 201 : 403, headers: {}, body: Buffer.of() },
    effects: {
      rows: as === "admin" ? [{ table: "shows", action: "insert", row: { id: 7 } }] : [],
      objects: [],
      keys: [],
      calls: [],
    },
  });
  const explorer = {
    scan: { api_routes: [post, remove], database: { tables: [], types: ["postgres"] }, stack: {} },
    usage: { literals: new Map() },
    audience: { visit, faults: new Map() },
    ...{ own: newHoldings(), holder: "owner", exchanges: [], hung: new Map(), nextSerial: () => 1 },
  };
  await findRequest(explorer, post, ["owner", "admin"]);
  expect(candidatesFor(remove, explorer, explorer.own, 1)[0].path).toBe("/api/shows/by-id/7");
});
