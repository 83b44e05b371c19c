import { describe, expect, test } from "vitest";
import { webPlan } from "../../../src/workflows/replit/plan/web.ts";
import { replitScanCard } from "../../../src/workflows/replit/scan/describe.ts";
import { scanned, server } from "./app.ts";

const found = ({ lock_in }, wanted) =>
  lock_in.items
    .filter(({ kind, blocking }) => kind === wanted && blocking)
    .map(({ file, subject }) => `${file} ${subject}`);
const variables = ({ env_vars }) => env_vars.map(({ name }) => name);
const tasksOf = (scan, wanted = {}) =>
  Object.fromEntries(
    webPlan(scan, { target: "standalone", copy_data: true, ...wanted }, { hostFiles: [], patched: [] }).tasks.map(
      (task) => [task.id, task],
    ),
  );
const checksOf = ({ checks }) => checks.map(({ kind, names }) => [kind, ...names].join(" "));

test("Clerk behind Replit's proxy blocks the move until its users are exported, and an own Clerk does not", async () => {
  const clerk = 'import { clerkMiddleware } from "@clerk/express"; app.use(clerkMiddleware());';
  const managed = await scanned(server(`${clerk} app.use("/api/__clerk", proxy());`));
  const task = tasksOf(managed)["web.clerk-users"];
  expect([found(managed, "replit-clerk"), variables(managed), checksOf(task), task.confirm]).toEqual([
    ["server/index.ts /api/__clerk"],
    ["CLERK_PUBLISHABLE_KEY", "CLERK_SECRET_KEY"],
    ["lock-in-gone replit-clerk"],
    expect.stringContaining("Clerk application of your own"),
  ]);
  expect(tasksOf(await scanned(server(clerk)))).not.toHaveProperty(["web.clerk-users"]);
});

test("stripe-replit-sync brings a database to copy and a webhook to move, and is no connector", async () => {
  const scan = await scanned(
    server(
      'import { StripeSync } from "stripe-replit-sync"; new StripeSync({}).findOrCreateManagedWebhook(process.env.REPLIT_DOMAINS);',
    ),
  );
  const tasks = tasksOf(scan);
  expect([scan.database.type, "web.connectors" in tasks]).toEqual(["postgres", false]);
  expect(["web.postgres", "web.stripe-data", "web.stripe-webhook"].flatMap((id) => checksOf(tasks[id]))).toEqual([
    "counts",
    "counts stripe.customers",
    "lock-in-gone replit-domains",
  ]);
});

test("an Expo app's screens are its router's files", async () => {
  const screens = [
    "(tabs)/index",
    "(tabs)/garden",
    "(tabs)/_layout",
    "+not-found",
    "plant/[id]",
    "ask+api",
    "map.ios",
    "map",
  ];
  const { pages, stack } = await scanned({
    "mobile/package.json": { dependencies: { expo: "54", "expo-router": "6" } },
    "mobile/app.json": { expo: { ios: { bundleIdentifier: "org.example.plants" } } },
    "server/landing.html": "<p>Scan the code</p>",
    ...Object.fromEntries(screens.map((name) => [`mobile/app/${name}.tsx`, "export default () => null;"])),
  });
  expect([pages.map(({ path }) => path).sort(), stack.frontend, stack.expo]).toEqual([
    ["/", "/garden", "/map", "/plant/[id]"],
    "expo",
    { manifest: "mobile/package.json", bundle_identifier: "org.example.plants" },
  ]);
});

test("two apps in one repository are refused by name, unless the root is an app", async () => {
  const two = { "a/.replit": "", "a/main.py": "", "b/.replit": "", "b/main.py": "", "b/old/.replit": "" };
  await expect(scanned(two)).rejects.toThrow("2 Replit apps, in a and b");
  await expect(scanned({ ...two, ".replit": "" })).resolves.toBeDefined();
});

