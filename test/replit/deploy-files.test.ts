import { execaSync } from "execa";
import { expect, test } from "vitest";
import { containerFiles } from "../../src/workflows/replit/files/container.ts";
import { openCheckout } from "../../src/workflows/replit/progress/checkout.ts";
import { composeFaults } from "../../src/workflows/replit/progress/compose.ts";
import { programFaults } from "../../src/workflows/replit/progress/container-start.ts";
import { copyApp, toolsOf } from "../../src/workflows/replit/rehearse/build.ts";
import { scan } from "../../src/workflows/replit/scan/index.ts";
import { app, manifest } from "./apps.ts";

async function serverWith(code, files = {}, packages = []) {
  const project = app({
    "package.json": manifest(["express", "pg", ...packages], { scripts: { start: "node server.js" } }),
    "server.js": `const { exec, spawn } = require("child_process");
const app = require("express")();
new (require("pg").Pool)({ connectionString: process.env.DATABASE_URL });
app.get("/", (req, res) => { ${code} });
app.listen(process.env.PORT || 5000);`,
    ...files,
  });
  const report = await scan(project.dir);
  return { project, report, made: containerFiles(report, project.dir), checkout: openCheckout(project.dir, report) };
}

test.each([
  ['spawn("python", ["a.py"])', ["python3"]],
  ['for (const command of ["python3", "git"]) spawn(command)', ["python3"]],
  ["exec(`/usr/bin/ffmpeg -i ${req.query.name}`); exec(process.env.TOOL || 'stockfish go')", ["ffmpeg", "stockfish"]],
  ['require("fluent-ffmpeg")', ["ffmpeg"]],
  ['require("fluent-ffmpeg")', undefined, ["ffmpeg-static"]],
  ['exec("npm test"); exec("rm -r a"); spawn("./tool.sh"); spawn("cmd.exe"); /a/.exec("java")', undefined],
])("%s starts %j", async (code, programs, packages = []) => {
  const { report } = await serverWith(code, {}, packages);
  expect(report.programs?.started.map(({ what }) => what)).toEqual(programs);
});

test("a Python server's programs are found too", async () => {
  const { dir } = app({
    "main.py": 'import subprocess\nfrom flask import Flask\napp = Flask(__name__)\nsubprocess.run(["node", "a.js"])\n',
  });
  expect((await scan(dir)).programs.started).toEqual([{ what: "node", file: "main.py", line: 4 }]);
});

test("the image gets Python and its packages, and what Debian lacks stays to do", async () => {
  const { project, report, made, checkout } = await serverWith('spawn("python3", ["predict.py"])', {
    ".replit":
      'modules = ["nodejs-20", "web", "postgresql-16", "java-graalvm22.3", "go-1.21"]\n[nix]\npackages = ["stockfish"]\n',
    "requirements.txt": "numpy\n",
  });
  expect(made.Dockerfile).toMatch(/ default-jre-headless python3 python3-venv .*-m venv.*pip install -r requirements/s);
  project.write("Dockerfile", made.Dockerfile);
  expect(programFaults(report, checkout)).toEqual([
    "The Dockerfile does not install go, and .replit has the module go-1.21.",
    "The Dockerfile does not install stockfish, and Replit installs the Nix package stockfish.",
  ]);
  project.write("Dockerfile", "FROM python:3 AS tools\nFROM node:20-slim\nRUN apt-get install go java stockfish\n");
  expect(programFaults(report, checkout)).toEqual([
    expect.stringContaining("does not install python3, and the server starts python3 (server.js:4)"),
    expect.stringContaining('Add "pip install -r requirements.txt"'),
  ]);
});

test.each([
  ["FROM node:20-slim", 127],
  ["FROM node:20-slim\nRUN apt-get install -y git", 0],
  ["FROM node:20", 0],
])("with no engine, this machine's git stands in for that of %j only if it has one", async (dockerfile, exit) => {
  const { project, report } = await serverWith('exec("git --version")', { Dockerfile: dockerfile });
  const copy = copyApp({ side: "new", folder: project.dir, scan: report, commands: {}, image: {} });
  const { exitCode } = execaSync("git", ["--version"], { env: toolsOf(copy, true), reject: false });
  copy.copies.remove();
  expect(exitCode).toBe(exit);
});

test.each([
  ["app", "app", undefined],
  ["8080:5000", "8080:8000", "publishes the container's port 8000, and the app listens on 5000."],
  ["      DATABASE_URL", "      PORT: 3000\n      DATABASE_URL", "port 5000, and the app listens on 3000."],
  ["- 127.0.0.1:8080:5000", "- { target: 5000, published: 80 }", undefined],
  ["@db:", "@localhost:", "has the host localhost in DATABASE_URL, which is its own container."],
  ["@db:", "@postgres:", "has the host postgres in DATABASE_URL, which no service has."],
  ["@db:", "@db.example.com:", undefined],
  ["@db:5432", "@db:5433", "has the port 5433 in DATABASE_URL, and db has 5432."],
  ["POSTGRES_DB: app", "POSTGRES_DB: main", "has the database app in DATABASE_URL, and db has main."],
])("compose.yaml with %j changed to %j: %s", async (from, to, fault) => {
  const { project, made, checkout } = await serverWith("");
  project.write("Dockerfile", made.Dockerfile).write("compose.yaml", made["compose.yaml"].replace(from, to));
  expect(composeFaults(checkout)).toEqual(fault ? [expect.stringContaining(fault)] : []);
});
