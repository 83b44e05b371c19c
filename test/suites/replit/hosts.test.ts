import { describe, expect, test } from "vitest";
import { app, replace } from "../../replit/apps.ts";
import { commitAll } from "../../replit/template-app.ts";
import { migrated, onReplit } from "./journal.ts";
import { rehearse } from "./rehearse.ts";

const SERVER = `import { readFileSync } from "node:fs";
import { join } from "node:path";
import express from "express";
import { plans } from "./plans.js";
export const app = express();
app.get("/api/plans", (req, res) => res.json({ plans, query: req.query }));
app.get("/api/terms", (req, res) => res.json({ terms: readFileSync(join(process.cwd(), "legal/terms.txt"), "utf8") }));
app.use(express.static("public"));
app.listen(process.env.PORT);
`;
const shop = (files) =>
  app({
    "package.json": { type: "module", scripts: { start: "node server.js" }, dependencies: { express: "*", vue: "*" } },
    "server.js": SERVER,
    "plans.js": 'export const plans = ["free", "pro"];\n',
    "legal/terms.txt": "No refunds",
    "public/index.html": '<h1>Shop</h1><script src="/site.js"></script>',
    "public/site.js": "document.title = 1;",
    ...files,
  });
const verdicts = ({ results }) => Object.fromEntries(results.map(({ id, verdict }) => [id, verdict]));

describe("on Vercel", () => {
  const original = () => shop({ ".replit": 'run = "node server.js"\n' });
  const deployed = () =>
    shop({
      "api/index.js": 'export { app as default } from "../server.js";\n',
      "vercel.json": {
        buildCommand: "cp -r public site",
        outputDirectory: "site",
        rewrites: [{ source: "/api/(.*)", destination: "/api" }],
      },
    });

  test("the built function and site answer as the original", () => {
    const found = rehearse(deployed(), original());
    expect(found).toMatchObject({ exitCode: 0, caught: [], outbound: [] });
    expect(verdicts(found)).toEqual({ "GET /api/plans": "same", "GET /api/terms": "same", "PAGE /": "same" });
  });

  test("the function that apply writes hands requests to the app's own server", () => {
    const api = () => replace(original(), "server.js", 'app.use(express.static("public"));', "").remove("public");
    const found = rehearse(commitAll(api()).must("replit plan web --deploy vercel", "replit apply"), api());
    expect([found.exitCode, verdicts(found)], JSON.stringify(found)).toEqual([
      0,
      { "GET /api/plans": "same", "GET /api/terms": "same" },
    ]);
  });

  test("catches a file that the builder does not trace, and a route that no rewrite reaches", () => {
    const project = replace(deployed(), "server.js", 'join(process.cwd(), "legal/terms.txt")', '"legal/terms.txt"');
    const found = rehearse(replace(project, "vercel.json", "/api/(.*)", "/api/terms"), original());
    expect([found.caught, found.log]).toEqual([
      ["GET /api/plans", "GET /api/terms"],
      expect.stringContaining("ENOENT"),
    ]);
  });

  test("catches an import with no ending, which the builder passes", () => {
    const found = rehearse(replace(deployed(), "api/index.js", "server.js", "server"), original(), ["skip=/api/terms"]);
    expect([found.caught, found.log]).toEqual([["GET /api/plans"], expect.stringContaining("Cannot find module")]);
  });
});

describe("on Cloudflare", () => {
  // Under this workerd, express-session loses the last byte of each answer.
  const SESSION = `const sessions = {};
export default () => (req, res, next) => {
  const id = /sid=([\\w-]+)/.exec(req.headers.cookie)?.[1] ?? crypto.randomUUID();
  res.cookie("sid", id, { httpOnly: true });
  req.session = sessions[id] ??= {};
  next();
};
`;
  const worker = () =>
    replace(migrated(), "server.js", '"express-session"', '"./session.js"')
      .write("session.js", SESSION)
      .remove("Dockerfile")
      .write("wrangler.jsonc", {
        name: "journal",
        main: "worker.mjs",
        compatibility_date: "2025-09-01",
        compatibility_flags: ["nodejs_compat"],
        vars: { PORT: "5000" },
      })
      .write(
        "worker.mjs",
        'import { httpServerHandler } from "cloudflare:node";\nimport "./server.js";\nexport default httpServerHandler({ port: 5000 });\n',
      )
      .write(
        "db.js",
        `import { drizzle } from "drizzle-orm/node-postgres";
export const db = drizzle({ connection: { connectionString: process.env.DATABASE_URL, maxUses: 1 } });
`,
      );

  test("the Worker signs users in and reaches its database and bucket, and its other calls are refused", () => {
    // Once for each start, at the first sign-in, whose calls are not compared.
    const call = `let call;
app.use((req, res, next) => (call ? next() : (call = fetch("https://metrics.example.test/")).then(() => next())));`;
    const project = replace(worker(), "server.js", "addLogin(app);", `${call}\naddLogin(app);`);
    const found = rehearse(project.write(".dev.vars", "PORT=1\n"), onReplit());
    expect(found, JSON.stringify(found)).toMatchObject({
      exitCode: 0,
      caught: [],
      outbound: ["metrics.example.test"],
    });
    expect(found.results.filter(({ verdict, signed_in }) => verdict === "same" && signed_in)).toHaveLength(7);
  });

  test("the Worker that apply writes reaches PostgreSQL through Hyperdrive, in transactions too", () => {
    const original = () =>
      app({
        ".replit": 'run = "node server.js"\nmodules = ["nodejs-20", "postgresql-16"]\n',
        "package.json": {
          type: "module",
          scripts: { start: "node server.js" },
          dependencies: { express: "^5.1.0", "drizzle-orm": "*", "@neondatabase/serverless": "*", ws: "*" },
        },
        "db.js": `if (!process.env.DATABASE_URL) throw new Error("No database");\n${onReplit().text("db.js")}`,
        "server.js": `import { pgTable, serial, text } from "drizzle-orm/pg-core";
import express from "express";
import { db } from "./db.js";
export const notes = pgTable("notes", { id: serial("id").primaryKey(), title: text("title") });
const app = express().use(express.json());
// More at once than a pool or a Worker has connections.
const all = () => Promise.all(Array.from({ length: 12 }, () => db.select().from(notes).orderBy(notes.id)));
app.get("/api/notes", async (req, res) => res.json((await all())[11]));
app.post("/api/notes", async (req, res) => {
  await db.transaction(async (tx) => (await tx.insert(notes).values({ title: "undone" }), tx.rollback())).catch(() => {});
  res.json(await db.insert(notes).values({ title: req.body.title }).returning());
});
app.listen(process.env.PORT);
`,
      });
    const project = commitAll(original()).must("replit plan web --deploy cloudflare", "replit apply");
    const found = rehearse(project, original());
    expect([found.exitCode, verdicts(found)], JSON.stringify(found)).toEqual([
      0,
      { "GET /api/notes": "same", "POST /api/notes": "same" },
    ]);
  });

  test("catches what runs on Node and fails in workerd", () => {
    const found = rehearse(replace(worker(), "server.js", "addLogin(app);", "addLogin(app); crypto.randomUUID();"));
    expect([found.caught, found.log]).toEqual([["start"], expect.stringContaining("global scope")]);
  });
});
