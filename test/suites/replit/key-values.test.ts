import { execaSync } from "execa";
import { expect, test } from "vitest";
import { app, replace } from "../../replit/apps.ts";
import { commitAll } from "../../replit/template-app.ts";
import { rehearse } from "./rehearse.ts";
import { sql, startPostgres } from "./tools.ts";

const newDatabase = await startPostgres();

const guestBook = () =>
  app({
    ".replit": 'run = "node server.js"\n',
    "package.json": {
      type: "module",
      scripts: { start: "node server.js" },
      dependencies: { express: "^5.1.0", "@replit/database": "^3.0.1" },
    },
    "server.js": `import Database from "@replit/database";
import express from "express";
const db = new Database();
const app = express();
app.use(express.json());
app.get("/api/greetings", async (req, res) => res.json((await db.get("all greetings/é")).value ?? []));
app.post("/api/greetings", async (req, res) => {
  const { value } = await db.get("all greetings/é");
  await db.set("all greetings/é", [...(value ?? []), { text: req.body.text, note: "a+b & 100%" }]);
  res.sendStatus(201);
});
app.get("/api/keys", async (req, res) => res.json((await db.list("all")).value));
app.listen(process.env.PORT);
`,
  });

test("Replit's key-value store is moved to PostgreSQL and answers as before, and a lost write is caught", () => {
  const project = commitAll(guestBook()).must("replit plan web --deploy standalone", "replit apply");
  const found = rehearse(project, guestBook());
  expect([found.exitCode, found.results.map(({ verdict }) => verdict)], found.log).toEqual([
    0,
    ["same", "same", "same"],
  ]);
  expect(rehearse(replace(project, "server.js", "await db.set(", "void ("), guestBook()).caught).toEqual([
    "GET /api/greetings",
    "POST /api/greetings",
  ]);
});

test.each([
  ["replit==4.1.2", '{"tags":["a","b"],"seen":{"n":2},"more":[1]}', ["list|[1]"]],
  ["replit==2.0.0", '{"tags":["a"],"seen":{"n":1}}', []],
])("Python's store keeps values as %s did, and outlasts a closed connection", (requirement, stored, more) => {
  const project = commitAll(
    app({
      ".replit": 'run = "python main.py"\n',
      "requirements.txt": `${requirement}\n`,
      "main.py": `import json, os
from replit import db

db["user é/%"] = {"tags": ["a"], "seen": {"n": 1}}
db["user é/%"]["tags"].append("b")
db["user é/%"]["seen"]["n"] += 1
db["user é/%"].get("more", []).append(1)
db.get("list", []).append(1)
db[7] = db["gone"] = None
del db["gone"]
os.system(os.environ["DISCONNECT"])
print(json.dumps([db.prefix("user"), db.prefix("%"), "gone" in db, "7" in db.keys(), db.pop("gone", 0), db["user é/%"]]))
`,
    }),
  ).must("replit plan web --deploy standalone", "replit apply");
  const DATABASE_URL = newDatabase();
  const others = "from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
  const DISCONNECT = `psql -qo /dev/null "$DATABASE_URL" -c "select pg_terminate_backend(pid) ${others}"`;
  const python = (file) =>
    execaSync("/usr/bin/python3", [file], { cwd: project.dir, env: { DATABASE_URL, DISCONNECT } });
  python("deploy/migrate.py");
  expect(JSON.parse(python("main.py").stdout)).toEqual([["user é/%"], [], false, true, 0, JSON.parse(stored)]);
  expect(sql(DATABASE_URL, "select * from replit_db order by key").split("\n")).toEqual([
    "7|null",
    ...more,
    `user é/%|${stored}`,
  ]);
});
