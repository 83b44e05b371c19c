import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { newFolder, PHASEGATE } from "../process.mjs";

const ROUTES_PER_TABLE = 5;
const USUAL_ROUTES = 35;
const TARGET_SECONDS = 60;
const PACKAGES = ["express@5.1.0", "express-session@1.18.2", "drizzle-orm@0.39.3", "openid-client@6.8.1", "pg@8.16.3"];

/** Rehearses a generated app with Replit Auth and PostgreSQL. Its packages are installed beforehand, and it has no build. */
export async function speed() {
  const packages = newFolder();
  await execa("npm", ["install", "--prefix", packages, "--no-audit", "--no-fund", "--prefer-offline", ...PACKAGES]);
  const [usual, large] = [await measure(USUAL_ROUTES, packages), await measure(10 * USUAL_ROUTES, packages)];
  const described = ({ wall, cpu, requests }) =>
    `${wall.toFixed(0)} s, ${cpu.toFixed(0)} s of CPU, ${requests} requests compared`;
  const [wall, cpu] = [large.wall / usual.wall, large.cpu / usual.cpu];
  return [
    [`${USUAL_ROUTES} routes`, described(usual), `${TARGET_SECONDS} s`, usual.wall <= TARGET_SECONDS],
    ["ten times the routes", described(large), "stated", true],
    ["their ratio", `${wall.toFixed(1)}, and ${cpu.toFixed(1)} in CPU time`, "10", Math.max(wall, cpu) <= 10],
  ];
}

async function measure(routes, packages) {
  const tables = Array.from({ length: routes / ROUTES_PER_TABLE }, (_, index) => `list${index}items`);
  const [old, now] = [true, false].map((onReplit) => writeApp(tables, onReplit));
  const install = `--set=install=ln -s ${join(packages, "node_modules")} node_modules`;
  const command = [process.execPath, PHASEGATE, "replit", "rehearse", now, "--json", "--old", old, install];
  // The shell's figure includes the apps and PostgreSQL.
  const { stdout, stderr } = await execa("bash", ["-c", 'time "$@"', "-", ...command], {
    env: { TIMEFORMAT: "%R %U %S" },
  });
  const { results } = JSON.parse(stdout);
  const same = results.filter(({ verdict, signed_in }) => verdict === "same" && signed_in).length;
  if (same !== routes) throw new Error(`Expected ${routes} routes that work signed in, and found ${same}.`);
  const [wall, user, system] = stderr.split("\n").at(-1).split(" ").map(Number);
  return { wall, cpu: user + system, requests: results.reduce((sum, { requests }) => sum + requests, 0) };
}

function writeApp(tables, onReplit) {
  const provider = onReplit
    ? 'new URL("https://replit.com/oidc"), process.env.REPL_ID'
    : "new URL(process.env.OIDC_ISSUER), process.env.OIDC_CLIENT_ID";
  const dependencies = Object.fromEntries(PACKAGES.map((one) => one.split("@")));
  const files = {
    "package.json": JSON.stringify({ type: "module", scripts: { start: "node server.js" }, dependencies }),
    "schema.js": `import { boolean, pgTable, text, uuid } from "drizzle-orm/pg-core";
export const users = pgTable("users", { id: text("id").primaryKey(), email: text("email") });
${tables.map(tableCode).join("")}`,
    "server.js": `import { and, eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import express from "express";
import session from "express-session";
import * as oidc from "openid-client";
import { users, ${tables.join(", ")} } from "./schema.js";

const db = drizzle(process.env.DATABASE_URL);
const app = express().use(express.json(), session({ secret: process.env.SESSION_SECRET, resave: false, saveUninitialized: false }));
const member = (req, res, next) => (req.session.user ? next() : res.sendStatus(401));
const config = () => oidc.discovery(${provider});
app.get("/api/login", async (req, res) => {
  res.redirect(oidc.buildAuthorizationUrl(await config(), { redirect_uri: "https://" + req.hostname + "/api/callback" }).href);
});
app.get("/api/callback", async (req, res) => {
  const tokens = await oidc.authorizationCodeGrant(await config(), new URL(req.url, "https://" + req.hostname));
  const { sub, email, email_verified } = tokens.claims();
  if (!email_verified) return res.sendStatus(403);
  const [known] = await db.select().from(users).where(eq(users.email, email));
  req.session.user = known ?? (await db.insert(users).values({ id: sub, email }).returning())[0];
  res.redirect("/");
});
${tables.map(routesCode).join("")}app.listen(process.env.PORT);
`,
  };
  const folder = newFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const tableCode = (table) => `export const ${table} = pgTable("${table}", {
  id: uuid("id").primaryKey().defaultRandom(),
  userId: text("user_id").notNull().references(() => users.id),
  title: text("title").notNull(),
  done: boolean("done").default(false),
});
`;

function routesCode(table) {
  const own = `eq(${table}.userId, req.session.user.id)`;
  const one = `and(${own}, eq(${table}.id, req.params.id))`;
  const fields = "title: req.body.title, done: req.body.done";
  const route = (method, path, query) =>
    `app.${method}("/api/${table}${path}", member, async (req, res) => res.json(await db.${query}));\n`;
  return [
    route("get", "", `select().from(${table}).where(${own})`),
    route("get", "/:id", `select().from(${table}).where(${one})`),
    route("post", "", `insert(${table}).values({ userId: req.session.user.id, ${fields} }).returning()`),
    route("patch", "/:id", `update(${table}).set({ ${fields} }).where(${one}).returning()`),
    route("delete", "/:id", `delete(${table}).where(${one}).returning()`),
  ].join("");
}
