import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { rehearse as rehearseInProcess } from "../../../src/workflows/replit/rehearse/rehearse.ts";
import { scan } from "../../../src/workflows/replit/scan/index.ts";
import { folder } from "../../cli.ts";
import { app, replace } from "../../replit/apps.ts";
import { migrated } from "./journal.ts";
import { rehearse } from "./rehearse.ts";

vi.mock("../../../src/parity/services/postgres.ts", () => ({ findPostgres: () => undefined }));

const hello = (port = "process.env.PORT") =>
  app({
    "package.json": { type: "module", scripts: { start: "node server.js" }, dependencies: { express: "*" } },
    "server.js": `import express from "express";
const app = express();
app.get("/api/hello", (req, res) => res.json({ hello: true }));
app.listen(${port});
`,
  });
const failure = ({ exitCode, failures, log }) => [exitCode, failures.map(({ message }) => message).join("\n"), log];

test.each([
  ["build", "The build command exited 3."],
  ["start", "The start command exited 3 before it listened on its port."],
])("a %s that fails gives its cause and log, and what it started is ended", (step, cause) => {
  const found = rehearse(hello(), hello(), ["old_build=none", `${step}=sleep 600 & echo no luck; exit 3`]);
  expect(failure(found)).toEqual([1, expect.stringContaining(cause), "no luck\n"]);
});

test("a server that listens and then cannot load the app is a failed start", () => {
  const dying = "socket.on('error', () => {}).on('data', () => { console.log('no module'); process.exit(3); })";
  const start = `start=node -e "net.createServer((socket) => ${dying}).listen(process.env.PORT)"`;
  expect(failure(rehearse(hello(), hello(), [start]))).toEqual([
    1,
    expect.stringContaining("listened on its port, and ended before it answered"),
    "no module\n",
  ]);
});

test.each([
  ['"127.0.0.1"', "ENV HOST=0.0.0.0", ["loopback-only"]],
  ['process.env.HOST ?? "localhost"', "", ["loopback-only"]],
  ["process.env.HOST", "ENV HOST=0.0.0.0", []],
])("a server on %s in a container with %j fails at %j", (host, line, caught) => {
  const project = hello(`process.env.PORT, ${host}`).write(
    "Dockerfile",
    `FROM node:20\nCOPY . .\n${line}\nCMD node server.js\n`,
  );
  expect(rehearse(project, hello()).caught).toEqual(caught);
});

test("an image that does not set NODE_ENV runs without it", () => {
  const shown = () => replace(hello(), "server.js", "hello: true", 'open: process.env.NODE_ENV !== "production"');
  const project = shown().write("Dockerfile", "FROM node:20\nCOPY . .\nCMD node server.js\n");
  expect(rehearse(project, shown()).caught).toEqual(["GET /api/hello"]);
});

test("what .dockerignore names is not there to run", () => {
  const project = hello()
    .write("Dockerfile", "FROM node:20\nCOPY . .\nCMD node deploy/first.js && node server.js\n")
    .write("deploy/first.js", "")
    .write(".dockerignore", "deploy\n");
  expect(rehearse(project, hello())).toMatchObject({ caught: ["start"], log: expect.stringContaining("first.js") });
});

test("a port in use is named", async () => {
  const holder = createServer();
  await new Promise((resolve) => holder.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => holder.close());
  const { port } = holder.address();
  expect(failure(rehearse(hello(port), hello()))[1]).toContain(`needs port ${port}, which is already in use`);
});

test("a PostgreSQL that does not start gives its log", () => {
  // Open to all, since root runs PostgreSQL as nobody.
  const bin = mkdtempSync(join(tmpdir(), "broken-postgres-"));
  onTestFinished(() => rmSync(bin, { recursive: true }));
  chmodSync(bin, 0o755);
  for (const name of ["initdb", "postgres", "psql", "pg_dump"])
    writeFileSync(join(bin, name), "#!/bin/sh\necho no locale; exit 1\n", { mode: 0o755 });
  const found = rehearse(migrated(), undefined, [], { PATH: bin + delimiter + process.env.PATH });
  expect(failure(found)).toEqual([1, expect.stringMatching(/PostgreSQL, from .*, did not start/), "no locale\n"]);
});

test("a missing PostgreSQL is named, with how to get it, before anything is run", async () => {
  const project = migrated();
  const commands = { install: `touch ${project.at("ran")}`, build: null, start: "node server.js" };
  const now = { side: "new", folder: project.dir, scan: await scan(project.dir, { deep: true }), commands };
  const { problems } = await rehearseInProcess({ now, serves: true });
  expect([problems.map(({ message }) => message), project.has("ran")]).toEqual([
    [expect.stringMatching(/needs PostgreSQL's .* found none\. Install it \(apt-get install postgresql/)],
    false,
  ]);
});

test("a build may install packages, and any other call is refused and named", () => {
  const font = "node -e \"fetch('https://fonts.example.test/').then(({ ok }) => process.exit(ok ? 0 : 1))\"";
  const install = 'npm install --prefix extra --cache "$PWD/cache" --no-audit ms@2.1.3 && ls extra/node_modules';
  const found = rehearse(hello(), hello(), ["old_build=none", `build=${install} && ${font}`]);
  expect(failure(found)).toEqual([
    1,
    expect.stringMatching(/exited 1, after its calls to fonts.example.test were refused.*--set build_network=yes/),
    expect.stringMatching(/^ms$/m),
  ]);
});

test("build_network takes the guard off the builds, and the result says so", () => {
  const found = rehearse(hello(), hello(), ['build=test -z "$PHASEGATE_OUTBOUND_PORT"', "build_network=yes"]);
  expect([found.exitCode, found.not_checked]).toEqual([
    0,
    expect.arrayContaining([expect.stringMatching(/^The builds had/)]),
  ]);
});

test("a tool that the Dockerfile installs is put in the user's cache once, and not on the machine", () => {
  const project = hello().write(
    "Dockerfile",
    "FROM node:20\nRUN npm install --global semver@7.6.3\nCOPY . .\nCMD semver 1.0.0 && node server.js\n",
  );
  const env = { XDG_CACHE_HOME: folder({}).dir };
  const [first, second] = [1, 2].map(() => rehearse(project, hello(), [], env));
  expect([first.exitCode, second.exitCode, second.stderr]).toEqual([0, 0, ""]);
  expect(first.stderr).toContain(`Installing semver@7.6.3 from npm into ${env.XDG_CACHE_HOME}/phasegate/tools/`);
});
