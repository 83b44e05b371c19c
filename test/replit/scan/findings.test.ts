import { expect, test } from "vitest";
import { scanned, server } from "./app.ts";

const kinds = ({ lock_in }) => lock_in.parts.map(({ kind }) => kind);
const LOGIN = `import * as client from "openid-client"; import passport from "passport";
  export function setupAuth(app) { client.discovery(process.env.ISSUER_URL ?? "https://replit.com/oidc", process.env.REPL_ID); app.get("/api/login", h); }`;

test.each([
  ["replit-auth", 'use(req.headers["x-replit-user-id"]);'],
  ["replit-db", 'require("@replit/database");'],
  ["replit-object-storage", 'use("http://127.0.0.1:1106");'],
  ["replit-ai-integrations", "use(process.env.AI_INTEGRATIONS_OPENAI_API_KEY);"],
  ["replit-connectors", "use(process.env.WEB_REPL_RENEWAL);"],
  ["replit-domains", "const { REPLIT_DOMAINS } = process.env;"],
  ["replit-env", 'use(process.env["REPLIT_DEPLOYMENT"]);'],
  ["replit-vite-plugins", 'import("@replit/vite-plugin-cartographer");'],
  ["replit-url", 'fetch("https://shop.me.repl.co/api");'],
  ["nix-store-path", 'use("/nix/store/abc-chromium/bin");'],
  ["reuse-port", "app.listen({ port: process.env.PORT, reusePort: true });"],
  ["hardcoded-port", "const port = 5000; app.listen(port);"],
  ["neon-serverless-driver", 'import "@neondatabase/serverless";'],
  ["secure-cookie", "session({ cookie: { secure: true } });"],
  ["memory-sessions", 'import "express-session";'],
  ["local-uploads", 'multer({ dest: "uploads" });'],
  ["bundled-sqlite", 'import "better-sqlite3";'],
  ["in-process-cron", 'import "node-cron";'],
  ["keep-alive", "keepAlive();"],
  ["keep-alive", "keep_online();"],
])("%s is found on its line, and not in a comment, Markdown or a test", async (kind, code) => {
  expect((await scanned(server(code))).lock_in.items).toMatchObject([{ kind, file: "server/index.ts", line: 3 }]);
  const mentioned = {
    ...server(`/*\n${code}\n*/ // ${code}`),
    "notes.md": code,
    "a.test.ts": code,
    "attached_assets/a.js": code,
  };
  expect(kinds(await scanned(mentioned))).toEqual([]);
});

test("Replit's own files, pages and lockfiles, and a score that adds up", async () => {
  const report = await scanned({
    ...server('import "pg";'),
    ".gitignore": ".replit",
    ".replit":
      'modules = ["nodejs-20", "postgresql-16"]\n[nix]\npackages = ["jq"]\n[userenv.shared]\nAPI_TOKEN = "abcdefgh"\nMODE = "x"',
    "replit.nix": "{ pkgs }: { deps = [\n pkgs.ffmpeg\n # pkgs.gone\n ]; }",
    "index.html":
      '<!-- <img src="https://a.replit.app"> -->\n<script src="https://replit.com/public/js/replit-dev-banner.js"></script><link href="https://cdn.replit.com/agent/a.css">',
    "package-lock.json": '{ "resolved": "http://package-firewall.replit.local/npm/a.tgz" }',
    "pnpm-workspace.yaml": 'overrides:\n  "esbuild>@esbuild/darwin-arm64": "-"',
    "web/.replit-artifact/artifact.toml": 'kind = "web"',
  });
  expect(kinds(report)).toEqual([
    "replit-postgres",
    "replit-html-script",
    "replit-cdn",
    "lockfile-proxy",
    "pnpm-platform-overrides",
    "nix-packages",
    "replit-secrets",
    "replit-artifacts",
    "replit-config",
  ]);
  expect(report.lock_in.score).toBe(1 + 0.25 + 0.25 + 0.5 + 0.25 + 0.5 + 0.25 + 0.5 + 0.5);
  expect(report.replit.nix_packages).toEqual([
    { name: "jq", file: ".replit", line: 3 },
    { name: "ffmpeg", file: "replit.nix", line: 2 },
  ]);
});

test("a Python app on Replit DB scores, and a docstring does not", async () => {
  const report = await scanned({ "main.py": "from replit import db" });
  expect([report.database.type, report.lock_in.score]).toEqual(["replit-db", 3]);
  expect(kinds(await scanned({ "main.py": '"""\nfrom replit import db\nhttps://a.replit.app\n"""' }))).toEqual([]);
});

test.each([
  ["replit-auth", { ...server('import { setupAuth } from "./a"; setupAuth(app);'), "server/a.ts": LOGIN }],
  [
    "replit-auth",
    { "main.py": 'from flask import Flask, request\napp = Flask("")\nu = request.headers["X-Replit-User-Id"]' },
  ],
  ["clerk", { ...server('import "./replitAuth";'), "server/replitAuth.ts": 'import "@clerk/express";' }],
  [
    "passport-local",
    { ...server('import "passport-local"; import "./a"; bcrypt.compare(a, b);'), "server/a.ts": LOGIN },
  ],
  ["jwt", server("jwt.verify(a); bcrypt.compare(a, b);")],
  [
    "session-password",
    server(
      'jwt.verify(a); bcrypt.compare(a, b); app.get("/a", (req, res) => { if (!req.session.userId) res.sendStatus(401); });',
    ),
  ],
  ["magic-link", server('app.post("/api/auth/magic-link", h);')],
  ["none", { ...server(""), "script/build.ts": 'import "passport-local";' }],
])("the login is %s by what is used", async (method, files) => {
  expect((await scanned(files)).auth.method).toBe(method);
});

