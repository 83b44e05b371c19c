import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, expect, test, vi } from "vitest";
import { freePort } from "../../../src/exec/server.ts";
import { changesOf } from "../../../src/workflows/replit/apply/changes.ts";
import { templateFile } from "../../../src/workflows/replit/files/templates.ts";
import { folder } from "../../cli.ts";
import { app, replace } from "../../replit/apps.ts";
import { templateApp } from "../../replit/template-app.ts";
import { sql, startPostgres } from "./tools.ts";

const PACKAGES = join(process.env.SCHEMA_TOOLS, "node_modules");
const newDatabase = await startPostgres();
const copied = () =>
  newDatabase(`create table users (id varchar primary key, email varchar, first_name varchar);
    insert into users values ('101', 'Ann@example.com', 'Ann'), ('102', null, null), ('103', 'kim@example.com', null);`);
const project = templateApp().must("replit plan web --deploy standalone", "replit apply");
symlinkSync(PACKAGES, project.at("node_modules"));
const migrate = (DATABASE_URL) =>
  execa(process.execPath, ["deploy/migrate.mjs"], {
    cwd: project.dir,
    env: { DATABASE_URL },
    reject: false,
    all: true,
  });

const { OAuth2Server } = await import(join(PACKAGES, "oauth2-mock-server/dist/index.mjs"));
const provider = new OAuth2Server();
let account = {};
await provider.issuer.keys.generate("RS256");
await provider.start(0, "127.0.0.1");
provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
provider.service.on("beforeTokenSigning", ({ payload }) => Object.assign(payload, account));

const children = [];
afterAll(() => Promise.all([provider.stop(), ...children.map((child) => child.kill())]));
async function serve(program, argsFor, env = {}, cwd = project.dir) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  children.push(execa(program, argsFor(port), { cwd, env: { ...env, PORT: port, APP_URL: url }, reject: false }));
  await vi.waitFor(() => fetch(url), { timeout: 120_000, interval: 200 });
  return url;
}

const buckets = folder({ "files/.keep": "" }).dir;
const settings = {
  DATABASE_URL: copied(),
  SESSION_SECRET: "s",
  S3_ENDPOINT: await serve(join(process.env.COPY_TOOLS, "bin/rclone"), (port) => [
    "serve",
    "s3",
    buckets,
    `--addr=127.0.0.1:${port}`,
    "--auth-key=key,secret",
  ]),
  S3_BUCKET: "files",
  AWS_ACCESS_KEY_ID: "key",
  AWS_SECRET_ACCESS_KEY: "secret",
};
const firstMigration = await migrate(settings.DATABASE_URL);
const start = (env) => serve(process.execPath, () => ["index.js"], { ...settings, ...env });
const site = await start({ OIDC_ISSUER: provider.issuer.url, OIDC_CLIENT_ID: "diary", OIDC_CLIENT_SECRET: "c" });

/** Signs in, and gives the last answer and a way to go on in the same session. */
async function signIn(claims) {
  account = claims;
  let cookie = "";
  const get = async (path) => {
    const answer = await fetch(new URL(path, site), { headers: { cookie }, redirect: "manual" });
    cookie = answer.headers.get("set-cookie")?.split(";")[0] ?? cookie;
    const next = answer.headers.get("location");
    return next ? get(next) : { status: answer.status, ...(await answer.json().catch(() => ({}))) };
  };
  return { ...(await get("/api/login")), get };
}

test("the migration names the users who have no email, and runs only once", async () => {
  expect(firstMigration.all).toMatch(/user-identities\.sql\n.*no email.*: 102$/);
  expect((await migrate(settings.DATABASE_URL)).all).not.toContain("Applying");
});

