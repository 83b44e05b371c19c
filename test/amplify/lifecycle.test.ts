import { describe, expect, test } from "vitest";
import { fail, scene } from "../cli.ts";
import { API, BACKEND, CONFIG, commit, everything, git, NOTE, project, replace } from "./projects.ts";
import {
  approve,
  assessedRun,
  confirm,
  DATA,
  ENTRY,
  generatedRun,
  leaveRecords,
  lockedRun,
  movedRun,
  refactoredRun,
  testedRun,
} from "./runs.ts";

const HANDLER = "amplify/function/digest/index.js";
const SCHEMA = `${API}/schema.graphql`;
const failures = (run) => run.cli("verify").gates.filter((line) => line.startsWith("GATE_FAIL"));
const callPostRefactor = (run) => replace(run, ENTRY, "// postRefactor();", "postRefactor();");
const checkOut = (run, ...args) => {
  git(run, "checkout", "-q", ...args);
  return run;
};
const finishedRun = scene(() =>
  refactoredRun().must(
    "step decommission",
    ...["gen1-idle", "retained", "delete-gen1", "gen1-deleted"].map(approve),
    "done decommission",
  ),
);

describe.each([
  ["assess", "assess", assessedRun],
  ["assess, with lock open", "assess", scene(() => assessedRun().must("begin lock"))],
  ["lock", "lock", lockedRun],
])("verify after %s", (_, phase, start) => {
  test("passes on a README and a comment, and fails on a wider rule", () => {
    const run = replace(start().write("README.md", "# Notes\n"), SCHEMA, /^/, "# The notes\n");
    expect(failures(run)).toEqual([]);
    expect(failures(replace(run, SCHEMA, "owner", "public"))[0]).toMatch(new RegExp(`phase=${phase} .*reason=stale`));
  });
});

test("verify passes while the to-do list is worked through before lock", () => {
  const run = project((files) => {
    everything(files);
    files[SCHEMA] = NOTE.replace("@model", "@model @searchable");
  }).must("run --until assess", "begin lock");
  expect(failures(run.write(SCHEMA, NOTE))).toEqual([]);
});

test("an assessment of the git-ignored amplify-meta.json verifies after a pull changes that, and without it", () => {
  const meta = `${BACKEND}/amplify-meta.json`;
  const run = project(everything).write(".gitignore", "amplify-meta.json\n");
  git(run, "init", "-qb", "main");
  commit(run.write(meta, run.text(CONFIG))).must("run --until assess");
  expect(run.read("@assessment.json").source).toBe(meta);
  expect(failures(run.write(meta, `\n${run.text(CONFIG)}`))).toEqual([]);
  expect(failures(run.remove(meta))).toEqual([]);
});

test("verify after lock says that Gen1 was not compared, when Gen2 is checked out", () => {
  expect(generatedRun().cli("verify")).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining("Gen1 (main) is not checked out"),
  });
});

describe.each([
  ["generate", "generate", testedRun],
  ["generate, with refactor open", "generate", movedRun],
  ["refactor", "refactor", refactoredRun],
  ["decommission", "decommission", finishedRun],
])("verify after %s", (_, phase, start) => {
  const broken = (run) => replace(run, DATA, "allow: owner", "allow: public");
  const failure = fail(phase, "api/notes/Note@auth", "invalid");

  test("passes on changes that break nothing, and on a detached HEAD", () => {
    const run = start().write("README.md", "# Notes\n").write("amplify/unused.ts", "export const a = 1;\n");
    expect(failures(replace(run, ENTRY, /^/, "// The backend\n\n"))).toEqual([]);
    expect(failures(checkOut(commit(run), "--detach"))).toEqual([]);
  });

  test("fails on a broken backend, on its own branch, on another, and from Gen1's", () => {
    const run = broken(start());
    expect(failures(run)).toEqual([failure]);
    git(run, "commit", "-qam", "Break it");
    expect(failures(checkOut(run, "-b", "feature"))).toEqual([failure]);
    expect(failures(checkOut(run, "main"))).toEqual([failure]);
  });

  test("fails when the backend is deleted", () => {
    expect(failures(start().remove("amplify"))).toEqual([fail(phase, ENTRY, "missing")]);
  });

  test("does not pass in silence on a handler that nobody confirmed", () => {
    const { gates, stdout } = replace(start(), HANDLER, "{}", "null").cli("verify");
    if (phase === "decommission") expect(stdout).toContain(`No confirmation covers ${HANDLER} as`);
    else expect(gates).toContain(fail(phase, HANDLER, "stale"));
  });

  test("does not pass in silence on Gen1's branch when Gen2's is gone", () => {
    const run = checkOut(start(), "main");
    git(run, "branch", "-qD", "gen2-main");
    expect(run.cli("verify").stdout).toContain("The Gen2 code was not read");
  });
});

test("Gen1's files left beside the Gen2 code do not hide a change to it", () => {
  const run = replace(testedRun().write(CONFIG, {}), DATA, "gen2-main", "prod");
  expect(failures(run)).toEqual([fail("generate", "branchName", "invalid")]);
});

test("a confirmation does not cover a deployment under another name", () => {
  const run = generatedRun().must("step generate", ...confirm("gen2-tested"));
  run.write("@choices.json", { branch: "live" });
  expect(run.cli("done", "generate").gates).toEqual([fail("generate", "branchName", "invalid")]);
});

test("postRefactor() may be called once the tool's records or a person say that refactor has run, and not before", () => {
  expect(failures(callPostRefactor(testedRun()))).toEqual([fail("generate", `${ENTRY}:21`, "invalid")]);
  expect(failures(callPostRefactor(leaveRecords(testedRun(), "prod", "authusers")))).toEqual([]);
  expect(failures(callPostRefactor(movedRun()))).toEqual([]);
});

test("a finished run fails when a Gen1 name is changed", () => {
  const run = replace(finishedRun(), "amplify/storage/resource.ts", "media-prod", "media-main");
  expect(failures(run)).toEqual([fail("decommission", "postRefactor", "invalid")]);
});

test("approve shows why the gate does not ask", () => {
  const run = commit(replace(generatedRun(), "amplify/data/resource.ts", " text: String", "")).must("step generate");
  const { exit, gates } = run.cli(...approve("gen2-tested"));
  expect([exit, gates]).toEqual([2, [fail("generate", "api/notes/schema:Note", "invalid")]]);
});

test("a finished run fails when postRefactor() is no longer called", () => {
  const run = replace(finishedRun(), ENTRY, /^postRefactor\(\);/m, "");
  expect(failures(run)).toEqual([fail("decommission", "postRefactor", "invalid")]);
});

test("gen2-tested names the files and all that was not checked, and a comment does not make it lapse", () => {
  const run = generatedRun().must("step generate", approve("commands"));
  const [{ message }] = run.json("check", "generate").failures;
  commit(replace(run.must(approve("gen2-tested")), HANDLER, /^/, "// Sends the digest\n")).must("step generate");
  const { ok, not_checked } = run.json("done", "generate");
  expect([ok, not_checked[0]]).toEqual([
    true,
    expect.stringContaining("is built before it is confirmed, and not again"),
  ]);
  expect([HANDLER, ...not_checked].filter((text) => !message.includes(text))).toEqual([]);
});
