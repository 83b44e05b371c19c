import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { changesOf } from "../../src/workflows/replit/apply/changes.ts";
import { openCheckout } from "../../src/workflows/replit/progress/checkout.ts";
import { FILE_CHECKS } from "../../src/workflows/replit/progress/files.ts";
import { scan } from "../../src/workflows/replit/scan/index.ts";
import { scene } from "../cli.ts";
import { app, recipeBox, replace, statuses } from "./apps.ts";
import { TEMPLATE_APP, templateApp } from "./template-app.ts";

const planned = scene(() => templateApp().must("replit plan web --deploy standalone"));

async function changes(project, target = "standalone") {
  const { files, left, notes } = await changesOf(project.dir, { target, auth_strategy: "oidc", copy_data: true });
  return {
    after: Object.fromEntries(files.map(({ file, after }) => [file, after])),
    left: Object.fromEntries(left.map(({ task, reason }) => [task, reason])),
    notes,
  };
}
/** What a task's check finds, once these files are written. */
async function faults(kind, project, files = {}) {
  for (const [file, text] of Object.entries(files)) if (text) project.write(file, text);
  return FILE_CHECKS[kind]({ names: [] }, openCheckout(project.dir, await scan(project.dir)));
}
const server = (code, more = {}) =>
  app({ "package.json": { scripts: { start: "node index.js" } }, "index.js": code, ...more });

describe("the command", () => {
  test("does its tasks, and a login that is then edited needs a person again", () => {
    const project = planned().must("replit apply");
    const done = Object.entries(statuses(project)).flatMap(([id, status]) => (status === "done" ? [id.slice(4)] : []));
    expect(done.sort().join(" ")).toBe(
      "addresses container database-driver login object-storage replit-db replit-files",
    );
    expect(project.text("Dockerfile")).toContain("node deploy/migrate.mjs && npm run start");
    replace(project, "oidc.js", "claims.email_verified === true", "true");
    expect(statuses(project)["web.login"]).toBe("needs_confirmation");
  });

  test("changes nothing with --dry-run, whose diff git takes, or on a tree with uncommitted work", () => {
    const project = planned().write("notes.txt", "mine");
    const before = project.snapshot();
    const { diff } = project.json("replit", "apply", "--dry-run");
    const refused = project.cli("replit", "apply");
    expect(refused.stdout + refused.stderr).toContain("uncommitted changes: notes.txt");
    expect(project.snapshot()).toEqual(before);
    execaSync("git", ["apply"], {
      cwd: project.dir,
      input: diff,
    });
    expect([project.has("oidc.js"), project.has(".replit")]).toEqual([true, false]);
  });
});

test.each([
  [
    "web.login",
    "login.js",
    "const { user } = req;",
    "if (!process.env.REPL_ID) return next();\nconst { user } = req;",
    "use of REPL_ID",
  ],
  ["web.login", "login.js", "id: claims.sub", "id: Number(claims.sub)", "does not store the claim sub"],
  ["web.login", "schema.js", 'email: varchar("email"), ', "", "no email column"],
  ["web.login", "login.js", "passport.use(", "audit(domain); passport.use(", "not in Replit's set-up"],
  ["web.object-storage", "objects.js", '.join("/"));', '.join("/")).makePublic();', "calls makePublic"],
  ["web.database-driver", "db.js", "Pool }", "Pool, Client }", "takes Client"],
])("%s is left whole when %s drifts from %s", async (task, file, from, to, reason) => {
  const { after, left } = await changes(replace(app(TEMPLATE_APP), file, from, to));
  expect(left).toEqual({ [task]: expect.stringContaining(reason) });
  expect(after[file]).toBeUndefined();
  expect("oidc.js" in after).toBe(task !== "web.login");
});

test("a file with Windows line ends and a byte order mark gets the same change, and keeps both", async () => {
  const saved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const plain = await changes(app(TEMPLATE_APP));
  const windows = await changes(app({ ...TEMPLATE_APP, "login.js": saved(TEMPLATE_APP["login.js"]) }));
  expect(windows.after["login.js"]).toBe(saved(plain.after["login.js"]));
});