test("variables are found however they are read", async () => {
  const { env_vars } = await scanned({
    "a.ts": `const env = process.env; use(env.ALIAS, import.meta.env.VITE_A, import.meta.env.DEV); process.env.WRITTEN = "1";
      export function need(name) { return process.env[name]; } for (const key of ["LOOPED"]) use(process.env[key]); use("process.env.QUOTED");`,
    "b.ts": 'need("HELPED");',
    "c.py":
      'import os\nos.environ["A"]; os.getenv("B", "x"); os.environ.copy(); request.environ.get("NO")\nclass S(BaseSettings):\n    db_url: str',
  });
  expect(env_vars.map(({ name, has_default }) => name + (has_default ? "?" : ""))).toEqual([
    "A",
    "ALIAS",
    "B?",
    "DB_URL",
    "HELPED",
    "LOOPED",
    "VITE_A",
  ]);
});

test("the ten browser APIs, pages, services and what a host must give", async () => {
  const report = await scanned({
    ...server(
      'import "stripe"; import { WebSocketServer } from "ws"; new WebSocketServer(); setInterval(f); express.json({ limit: "2mb" }); use(process.env.STRIPE_KEY);',
    ),
    "client/App.tsx": `new window.webkitSpeechRecognition(); speechSynthesis.speak(); navigator.geolocation.watch(); navigator.mediaDevices.x; localStorage.x;
      new WebSocket(u); Notification.requestPermission(); navigator.clipboard.x; new IntersectionObserver(f); <Route path="/draw" component={Draw}><canvas /></Route>;`,
    "client/Text.tsx": "// localStorage\n<p>We use localStorage</p>;",
  });
  expect(report.browser_apis.map(({ files }) => files)).toEqual(Array(10).fill(["client/App.tsx"]));
  expect(report.pages).toMatchObject([{ path: "/draw", component: "Draw" }]);
  expect(report.external_services).toMatchObject([{ name: "Stripe", env_vars: ["STRIPE_KEY"] }]);
  expect(report.needs).toMatchObject({
    websockets: [{ line: 3 }],
    background_work: [{ line: 3 }],
    large_bodies: [{ bytes: 2_097_152 }],
  });
});

test("no secret value reaches the report", async () => {
  const report = await scanned({
    ...server(
      'import { pgTable, text } from "drizzle-orm/pg-core"; pgTable("a", { password: text().default("hunter2") }); use(process.env.KEY || "hunter2", "https://u:hunter2@a.replit.app/?k=hunter2");',
    ),
    "package.json": { scripts: { start: "API_KEY=hunter2 node a --token hunter2 postgres://u:hunter2@h/d" } },
    ".replit": 'run = "DB_PASSWORD=\'hunter2\' npm start"\n[env]\nSECRET = "hunter2"',
    ".env": "A=hunter2",
    "web/package.json": '{ "a": hunter2 }',
    "pyproject.toml": "a = hunter2",
  });
  expect(JSON.stringify(report)).not.toContain("hunter2");
  expect(report.commands.dev).toBe('DB_PASSWORD="$DB_PASSWORD" npm start');
});

test.each([
  ["draw()", []],
  ['edit("out.png")', ["server/replit_integrations/image/client.ts"]],
])("an integration's file writer counts only if the app calls it: %s", async (used, files) => {
  const { needs } = await scanned({
    ...server(`import { draw, edit } from "./replit_integrations/image/client";\napp.post("/image", () => ${used});`),
    "server/replit_integrations/image/client.ts": `import fs from "node:fs";
      export async function draw() {}
      export async function edit(path) { fs.writeFileSync(path, ""); }`,
  });
  expect(needs.local_files.map(({ file }) => file)).toEqual(files);
});

test("Neon's driver is still there while Drizzle's adapter for it is", async () => {
  const { lock_in } = await scanned(
    server(`import { Pool } from "pg";\nimport { drizzle } from "drizzle-orm/neon-serverless";`),
  );
  expect(lock_in.items.map(({ kind, subject }) => [kind, subject])).toEqual([
    ["neon-serverless-driver", "drizzle-orm/neon-serverless"],
  ]);
});

test("Replit's login module, made over to another provider, is that provider's login", async () => {
  const code = (strategy) => `import * as client from "openid-client";\nimport { Strategy } from "${strategy}";
client.discovery(new URL(process.env.ISSUER_URL), process.env.REPL_ID);`;
  const methodWith = async (strategy) => (await scanned(server(code(strategy)))).auth.method;
  expect([await methodWith("openid-client/passport"), await methodWith("passport-google-oauth20")]).toEqual([
    "replit-auth",
    "oauth",
  ]);
});

test("Drizzle's tables beside another driver name no database, and an ORM that is not read is a warning", async () => {
  const { database, warnings } = await scanned(
    server(`import { pgTable, text } from "drizzle-orm/pg-core";\nimport "mongodb";\nimport "knex";
export const notes = pgTable("notes", { id: text("id") });`),
  );
  expect([database.types, database.orm]).toEqual([["mongodb"], null]);
  expect(warnings.map(({ code }) => code)).toContain("unread-schema");
});

test("a 200 that asks the caller to sign in is a refusal, and one that only says who is there is not", async () => {
  const route = (path, body) => `app.get("${path}", (req, res) => { if (!req.user) return res.json(${body}); });`;
  const { api_routes } = await scanned(
    server(route("/a", '{ success: false, message: "Please log in" }') + route("/me", "{ authenticated: false }")),
  );
  expect(api_routes.map(({ auth_required }) => auth_required)).toEqual([true, false]);
});
