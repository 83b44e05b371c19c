import { chmodSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { findPostgres } from "../../src/parity/services/postgres.ts";
import { answerReplitDb, REPLIT_DB_URL } from "../../src/parity/services/replit-db.ts";
import { answerReplitStorage, GCS_ORIGIN, REPLIT_BUCKET } from "../../src/parity/services/replit-storage.ts";
import { answerS3 } from "../../src/parity/services/s3.ts";
import { signInProvider } from "../../src/parity/services/sign-in.ts";
import { baseImagesOf, recipeOf } from "../../src/workflows/replit/rehearse/dockerfile.ts";
import { findEngine } from "../../src/workflows/replit/rehearse/find-engine.ts";
import { observe, outcomeOf } from "../../src/workflows/replit/rehearse/observe.ts";
import { repaired } from "../../src/workflows/replit/rehearse/requests.ts";
import { replay } from "../../src/workflows/replit/rehearse/script.ts";
import { newVisitor } from "../../src/workflows/replit/rehearse/visitors.ts";
import { scan } from "../../src/workflows/replit/scan/index.ts";
import { serverVerification } from "../../src/workflows/replit/verify/step.ts";
import { folder } from "../cli.ts";

const call = (method, url, body = "", headers = {}) => ({
  method,
  url: new URL(url),
  headers,
  body: Buffer.from(body),
});

test("a Dockerfile gives its commands for the project, and none that would change this machine", () => {
  const dockerfile = `FROM node:20 AS build
RUN npm install --global pnpm
COPY . .
# RUN npm test
RUN apt-get update \\
  && apt-get install -y git
RUN npm i -g tsx
RUN --mount=type=cache,target=/cache ["sh", "-c", "npm ci"]
run npm run build
RUN rm -rf /var/cache
FROM node:20
ENV NODE_ENV=production PATH=/app/bin GREETING="good day"
ENTRYPOINT ["node"]
CMD ["dist/my app.js"]
`;
  for (const text of [dockerfile, dockerfile.replaceAll("\n", "\r\n")])
    expect(recipeOf(text)).toEqual({
      commands: { install: "npm ci", build: "npm run build", start: "node 'dist/my app.js'" },
      env: { NODE_ENV: "production", GREETING: "good day" },
      tools: ["pnpm", "tsx"],
    });
});

test.each([
  ["npm ci && npm cache clean --force", "npm ci"],
  ["npm ci && rm -rf /tmp/* && rm -rf .cache", "npm ci && rm -rf .cache"],
  ['npm ci && rm -rf ~/.npm && rm -r $HOME/.cache && rm -rf "/root/.npm" && rm -rf $TMPDIR', "npm ci"],
  ["npm config set fund false && yarn install && yarn cache clean", "yarn install"],
  ["poetry config virtualenvs.create false && poetry install && pip cache purge", "poetry install"],
  ["apt-get update && pip install -r requirements.txt && rm -rf /var/lib/apt", "pip install -r requirements.txt"],
  ["pnpm install && pnpm store prune && cd /tmp && rm -rf *", "pnpm install"],
  ["cd client && npm ci >/dev/null 2>&1 && echo 'a && b'", "cd client && npm ci >/dev/null 2>&1 && echo 'a && b'"],
])("of RUN %s, only what keeps to the project is run", (command, install) => {
  expect(recipeOf(`FROM node\nCOPY . .\nRUN ${command}\nCMD node .`).commands.install).toBe(install);
});

test("a last stage that installs for production loses the development packages, and downloads nothing", () => {
  const stages =
    "FROM node\nCOPY . .\nRUN npm ci\nRUN npm run build\nFROM node\nRUN npm ci --only=production\nCMD node .";
  expect(recipeOf(stages).commands.build).toBe("(npm run build) && (npm prune --omit=dev --no-audit)");
});

test("Corepack's pnpm comes from the cache of tools, and a command runs in its WORKDIR", () => {
  const dockerfile = `FROM node
WORKDIR /srv
WORKDIR app
COPY . .
RUN corepack prepare pnpm@9.1.0 --activate
RUN corepack pnpm install
WORKDIR artifacts/api
RUN corepack pnpm run build
CMD ["node", "dist/index.js"]`;
  expect(recipeOf(dockerfile)).toEqual({
    commands: {
      install: "pnpm install",
      build: "cd artifacts/api && pnpm run build",
      start: "cd artifacts/api && node dist/index.js",
    },
    env: {},
    tools: ["pnpm@9.1.0"],
  });
});

test("the original of a workspace is built without its Expo app", async () => {
  const { dir } = folder({
    "package.json": { workspaces: ["*"], scripts: { start: "node api/index.js" } },
    "api/package.json": { name: "api", dependencies: { express: "5" } },
    "phone/package.json": { name: "phone", devDependencies: { expo: "54" } },
  });
  const before = await scan(dir);
  before.commands.build = "pnpm --filter api run build && pnpm --filter phone run build";
  expect(serverVerification(dir, { before, now: before }, {}).original.build).toBe("pnpm --filter api run build");
});

test("a Dockerfile's base images leave out its own stages", () => {
  const dockerfile = `ARG NODE=20
FROM --platform=linux/amd64 node:\${NODE}-slim AS Build
RUN echo \${
from build as test
FROM scratch
FROM python:3.11
`;
  for (const text of [dockerfile, dockerfile.replaceAll("\n", "\r\n")])
    expect(baseImagesOf(text)).toEqual(["node:20-slim", "python:3.11"]);
});

test.runIf(process.platform === "linux").each([
  ["has no daemon", "absent", "", {}, /^$/],
  ["cannot run a container", "socket", "run", {}, /^(?!.*^(image|pull))build/ms],
  ["has the image", "socket", "pull", { engine: "docker" }, /inspect node:20\n$/],
  ["can pull the image", "socket", "image", { engine: "docker" }, /pull node:20\n$/],
  ["cannot get the image", "socket", "image|pull", { not_checked: [expect.stringContaining("node:20")] }, /^pull/m],
])("an engine is chosen only if it works: docker %s", async (_, socket, failing, choice, calls) => {
  const place = folder({ Dockerfile: "FROM node:20\n", socket: "", calls: "" });
  place.write(
    "docker",
    `#!/bin/sh\necho "$*" >>"${place.at("calls")}"\ncase $1 in ${failing || "none"}) exit 1;; esac\n`,
  );
  chmodSync(place.at("docker"), 0o755);
  vi.stubEnv("PATH", place.dir).stubEnv("DOCKER_HOST", `unix://${place.at(socket)}`);
  const found = await findEngine(place.dir).finally(vi.unstubAllEnvs);
  expect([found, place.text("calls")]).toEqual([{ not_checked: [], ...choice }, expect.stringMatching(calls)]);
});

test.each([
  [302, "/exams?saved=1", "", "succeeded"],
  [302, "/exams?error=", "", "succeeded"],
  [302, "/exams?tab=1&error=denied", "", "rejected"],
  [200, undefined, '{"success": false}', "rejected"],
  [200, undefined, '{"error":"No food was found"}', "rejected"],
  [200, undefined, '{"id":1,"error":"A job\'s own field"}', "succeeded"],
])("%i to %s with %s has %s", (status, location, body, outcome) => {
  expect(outcomeOf({ status, headers: { location: location && [location] }, body: Buffer.from(body) })).toBe(outcome);
});

test("a redirect that flashes an error is no success, and the next one is judged by its own message", async () => {
  // Signed by Flask: an error, and then the same with a success after it.
  const cookies = [
    "eyJfZmxhc2hlcyI6W3siIHQiOlsiZXJyb3IiLCJOb3Qgc2F2ZWQiXX1dfQ.azYnGw.p_Yd67HINXyURUCc52fLZNWWiGk",
    ".eJyrVopPy0kszkgtVrKKrlZSKAFSSqlFRflFSjpKfvklCsWJZakpSrG1OjDJ4tLk5NTiYrB0OURaBxsF1BNbCwDVlR-X.azYnGw.rDnKR3GnpBq3mWPd2uwLHhyuOyM",
  ];
  const redirect = () => ({ location: ["/"], "set-cookie": [`session=${cookies.shift()}; HttpOnly`] });
  const visitor = newVisitor({
    app: { scan: { stack: {} } },
    send: async () => ({ status: 302, headers: redirect(), body: Buffer.of() }),
  });
  expect([outcomeOf(await visitor.send({})), outcomeOf(await visitor.send({}))]).toEqual(["rejected", "succeeded"]);
});

test("a visitor of a Django app repeats its CSRF cookie in the header, also once the app has changed it", async () => {
  const sent = [];
  const send = async ({ headers }) => sent.push(headers) && { headers: { "set-cookie": ["csrftoken=next; Path=/"] } };
  const visitor = newVisitor({ app: { scan: { stack: { framework: "django" } } }, send });
  await visitor.send({}).then(() => visitor.send({}));
  expect(sent.map((headers) => [headers.cookie, headers["x-csrftoken"]])).toEqual([
    [`csrftoken=${"r".repeat(64)}`, "r".repeat(64)],
    ["csrftoken=next", "next"],
  ]);
});

test("a body is put right from the validator's complaints", () => {
  const issues = [
    { path: ["size"], options: ["small", "large"] },
    { path: ["count"], expected: "number" },
    { path: ["name"], minimum: 3 },
  ];
  const request = { headers: {}, body: '{"size":"x","name":"a"}' };
  const { body } = repaired(request, Buffer.from(JSON.stringify({ error: { issues } })), 1);
  expect(JSON.parse(body)).toEqual({ size: "small", count: 2, name: "sss" });
  expect(repaired(request, Buffer.from("Bad request"), 1)).toBe(undefined);
});

test("PostgreSQL is the newest that has every program, or none", () => {
  const programs = (version, names) => names.map((name) => [`${version}/bin/${name}`, ""]);
  const whole = ["initdb", "postgres", "psql", "pg_dump"];
  const place = folder(Object.fromEntries([...programs(9, whole), ...programs(16, whole), ...programs(17, ["psql"])]));
  expect([findPostgres("", [place.dir]), findPostgres("", [])]).toEqual([place.at("16/bin"), undefined]);
});

test("the provider checks the proof key, with the example of RFC 7636, appendix B", () => {
  const provider = signInProvider("https://id.test");
  const asked = "redirect_uri=https://app.test/back&state=s&code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";
  const back = provider.authorize(`https://id.test/auth?${asked}`, { sub: "1" }).searchParams;
  const redeem = (verifier) =>
    provider.answer(call("POST", "https://id.test/token", `code=${back.get("code")}&code_verifier=${verifier}`)).status;
  expect([back.get("state"), redeem("other"), redeem("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk")]).toEqual([
    "s",
    400,
    200,
  ]);
});

test("Replit's storage gives the CRC-32C check value, 0xE3069283", () => {
  const upload = call("POST", `${GCS_ORIGIN}/upload/storage/v1/b/b/o?uploadType=media&name=a`, "123456789");
  const { crc32c } = JSON.parse(answerReplitStorage(new Map(), upload).body);
  expect(Buffer.from(crc32c, "base64").toString("hex")).toBe("e3069283");
});

test("S3 takes a stream in chunks, with its metadata", () => {
  const bucket = new Map();
  const headers = { "x-amz-decoded-content-length": "5", "x-amz-meta-owner": "1", "content-type": "text/plain" };
  answerS3(
    bucket,
    "a",
    call("PUT", "https://s3.test/b/a", "3\r\nabc\r\n2\r\nde\r\n0\r\nx-amz-checksum-crc32:x\r\n\r\n", headers),
  );
  expect(bucket.get("a")).toEqual({ bytes: Buffer.from("abcde"), contentType: "text/plain", metadata: { owner: "1" } });
});

test("the key-value store sets, lists, gets and deletes", () => {
  const keys = new Map();
  const ask = (method, path, body) => answerReplitDb(keys, call(method, REPLIT_DB_URL + path, body));
  ask("POST", "", "a%20b=1&c=2");
  expect([ask("GET", "?encode=true&prefix=a").body, ask("GET", "/a%20b").body]).toEqual(["a%20b", "1"]);
  expect([ask("DELETE", "/c").status, ask("GET", "/c").status]).toEqual([204, 404]);
});

test.each([
  ["new", "https://s3.rehearsal.test/bucket/.private/uploads/1"],
  ["old", `https://storage.googleapis.com/${REPLIT_BUCKET}/.private/uploads/1`],
])("an upload's address from before the move is sent to the %s app as %s", async (side, expected) => {
  const sent = [];
  const observation = {
    response: { status: 204, headers: {}, body: Buffer.of() },
    effects: { rows: [], objects: [], keys: [], calls: [] },
  };
  const visit = async ({ request }) => sent.push(request.body) && observation;
  const request = {
    method: "PUT",
    path: "/image",
    body: `https://storage.googleapis.com/${REPLIT_BUCKET}/.private/uploads/1`,
  };
  await replay({ visit }, [{ step: { request }, observation }], new Set(), new Map(), new Map(), side);
  expect(sent).toEqual([expected]);
});

test("what an app does after answering 202 belongs to that request", async () => {
  const batches = [["insert"], ["update"], []].map((rows) => ({ rows, objects: [], keys: [], calls: [] }));
  const visitor = { send: async () => ({ status: 202, headers: {}, body: Buffer.of() }) };
  const request = { method: "POST", path: "/", headers: {} };
  const { effects } = await observe({ takeEffects: async () => batches.shift() }, visitor, request);
  expect(effects.rows).toEqual(["insert", "update"]);
});