test.each([
  [".replit", 'run\u00a0= "node index.js"\n'],
  ["package.json", '{"name": "diary",}'],
])("nothing is changed while %s does not parse", async (file, text) => {
  expect(await changes(app({ ...TEMPLATE_APP, [file]: text }))).toEqual({
    after: {},
    notes: [],
    left: { "web.fixes": expect.stringContaining(`${file}:1 does not parse`) },
  });
});

test("the user's own files are kept or added to", async () => {
  const own = { Dockerfile: "FROM mine\n", ".env.example": "SESSION_SECRET=change-me" };
  const { after, left } = await changes(app({ ...TEMPLATE_APP, ...own }));
  expect(left).toEqual({ "web.container": "Dockerfile is there already, and was not overwritten." });
  expect(after[".env.example"]).toMatch(/^SESSION_SECRET=change-me\n(?!.*SESSION_SECRET).*^OIDC_ISSUER=$/ms);
});

test("a login that calls openid-client itself is linked at its callback", async () => {
  const { after, left } = await changes(recipeBox());
  expect(left).toEqual({});
  expect(after["server/auth.ts"]).toContain(".then(signIn.linkAccount)");
  expect(after["server/auth.ts"]).toContain("error instanceof signIn.SignInError");
  expect(after["server/auth.ts"]).not.toMatch(/REPL|replit\.com/);
});

test("Flask's blueprint and claims are replaced, and its migration is in Python", async () => {
  const { after, left, notes } = await changes(
    app({
      ".replit": 'modules = ["python-3.11", "postgresql-16"]\n',
      "requirements.txt": "flask\nflask-dance\nflask-sqlalchemy\npsycopg2-binary\n",
      "main.py": `import os
import jwt
from flask import Flask
from flask_dance.consumer import OAuth2ConsumerBlueprint
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
app.config["SQLALCHEMY_DATABASE_URI"] = os.environ["DATABASE_URL"]
db = SQLAlchemy(app)
issuer = os.environ.get("ISSUER_URL", "https://replit.com/oidc")

class User(db.Model):
    __tablename__ = "users"
    id = db.Column(db.String, primary_key=True)
    email = db.Column(db.String)

login = OAuth2ConsumerBlueprint("login", __name__, client_id=os.environ["REPL_ID"], token_url=issuer + "/token", storage=None)

@login.route("/logout")
def logout():
    return ""

app.register_blueprint(login, url_prefix="/account")

def save(user, token):
    claims = jwt.decode(token["id_token"])
    user.id = claims["sub"]
`,
    }),
  );
  expect(left).toEqual({});
  expect(after["main.py"]).toContain('oidc_login.Blueprint("login", __name__, storage=None)');
  expect(after["main.py"]).toContain("claims = oidc_login.linked_claims(token)");
  expect(after.Dockerfile).toContain("python deploy/migrate.py && ");
  expect(notes).toContainEqual(expect.stringContaining("with the callback /account/login/authorized."));
});

test("a key for OpenRouter goes to OpenRouter, though the client is OpenAI's", async () => {
  const { after } = await changes(
    server(`if (!process.env.AI_INTEGRATIONS_OPENROUTER_BASE_URL) throw new Error("unset");
return { key: process.env.AI_INTEGRATIONS_OPENROUTER_API_KEY, url: process.env.AI_INTEGRATIONS_OPENROUTER_BASE_URL };`),
  );
  expect(new Function("process", after["index.js"])({ env: { OPENROUTER_API_KEY: "k" } })).toEqual({
    key: "k",
    url: "https://openrouter.ai/api/v1",
  });
});

test("a file is changed though it has a typed SQL template, and left if it has a syntax error", async () => {
  const withLine = (line) =>
    changes(server("", { "ai.ts": `${line}\nuse(process.env.AI_INTEGRATIONS_OPENAI_API_KEY);\n` }));
  const typed = "const rows = sql<{ id: number; name: string | null }[]>`select 1`;";
  expect((await withLine(typed)).after["ai.ts"]).toBe(`${typed}\nuse(process.env.OPENAI_API_KEY);\n`);
  expect((await withLine("const rows = ;")).left["web.ai"]).toBe("ai.ts has a syntax error.");
});

