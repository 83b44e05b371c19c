import { describe, expect, test } from "vitest";
import { view } from "../../src/workflows/amplify/view.ts";
import { fail, handoff } from "../cli.ts";
import { add, addFunction, BACKEND, CONFIG, commit, git, project, replace } from "./projects.ts";
import { approve, confirm, DATA, ENTRY, gates, generatedRun, lockedRun, refactoredRun, testedRun } from "./runs.ts";
import { stubPackages } from "./templates.ts";

describe("generate", () => {
  test("waits while there is no Gen2 code", () => {
    expect(lockedRun().json("run")).toMatchObject({
      state: "waiting",
      phase: "generate",
      failures: [{ field: ENTRY, reason: "missing" }],
    });
  });

  test("replacing amplify/ makes nothing stale", () => {
    expect(generatedRun().cli("verify")).toMatchObject({
      exit: 0,
      gates: [handoff("assess", "assessment.json"), handoff("lock", "lock.json")],
    });
  });

  test("names every fault at once, and asks for no confirmation until they are fixed", () => {
    const run = replace(
      replace(generatedRun(), DATA, "gen2-main", "prod"),
      ENTRY,
      "// postRefactor",
      "postRefactor",
    ).must("step generate");
    expect(gates(run, "done", "generate")).toEqual(
      ["branchName", `${ENTRY}:21`, "code.uncommitted"].map((field) => fail("generate", field, "invalid")),
    );
    expect(run.cli(...approve("gen2-tested")).exit).toBe(2);
  });

  test("code that does not build cannot be confirmed", () => {
    const run = generatedRun().must("step generate", approve("commands"));
    stubPackages(run.dir, { tsc: "process.exit(2);" });
    expect(gates(run, "done", "generate")).toEqual([fail("generate", "types", "command_failed")]);
    expect(run.cli(...approve("gen2-tested")).exit).toBe(2);
  });

  test("takes the name that a pipeline deploys under", () => {
    const run = commit(replace(generatedRun(), DATA, "gen2-main", "live")).must(
      "step generate --set branch=live",
      approve("commands"),
    );
    expect(gates(run, "done", "generate")).toEqual([fail("generate", "gen2-tested", "needs_approval")]);
  });

  test("a confirmation does not cover code that changed after it", () => {
    const run = generatedRun().must("step generate", ...confirm("gen2-tested"));
    commit(replace(run, "amplify/function/digest/index.js", "{}", "null")).must("step generate");
    expect(gates(run, "done", "generate")).toEqual([fail("generate", "gen2-tested", "needs_approval")]);
  });

  test("evidence that was edited cannot be confirmed, on either branch", () => {
    const run = commit(replace(generatedRun(), DATA, "gen2-main", "prod")).must("step generate");
    run.edit("@generate.json", ({ code }) => Object.assign(code.table_mappings[0], { branch: "gen2-main" }));
    expect(gates(run, "done", "generate")).toEqual([fail("generate", "generate.json", "stale")]);
    git(run, "checkout", "-q", "main");
    expect([run.cli(...approve("gen2-tested")).exit, gates(run, "done", "generate")]).toEqual([
      2,
      [fail("generate", "code.branch", "invalid")],
    ]);
  });
});

describe("refactor", () => {
  test("going back to the Gen1 branch and pulling makes nothing stale", () => {
    const run = testedRun();
    git(run, "checkout", "-q", "main");
    run.write(`${BACKEND}/amplify-meta.json`, run.text(CONFIG));
    expect(run.cli("verify").exit).toBe(0);
    expect(run.json("run").failures).toMatchObject([{ field: "refactored", reason: "needs_approval" }]);
    expect(run.must(approve("refactored")).json("run")).toMatchObject({
      state: "waiting",
      failures: [{ field: ENTRY, reason: "missing" }],
    });
    git(run, "checkout", "-q", "gen2-main");
    replace(run, ENTRY, "// postRefactor();", "postRefactor();");
    git(run, "commit", "-qam", "Call it");
    expect(run.json("run").failures).toMatchObject([{ field: "commands", reason: "needs_approval" }]);
    expect(run.must(approve("commands")).json("run").failures).toMatchObject([
      { field: "gen2-redeployed", reason: "needs_approval" },
    ]);
  });
});

describe("decommission", () => {
  test("asks for deletion only after retain, and the finished run verifies on either branch", () => {
    const run = refactoredRun().must("step decommission");
    const asked = ["gen1-idle", "retained", "delete-gen1", "gen1-deleted"].map((id, index) => {
      const early = index < 2 ? run.cli(...approve("delete-gen1")).exit : 2;
      const lines = gates(run, "done", "decommission");
      run.must(approve(id));
      return [early, ...lines];
    });
    expect(asked).toEqual(
      ["gen1-idle", "retained", "delete-gen1", "gen1-deleted"].map((id) => [
        2,
        fail("decommission", id, "needs_approval"),
      ]),
    );
    const { stdout } = run.cli("done", "decommission");
    expect(stdout).toContain("Keep api/notes. Gen2 still uses its tables (Note)");
    expect(stdout).toContain("May be deleted by hand: function/digest.");
    git(run, "checkout", "-q", "main");
    expect(run.cli("verify").gates).toHaveLength(5);
  });

  test("marking the phases completed confirms nothing", () => {
    const run = generatedRun().must("step generate");
    run.edit("@.phase-status.json", ({ phases }) => Object.assign(phases, { generate: "completed" }));
    expect(gates(run, "step", "refactor")).toEqual([fail("refactor", "commands", "needs_approval")]);
  });
});

describe("the report", () => {
  const viewOf = (run, given = ["locked"]) =>
    view(
      {
        has: (name) => run.has(`@${name}`),
        read: (name) => run.read(`@${name}`),
        choice: () => undefined,
        approval: (id) => (given.includes(id) ? { via: "relayed", reason: "It locked" } : undefined),
      },
      new Map(),
    );

  test("has the to-do list, the matrix and what rests on a person's word", () => {
    const { verdict, sections } = viewOf(testedRun());
    const blocks = (title) => sections.find((section) => section.title === title).blocks;
    expect(verdict).toMatchObject({ tone: "warning", headline: "Migration can proceed." });
    expect(blocks("To do")[1].items).toHaveLength(2);
    expect(blocks("Support")[0].rows).toHaveLength(6);
    expect(blocks("On a person's word")[0].rows.map(([, id, how]) => [id.text, how.text ?? how])).toEqual([
      ["locked", "relayed"],
      ["gen2-tested", "not given, or lapsed"],
    ]);
  });

  test("says how far the migration has come, once Gen2 runs", () => {
    const { verdict, sections } = viewOf(testedRun(), ["locked", "gen2-tested"]);
    expect(verdict.headline).toBe("A person has deployed and tested Gen2, and refactor is still to come.");
    expect(sections[0].title).toBe("To do, as first assessed");
  });

  test("says when the migration is blocked, or not yet assessed", () => {
    const run = project((files) => addFunction(add(files, "kms/key", "KMS"), "other")).must("init");
    expect(viewOf(run).verdict.tone).toBe("neutral");
    expect(viewOf(run.must("step assess")).verdict).toMatchObject({ tone: "bad", headline: "Migration blocked." });
  });
});
