import { describe, expect, test } from "vitest";
import { noLockInRemains } from "../../src/workflows/replit/progress/check.ts";
import { judgeTasks, progressOf } from "../../src/workflows/replit/progress/judge.ts";
import { scan } from "../../src/workflows/replit/scan/index.ts";
import { rehearsalPasses } from "../../src/workflows/replit/verify/check.ts";
import { verificationOf } from "../../src/workflows/replit/verify/step.ts";
import { notes, replace } from "./apps.ts";

const task = (id, more = {}) => ({ id, title: id, files: [], depends_on: [], checks: [], ...more });
const plan = (...tasks) => ({ "web-plan.json": { target: "vercel", tasks } });
const gone = (...names) => ({ checks: [{ kind: "lock-in-gone", names }] });
const [PASSES, FAILS] = [gone("replit-db"), gone("replit-auth")];
const NATIVE_ALONE = { "native-plan.json": { keep_api: false, platforms: ["ios"], tasks: [] } };
let before = null;

/** A run of the notes app that holds these artifacts, once `change` has had the project. */
async function run(artifacts, change = () => {}, more = {}) {
  const project = notes();
  before ??= await scan(project.dir, { deep: true });
  change(project);
  const read = (name) => ({ "scan-report.json": before, ...artifacts })[name];
  return {
    project: project.dir,
    read,
    readIfThere: read,
    isSound: (name) => read(name) !== undefined,
    approval: () => undefined,
    watch() {},
    ...more,
  };
}

const append = (code) => (project) => project.write("server.js", project.text("server.js") + code);
const unguard = (project) => replace(project, "server.js", '"/api/notes", signedIn,', '"/api/notes",');

describe("a task", () => {
  const [confirm, waiver, depends_on] = ["it works", "it can stay", ["web.first"]];

  test.each([
    [PASSES, false, ["done", "program", undefined]],
    [FAILS, true, ["todo", undefined, undefined]],
    [{ ...PASSES, confirm }, false, ["needs_confirmation", undefined, confirm]],
    [{ ...PASSES, confirm }, true, ["done", "program and person", confirm]],
    [{ confirm }, true, ["done", "person", confirm]],
    [{ ...FAILS, confirm }, true, ["todo", undefined, undefined]],
    [{ ...FAILS, waiver }, false, ["todo", undefined, waiver]],
    [{ ...FAILS, waiver }, true, ["done", "person", waiver]],
    [{ confirm, depends_on }, true, ["todo", undefined, undefined]],
  ])("%j, approved: %s, is %j", async (given, approved, expected) => {
    const context = await run(plan(task("web.first", FAILS), task("web.a", given)), undefined, {
      approval: () => approved,
    });
    const { done, tasks } = await progressOf(context);
    const { status, proved_by, confirmation } = tasks[1];
    expect([status, proved_by, confirmation]).toEqual(expected);
    expect(done).toBe(Number(status === "done"));
  });

  test("says what it waits for", async () => {
    const { tasks } = await progressOf(await run(plan(task("web.a", { confirm, depends_on }))));
    expect(tasks[0].remaining).toEqual(["This task waits for web.first."]);
  });

  test("is waived for its faults and its host, wherever in a file the faults are", async () => {
    const waived = task("web.a", { ...gone("replit-domains"), waiver });
    const subject = async (change, target = "vercel") =>
      (await judgeTasks(await run({ "web-plan.json": { target, tasks: [waived] } }, change)))[0].request.subject;
    const first = await subject();
    expect(await subject((project) => project.write("server.js", "\n".repeat(20) + project.text("server.js")))).toEqual(
      first,
    );
    expect(await subject((project) => replace(project, "server.js", "REPLIT_DOMAINS", "REPL_SLUG"))).not.toEqual(first);
    expect(await subject(undefined, "cloudflare")).not.toEqual(first);
  });

  test.each([
    [{ kind: "need-gone", names: ["background_work"] }, append("setInterval(f, 1);"), "Still there: a timer"],
    [{ kind: "reachable", names: [] }, append('app.listen(3000, "127.0.0.1");'), "Still there: 127.0.0.1"],
    [{ kind: "guards-kept", names: [] }, unguard, "Open to anyone now: GET /api/notes."],
  ])("with the check %j fails only on its fault", async (check, change, fault) => {
    const remaining = async (edit) =>
      (await progressOf(await run(plan(task("web.a", { checks: [check] })), edit))).tasks[0].remaining;
    expect([await remaining(), await remaining(change)]).toEqual([[], [expect.stringContaining(fault)]]);
  });

  test("is judged by the limits of its own host, and never passes a check that is not known", async () => {
    const remaining = async (check, target) => {
      const web = { target, tasks: [task("web.a", { checks: [check] })] };
      const context = await run({ "web-plan.json": web }, append('express.json({ limit: "50mb" });'));
      return (await progressOf(context)).tasks[0].remaining.length;
    };
    const bodies = { kind: "need-gone", names: ["large_bodies"] };
    expect([await remaining(bodies, "vercel"), await remaining(bodies, "standalone")]).toEqual([1, 0]);
    expect(await remaining({ kind: "other", names: [] }, "vercel")).toBe(1);
  });

  test("for Xcode asks for what the web app used, even once that code is deleted", async () => {
    const spec = "targets: { App: { type: application, platform: iOS, sources: [Sources] } }";
    const context = await run(
      {
        ...plan(task("web.a", { checks: [{ kind: "xcodegen", names: ["iOS"] }] })),
        "scan-report.json": await scan(notes().write("page.js", "navigator.geolocation;").dir),
      },
      (project) => project.write("apple/project.yml", spec).write("apple/Sources/App.swift", "@main struct A {}"),
    );
    expect((await progressOf(context)).tasks[0].remaining).toEqual([expect.stringContaining("lacks NSLocation")]);
  });

  const sums = { source_checksum: "a", target_checksum: "a" };
  const row = (name, source = 1, target = source) => ({ name, source, target, ...sums });
  test.each([
    ["done", "copies/a.json", [row("public.users")]],
    ["todo", "elsewhere.json", [row("users")]],
    ["todo", "copies/a.json", [row("users"), null]],
    ["todo", "copies/a.json", [row("users", null)]],
    ["todo", "copies/a.json", [row("users", 2, 1)]],
    ["todo", "copies/a.json", [{ ...row("users"), target_checksum: "b" }]],
    ["todo", "copies/a.json", [{ name: "users", source: 1, target: 1 }]],
    ["todo", "copies/a.json", [row("other")]],
    ["todo", "copies/a.json", [], []],
  ])("is %s when %s counts %j", async (status, path, counts, names = ["users"]) => {
    const copy = task("web.a", { checks: [{ kind: "counts", path, names }] });
    expect((await progressOf(await run({ ...plan(copy), [path]: { counts } }))).tasks[0].status).toBe(status);
  });
});