test("a connector reads its own variables, unless Replit renewed its token", async () => {
  const connector = (service) =>
    server(`async function credentials() {
  const found = await fetch("https://" + process.env.REPLIT_CONNECTORS_HOSTNAME + "/?connector_names=${service}").then((r) => r.json());
  return { apiKey: found.api_key, fromEmail: found.from_email };
}
return credentials();`);
  const run = new Function("process", (await changes(connector("resend"))).after["index.js"]);
  expect(await run({ env: { RESEND_API_KEY: "k", RESEND_FROM_EMAIL: "a" } })).toEqual({ apiKey: "k", fromEmail: "a" });
  await expect(run({ env: {} })).rejects.toThrow("RESEND_API_KEY is not set");
  expect((await changes(connector("google-mail"))).left["web.connectors"]).toContain("OAuth app of your own");
});

test("calls through Replit's connectors client go to the service with the app's own key", async () => {
  const calling = (service) =>
    server(
      `import { ReplitConnectors } from "@replit/connectors-sdk";
await new ReplitConnectors().proxy("${service}", "/emails", { method: "POST", body: { to: "a" } });`,
      { "package.json": { dependencies: { "@replit/connectors-sdk": "0.4.1", "@replit/identity": "1" } } },
    );
  const { after } = await changes(calling("resend"));
  expect(after["index.js"] + after["package.json"]).not.toMatch(/replit/i);
  const code = `${after["service-client.js"].replace("export ", "")}${after["index.js"].replace(/.*\nawait/, "return")}`;
  const send = new Function("process", "fetch", code);
  const request = await send({ env: { RESEND_API_KEY: "k" } }, (...args) => new Request(...args));
  expect([request.url, Object.fromEntries(request.headers), await request.json()]).toEqual([
    "https://api.resend.com/emails",
    { authorization: "Bearer k", "content-type": "application/json" },
    { to: "a" },
  ]);
  expect((await changes(calling("google-mail"))).left["web.connectors"]).toContain("calls google-mail");
});

test.each([
  ["new Client({ bucketId: process.env.DEFAULT_OBJECT_STORAGE_BUCKET_ID })", undefined],
  ['new Client({ bucketId: "second" })', "a bucket or folder of its own"],
  ['new Client().list({ matchGlob: "*.png" })', "plain calls"],
])("Replit's storage client in %s is left for: %s", async (use, reason) => {
  const { after, left } = await changes(server(`import { Client } from "@replit/object-storage";\n${use};`));
  if (reason) expect(left["web.object-storage"]).toContain(reason);
  else expect(after["index.js"]).toBe('import { Client } from "./object-client.js";\nnew Client();');
});

