import { expect, test } from "vitest";
import { app, replace } from "../../replit/apps.ts";
import { commitAll } from "../../replit/template-app.ts";
import { rehearse } from "./rehearse.ts";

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