describe("lock-ins and routes", () => {
  const faults = async (...given) =>
    (await noLockInRemains(await run(...given))).map(({ file, reason }) => `${file} ${reason}`);

  test("only what blocks the move counts, and a new lock-in beside an old one is a fault", async () => {
    expect(await faults(plan())).toEqual(["login.js missing", "server.js missing"]);
    expect(await faults(plan(), append('require("@replit/database");'))).toContain("server.js invalid");
    const { lock_ins, lost_routes } = await progressOf(await run(plan(), unguard));
    expect(lock_ins.map(({ kind }) => kind)).toEqual(["replit-auth", "replit-domains", "reuse-port"]);
    expect(lost_routes).toEqual(["GET /api/notes is open to anyone"]);
  });

  test("nothing counts in a server that a native app replaces", async () => {
    expect(await faults(NATIVE_ALONE)).toEqual([]);
    expect(await progressOf(await run(NATIVE_ALONE, unguard))).toMatchObject({ lock_ins: [], lost_routes: [] });
  });
});

describe("starting the app", () => {
  const fixed = (project) => {
    replace(project, "server.js", "REPLIT_DOMAINS", "APP_URL");
    replace(project, "server.js", ", reusePort: true", "");
    replace(project, "login.js", "x-replit-user-id", "authorization");
  };

  /** What the check finds and what it asks a person, who never agrees. */
  async function boot({ artifacts = plan(), change = fixed, commands = {}, damage = () => {}, ...more }) {
    const [held, asked] = [{ ...artifacts }, []];
    const requireCommands = async (_, subject, description) => void asked.push({ subject, description });
    const context = await run(held, change, {
      choice: () => commands,
      recompute: async () => ({ "verification.json": await verificationOf(context) }),
      notChecked() {},
      hashFiles: () => ({}),
      original: async () => "the original",
      requireCommands,
      ...more,
    });
    held["verification.json"] = await verificationOf(context);
    damage(held["verification.json"]);
    return { reasons: (await rehearsalPasses(context)).map(({ reason }) => reason), asked };
  }

  test.each([
    ["a route skipped by hand", { damage: ({ skipped }) => skipped.push("/api/notes") }, ["stale"], 0],
    ["no original to compare with", { damage: (verification) => delete verification.original }, ["stale"], 0],
    ["a server that is built and never started", { commands: { start: "none", build: "make" } }, ["missing"], 0],
    ["a native app that is built", { artifacts: NATIVE_ALONE }, [], 1],
    ["a native app with no command", { artifacts: NATIVE_ALONE, commands: { build: "none" } }, ["missing"], 0],
    ["an open task", { artifacts: plan(task("web.a", { confirm: "it works" })) }, [], 0],
    ["a lock-in", { change: () => {} }, [], 0],
  ])("with %s", async (_, given, expected, requests) => {
    const { reasons, asked } = await boot(given);
    expect([reasons, asked.length]).toEqual([expected, requests]);
  });

  test("a person is told all that will happen, and agrees to today's scripts", async () => {
    const { asked } = await boot({ commands: { install: "none", start: "node a.js", skip: "/api/about" } });
    expect(asked[0].subject.scripts).toEqual({ ".": { start: "node server.js" } });
    expect(asked[0].description.split(". That includes")[0].split("; ")).toEqual([
      'running "node a.js" in a copy of the project',
      'running "npm run start" in a copy of the original',
      'with the package scripts start "node server.js"',
      "sending requests of every method to those copies, on throwaway data and with none of this shell's secrets",
    ]);
    expect(asked[0].subject.not_checked).toEqual([
      "The login cannot be completed on this machine, so no signed-in call was seen on GET /api/notes, GET /api/notes/:id, POST /api/notes.",
      "Pages were not opened in a browser, and the real sign-in provider, database and bucket were not contacted.",
      "These routes were not requested: /api/about.",
      "No install or build command was run.",
      "Vercel did not build the function or serve the pages: the app's own server ran on this machine.",
    ]);
    const native = await boot({ artifacts: NATIVE_ALONE, commands: { build: "make" } });
    expect(native.asked[0].subject.not_checked).toEqual(["The native app was not compiled or run."]);
  });
});