describe("deploy files", () => {
  const express =
    'import express from "express";\nconst app = express();\napp.get("/api/up", (req, res) => res.end());\napp.listen(process.env.PORT);\n';
  const onExpress = (version) =>
    app({
      "package.json": { scripts: { start: "tsx index.ts" }, dependencies: { express: version } },
      "index.ts": express,
    });

  test("a workspace's server also serves its site, with the package manager that the project names", async () => {
    const { after } = await changes(
      app({
        "package.json": { packageManager: "pnpm@10.4.1" },
        "pnpm-workspace.yaml": "packages: [api, site]\n",
        "api/package.json": { scripts: { start: "node index.js" }, dependencies: { express: "5" } },
        "api/index.js": express,
        "api/.replit-artifact/artifact.toml":
          '[[services]]\npaths = ["/api"]\n[services.production]\nbuild = "pnpm -F api build"\n[services.production.run]\nargs = ["node", "api/index.js"]\n',
        "site/.replit-artifact/artifact.toml":
          '[[services]]\npaths = ["/"]\n[services.production]\nbuild = "pnpm -F site build"\npublicDir = "site/dist"\n',
      }),
    );
    expect(after["api/index.js"]).toContain("const app = express();\nserveSites(app);");
    expect(after["api/index.js"]).toContain(
      'SITES = [{"path":"/","folder":"site/dist"}];\n  const API_PATHS = ["/api"];',
    );
    expect(after.Dockerfile).toContain("RUN npm install --global pnpm@10.4.1\n");
    expect(after.Dockerfile).toContain('"pnpm -F api build && pnpm -F site build"');
  });

  test("Vercel's function loads a bundle, and no source is published", async () => {
    const { after } = await changes(onExpress("^5.1.0"), "vercel");
    expect(after["api/index.mjs"]).toContain('import("../dist/server.mjs")');
    expect(JSON.parse(after["vercel.json"])).toMatchObject({
      buildCommand: expect.stringMatching(/esbuild index\.ts .*--outfile=dist\/server\.mjs/),
      outputDirectory: "deploy/static",
    });
  });

  test("the container's task is open again once it starts a missing file, or uploads have no volume", () => {
    const project = planned().must("replit apply");
    const remaining = () => project.json("replit", "progress").tasks.find(({ id }) => id === "web.container").remaining;
    replace(project, "Dockerfile", "npm run start", "node dist/main.js");
    replace(
      project,
      "index.js",
      "await setupAuth(app);",
      `await setupAuth(app);
import { mkdir, writeFile } from "node:fs/promises";
app.post("/api/photo", async (req) => { await mkdir("uploads"); await writeFile("uploads/a", req.body); });`,
    );
    expect(remaining()).toEqual([
      expect.stringContaining("starts dist/main.js"),
      expect.stringContaining("/app/uploads has no volume"),
    ]);
  });

  test.each([
    ['import "express-session";', {}, "express-session (index.ts) cuts the last byte"],
    ['import postgres from "postgres";', {}, "connects by postgres"],
    ['import { Client } from "pg";', {}, "a Client of its own"],
    ['import "pg";', { "package-lock.json": { packages: { "node_modules/pg": { version: "8.9.0" } } } }, "has 8.9.0"],
  ])("no Worker is written for %s with %j", async (code, files, reason) => {
    const project = app({
      "package.json": { scripts: { start: "tsx index.ts" }, dependencies: { express: "5", pg: "8" } },
      "index.ts": code + express,
      ...files,
    });
    const { after, left } = await changes(project, "cloudflare");
    expect([left["web.cloudflare"], after["worker.mjs"]]).toEqual([expect.stringContaining(reason), undefined]);
  });

  test("a Worker's task is open until its Hyperdrive binding has an id", async () => {
    const project = replace(onExpress("5"), "package.json", '"express"', '"pg": "8", "express"');
    const { after } = await changes(project.write("index.ts", `import "pg";\n${express}`), "cloudflare");
    expect(await faults("wrangler-config", project, after)).toEqual([expect.stringContaining("--caching-disabled")]);
    expect(await faults("wrangler-config", replace(project, "wrangler.jsonc", "YOUR_HYPERDRIVE_ID", "a1"))).toEqual([]);
  });

  test("pnpm's platform overrides pin the image, and its task is open on any other platform", async () => {
    const project = onExpress("5").write("pnpm-workspace.yaml", "overrides:\n  esbuild>@esbuild/darwin-arm64: '-'\n");
    const { after } = await changes(project);
    expect(after["compose.yaml"]).toContain("platform: linux/amd64");
    expect(await faults("container", project, after)).toEqual([]);
    for (const edit of [/--platform=\S+ /, /(?<=node:\d+-).*/]) {
      const Dockerfile = after.Dockerfile.replace(edit, (found) => (found.startsWith("--") ? "" : "alpine"));
      expect(await faults("container", project, { Dockerfile })).toEqual([expect.stringContaining("x64 Linux")]);
    }
  });

  test("Django's container migrates before it starts", async () => {
    const { after } = await changes(
      app({
        "requirements.txt": "django\npsycopg2\n",
        "manage.py": 'import os, django\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")\n',
        "settings.py": `ROOT_URLCONF = "urls"
WSGI_APPLICATION = "shop.wsgi.application"
INSTALLED_APPS = ["shop"]
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql"}}
`,
        "urls.py": 'from django.urls import path\nurlpatterns = [path("up", lambda request: None)]\n',
        "shop/models.py": "from django.db import models\nclass Item(models.Model):\n    name = models.TextField()\n",
      }),
    );
    expect(after.Dockerfile).toContain('"python manage.py migrate --noinput && gunicorn ');
  });

  test("no Worker is written for Express 4", async () => {
    expect((await changes(onExpress("^4.21.2"), "cloudflare")).left["web.cloudflare"]).toContain(
      "Upgrade to Express 5",
    );
    expect((await changes(onExpress("^5.1.0"), "cloudflare")).after["worker.mjs"]).toContain("httpServerHandler");
  });
});

