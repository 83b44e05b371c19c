import { expect, test } from "vitest";
import { scene } from "../cli.ts";
import { project, SMALL, small } from "../gcp/projects.ts";
import { commitAll, git } from "../git.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const tracked = (run) => git(run.at("@"), "ls-files").split("\n");
const generated = scene(() => {
  const run = project(SMALL);
  commitAll(run.dir);
  return run.must("run --defaults --until generate");
});
const PRIVATE = [
  ".original/code.tar.gz",
  "live-capture/manifest.json",
  "records/verified.json",
  "report.html",
  "superseded/1/terraform/bootstrap/terraform.tfstate",
  "terraform/.terraform/terraform.tfstate",
  "terraform/terraform.tfstate",
  "terraform/terraform.tfvars",
  ".env",
];

test("nothing private is staged, by track or by a later git add", () => {
  const run = generated().write("@superseded/1/terraform/.gitignore", "!/bootstrap/terraform.tfstate\n!*/\n");
  for (const file of PRIVATE) run.write(`@${file}`, TOKEN);
  const { staged, left_out } = run.json("track");
  expect(staged).toEqual(expect.arrayContaining([".receipts.json", "deployment.json", "terraform/main.tf"]));
  expect(left_out).toEqual([".env", ".original/", "live-capture/", "records/", "report.html", "superseded/"]);
  commitAll(run.dir);
  expect([tracked(run), staged.filter((file) => PRIVATE.includes(file))]).toEqual([staged.toSorted(), []]);
});

test("the files of a later phase need only git add", () => {
  const run = small();
  commitAll(run.dir);
  commitAll(run.must("track", "run --until generate").dir);
  expect(tracked(run)).toEqual(run.json("track").staged.toSorted());
});

test("what was committed by hand and is not needed is no longer tracked, and stays on disk", () => {
  const run = generated().must("report").write("@.gitignore", "mine.txt\n");
  commitAll(run.write("@terraform/bootstrap/terraform.tfstate", "{}").dir);
  const { stdout } = run.cli("track");
  expect(stdout).toMatch(/No longer tracked: .*report\.html.*terraform\/bootstrap\/terraform\.tfstate/);
  expect(stdout).toMatch(/further down: terraform\/bootstrap\/terraform\.tfstate\./);
  expect([tracked(run).includes("report.html"), run.has("@report.html")]).toEqual([false, true]);
  expect(run.text(`@${/now in (.*)/.exec(stdout)[1]}.gitignore`)).toBe("mine.txt\n");
});

test("the project's own ignore rules hide nothing that a receipt covers, and nothing of the project is staged", () => {
  const run = generated().write(".gitignore", ".migration/\n*.json\n").write("notes.txt", "Mine");
  const { staged } = run.json("track");
  const inIndex = git(run.dir, "diff", "--cached", "--name-only").split("\n");
  expect(inIndex).toEqual(staged.map((file) => `.migration/gcp-001/${file}`).sort());
});

test.each([
  ["scripts/mine.sh", `#!/bin/sh\nTOKEN=${TOKEN}\n`, "scripts/mine.sh:2"],
  ["scripts/.env", "A=b\n", "scripts/.env"],
])("a secret in %s stops it, unquoted, until it is allowed", (file, text, where) => {
  const run = generated().write(`@${file}`, text);
  const { exit, stderr } = run.cli("track");
  expect([exit, tracked(run), stderr.includes(TOKEN)]).toEqual([1, [""], false]);
  expect(stderr).toContain(`at ${where}, so nothing was staged`);
  expect([run.follow(/run: (.*)/.exec(stderr)[1]).exit, tracked(run).includes(file)]).toEqual([0, true]);
});

test("the sources that a clone would lack are named", () => {
  const run = project({ "main.tf": SMALL, "terraform.tfvars": "", ".gitignore": "*.tfvars\n" });
  git(run.dir, "init", "--quiet");
  expect(run.must("run --until discover").json("track").needs).toEqual([
    expect.stringMatching(/main\.tf, which git does not track yet/),
    expect.stringMatching(/^terraform\.tfvars, which git ignores/),
  ]);
});

test("outside a repository it says so, and changes nothing", () => {
  const run = small();
  const before = run.snapshot();
  expect(run.cli("track")).toMatchObject({ exit: 1, stderr: expect.stringContaining("not in a git repository") });
  expect(run.snapshot()).toEqual(before);
});
