import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { WEB_HOSTS } from "../../src/workflows/replit/hosting.ts";
import { rehearsalPlan } from "../../src/workflows/replit/verify/plan.ts";
import { scene } from "../cli.ts";
import { app, approve, edited, manifest, planned, recipeBox, replace, takeFiles } from "./apps.ts";

const server = (code) =>
  `const express = require("express");\nconst app = express();\napp.get("/api/x", (req, res) => res.json({}));\n${code}\napp.listen(process.env.PORT);\n`;
const web = (project, ...flags) => project.json("replit", "plan", "web", ...flags);
const ids = ({ tasks }) => tasks.map(({ id }) => id.replace(/^\w+\./, ""));
const example = scene(() => recipeBox().must("replit plan web", "replit plan native --platform ios,macos"));

const flask = () =>
  app({
    ".replit":
      'modules = ["python-3.11"]\n[nix]\npackages = ["ffmpeg", "rare-tool"]\n[deployment]\nrun = ["gunicorn", "--bind", "0.0.0.0:5000", "main:app"]\n',
    "requirements.txt": "flask\ngunicorn\nreplit\n",
    "main.py": `from flask import Flask, request
from replit import db

app = Flask(__name__)

@app.route("/score")
def score():
    return {"score": db[request.headers["X-Replit-User-Id"]]}
`,
  });