test("the migration does not name a user who has a password", async () => {
  const script = project.text("deploy/migrate.mjs").replace("USERS = {", 'USERS = {"password":"password",');
  const DATABASE_URL = newDatabase(`create table users (id varchar primary key, email varchar, password varchar);
    insert into users values ('101', null, 'hash'), ('102', null, null);`);
  const options = { cwd: project.write("deploy/passwords.mjs", script).dir, env: { DATABASE_URL } };
  expect((await execa(process.execPath, ["deploy/passwords.mjs"], options)).stdout).toMatch(/no email.*: 102$/);
});

test("a verified address gets its old id, which lasts through a refresh and a change of address", async () => {
  const ann = await signIn({ sub: "new|1", email: "ann@example.com", email_verified: true });
  expect(ann).toMatchObject({ sub: "101", email: "Ann@example.com" });
  expect(await ann.get("/api/me?refresh=1")).toMatchObject({ sub: "101" });
  await ann.get("/api/logout");
  expect((await ann.get("/api/me")).status).toBe(401);
  const again = await signIn({ sub: "new|1", email: "kim@example.com", email_verified: false });
  expect(again).toMatchObject({ sub: "101", email: "Ann@example.com" });
  expect(sql(settings.DATABASE_URL, "select first_name from users where id = '101'")).toBe("Ann");
});

test("nobody gets an account by an unverified address, a look-alike or its id", async () => {
  for (const email_verified of [false, "false", undefined])
    expect((await signIn({ sub: "new|2", email: "kim@example.com", email_verified })).status).toBe(403);
  const kelvin = await signIn({ sub: "103", email: "\u212aim@example.com", email_verified: true });
  expect(kelvin.sub).toMatch(/^[\da-f-]{36}$/);
});

test("with the login's variables unset, the app starts and refuses everyone", async () => {
  const closed = await start({});
  expect([(await fetch(`${closed}/api/me`)).status, (await fetch(`${closed}/api/login`)).status]).toEqual([401, 503]);
});

test("an upload is read back, and keeps its content type when it gets an access rule", async () => {
  const name = encodeURIComponent("a (1) é+.png");
  expect((await fetch(`${site}/api/files/${name}`)).status).toBe(404);
  const url = await (await fetch(`${site}/api/upload/${name}`)).json();
  await fetch(url, { method: "PUT", body: "bytes", headers: { "content-type": "image/webp" } });
  const answer = await fetch(`${site}/api/files/${name}?rule={"owner":"é"}`);
  const found = [await answer.text(), answer.headers.get("content-type"), decodeURI(answer.headers.get("rule"))];
  expect(found).toEqual(["bytes", "image/webp", '{"owner":"é"}']);
});

test("the calls of Replit's storage client give that client's results", async () => {
  const files = {
    "package.json": { type: "module", scripts: { start: "node index.js" } },
    "index.js": `import { Readable } from "node:stream";
import { Client } from "@replit/object-storage";
const client = new Client();
await client.uploadFromStream("own/s.txt", Readable.from([Buffer.from("streamed")]));
await client.uploadFromFilename("own/p", "package.json");
console.log(JSON.stringify([
  await client.uploadFromText("own/a & é.txt", "text"),
  await client.copy("own/a & é.txt", "own/b"),
  await client.delete("own/p"),
  await client.list({ prefix: "own/", endOffset: "own/s" }),
  await client.downloadAsText("own/b"),
  String((await client.downloadAsBytes("own/s.txt")).value[0]),
  await client.exists("own/p"),
  (await client.downloadAsText("own/p")).error.statusCode,
]));`,
  };
  const own = app(files);
  for (const { file, after } of (await changesOf(own.dir, { target: "standalone" })).files)
    own.write(file, after ?? "");
  const { stdout } = await execa(process.execPath, ["index.js"], { cwd: own.dir, env: settings });
  const ok = (value) => ({ ok: true, value });
  expect(JSON.parse(stdout)).toEqual([
    ...[null, null, null, [{ name: "own/a & é.txt" }, { name: "own/b" }], "text"].map(ok),
    "streamed",
    ok(false),
    404,
  ]);
});

