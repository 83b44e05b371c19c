import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, ROOT, scene } from "../../cli.ts";
import { project, SMALL } from "../../gcp/projects.ts";
import { git } from "../../git.ts";
import { ACTION, cloned, runAction } from "./runner.ts";

const TOOLS = join(process.env.PHASEGATE_ACTION_TOOLS, "bin");
const RUN = ".migration/gcp-001";
const checkout = scene(() => cloned(project(SMALL).must("run --defaults --until generate")));

function actionlint(workflow) {
  const repository = folder({ ".github/workflows/check.yml": workflow });
  cpSync(join(ROOT, "action.yml"), repository.at("action.yml"));
  git(repository.dir, "init", "--quiet");
  const flags = ["-oneline", "-shellcheck", join(TOOLS, "shellcheck")];
  return execaSync(join(TOOLS, "actionlint"), flags, { cwd: repository.dir, reject: false, all: true }).all;
}

test.each(["ci", "release-checklist"])("actionlint accepts the action as docs/%s.md uses it", (page) => {
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync(join(ROOT, `docs/${page}.md`), "utf8"));
  const local = example.replace(/OWNER\/phasegate@\w+/, "./");
  expect(actionlint(local)).toBe("");
  expect(actionlint(local.replace("trust-commands:", "trust:"))).toContain('input "trust" is not defined');
});

test("actionlint and ShellCheck accept the action's step, which has no expression in its script", () => {
  // actionlint reads the steps of a workflow only.
  const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: "string" }]));
  const workflow = {
    on: { workflow_call: { inputs } },
    jobs: { verify: { "runs-on": "ubuntu-latest", steps: ACTION.runs.steps } },
  };
  expect(actionlint(stringify(workflow))).toBe("");
  expect(ACTION.runs.steps.map(({ run }) => run.includes("${{"))).toEqual([false]);
});

test("with no build and no packages, the action sets itself up and passes, showing what it did not check", () => {
  const action = folder();
  for (const file of git(ROOT, "ls-files", "--", ":!test").split("\n")) cpSync(join(ROOT, file), action.at(file));
  const clone = checkout();
  const { exit, commands, summary, log } = runAction(
    clone,
    {},
    { actionPath: action.dir, env: { XDG_CACHE_HOME: folder().dir } },
  );
  expect([exit, log, git(clone.dir, "status", "--short")]).toEqual([0, expect.stringContaining("building once"), ""]);
  expect(commands).toEqual([
    { name: "warning", title: "phasegate: not checked", message: "The Terraform was not validated." },
  ]);
  expect(summary).toMatch(/^## phasegate verify passed, with 3 phases not completed and 1 thing not checked\n/);
  expect(summary).toMatch(/\| port +\| Not completed.*\| The Terraform was not validated\./s);
});

test("paths are relative to the checkout, for a project in a folder of it", () => {
  const outer = folder();
  cpSync(checkout().dir, outer.at("apps/my shop"), { recursive: true });
  const design = `apps/my shop/${RUN}/aws-design.json`;
  // With no receipt, the gate reads the artifact.
  outer
    .remove(`apps/my shop/${RUN}/.receipts.json`)
    .write(design, outer.text(design).replace(/"aws_service": ".*"/, '"aws_service": 7'));
  const line = String(
    outer
      .text(design)
      .split("\n")
      .findIndex((text) => text.includes('"aws_service": 7')) + 1,
  );
  const { exit, errors } = runAction(outer, { project: "apps/my shop" });
  expect([exit, errors[0]]).toMatchObject([1, { file: design, line }]);
});

test("a file's name stays text, in the log, the annotations and the summary", () => {
  const file = "a,line=9::100% ##[warning]x <img src=x> [a](b) | `c`.tf";
  const { exit, commands, summary } = runAction(
    checkout().write(file, SMALL.replaceAll('"api"', '"two"').replaceAll('"db"', '"other"')),
  );
  expect([exit, commands]).toMatchObject([1, [{ name: "error", file, message: expect.stringContaining(file) }]]);
  expect(summary).toContain("\\<img src=x> \\[a\\](b) \\| \\`c\\`.tf");
});

test("past ten findings, the summary has the rest", () => {
  const clone = checkout();
  for (let index = 0; index < 60; index++)
    clone.write(`b${index}.tf`, `resource "google_pubsub_topic" "t${index}" { name = "t${index}" }\n`);
  const { errors, summary } = runAction(clone);
  expect([errors.length, summary]).toEqual([10, expect.stringContaining("50 of 60")]);
});

test.each([
  [{ require: "port" }, 1, "The port phase is required"],
  [{ require: "$(touch ran); `touch ran` --help" }, 2, "has no phase"],
  [{ project: "absent" }, 2, "does not exist"],
  [{ run: "absent" }, 1, ".phase-status.json"],
  [{ "trust-commands": "yes" }, 2, "must be true or false"],
  [{ workflow: "./release" }, 2, "Set trust-commands"],
])("%j fails, and says why", (inputs, code, cause) => {
  const clone = checkout().write(
    "release/workflow.mjs",
    'import { writeFileSync } from "node:fs"; writeFileSync("ran", "");',
  );
  const { exit, errors, summary } = runAction(clone, inputs);
  expect([exit, errors[0].message, clone.has("ran")]).toEqual([code, expect.stringContaining(cause), false]);
  expect(summary).toContain(cause);
});

test("a checkout with no run fails", () => {
  expect(runAction(checkout().remove(".migration"))).toMatchObject({
    exit: 1,
    errors: [{ title: "phasegate verify: missing" }],
  });
});