describe("a Replit address", () => {
  test("blocks the move in configuration files, and not in their comments", async () => {
    const scan = await scanned({
      ...server(""),
      "config.json": { base: "https://a.replit.app" },
      "config.yaml": "# https://old.replit.app\napi: https://b.repl.co\n",
      ".env.production": "VITE_API_URL=https://c.replit.dev/x?token=planted\n",
    });
    expect(found(scan, "replit-url").sort()).toEqual([
      ".env.production c.replit.dev",
      "config.json a.replit.app",
      "config.yaml b.repl.co",
    ]);
  });

  test.each([
    ['"https://*.replit.dev"', 1],
    [String.raw`/\.replit\.app$/`, 1],
    [String.raw`/^https:\/\/.*\.replit\.(dev|app)$/`, 1],
    [String.raw`/\.repl\.co$/`, 1],
    [String.raw`new RegExp("\\.replit\\.dev$")`, 1],
    ['(origin) => origin.endsWith(".replit.app")', 1],
    ['["https://notreplit.app", "https://repl.com", "replit.development"]', 0],
  ])("in the allowed origin %s is found %i times", async (origin, times) => {
    expect(found(await scanned(server(`app.use(cors({ origin: ${origin} }));`)), "replit-url")).toHaveLength(times);
  });
});

test.each([
  ["const shape = z.object({ A_KEY: z.string() }); function load() { return shape.parse(process.env); }", ["A_KEY"]],
  [
    'import { base } from "./base"; base.extend({ A_KEY: z.string() }).safeParse({ ...process.env });',
    ["A_KEY", "B_KEY"],
  ],
  ["createEnv({ server: { A_KEY: z.string() }, runtimeEnv: process.env });", ["A_KEY"]],
  ["cleanEnv(process.env, { A_KEY: str() });", ["A_KEY"]],
  ["const env = process.env; function load() { return env.A_KEY; }", ["A_KEY"]],
  ["z.object({ A_KEY: z.string() }).parse(body); use(process.env);", []],
  ['import OpenAI from "openai"; new OpenAI({ timeout: 5 });', ["OPENAI_API_KEY"]],
  ['import OpenAI from "openai"; new OpenAI({ apiKey }); new OpenAI(options); new OpenAI({ ...options });', []],
])("%s reads %j", async (code, names) => {
  const base = { "server/base.ts": "export const base = z.object({ B_KEY: z.string() });" };
  expect(variables(await scanned({ ...server(code), ...base }))).toEqual(names);
});

test.each([
  ["() => seen.clear()", 0],
  ["() => { for (const [key, at] of seen.entries()) if (at < Date.now()) seen.delete(key); }", 0],
  ["() => Object.keys(hits).forEach((key) => { delete hits[key]; })", 0],
  ["() => { send(seen); seen.clear(); }", 1],
  ["() => { seen.forEach(send); seen.clear(); }", 1],
  ["() => db.delete(sessions)", 1],
])("the timer %s is background work %i times", async (callback, times) => {
  const { needs } = await scanned(server(`const seen = new Map(); setInterval(${callback}, 1000);`));
  expect(needs.background_work).toHaveLength(times);
});

test("a validator's enum gives its values", async () => {
  const code =
    'import { z } from "zod"; app.post("/a", (req) => z.object({ size: z.enum(["s", "m"]).optional() }).parse(req.body));';
  expect((await scanned(server(code))).api_routes[0].body).toMatchObject([{ name: "size", values: ["s", "m"] }]);
});

