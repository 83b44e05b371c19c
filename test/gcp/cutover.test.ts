import { once } from "node:events";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { compareData } from "../../src/workflows/gcp/cutover/data.ts";
import { folder, scene } from "../cli.ts";
import { project, resource, service } from "./projects.ts";

/** Two systems that answer as answers.json says at that moment, and log what they are sent. */
const SERVERS = `
const fs = require("node:fs");
let count = 0;
const listen = (side) => new Promise((resolve) => {
  const server = require("node:http").createServer((request, response) => {
    fs.appendFileSync("sent.log", request.method + "\\n");
    const answers = JSON.parse(fs.readFileSync("answers.json"))[side];
    const key = request.headers.authorization === "Bearer right" ? "signed " + request.url : request.url;
    const [status, body, headers] = answers[key] ?? [404, side];
    response.writeHead(status, headers).end(body === "changing" ? "orders " + "z".repeat(++count) : body);
  }).listen(0, "127.0.0.1", () => resolve("http://127.0.0.1:" + server.address().port));
});
Promise.all([listen("old"), listen("new")]).then((urls) => console.log(urls.join(" ")));`;

const BOTH = { "/": [200, "shop"], "/orders": [200, "3 orders"], "signed /admin": [200, "users"] };
const OLD = { ...BOTH, "/admin": [403, "Forbidden"] };
const NEW = { ...BOTH, "/admin": [401, "Sign in"] };
const DIGEST = `sha256:${"a".repeat(64)}`;

const place = folder();
const answer = (changes = {}, old = {}) =>
  place.write("answers.json", { old: { ...OLD, ...old }, new: { ...NEW, ...changes } });
let servers = null;
let urls = [];
beforeAll(async () => {
  servers = execa(process.execPath, ["-e", SERVERS], { cwd: place.dir, reject: false });
  urls = String(await once(servers.stdout, "data"))
    .trim()
    .split(" ");
});
afterAll(() => void servers.kill());
beforeEach(() => void answer().write("sent.log", ""));

const record = (run) =>
  run.write("@records/verified.json", {
    results: run.read("@generation-infra.json").moves?.map(({ kind, name }) => ({
      ...{ kind, name, verdict: "same", source: DIGEST, target: DIGEST, checked_at: "2026-05-01T10:00:00Z" },
    })),
  });
const planned = scene(() =>
  project({
    "main.tf": service("api") + resource("storage_bucket", "media", { name: "media", location: "US" }),
    "app.js": 'app.get("/orders", list);\napp.get("/admin", admin);\napp.post("/pay", pay);',
  }).must(
    "run --defaults --until generate",
    "skip port",
    `step cutover --set old_url=${urls[0]} --set new_url=${urls[1]}`,
  ),
);
const ready = () => record(planned()).must("approve requests --reason 'both are ours'");
const faults = (run) => run.json("done", "cutover").failures.map(({ message }) => message);

test("nothing is sent without approval, and the pass needs one of all that was not checked", () => {
  const run = record(planned());
  expect([faults(run), place.text("sent.log")]).toEqual([[expect.stringContaining("GET /, /admin, /orders to")], ""]);
  run.must("approve requests --reason 'both are ours'");
  expect(faults(run)).toEqual([expect.stringMatching(/port phase was skipped.*signed-in caller at \/admin/)]);
  const { notes } = run.must("approve not-checked --reason 'writers are stopped'").json("done", "cutover");
  expect(notes).toContain(`${urls[1]}: 2 answers the same as on GCP, and 1 refusal kept.`);
  expect(place.text("sent.log")).toMatch(/^(GET\n)+$/);
});

test("a pass stands when GCP has been shut down, with what it saw in the report, until the phase is reopened", () => {
  const run = ready();
  const report = () =>
    run
      .must("report")
      .text("@report.html")
      .replace(/<[^>]*>/g, " ");
  expect(report()).toContain("The cutover gate does not hold");
  run.must("approve not-checked --reason 'writers are stopped'", "done cutover").remove("@records");
  place.write("answers.json", { old: {}, new: NEW }).write("sent.log", "");
  const { ok, not_checked } = run.json("verify", "--require", "cutover");
  expect([ok, place.text("sent.log")]).toEqual([true, ""]);
  expect(not_checked).toContainEqual(expect.stringContaining("The running systems since cutover passed"));
  expect(report()).toMatch(
    /gate has passed.*Not checked .*Writes, queues.*are the same: 2 of 2.*bucket:media +Same +sha256:a+ +2026-05-01 10:00 UTC.*\/admin +Refused by both/s,
  );
  const unapproved = run.copy().remove("@.approvals.json");
  const edited = run.copy().edit("@cutover-results.json", ({ answers }) => answers.pop());
  expect([unapproved.cli("verify").exit, edited.cli("verify").exit]).toEqual([1, 1]);
  expect(faults(run.must("begin cutover"))).toContainEqual(
    expect.stringContaining("bucket:media has not been compared"),
  );
  expect(report()).not.toContain("the gate showed");
});