test("keys are stored, with the results of the old client's version", async () => {
  const get = async (path) => (await fetch(`${site}/api/keys/${path}`)).json();
  expect(await get("ab")).toEqual([null, []].map((value) => ({ ok: true, value })));
  await get("ab?set=one");
  expect(await get("a%25b?set=two")).toEqual([{ text: "two" }, ["a%b"]].map((value) => ({ ok: true, value })));
});

test("an empty database gets its tables though db:generate was never run, and the next container leaves them", async () => {
  const database = newDatabase();
  expect(project.has("deploy/schema")).toBe(false);
  expect((await migrate(database)).exitCode).toBe(0);
  expect(sql(database, "select count(first_name) from users")).toBe("0");
  rmSync(project.at("deploy/schema"), { recursive: true });
  expect(await migrate(database)).toMatchObject({ exitCode: 0, all: "" });
});

test("a later change of schema reaches a fresh copy and an empty database, and a wrong baseline is refused", async () => {
  const generate = () => execa(join(PACKAGES, ".bin/drizzle-kit"), ["generate"], { cwd: project.dir });
  await generate();
  replace(project, "schema.js", "firstName:", 'mood: varchar("mood"), firstName:');
  await generate();
  for (const database of [copied(), newDatabase()]) {
    expect((await migrate(database)).exitCode).toBe(0);
    expect(sql(database, "select count(mood) from users")).toBe("0");
  }
  expect((await migrate(newDatabase("create table users (id varchar)"))).all).toContain("lacks public.users.email");
});

test("the migration in Python names the users who have neither an email nor a password, and runs only once", async () => {
  const USERS = { table: '"users"', id: '"id"', email: '"email"', password: '"password"' };
  const { dir } = folder({
    "migrate.py": templateFile("migrate.py", { USERS }),
    "migrations/0000-user-identities.sql": templateFile("user-identities.sql"),
  });
  const DATABASE_URL = newDatabase(`create table users (id text, email text, password text);
    insert into users values ('1', 'a@example.com', null), ('2', null, null), ('3', null, 'hash');`);
  const run = async () => (await execa("/usr/bin/python3", ["migrate.py"], { cwd: dir, env: { DATABASE_URL } })).stdout;
  const named = "These users have no email, and cannot sign in until you set one: 2";
  expect([await run(), await run()]).toEqual([`Applying migrations/0000-user-identities.sql\n${named}`, named]);
});

test("a workspace's server answers for its API, its site's files and its site's own pages", async () => {
  const workspace = app({
    "package.json": { type: "module" },
    "pnpm-workspace.yaml": "packages: [api, site]\n",
    "api/package.json": { type: "module", scripts: { start: "node index.js" }, dependencies: { express: "5" } },
    "api/index.js": `import express from "express";
const app = express();
app.get("/api/up", (req, res) => res.send("up"));
app.listen(process.env.PORT);
`,
    "api/.replit-artifact/artifact.toml":
      '[[services]]\npaths = ["/api"]\n[services.production.run]\nargs = ["node", "api/index.js"]\n',
    "site/.replit-artifact/artifact.toml":
      '[[services]]\npaths = ["/"]\n[services.production]\npublicDir = "site/dist"\n',
  });
  const { files } = await changesOf(workspace.dir, { target: "standalone", copy_data: true });
  workspace.write("api/index.js", files.find(({ file }) => file === "api/index.js").after);
  workspace.write("site/dist/index.html", "page").write("site/dist/app.js", "script");
  symlinkSync(PACKAGES, workspace.at("node_modules"));
  const url = await serve(process.execPath, () => [workspace.at("api/index.js")], {}, workspace.at("api"));
  const answers = ["/api/up", "/app.js", "/settings", "/api/none"].map(async (path) => {
    const response = await fetch(url + path);
    return response.ok ? response.text() : response.status;
  });
  expect(await Promise.all(answers)).toEqual(["up", "script", "page", 404]);
});