describe("a web plan", () => {
  test("has a task for what was found and no other, riskiest first and each after what it needs", () => {
    expect(ids(example().read("@web-plan.json"))).toEqual([
      ...["fixes", "login", "postgres", "database-driver", "addresses", "port", "container", "variables"],
      ...["replit-files", "roll-back", "cut-over"],
    ]);
    expect(ids(web(app({ "package.json": manifest(), "server.js": server("") })))).toEqual([
      "container",
      "roll-back",
      "cut-over",
    ]);
  });

  test("gives every task its files, and leaves nothing unfilled", () => {
    const project = example();
    const tasks = ["web", "native"].flatMap((plan) => project.read(`@${plan}-plan.json`).tasks);
    expect(tasks.filter(({ files }) => files.length === 0)).toEqual([]);
    expect(JSON.stringify(tasks)).not.toMatch(/\{[a-z_]+\}|``|undefined/);
  });

  test("keeps users' ids and the login's client id, copies the data, and speaks of each hazard", () => {
    const page = example().text("@WEB_MIGRATION_PLAN.md");
    const wanted = [
      "Leave the ids in `users` as they are, since they are used by `recipes.author_id` and `favourites.user_id`",
      "`REPL_ID` is the login's client id. Leave it set on Replit",
      "copy-postgres.mjs",
      "Make a new `SESSION_SECRET`",
      "The image installs `imagemagick`",
      "The session cookie is `secure`",
      "reuse-port",
      "replit-vite-plugins",
    ];
    expect(wanted.filter((text) => !page.includes(text))).toEqual([]);
  });

  test("covers Object Storage, AI keys and connectors, and never says to rename a connector's variables", () => {
    const project = app({
      "package.json": manifest(["@replit/object-storage", "openai"]),
      "server.js": server(`const { Client } = require("@replit/object-storage");
const OpenAI = require("openai");
new Client();
new OpenAI({ apiKey: process.env.AI_INTEGRATIONS_OPENAI_API_KEY });
fetch("https://" + process.env.REPLIT_CONNECTORS_HOSTNAME + "/api/v2/connection?connector_names=notion", { headers: { X_REPLIT_TOKEN: "repl " + process.env.REPL_IDENTITY } });`),
    });
    const plan = web(project);
    expect(ids(plan)).toEqual(expect.arrayContaining(["object-storage", "object-storage-data", "connectors", "ai"]));
    expect(plan.tasks.find(({ id }) => id === "web.connectors").reason).toContain(
      "Renaming the variables cannot make that work",
    );
    expect([
      project.has("@web/scripts/copy-object-storage.mjs"),
      project.text("@web/.env.example").match(/^\w+/gm),
    ]).toEqual([true, ["OPENAI_API_KEY"]]);
  });

  test("gives a Python app no advice for Node, and covers Replit DB", () => {
    const project = flask();
    expect(ids(web(project))).toEqual(expect.arrayContaining(["login", "replit-db", "replit-db-data"]));
    expect(project.text("@WEB_MIGRATION_PLAN.md") + project.text("@web/Dockerfile")).not.toMatch(
      /npm|Auth\.js|package\.json|express/i,
    );
    expect(project.text("@web/Dockerfile").split("\n")).toEqual(
      expect.arrayContaining([
        "FROM python:3.11-slim-bookworm",
        "  && apt-get install -y --no-install-recommends ffmpeg \\",
        '# No Debian package is known for these: ["rare-tool"]',
        'CMD ["sh", "-c", "gunicorn --bind $HOST:$PORT main:app"]',
      ]),
    );
    expect(flask().cli("replit", "plan", "web", "--auth-strategy", "auth-js").stdout).toContain(
      "this app is in Python",
    );
  });

  test.each([
    ["WebSockets", 'const { WebSocketServer } = require("ws");\nnew WebSocketServer({ port: 1 });', "websockets"],
    ["background work", 'require("node-cron").schedule("* * * * *", () => {});', "background-work"],
    [
      "local files",
      'const multer = require("multer");\napp.post("/up", multer({ dest: "uploads/" }).single("f"), (req, res) => res.end());',
      "local-files",
    ],
  ])("says that Vercel cannot host %s, and which host can", (name, code, id) => {
    const project = app({ "package.json": manifest(["ws", "node-cron", "multer"]), "server.js": server(code) });
    const { stdout } = project.cli("replit", "plan", "web", "--deploy", "vercel");
    expect(stdout).toContain(
      `Vercel cannot host this app as it is, because of its ${name}. A standalone container can.`,
    );
    expect(ids(project.read("@web-plan.json"))[0]).toBe(`host-${id}`);
  });

  test("starts a bot itself, and not only the web server beside it", () => {
    const project = app({
      "requirements.txt": "flask\ndiscord.py\n",
      "web.py": 'from flask import Flask\napp = Flask(__name__)\n@app.route("/")\ndef home():\n    return "up"\n',
      "main.py": 'import os\nimport discord\nimport web\ndiscord.Client().run(os.environ["TOKEN"])\n',
    });
    expect(project.must("replit plan web").text("@web/Dockerfile")).toContain('CMD ["sh", "-c", "python main.py"]');
  });

  test("says that Cloudflare cannot host Python as it is, and that Vercel can", () => {
    expect(web(flask(), "--deploy", "cloudflare").hosts.map(({ fits }) => fits)).toEqual([true, false, true]);
  });

  test("rests on limits that each have a source and a date", () => {
    const limits = Object.values(WEB_HOSTS).flatMap((host) => Object.values(host.limits));
    expect(
      limits.filter(({ source, read_on }) => !/^https:\/\//.test(source) || !/^\d{4}-\d\d-\d\d$/.test(read_on)),
    ).toEqual([]);
    expect(limits.length).toBeGreaterThan(10);
  });

  test("writes each host's files, and takes away the last host's", () => {
    const project = example();
    expect(parse(project.text("@web/compose.yaml")).services.db.image).toBe("postgres:16");
    project.must("replit plan web --deploy Vercel");
    expect([project.has("@web/Dockerfile"), project.read("@web/vercel.json")]).toMatchObject([
      false,
      {
        outputDirectory: "dist/public",
        rewrites: [
          { source: "/api(/.*)?", destination: "/api" },
          { source: "/(.*)", destination: "/index.html" },
        ],
      },
    ]);
    expect(project.must("replit plan web --deploy cloudflare").read("@web/wrangler.jsonc")).toMatchObject({
      main: "worker.mjs",
      assets: { directory: "dist/public", run_worker_first: ["/api", "/api/*"] },
    });
    expect(project.cli("verify").exit).toBe(0);
  });

  test("leaves the data behind only when a person says so", () => {
    expect(ids(web(example(), "--set", "copy_data=no"))).not.toContain("postgres");
  });

  test("says when the app has outgrown the scan, and scans again with --confirm", () => {
    const project = replace(planned(), "server.js", "const app", 'require("@replit/database");\nconst app');
    expect(web(project).notes).toEqual([expect.stringContaining("add --confirm")]);
    expect(ids(web(project, "--confirm"))).toContain("replit-db");
  });

  test("does not take migrated code for the original unless a person says so", () => {
    const project = edited();
    const refused = project.cli("replit", "plan", "web", "--confirm");
    expect([refused.exit, refused.stdout]).toEqual([
      2,
      expect.stringContaining("would scan the migrated code as the original"),
    ]);
    expect(project.read("@.phase-status.json").phases.plan).toBe("completed");
    const { stdout } = project.must("begin scan --confirm", "step scan").cli("done", "scan");
    expect(stdout).toMatch(/field=new-original \| reason=needs_approval.*replit-auth/s);
    expect(approve(project, "new-original").cli("done", "scan").exit).toBe(0);
  });
});

describe("a native plan", () => {
  test("starts with the architecture and the limits, keeps the server, and has only the browser APIs found", () => {
    const plan = example().read("@native-plan.json");
    expect([ids(plan).slice(0, 3), plan.keep_api, plan.browser_apis.map(({ api }) => api).sort()]).toEqual([
      ["architecture", "limits", "server"],
      true,
      ["localStorage", "speechSynthesis"],
    ]);
    expect(ids(plan)).not.toContain("local-logic");
  });

  test("with no server for a multi-user app, warns and asks a person", () => {
    const plan = example().json("replit", "plan", "native", "--no-keep-api");
    expect([plan.architecture[1], ids(plan).includes("single-user")]).toEqual([
      expect.stringMatching(/^Warning/),
      true,
    ]);
  });

  test("has a target for each platform, with the permissions and limits that the app's browser APIs bring", () => {
    const project = app({
      "index.html": '<script src="app.js"></script>',
      "app.js": "navigator.geolocation.getCurrentPosition(console.log);\nnew window.webkitSpeechRecognition();\n",
    });
    const plan = project.json("replit", "plan", "native", "--platform", "watchOS; macOS");
    const targets = Object.values(parse(project.text("@native/project.yml")).targets);
    expect(targets.map(({ platform, deploymentTarget }) => [platform, deploymentTarget])).toEqual([
      ["macOS", "14.0"],
      ["watchOS", "10.0"],
    ]);
    expect(Object.keys(targets[0].info.properties).sort()).toEqual([
      "NSLocationWhenInUseUsageDescription",
      "NSMicrophoneUsageDescription",
      "NSSpeechRecognitionUsageDescription",
    ]);
    expect([
      plan.keep_api,
      plan.platform_limits.filter(({ source }) => source).map(({ platform }) => platform),
    ]).toEqual([false, ["macOS", "watchOS"]]);
  });
});

test("compose gives an address that SQLAlchemy takes, and a volume to the folder that uploads go to", () => {
  const uploads = 'import multer from "multer";\nmulter({ dest: process.cwd() + "/public/uploads" });\nconst port';
  const project = replace(recipeBox(), "server/index.ts", "const port", uploads).must("replit plan web");
  expect(project.text("@web/compose.yaml")).toMatch(/DATABASE_URL: postgresql:\/\/.*- files:\/app\/public\/uploads\n/s);
  expect(project.text("@web/Dockerfile")).toContain("RUN mkdir -p public/uploads && chown -R node .\n");
});

test("a workspace gets pnpm 10, and its server must serve the site", () => {
  const project = app({
    ".replit": "",
    "package.json": { name: "shed", private: true },
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
    "pnpm-workspace.yaml": "packages: [artifacts/*]\n",
    "artifacts/api/package.json": manifest(),
    "artifacts/api/server.js":
      'const app = require("express")();\napp.get("/api/up", (req, res) => res.json(1));\napp.listen(process.env.PORT);\n',
    "artifacts/site/index.html": "<h1>Shed</h1>",
    "artifacts/site/.replit-artifact/artifact.toml": 'kind = "web"\n',
  }).must("replit plan web --deploy standalone");
  expect(project.text("@web/Dockerfile")).toContain("npm install --global pnpm@10\n");
  takeFiles(project, "@web").remove(".replit", "artifacts/site/.replit-artifact");
  approve(project, "web.roll-back", "web.cut-over").must("replit progress", "done migrate", "step verify");
  const code = { folder: project.dir, scan: project.read("@scan-report.json") };
  expect(rehearsalPlan(project.read("@verification.json"), code, undefined, true).servesPages).toBe(true);
});

test("a view does not take the name of a model", () => {
  const project = replace(recipeBox(), "shared/schema.ts", '"favourites"', '"home_views"').must("replit plan native");
  const { models, tasks } = project.read("@native-plan.json");
  expect(models.map(({ name }) => name)).toContain("HomeView");
  expect(tasks.find(({ id }) => id === "native.screens").checks[0].names).toEqual(["HomeScreen", "RecipeView"]);
});
