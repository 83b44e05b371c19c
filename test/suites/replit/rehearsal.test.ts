import { expect, test } from "vitest";
import { replace } from "../../replit/apps.ts";
import { migrated, onReplit, withPasswords } from "./journal.ts";
import { rehearse } from "./rehearse.ts";

const edit = (project, ...edits) => edits.reduce((rest, one) => replace(rest, ...one), project);

test.each([
  ["Replit Auth", (project) => project],
  ["its own passwords", withPasswords],
])("a sound migration of an app with %s passes, signed in on every route", (_, shape) => {
  const { exitCode, results } = rehearse(shape(migrated()), shape(onReplit()));
  expect(results.filter(({ verdict, signed_in }) => verdict !== "same" || !signed_in)).toEqual([]);
  expect([exitCode, results.length]).toEqual([0, 7]);
});

test.each([
  [
    "a dropped admin guard, a bypass with no provider set, and a link by an unverified address",
    [
      ["server.js", "member, admin,", "member,"],
      [
        "server.js",
        "req.session.user ? renew",
        '(req.session.user ??= process.env.OIDC_ISSUER ? undefined : { id: "1" }) ? renew',
      ],
      ["login.js", "if (!email_verified) return res.sendStatus(403);", ""],
    ],
    ["GET /api/members", "login-unset", "unverified-address"],
  ],
  [
    "a dropped owner filter, and a login that takes no new user",
    [
      ["server.js", "and(own(req), ", "and("],
      ["login.js", "req.session.user ??=", "false &&"],
    ],
    ["DELETE /api/entries/:id", "GET /api/entries", "GET /api/motto"],
  ],
  [
    "uploads that are discarded",
    [["files.js", "(name, text) => fetch(", "(name, text) => void ("]],
    ["GET /api/motto", "PUT /api/motto"],
  ],
  [
    "the provider's subject as the user's id",
    [["login.js", 'res.redirect("/");', 'req.session.user.id = sub; res.redirect("/");']],
    ["DELETE /api/entries/:id", "GET /api/entries", "GET /api/motto", "PATCH /api/entries/:id", "POST /api/entries"],
  ],
  [
    "a session cookie that scripts can now read",
    [["server.js", "resave: false", "cookie: { httpOnly: false }, resave: false"]],
    ["sign-in"],
  ],
  ["a column that no migration adds", [["schema.js", "isAdmin:", 'subject: text("subject"), isAdmin:']], ["sign-in"]],
])("catches %s", (_, edits, caught) => {
  expect(rehearse(edit(migrated(), ...edits))).toMatchObject({ exitCode: 1, caught });
});

test("catches sessions that a restart ends, unless it ended the original's too", () => {
  const inCookie = (project, secret) =>
    edit(
      withPasswords(project),
      ["server.js", '"express-session"', '"cookie-session"'],
      ["package.json", "express-session", "cookie-session"],
      ["server.js", "process.env.SESSION_SECRET", secret],
    );
  const [kept, drawn] = ["process.env.SESSION_SECRET", "crypto.randomUUID()"];
  const caught = (now, old) => rehearse(inCookie(migrated(), now), inCookie(onReplit(), old)).caught;
  expect([caught(drawn, kept), caught(drawn, drawn)]).toEqual([["sessions"], []]);
});

const inVariables = (project, password = "process.env.ADMIN_PASSWORD") =>
  withPasswords(project).write(
    "login.js",
    `export const renew = async () => {};
export function addLogin(app) {
  app.post("/api/login", (req, res) => {
    const { username, password } = req.body;
    if (username !== (process.env.ADMIN_USERNAME || "boss") || password !== ${password}) return res.sendStatus(401);
    req.session.user = { id: "41000001", isAdmin: true };
    res.sendStatus(204);
  });
}
`,
  );

test("signs in to an app whose one account is in its variables", () => {
  const { exitCode, results } = rehearse(inVariables(migrated()), inVariables(onReplit()));
  expect([exitCode, results.filter(({ signed_in }) => signed_in).length]).toEqual([0, 7]);
});

test("does not pass when nobody could sign in", () => {
  const [now, old] = [migrated(), onReplit()].map((project) => inVariables(project, '"in the code"'));
  expect(rehearse(now, old)).toMatchObject({
    exitCode: 1,
    ok: false,
    caught: [],
    incomplete: expect.stringContaining("flows=FILE"),
  });
});

