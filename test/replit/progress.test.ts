import { describe, expect, test } from "vitest";
import { fail, handoff } from "../cli.ts";
import {
  app,
  applyPatch,
  approve,
  confirmed,
  edited,
  notes,
  planned,
  recipeBox,
  replace,
  statuses,
  takeFiles,
} from "./apps.ts";

const gate = (project) => project.must("replit progress").cli("done", "migrate").gates;

describe("progress", () => {
  test("on a project with no run, plans first and shows zero", () => {
    const project = recipeBox();
    const { done, total, tasks } = project.json("replit", "progress");
    expect([done, total > 8, new Set(tasks.map(({ status }) => status))]).toEqual([0, true, new Set(["todo"])]);
    expect(project.read("@.phase-status.json").phases).toMatchObject({ plan: "completed", migrate: "in_progress" });
  });

  test("a task is done while its check passes, and shows again when the work is undone", () => {
    const project = planned();
    const before = project.text("server.js");
    expect(statuses(applyPatch(project))).toMatchObject({
      "web.fixes": "done",
      "web.port": "done",
      "web.login": "todo",
    });
    expect(statuses(project.write("server.js", before))).toMatchObject({ "web.fixes": "todo", "web.port": "todo" });
  });

  test("an empty, a commented-out or a deleted Dockerfile completes nothing", () => {
    const project = takeFiles(planned(), "@web");
    const real = project.text("Dockerfile");
    const container = () => statuses(project)["web.container"];
    expect(container()).toBe("done");
    for (const text of ["", real.replace(/^/gm, "# ")])
      expect(statuses(project.write("Dockerfile", text))["web.container"]).toBe("todo");
    project.remove("Dockerfile");
    expect(container()).toBe("todo");
  });

  test("a Dockerfile from before the plan is no progress", () => {
    const project = notes()
      .write("Dockerfile", 'FROM node\nCOPY . .\nCMD ["node", "old.js"]\n')
      .write(".dockerignore", ".env\n");
    expect(project.json("replit", "progress").done).toBe(0);
  });

  test("a web plan does not hide a native one, in either order, and adding one keeps the other's progress", () => {
    const webFirst = applyPatch(planned()).must("replit plan native");
    expect(statuses(webFirst)).toMatchObject({ "web.fixes": "done", "native.architecture": "todo" });
    const nativeFirst = notes().must("replit plan native --platform macos", "replit plan web");
    expect(Object.keys(statuses(nativeFirst))).toEqual(expect.arrayContaining(["web.login", "native.project"]));
    expect(nativeFirst.read("@native-plan.json").platforms).toEqual(["macos"]);
  });

  test("a plan can be added, with the progress kept, in a run whose receipts are another release's", () => {
    const project = applyPatch(planned()).remove("@.receipts.json").must("replit plan native");
    expect(statuses(project)).toMatchObject({ "web.fixes": "done", "native.architecture": "todo" });
  });

  test("what no program can check waits for a person, and says who proved it", () => {
    const project = edited();
    const task = (id) => project.json("replit", "progress").tasks.find((one) => one.id === id);
    expect(task("web.login")).toMatchObject({ status: "needs_confirmation", remaining: [] });
    approve(project, "web.login");
    expect([task("web.login").proved_by, task("web.fixes").proved_by]).toEqual(["program and person", "program"]);
  });

  test("nothing can be confirmed ahead of its work, and a confirmation does not outlast it", () => {
    for (const id of ["web.login", "web.cut-over"])
      expect(planned().cli("approve", id, "--reason", "Trust me").exit).toBe(2);
    const project = confirmed().write("login.js", notes().text("login.js"));
    expect(statuses(project)).toMatchObject({ "web.login": "todo", "web.cut-over": "todo" });
  });

  test("a hazard may be accepted by a person, and is then shown as their word", () => {
    const project = edited().write(".replit", notes().text(".replit")).must("replit progress");
    const { stdout } = approve(project, "web.replit-files").cli("replit", "progress");
    expect(stdout).toMatch(/\[x\] web\.replit-files .*\(done, on a person's word\)/);
  });

  test("in a folder that does not hold the app, it is refused", () => {
    const { exit, stdout } = app({ "other.py": "print(1)\n" }).cli(
      "replit",
      "progress",
      "--run",
      planned().at("@"),
      "--project",
      ".",
    );
    expect([exit, stdout]).toEqual([1, expect.stringContaining("does not hold the app that the run scanned")]);
  });

  test("the counts of a copy must cover every table and agree, and a new copy needs a new confirmation", () => {
    const project = recipeBox().must("replit plan web");
    const record = (rows) =>
      project.write("@copies/postgres.json", {
        counts: Object.entries(rows).map(([name, [source, target]]) => ({
          name,
          source,
          target,
          source_checksum: "a",
          target_checksum: "a",
        })),
      });
    const task = () => project.json("replit", "progress").tasks.find(({ id }) => id === "web.postgres");
    const most = { sessions: [0, 0], users: [2, 2], recipes: [5, 5] };
    record({ ...most, recipes: [5, 4] });
    expect(task().remaining).toEqual([
      expect.stringMatching(/^The copy did not find favourites\. Was its source the right one\?.* absent-tables/),
      "The counts differ for recipes.",
    ]);
    project.write("@copies/postgres.json", "{");
    expect(task().status).toBe("todo");
    approve(record(most), "absent-tables");
    expect(task().status).toBe("needs_confirmation");
    record({ sessions: [0, 0], recipes: [5, 5] });
    expect(task().status).toBe("todo");
    approve(record({ ...most, favourites: [1, 1] }), "web.postgres");
    expect(task().status).toBe("done");
    record({ ...most, favourites: [9, 9] });
    expect(task().status).toBe("needs_confirmation");
  });

  test("native tasks follow the Swift, and not its comments", () => {
    const project = recipeBox().must("replit plan native");
    const done = () => Object.entries(statuses(project)).flatMap(([id, status]) => (status === "done" ? [id] : []));
    takeFiles(project, "@native", "apple").write(
      "apple/Sources/Speak.swift",
      '// AVSpeechSynthesizer\nlet a = "UserDefaults"\n',
    );
    expect(done()).toEqual(["native.project", "native.models", "native.api"]);
    project.remove("apple/Sources/API.swift");
    replace(project, "apple/Sources/Models.swift", "var title: String", "");
    project.write(
      "apple/Sources/Speak.swift",
      `let voice = AVSpeechSynthesizer()
let paths = ["/api/health", "/api/recipes?limit=\\(n)", "\\(base)/api/recipes/\\(recipe.id)", "/api/me", "/api/favourites"]
struct HomeView: View { var body: some View { Text("") } }
struct RecipeView: View { var body: some View { Text("") } }`,
    );
    expect(done().sort()).toEqual(["native.api", "native.project", "native.screens", "native.speech-synthesis"]);
  });
});

describe("the migrate gate", () => {
  test("passes once the work is done and confirmed", () => {
    expect(gate(confirmed())).toEqual([handoff("migrate", "progress.json")]);
  });

  test("names each file that holds a lock-in, and run waits there", () => {
    const project = planned();
    expect(gate(project).slice(0, 2).sort()).toEqual([
      fail("migrate", "login.js", "missing"),
      fail("migrate", "server.js", "missing"),
    ]);
    expect(project.cli("run").exit).toBe(3);
  });

  test("fails on a lock-in that the plan never knew", () => {
    const project = confirmed().write(
      "cache.js",
      'const Database = require("@replit/database");\nmodule.exports = new Database();\n',
    );
    expect(gate(project)).toEqual([fail("migrate", "cache.js", "invalid")]);
  });

  test("is not fooled by git-ignoring the file that holds one", () => {
    const project = confirmed().write("login.js", notes().text("login.js")).write(".gitignore", "login.js\n");
    expect(gate(project)).toContain(fail("migrate", "login.js", "missing"));
  });

  test("does not believe progress.json, and its fix leads out", () => {
    const project = edited().must("replit progress");
    project.edit("@progress.json", (progress) => {
      for (const task of progress.tasks) task.status = "done";
    });
    const { failures } = project.json("done", "migrate");
    expect(failures.map(({ field, reason }) => `${field} ${reason}`)).toEqual(
      expect.arrayContaining(["web.login needs_approval", "progress.json stale"]),
    );
    project.follow(failures.find(({ reason }) => reason === "stale").fix);
    expect(project.cli("done", "migrate").gates).not.toContain(fail("migrate", "progress.json", "stale"));
  });

  test("does not let the plan be trimmed once it has passed", () => {
    const project = edited().must("replit progress");
    project.edit("@web-plan.json", (plan) => plan.tasks.splice(1));
    expect(project.cli("done", "migrate").gates).toEqual([fail("migrate", "web-plan.json", "stale")]);
  });

  test("needs a person to agree that a route has gone, and never takes a lost guard for a new login", () => {
    const without = replace(confirmed(), "server.js", 'app.post("/api/notes", signedIn,', "void (");
    expect(gate(without)).toEqual([fail("migrate", "lost-routes", "needs_approval")]);
    expect(gate(approve(without, "lost-routes"))).toEqual([handoff("migrate", "progress.json")]);
    const open = confirmed().write("login.js", "exports.signedIn = (req, res, next) => next();\n");
    expect(gate(open)).toContain(fail("migrate", "web.login", "missing"));
  });

  test("is no longer verified when the host's file is deleted after the pass", () => {
    const project = confirmed().must("done migrate").remove("Dockerfile");
    expect(project.cli("verify").gates).toContain(fail("migrate", "web.container", "missing"));
  });
});

test("a lock-in ends when it is fixed in a folder that git ignores and the app imports", () => {
  const project = notes()
    .write(".gitignore", "lib/\n")
    .write("lib/home.js", "exports.id = process.env.REPL_OWNER_ID;\n");
  replace(project, "server.js", "const app =", 'require("./lib/home");\nconst app =').must("replit plan web");
  const files = () => project.json("replit", "progress").lock_ins.map(({ file }) => file);
  expect(files()).toContain("lib/home.js");
  project.write("lib/home.js", "exports.id = 1;\n");
  expect(files()).not.toContain("lib/home.js");
});