test("a tracked file of secrets is named, and holds its task open until git lets it go", () => {
  const project = planned().write(".env", "PORT=5000\n").write("client/.env.production", "VITE_KEY=1\n");
  const git = (...args) =>
    execaSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: project.dir });
  const remaining = () =>
    project
      .json("replit", "progress")
      .tasks.find(({ id }) => id === "web.variables")
      .remaining.join(" ");
  git("add", "--force", ".env", "client");
  git("commit", "-m", "Add settings");
  expect(project.json("replit", "apply").notes.filter((note) => note.includes("tracks"))).toEqual([
    expect.stringContaining("git rm --cached .env,"),
  ]);
  expect(remaining()).toContain("Git tracks .env,");
  git("rm", "--cached", ".env");
  expect(remaining()).not.toContain("tracks");
});

test.each([
  ['import "passport-local";\n', true],
  ["", false],
])("the migration is told of a password column only if a login uses it: %j", async (code, isTold) => {
  const project = replace(
    app(TEMPLATE_APP),
    "schema.js",
    'email: varchar("email"), ',
    'email: varchar("email"), password: varchar("password"), ',
  );
  const { after } = await changes(project.write("login.js", code + project.text("login.js")));
  expect(/USERS = .*password/.test(after["deploy/migrate.mjs"])).toBe(isTold);
});

test.each([
  ['<link href="https://cdn.replit.com/agent/bootstrap-agent-dark-theme.min.css">', undefined],
  ['<link href="https://cdn.replit.com/agent/bootstrap-agent-dark-theme.min.css" integrity="a">', "integrity hash"],
  ['<img src="https://cdn.replit.com/logo.png">', "names https://cdn.replit.com/logo.png"],
])("the page %s is left for: %s", async (page, reason) => {
  const { after, left } = await changes(server("", { "index.html": page }));
  expect([after["index.html"], left["web.addresses"]]).toEqual(
    reason
      ? [undefined, expect.stringContaining(reason)]
      : ['<link href="https://cdn.jsdelivr.net/npm/bootstrap@5.3.3/dist/css/bootstrap.min.css">', undefined],
  );
});

test.each([
  ["requirements.txt", "replit>=3\r\nreplit-ai\r\n", "psycopg2-binary\r\nflask\r\nreplit-ai\r\n"],
  [
    "pyproject.toml",
    '[tool.poetry.dependencies]\nFlask = "^3"\nreplit = "^3.2"\n',
    '[tool.poetry.dependencies]\npsycopg2-binary = "*"\nFlask = "^3"\n',
  ],
  [
    "pyproject.toml",
    '[project]\ndependencies = [\n    "psycopg2>=2",\n    "replit>=4.1.1",\n]\n',
    '[project]\ndependencies = [\n    "flask",\n    "psycopg2>=2",\n]\n',
  ],
])(
  "in place of Replit's package for Python, %s lists the driver and what that package brought",
  async (file, from, to) => {
    const { after } = await changes(app({ [file]: from, "main.py": "import flask\nfrom replit import db as store\n" }));
    expect([after[file], after["main.py"]]).toEqual([to, "import flask\nfrom key_values import db as store\n"]);
  },
);

test.each(["from replit import db, web", "import replit\nreplit.db", "from replit.database import dumps"])(
  "Python's store is left for %j",
  async (code) => {
    const { left } = await changes(app({ "requirements.txt": "replit\n", "main.py": `${code}\n` }));
    expect(left["web.replit-db"]).toContain("takes more from Replit's package");
  },
);