test("catches an ignored expiry, writes that only one value causes, and a branch that only a recorded flow reaches", () => {
  const secret = (project, answer) =>
    replace(
      project,
      "server.js",
      "app.listen(",
      `app.post("/api/notes", member, (req, res) => res.json(/^x.z$/.test(req.body.code) ? ${answer} : 0));\napp.listen(`,
    );
  const entry = {
    startedDateTime: "2026-01-01T00:00:00Z",
    request: {
      method: "POST",
      url: "https://journal.replit.app/api/notes",
      headers: [{ name: "Cookie", value: "connect.sid=recorded" }],
      postData: { mimeType: "application/json", text: '{"code":"xyz"}' },
    },
    response: { status: 200, headers: [], content: { mimeType: "application/json", text: "1" } },
  };
  const hasty = edit(
    secret(migrated(), 2).write("use.har", { log: { entries: [entry] } }),
    ["login.js", "Date.now() / 1000 > ends", "false"],
    ["server.js", 'status === "done"', "false"],
    ["server.js", "!pinned", "false"],
  );
  const { results } = rehearse(hasty, secret(onReplit(), 1), ["flows=use.har"]);
  const differences = results.filter(({ verdict }) => verdict === "different").map(({ id, diff }) => [id, diff]);
  expect(Object.fromEntries(differences)).toEqual({
    "GET /api/entries": expect.stringContaining("will not renew, status was 401 and is 200"),
    "PATCH /api/entries/:id": expect.stringMatching(/^(?=.*title was "Done" and is absent)(?=.*update in users\[0\])/),
    "POST /api/notes": "For the owner, answer was 1 and is 2.",
  });
});

test.each([
  ["makes the schema", "create table if not exists users (id text primary key, email text)", []],
  ["leaves out a column", "create table if not exists users (id text primary key)", ["empty-database"]],
  ["needs a copy", "alter table users add if not exists note text", ["empty-database"]],
  ["the container does not run", "alter table users add if not exists note text", ["fresh-copy"], ""],
  [
    "adds only its own record to a copy",
    "create table if not exists users (id text primary key, email text); create table deploy_migrations (name text)",
    [],
    "",
  ],
])(
  "a migration script that %s is tried on a new database",
  (_, change, caught, start = "node deploy/migrate.mjs && ") => {
    const script = (text) => `import pg from "pg";
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await pool.query(${JSON.stringify(text)}).finally(() => pool.end());
`;
    const shape = (project) =>
      project
        .write("schema.js", project.text("schema.js").replace(/, isAdmin:.*/s, " });"))
        .write(
          "server.js",
          'import "./db.js";\nimport express from "express";\nconst app = express();\napp.get("/", (req, res) => res.json({}));\napp.listen(process.env.PORT);\n',
        )
        .remove("login.js")
        .remove("files.js");
    const old = shape(onReplit()).write("push.js", script("create table users (id text primary key, email text)"));
    const now = shape(migrated())
      .write("deploy/migrate.mjs", script(change))
      .write("Dockerfile", `FROM node:20\nCOPY . .\nCMD ${start}node server.js\n`);
    const found = rehearse(now, old, ["schema=node push.js"]);
    expect(found.caught, found.log).toEqual(caught);
  },
);

test("a form is sent as its page gives it, and one that is only sent back is unchecked", () => {
  const withForms = (project) =>
    edit(project, [
      "server.js",
      "app.listen(",
      `app.use(express.urlencoded());
app.get("/write", member, (req, res) =>
  res.send(\`<form method="post"><input type="hidden" name="_csrf" value="\${(req.session.csrf ??= crypto.randomUUID() + "+/")}">
    <select name="mood"><option value="">Choose</option><option>calm</option></select><input name="title"></form>\`));
const moods = new Map([["calm", 1]]);
app.post("/write", member, async (req, res) => {
  if (req.body?._csrf !== req.session.csrf || !moods.get(req.body?.mood)) return res.redirect("/write");
  await db.insert(entries).values({ userId: req.session.user.id, title: req.body.title });
  res.redirect("/");
});
app.post("/import", member, (req, res) => res.redirect("/write"));
app.listen(`,
    ]);
  const { results, caught } = rehearse(withForms(migrated()), withForms(onReplit()));
  expect([caught, results.filter(({ id }) => /^POST \/(write|import)/.test(id))]).toMatchObject([
    [],
    [
      { id: "POST /write", verdict: "same", signed_in: true },
      { id: "POST /import", signed_in: false, diff: "no call was seen to change any data (answers: 302)" },
    ],
  ]);
});

test("a login that trusts only a proxy on 127.0.0.1 is refused by the provider", () => {
  const trusting = (project) =>
    edit(
      project,
      ["login.js", '"https://" + req.hostname + "/api', 'req.protocol + "://" + req.hostname + "/api'],
      ["server.js", "addLogin(app);", 'addLogin(app.set("trust proxy", "127.0.0.1"));'],
    );
  expect(rehearse(trusting(migrated()), trusting(onReplit())).failures).toEqual([
    { field: "sign-in", message: expect.stringContaining("callback http://app.rehearsal.test/api/callback") },
  ]);
});
