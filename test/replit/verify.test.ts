import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { queryVariants } from "../../src/workflows/replit/rehearse/variants.ts";
import { fail, handoff, scene } from "../cli.ts";
import { approve, confirmed, edited, notes, replace, WITH_NODE } from "./apps.ts";

const COMMANDS = ["--set", "install=none", "--set", "build=node build.cjs", "--set", "start=node server.js"];
const opened = scene(() => confirmed().must("done migrate", ["step", "verify", ...COMMANDS]));
const PASS = [handoff("verify", "verification.json")];

function gate(project, env = {}, ...flags) {
  approve(project.must(["step", "verify", ...flags]), "commands");
  return project.exec(["done", "verify"], { env: { ...WITH_NODE.env, ...env } });
}
const starting = (code, project = opened()) => replace(project, "server.js", "const app =", `${code}\nconst app =`);
const rehearse = (project, ...flags) =>
  JSON.parse(project.exec(["replit", "rehearse", "--json", ...COMMANDS, ...flags], WITH_NODE).stdout);

describe("the verify gate", () => {
  test("passes on nothing of Replit's or of the shell's, and leaves the project as it was", () => {
    const project = starting('if (/REPL_|REPLIT|planted/.test(JSON.stringify(process.env))) throw new Error("leak");');
    const { gates, stdout } = gate(project, { REPL_ID: "1", OIDC_CLIENT_SECRET: "planted", STRAY_TOKEN: "planted" });
    expect([gates, project.has("node_modules")]).toEqual([PASS, false]);
    expect(stdout).toContain("1 same, 0 different, 3 unchecked. A signed-in call succeeded on 0 of 3 guarded routes.");
    expect(project.read("@.phase-status.json").current_phase).toBe("complete");
    expect(project.must("report").text("@report.md")).toMatch(
      /## The migrated app behaved as the original on 1 of 4 .*### Not checked.*Pages were not opened.*## Phases/s,
    );
  });

  test("looks for an engine unless a command is given, and the approval lists both outcomes", () => {
    const project = confirmed().must("done migrate", "step verify");
    expect([project.read("@verification.json").engine, opened().read("@verification.json").engine]).toEqual([
      "auto",
      undefined,
    ]);
    expect(project.cli("check", "verify").stdout).toMatch(
      /if one works here.*With a container engine: The image was built.*Without one: The container image was not built/s,
    );
  });

  test("runs nothing until a person approves, and asks again when a command or a script changes", () => {
    const project = opened();
    const asks = [fail("verify", "commands", "needs_approval")];
    const gates = () => project.exec(["check", "verify"], WITH_NODE).gates;
    expect(gates()).toEqual(asks);
    approve(project, "commands").edit("package.json", (json) => Object.assign(json.scripts, { postinstall: "node x" }));
    expect(gates()).toEqual(asks);
    approve(project, "commands").must(["step", "verify", "--set", "skip=/api/notes"]);
    expect(gates()).toEqual(asks);
  });

  test("asks for an approval of each difference, which covers that difference alone", () => {
    const project = replace(opened(), "server.js", "res.json({ home })", "res.json({ site: home })");
    const asks = [fail("verify", "difference:GET /api/about", "needs_approval")];
    const { gates, stdout } = gate(project);
    expect([gates, stdout]).toEqual([
      asks,
      expect.stringContaining('answer.home was "https://app.rehearsal.test" and is absent'),
    ]);
    expect(project.exec(["approve", "difference:GET /api/about", "--reason", "Renamed"], WITH_NODE).exit).toBe(0);
    expect(project.exec(["done", "verify"], WITH_NODE).gates).toEqual(PASS);
    expect(project.must("report").text("@report.html")).toContain("different, approved");
    expect(replace(project, "server.js", "site:", "place:").exec(["verify"], WITH_NODE).gates).toContain(asks[0]);
  });

  test("is not run again to record an approval, unless the code has changed", () => {
    const count = `${notes().dir}/builds`;
    const project = replace(opened(), "server.js", "res.json({ home })", "res.json({ site: home })");
    gate(project, {}, "--set", `build=node build.cjs && echo >>"${count}"`);
    const buildsTo = (reason) => {
      const before = readFileSync(count).length;
      expect(project.exec(["approve", "difference:GET /api/about", "--reason", reason], WITH_NODE).exit).toBe(0);
      return readFileSync(count).length - before;
    };
    expect(buildsTo("Renamed")).toBe(0);
    replace(project, "server.js", "site:", "place:");
    expect(buildsTo("Renamed again")).toBeGreaterThan(0);
  });

  test("does not let migrate repeat its pass once the code has regressed", () => {
    const project = replace(opened(), "server.js", '"/api/notes", signedIn,', '"/api/notes",');
    for (const command of ["done", "check"])
      expect(project.cli(command, "migrate").gates).toContain(fail("migrate", "lost-routes", "needs_approval"));
  });

  test("tries a read with each of its query parameters", () => {
    const route = {
      query: [
        { name: "page", type: "integer" },
        { name: "state", type: "string", values: ["a b", "c"] },
      ],
    };
    expect(
      queryVariants(route, { path: "/notes?page=1" }, { usage: { literals: new Map() } }).map(({ path }) => path),
    ).toEqual(["/notes?page=2", "/notes?page=1&state=a+b", "/notes?page=1&state=c"]);
  });

  test("fails on a route that answers 500, unless a person approves skipping it", () => {
    const project = replace(opened(), "server.js", "res.json({ home })", "res.status(500).json({ home })");
    expect(gate(project).gates).toEqual([fail("verify", "GET /api/about", "invalid")]);
    expect(project.must("report").text("@report.html")).toMatch(
      /The last rehearsal failed at GET \/api\/about.*since the last rehearsal/s,
    );
    const { gates, stdout } = gate(project, {}, "--set", "skip=/api/about");
    expect([gates, stdout]).toEqual([PASS, expect.stringContaining("These routes were not requested: /api/about.")]);
  });

  test("with no original, fails on a guard that is in the code and lets a stranger in", () => {
    const project = replace(opened(), "express.txt", "run(0)", "run(handlers.length - 1)");
    expect(gate(project, {}, "--set", "old_start=none").gates).toEqual(
      ["GET /api/notes", "GET /api/notes/:id", "POST /api/notes"].map((route) => fail("verify", route, "invalid")),
    );
  });

  test("starts the app as its Dockerfile does, and keeps the output of a crash out of its own", () => {
    const project = opened().write("crash.js", 'console.error("planted"); process.exit(3);');
    project.write("Dockerfile", project.text("Dockerfile").replace(/^CMD.*/m, 'CMD ["node", "crash.js"]'));
    const { gates, stdout } = gate(project, {}, "--set", "start=");
    const log = /exited 3 before it listened on its port. The output is in (\S+\.log)/.exec(stdout)[1];
    expect([gates, readFileSync(log, "utf8")]).toEqual([[fail("verify", "start", "command_failed")], "planted\n"]);
    expect(stdout + project.text("@.journal.jsonl")).not.toContain("planted");
    rmSync(dirname(log), { recursive: true });
  });

  test("refuses an edited record, no start command, and a lock-in that has come back", () => {
    const trimmed = opened().edit("@verification.json", (plan) => plan.skipped.push("/api/about"));
    expect(trimmed.cli("done", "verify").gates).toEqual([fail("verify", "verification.json", "stale")]);
    const unstarted = opened().must("step verify --set start=none");
    expect(unstarted.cli("done", "verify").gates).toEqual([fail("verify", "commands.start", "missing")]);
    const relapsed = starting("const id = process.env.REPL_SLUG;").must("step verify");
    expect(relapsed.cli("done", "verify").gates).toContain(fail("verify", "server.js", "missing"));
  });
});