const conditions = (depth) => Array.from({ length: depth }).reduce((inner) => ({ node: inner }), "./a.js");
const tsconfigs = Array.from({ length: 52 }, (_, at) => [
  `tsconfig${at || ""}.json`,
  { extends: `./tsconfig${at + 1}` },
]);
test.each([
  ["a module's name", { ".replit": 'run = "python main.py"', "main.py": `import ${"a.".repeat(200)}b\n` }, "main.py"],
  ["a data folder", server(`import fs from "fs"; fs.mkdirSync("uploads/${"a".repeat(300)}");`), "server/index.ts"],
  ["conditions", { ...server(""), "lib/package.json": { exports: conditions(11) } }, "lib/package.json"],
  ["extends", { ...server(""), ...Object.fromEntries(tsconfigs) }, "tsconfig.json"],
])("past the limit of %s, a warning names the file", async (_, files, file) => {
  const { warnings } = await scanned(files);
  expect(warnings.filter(({ code }) => code.startsWith("too-")).map((warning) => warning.file)).toEqual([file]);
});

const OPEN_ID = `import * as client from "openid-client";
app.get("/api/callback", () => client.discovery("https://replit.com/oidc"));`;
const LOCAL = 'import "passport-local"; app.post("/api/login/local", check);';

test.each([
  [OPEN_ID, "replit-auth", undefined],
  [OPEN_ID + LOCAL, "replit-auth", ["passport-local"]],
  [`${OPEN_ID} import "passport-local";`, "replit-auth", undefined],
  [`${LOCAL} bcrypt.compare(a, b);`, "passport-local", undefined],
  [`${LOCAL} import "passport-github2"; app.get("/auth/callback", check);`, "passport-local", ["oauth"]],
])("%s has the login %s, and beside it %j", async (code, method, others) => {
  const { auth } = await scanned(server(code));
  expect([auth.method, auth.other_methods]).toEqual([method, others]);
});

test("a second login is in the summary and the plan", async () => {
  const scan = await scanned(server(OPEN_ID + LOCAL));
  expect(replitScanCard(scan)).toContain("Login: replit-auth, passport-local");
  expect(tasksOf(scan, { auth_strategy: "oidc" })["web.login"].steps.join()).toContain("sign in by `passport-local`");
});

const signIn = (hash) => `app.post("/login", (req) => bcrypt.compare(req.body.password, ${hash}));`;
test.each([
  ["", null],
  [signIn("process.env.ADMIN_PASSWORD"), null],
  [signIn("getUserByName(req.body.name) ?? process.env.ADMIN_PASSWORD"), "users"],
  [`${signIn("process.env.ADMIN_PASSWORD")} app.post("/register", add);`, "users"],
  [signIn("process.env.SMTP_PASSWORD"), "users"],
])("with %j the login's table is %s", async (code, table) => {
  const schema = 'import { pgTable, text } from "drizzle-orm/pg-core"; pgTable("users", { id: text("id") });';
  expect((await scanned(server(schema + code))).auth.user_table).toBe(table);
});

test.each([
  ['import { AgentMailClient } from "agentmail"; use("?connector_names=agentmail");', ["AgentMail"]],
  ['use("?connector_names=linear");', ["linear"]],
  ['fetch("https://charts.acme.io/api?key=1");', ["charts.acme.io"]],
  ['const base = process.env.URL || "https://a.acme.io"; axios.get(`${base}/songs`);', ["a.acme.io"]],
  ['axios.create({ baseURL: "https://b.acme.io" });', ["b.acme.io"]],
  ['fetch("https://api.openai.com/v1/models");', ["OpenAI"]],
  [
    'send("https://docs.acme.io"); fetch("http://localhost:3000"); fetch(`https://api.acme.io${x}`); fetch("https://u:p@acme.io");',
    [],
  ],
])("%s calls the services %j", async (code, names) => {
  expect((await scanned(server(code))).external_services.map(({ name }) => name)).toEqual(names);
});

test("a plan that copies no data has a task for the empty database's tables", async () => {
  const scan = await scanned(server('import "pg";'));
  const dataTasks = (copy_data) => Object.keys(tasksOf(scan, { copy_data })).filter((id) => /schema|postgres/.test(id));
  expect([dataTasks(true), dataTasks(false)]).toEqual([["web.postgres"], ["web.schema"]]);
  expect(tasksOf(scan, { copy_data: false })["web.schema"].confirm).toContain("empty database");
});