test("what GCP refuses and AWS gives fails, whatever reason is recorded", () => {
  answer({ "/admin": [200, "users"], "/orders": [200, "3 orders"] }, { "/orders": [302, "", { location: "/login" }] });
  expect(faults(ready().must("step cutover --set accept_difference@/admin=fine"))).toEqual([
    expect.stringContaining("GET /admin is refused on GCP when signed out (403)"),
    expect.stringContaining("GET /orders is refused on GCP when signed out (302)"),
  ]);
});

test("a difference fails, and its approval covers no other", () => {
  answer({ "/orders": [200, "0 orders"] });
  const run = ready();
  expect(faults(run)).toEqual([expect.stringMatching(/^\/orders is answered differently/)]);
  run.must("step cutover --set accept_difference@/orders=archived", "approve cutover-answers --reason 'as agreed'");
  answer({ "/orders": [200, "no database"] });
  expect(faults(run)).toEqual([expect.stringContaining("The earlier approval has lapsed")]);
});

test("an answer that always changes is left out by the command that its failure gives, and a shared error is named", () => {
  const both = { "/orders": [200, "changing"], "/admin": [405, "no"] };
  answer(both, both);
  const run = ready();
  const [fault] = faults(run);
  expect(fault).not.toContain("--mask");
  run.must(
    /step cutover --set \S+/.exec(fault)[0],
    "approve requests --reason ours",
    "approve not-checked --reason ok",
  );
  expect(run.json("done", "cutover").notes.join()).toContain("both answer GET /admin with 405");
});

test("two systems that serve nothing, or a new address that Google answers, show nothing", () => {
  const closed = { "/": [403, ""], "/orders": [403, ""] };
  const run = ready();
  answer(closed, closed);
  expect(faults(run)).toEqual([expect.stringContaining("No path is served by both")]);
  answer({ "/": [200, "shop", { via: "1.1 google" }] });
  expect(faults(run)).toEqual([expect.stringContaining("is answered by Google's front end")]);
});

test("with a credential, what it opens is compared too", () => {
  answer({ "signed /admin": [200, "nobody"] });
  const run = record(planned()).must(["step", "cutover", "--set", "header=Authorization: Bearer $API_TOKEN"]);
  run.exec(["approve", "requests", "--reason", "both are ours"]);
  const said = (API_TOKEN) => run.exec(["done", "cutover"], { env: { API_TOKEN } }).stdout;
  expect(said("right")).toContain("/admin is answered differently");
  expect(said("wrong")).toContain("Export a credential that works");
  expect(run.cli("step", "cutover", "--set", "header=Authorization: Bearer abc123").exit).toBe(2);
});

test("a service that GCP closes on every path may be closed by the network, and is compared with a credential", () => {
  const closed = {
    "/": [403, ""],
    "/orders": [403, ""],
    "signed /": [200, "shop"],
    "signed /orders": [200, "3 orders"],
  };
  answer({ "signed /": [200, "shop"], "signed /orders": [200, "3 orders"] }, closed);
  const run = record(planned()).must(["step", "cutover", "--set", "header=Authorization: Bearer $API_TOKEN"]);
  run.exec(["approve", "requests", "--reason", "both are ours"]);
  const { stdout } = run.exec(["done", "cutover"], { env: { API_TOKEN: "right" } });
  expect(stdout).toMatch(/must approve finishing.*which only the network protects.*3 answers the same/s);
  expect(stdout).not.toContain("Make AWS refuse it too");
});

test("a copy that differs, was never compared, or is called the same with other checksums fails", () => {
  const same = { kind: "bucket", verdict: "same", source: DIGEST, target: DIGEST, checked_at: "2026-05-01T10:00:00Z" };
  const results = [
    { ...same, name: "good" },
    { ...same, name: "short", verdict: "different", target: "sha256:b" },
    { ...same, name: "edited", target: "sha256:b" },
  ];
  const moves = ["good", "short", "edited", "absent"].map((name) => ({ kind: "bucket", name }));
  const said = [];
  const { problems } = compareData(
    {
      project: ".",
      runDir: folder({ "records/verified.json": { results } }).dir,
      readIfThere: () => ({ moves, by_hand: [] }),
      choice: () => undefined,
      note: (text) => said.push(text),
      notChecked: (text) => said.push(text),
    },
    new Map(),
  );
  expect(problems.map(({ message }) => message.replace(/\..*/, ""))).toEqual([
    "bucket:short differs between GCP and AWS",
    "bucket:edited has not been compared",
    "bucket:absent has not been compared",
  ]);
  expect(said).toEqual([
    "What has changed on GCP since the comparison of 2026-05-01T10:00:00Z.",
    "1 of 4 copies agree.",
  ]);
});