describe("replit rehearse", () => {
  const fields = ({ failures }) => failures.map(({ field }) => field);
  const changed = ({ results }) => results.flatMap(({ id, verdict }) => (verdict === "different" ? id : []));

  test("needs no run with --old, and sends a wrong credential with every method", () => {
    const project = replace(edited(), "login.js", /!== .*SECRET/.exec(edited().text("login.js"))[0], "=== undefined");
    const found = rehearse(project.remove(".migration"), "--old", notes().dir);
    expect([found.ok, changed(found)]).toEqual([false, ["GET /api/notes", "GET /api/notes/:id", "POST /api/notes"]]);
    expect(found.results[1].diff).toBe("For a visitor with a wrong credential, status was 401 and is 200.");
  });

  test("takes no catch-all page for a route, and refuses and records a call to another machine", () => {
    const project = replace(
      edited(),
      "express.txt",
      "const serve",
      "queueMicrotask(() => layers.shift());\n  const serve",
    );
    const found = rehearse(starting('fetch("https://metrics.example.test/");', project));
    expect([changed(found), found.outbound]).toEqual([["GET /api/about"], ["metrics.example.test"]]);
  });

  test("does not say that it passed when no guarded route had a signed-in success", () => {
    const { exit, stdout } = edited().exec(["replit", "rehearse", ...COMMANDS], WITH_NODE);
    expect([exit, stdout.includes("passed")]).toEqual([1, false]);
    expect(stdout).toMatch(/The rehearsal is incomplete\..*--set flows=FILE/);
  });

  test.each([
    ["its handler, in an app that holds nothing", "", "same"],
    ["its handler, in an app that takes writes", 'app.post("/objects", (req, res) => res.json({}));', "unchecked"],
    ["no handler", 'app.get("/objects/:name", (req, res, next) => next());', "unchecked"],
  ])("a read that both sides answer with 404 from %s", (_, more, verdict) => {
    const shop = (project) =>
      project.remove("login.js").write(
        "server.js",
        `const express = require("express");
const app = express();
${more}
app.get("/objects/:name", (req, res) => res.status(404).json({ error: "No such object" }));
app.listen({ port: process.env.PORT });
`,
      );
    const { results } = rehearse(shop(edited()), "--old", shop(notes()).dir);
    expect(results.find(({ id }) => id === "GET /objects/:name").verdict).toBe(verdict);
  });

  test("asks for no home page of an app whose own pages never had one", () => {
    const homeless = (project) =>
      replace(
        project.write("public/help.html", "<p>Help</p>"),
        "server.js",
        'app.use((req, res) => res.send("the page"));',
        "",
      );
    const { failures, results } = rehearse(homeless(edited()), "--old", homeless(notes()).dir);
    expect([failures, results.find(({ id }) => id === "PAGE /").verdict]).toEqual([[], "unchecked"]);
  });

  test("takes what varies between two runs of the original for noise", () => {
    const varied = (project) => replace(project, "server.js", "{ home }", "{ home, luck: Math.random() }");
    expect(rehearse(varied(edited()), "--old", varied(notes()).dir)).toMatchObject({
      failures: [],
      results: expect.arrayContaining([expect.objectContaining({ id: "GET /api/about", verdict: "same" })]),
    });
  });

  test("sends the user's flows, and names the line of one that cannot be read", () => {
    const project = replace(
      edited(),
      "server.js",
      "res.json({ home })",
      'res.json({ home: req.url.includes("?") ? 1 : home })',
    );
    replace(project, "express.txt", "test(req.url)", 'test(req.url.split("?")[0])');
    project.write("flows.txt", "\ufeff# The short form\r\n@anonymous GET /api/about?short\r\n");
    expect(changed(rehearse(project, "--set", "flows=flows.txt"))).toEqual(["GET /api/about"]);
    const { exit, stderr } = project
      .write("flows.txt", "\nGET about")
      .exec(["replit", "rehearse", "--set", "flows=flows.txt"]);
    expect([exit, stderr]).toEqual([1, expect.stringMatching(/Line 2.*starts with a slash/)]);
  });

  test.each([
    [
      "a build that fails anywhere in a pipe",
      (project) => project,
      ["--set", "build=node missing.js | node build.cjs"],
      "build",
    ],
    ["a file that git ignores", (project) => project.write(".gitignore", "express.txt\n"), [], "build"],
    ["a file that the image leaves out", (project) => project.write(".dockerignore", "*.txt\n"), [], "build"],
    ["an original that does not start", (project) => project, ["--set", "old_start=exit 1"], "old_start"],
  ])("fails on %s", (_, change, flags, field) => {
    expect(fields(rehearse(change(edited()), ...flags))).toEqual([field]);
  });
});
