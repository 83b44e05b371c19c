import { join } from "node:path";
import { app } from "../../replit/apps.ts";

/** The suite installs the packages once, and each rehearsal links to them. */
export const INSTALL = `install=ln -s ${join(process.env.APP_PACKAGES, "node_modules")} node_modules`;

const manifest = (...more) => ({
  name: "journal",
  type: "module",
  scripts: { start: "node server.js" },
  dependencies: Object.fromEntries(["express", "express-session", "drizzle-orm", ...more].map((name) => [name, "*"])),
});

const SHARED = {
  "schema.js": `import { boolean, pgTable, text, timestamp, uuid } from "drizzle-orm/pg-core";
export const users = pgTable("users", { id: text("id").primaryKey(), email: text("email"), isAdmin: boolean("is_admin") });
export const entries = pgTable("entries", {
  id: uuid("id").primaryKey().defaultRandom(),
  userId: text("user_id").notNull().references(() => users.id),
  title: text("title").notNull(),
  status: text("status").default("open"),
  pinned: boolean("pinned").default(false),
  writtenAt: timestamp("written_at").defaultNow(),
});
`,
  "server.js": `import { and, eq } from "drizzle-orm";
import express from "express";
import session from "express-session";
import { db } from "./db.js";
import { load, save } from "./files.js";
import { addLogin, renew } from "./login.js";
import { entries, users } from "./schema.js";

const app = express().use(express.json(), session({ secret: process.env.SESSION_SECRET, resave: false, saveUninitialized: false }));
const member = (req, res, next) => (req.session.user ? renew(req).then(() => next(), () => res.sendStatus(401)) : res.sendStatus(401));
const admin = (req, res, next) => (req.session.user.isAdmin ? next() : res.sendStatus(403));
const own = (req) => eq(entries.userId, req.session.user.id);
addLogin(app);
app.get("/api/entries", member, async (req, res) => res.json(await db.select().from(entries).where(own(req))));
app.post("/api/entries", member, async (req, res) => {
  await db.insert(entries).values({ userId: req.session.user.id, title: req.body.title });
  res.sendStatus(201);
});
app.delete("/api/entries/:id", member, async (req, res) => {
  await db.delete(entries).where(and(own(req), eq(entries.id, req.params.id)));
  res.sendStatus(204);
});
app.patch("/api/entries/:id", member, async (req, res) => {
  const { status, pinned } = req.body;
  const entry = and(eq(entries.id, req.params.id), own(req));
  await db.update(entries).set({ status, pinned }).where(entry);
  if (status === "done") await db.update(entries).set({ title: "Done" }).where(entry);
  if (!pinned) await db.update(users).set({ isAdmin: false }).where(eq(users.email, "owner@rehearsal.test"));
  res.sendStatus(204);
});
app.get("/api/members", member, admin, async (req, res) => res.json(await db.select().from(users).orderBy(users.id)));
app.put("/api/motto", member, async (req, res) => {
  await save("motto-" + req.session.user.id, req.body.text);
  res.sendStatus(204);
});
app.get("/api/motto", member, async (req, res) => res.json({ text: await load("motto-" + req.session.user.id) }));
app.listen(process.env.PORT);
`,
};

const login = (discovery, findUser) => `import { eq } from "drizzle-orm";
import * as oidc from "openid-client";
import { db } from "./db.js";
import { users } from "./schema.js";

const config = () => oidc.discovery(${discovery});
const keep = (req, tokens) => (req.session.token = { ends: tokens.claims().exp, refresh: tokens.refresh_token });

export async function renew(req) {
  const { ends, refresh } = req.session.token ?? {};
  if (Date.now() / 1000 > ends) keep(req, await oidc.refreshTokenGrant(await config(), refresh));
}

export function addLogin(app) {
  app.get("/api/login", async (req, res) => {
    const redirect_uri = "https://" + req.hostname + "/api/callback";
    res.redirect(oidc.buildAuthorizationUrl(await config(), { redirect_uri, scope: "openid email" }).href);
  });
  app.get("/api/callback", async (req, res) => {
    const tokens = await oidc.authorizationCodeGrant(await config(), new URL(req.url, "https://" + req.hostname));
    const { sub, email, email_verified } = tokens.claims();
    ${findUser}
    keep(req, tokens);
    res.redirect("/");
  });
}
`;

export const onReplit = () =>
  app({
    ...SHARED,
    ".replit": 'run = "node server.js"\nmodules = ["nodejs-20", "postgresql-16"]\n',
    "package.json": manifest("openid-client", "@neondatabase/serverless", "ws", "@replit/object-storage"),
    "db.js": `import { neonConfig, Pool } from "@neondatabase/serverless";
import { drizzle } from "drizzle-orm/neon-serverless";
import ws from "ws";
neonConfig.webSocketConstructor = ws;
export const db = drizzle(new Pool({ connectionString: process.env.DATABASE_URL }));
`,
    "files.js": `import { Client } from "@replit/object-storage";
const client = new Client();
export const save = (name, text) => client.uploadFromText(name, text);
export const load = async (name) => (await client.downloadAsText(name)).value;
`,
    "login.js": login(
      'new URL("https://replit.com/oidc"), process.env.REPL_ID',
      `await db.insert(users).values({ id: sub, email }).onConflictDoNothing();
    [req.session.user] = await db.select().from(users).where(eq(users.id, sub));`,
    ),
  });

export const migrated = () =>
  app({
    ...SHARED,
    Dockerfile: 'FROM node:20\nCOPY . .\nCMD ["node", "server.js"]\n',
    "package.json": manifest("openid-client", "pg"),
    "db.js": `import { drizzle } from "drizzle-orm/node-postgres";
export const db = drizzle(process.env.DATABASE_URL);
`,
    "files.js": `const address = (name) => [process.env.S3_ENDPOINT, process.env.S3_BUCKET, name].join("/");
export const save = (name, text) => fetch(address(name), { method: "PUT", body: Buffer.from(text) });
export const load = async (name) => (await fetch(address(name))).text();
`,
    "login.js": login(
      "new URL(process.env.OIDC_ISSUER), process.env.OIDC_CLIENT_ID",
      `if (!email_verified) return res.sendStatus(403);
    [req.session.user] = await db.select().from(users).where(eq(users.email, email));
    req.session.user ??= (await db.insert(users).values({ id: crypto.randomUUID(), email }).returning())[0];`,
    ),
  });

/** The same app with passwords of its own, and Neon's driver for single queries. */
export function withPasswords(project) {
  const db = project.text("db.js").includes("neon")
    ? `import { neon } from "@neondatabase/serverless";
import { drizzle } from "drizzle-orm/neon-http";
export const db = drizzle(neon(process.env.DATABASE_URL));
`
    : project.text("db.js");
  return project
    .write("db.js", db)
    .write("schema.js", SHARED["schema.js"].replace("isAdmin:", 'password: text("password"), isAdmin:'))
    .write(
      "login.js",
      `import { eq } from "drizzle-orm";
import { db } from "./db.js";
import { users } from "./schema.js";

export const renew = async () => {};

export function addLogin(app) {
  app.post("/api/register", async (req, res) => {
    const { email, password } = req.body;
    await db.insert(users).values({ id: crypto.randomUUID(), email, password });
    res.sendStatus(201);
  });
  app.post("/api/login", async (req, res) => {
    const [user] = await db.select().from(users).where(eq(users.email, req.body.email));
    if (user?.password !== req.body.password) return res.sendStatus(401);
    req.session.user = user;
    res.sendStatus(204);
  });
}
`,
    );
}
