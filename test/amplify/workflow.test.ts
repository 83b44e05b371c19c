import { describe, expect, test } from "vitest";
import { fail, handoff, scene } from "../cli.ts";
import { add, BACKEND, CONFIG, commit, git, project } from "./projects.ts";
import { approve, assessedRun, gates, redo } from "./runs.ts";

describe("assess", () => {
  const blockedRun = scene(() =>
    project((files) => add(add(files, "function/shared", "LambdaLayer"), "geo/zones", "GeofenceCollection")).must(
      "init",
      "step assess",
    ),
  );
  const LAYER = "lambda-layer:function/shared";
  const ZONES = "geofence-collection:geo/zones";
  const waive = (id, reason = "We will rebuild it") => ["amplify", "waive", id, "--reason", reason];

  test("blocked, it passes only when each blocker has a waiver and an approval of its own", () => {
    const run = blockedRun();
    const { failures } = run.json("done", "assess");
    expect(failures.map(({ field, reason }) => [field, reason])).toEqual([
      ["findings.0", "blocked"],
      ["findings.1", "blocked"],
    ]);
    expect(run.cli(...approve(`waive:${LAYER}`)).exit).toBe(2);
    run.follow(failures[1].fix.replace("<why>", "We will rebuild it"));
    run.must(approve(`waive:${LAYER}`), waive(ZONES));
    expect(gates(run, "done", "assess")).toEqual([fail("assess", `waive:${ZONES}`, "needs_approval")]);
    const { stdout } = run.must(approve(`waive:${ZONES}`)).cli("done", "assess");
    expect(stdout).toContain(`${handoff("assess", "assessment.json")}\n`);
    expect(stdout).toContain("The migration is blocked, and goes on under waivers.");
    expect(run.read("@assessment.json").blocked).toBe(true);
  });

  test("a waiver names one blocker, has a real reason, and is approved again when that changes", () => {
    const run = blockedRun();
    expect([waive("all"), waive("lambda-layer"), waive(LAYER, "TODO")].map((args) => run.cli(...args).exit)).toEqual([
      2, 2, 2,
    ]);
    run.must(waive(LAYER), approve(`waive:${LAYER}`), waive(LAYER, "Nothing uses it"));
    expect(gates(run, "done", "assess")).toContain(fail("assess", `waive:${LAYER}`, "needs_approval"));
  });

  test("an edited verdict or a dropped blocker does not pass", () => {
    const run = blockedRun().edit("@assessment.json", (assessment) =>
      Object.assign(assessment, { blocked: false, findings: [] }),
    );
    const expected = [fail("assess", "blocked", "invalid"), fail("assess", "findings", "invalid")];
    expect([...new Set(gates(run, "done", "assess"))]).toEqual(expected);
    run.edit("@assessment.json", ({ resources }) =>
      resources.map(({ refactor }) => Object.assign(refactor, { supported: true })),
    );
    expect(gates(run, "done", "assess")).toContain(fail("assess", "resources", "invalid"));
  });

  test("a committed run verifies in a clone that has another name and other line ends", () => {
    const run = commit(assessedRun().remove("@.gitignore"));
    git(run, "clone", "-q", "-c", "core.autocrlf=true", ".", "other");
    expect(run.text(`other/${CONFIG}`)).toContain("\r\n");
    expect(run.exec(["verify"], { cwd: run.at("other") }).gates).toEqual([handoff("assess", "assessment.json")]);
  });

  test("goes stale when the backend changes before lock", () => {
    const run = assessedRun().write(`${BACKEND}/api/notes/override.ts`, "");
    expect(gates(run, "step", "lock")).toEqual([fail("lock", `${BACKEND}/api/notes/override.ts`, "stale")]);
  });
});

describe("lock", () => {
  test("waits for a person, and shows their word as that", () => {
    const run = assessedRun();
    expect(run.json("run", "--defaults")).toMatchObject({
      state: "waiting",
      failures: [{ field: "locked", reason: "needs_approval" }],
    });
    const { stdout } = run.must(approve("locked")).cli("done", "lock");
    expect(stdout).toContain(
      'On a person\'s word (relayed), not checked by phasegate: locked, "I saw it in the console"',
    );
  });

  test("cannot be confirmed on a tree that is not clean, whatever the artifact says", () => {
    const run = assessedRun().write("notes.txt", "Later").must("step lock");
    expect(gates(run, "done", "lock")).toEqual([fail("lock", "uncommitted", "invalid")]);
    run.edit("@lock.json", (lock) => Object.assign(lock, { uncommitted: [] }));
    expect([run.cli(...approve("locked")).exit, gates(run, "done", "lock")]).toEqual([
      2,
      [fail("lock", "lock.json", "stale")],
    ]);
    expect(redo(run, "lock")).toEqual([fail("lock", "locked", "needs_approval")]);
  });

  test("runs nothing that the repository's git settings name", () => {
    const run = assessedRun();
    for (const key of ["core.fsmonitor", "filter.x.clean"]) git(run, "config", key, "echo ran > ran.txt; cat");
    run.write(".git/info/attributes", "* filter=x\n").write("package.json", run.text("package.json")).must("step lock");
    expect([run.has("ran.txt"), run.read("@lock.json").uncommitted]).toEqual([false, []]);
  });
});
