import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fail, folder, handoff } from "../cli.ts";
import { brief, harness, writing } from "./harness.ts";
import { drafted, drafting, outlined } from "./newsletter.ts";

const codeOf = ({ project }) => readFileSync(`${project}/app.js`, "utf8");
const works = (context) =>
  codeOf(context).includes("broken") ? [{ file: "app.js", reason: "changed", message: "app.js is broken." }] : [];
const verified = async (run) => (await run.survey(true)).flatMap(brief);

/** Three phases that each track the code. It is passed up to `last`, and `open` is then begun. */
async function upTo(last, open, check = works) {
  const phase = (name) => [name, writing(`${name}.md`, undefined, { sources: ["*.js"], check })];
  const run = harness(Object.fromEntries(["a", "b", "c"].map(phase)), { files: { "app.js": "sound" } });
  await run.run({ until: last });
  if (open) await run.begin(open);
  return run;
}

describe.each([["a"], ["a", "b"], ["b"], ["b", "c"], ["c"]])("verify, after %s, with %s open", (last, open) => {
  test("fails on code that the newest completed phase's checks refuse", async () => {
    const run = await upTo(last, open);
    run.write("app.js", "broken");
    const verdicts = await run.survey(true);
    expect(verdicts.filter(({ failures }) => failures.length > 0).map(({ phase }) => phase.name)).toEqual([last]);
    expect(verdicts.flatMap(brief)).toEqual([`app.js changed → ${open ? "verify" : `step ${last}`}`]);
  });

  test("passes a change that breaks nothing", async () => {
    const run = await upTo(last, open);
    run.write("app.js", "still sound").write("new.js", "");
    expect(await verified(run)).toEqual([]);
  });
});

describe("a changed source", () => {
  test("is stale for verify when no check looks at the project", async () => {
    const run = await upTo("a", undefined, () => []);
    run.write("app.js", "edited");
    expect(await verified(run)).toEqual(["app.js stale → step a"]);
  });

  test("is named as the cause when an artifact no longer describes the project", async () => {
    const check = (context) => (context.read("a.md") === codeOf(context) ? [] : [{ file: "a.md", message: "Not so." }]);
    const run = harness({ a: writing("a.md", codeOf, { sources: ["*.js"], check }) }, { files: { "app.js": "sound" } });
    await run.run();
    run.write("app.js", "edited");
    expect(await verified(run)).toEqual(["app.js stale → step a"]);
  });

  test("does not excuse an edited artifact", async () => {
    const run = await upTo("a");
    run.write("app.js", "edited").write("@a.md", "Edited.");
    expect(await verified(run)).toEqual(["app.js stale → step a", "a.md stale → step a"]);
  });
});

describe("a phase whose code a later one has changed", () => {
  const consented = (context) => [context.phase === "b" && context.requireApproval("it", 1, "it")].slice(1);

  test("stands by its receipt, and only with the approvals that it used", async () => {
    const run = await upTo("b", undefined, consented);
    await run.approve("it");
    await run.run();
    expect((await run.survey(true)).map(({ failures, notes }) => [failures, notes])).toEqual([
      [[], []],
      [[], ["The code has changed since b, and the c gate covers it."]],
      [[], []],
    ]);
    run.remove("@.approvals.json");
    expect((await run.survey(true)).map(brief)[1]).toEqual(["it missing → begin b --confirm"]);
  });

  test("is checked on today's code if it has no receipt", async () => {
    const run = await upTo("c");
    run.edit("@.receipts.json", (receipts) => delete receipts.b).write("app.js", "broken");
    expect((await run.survey(true)).map(brief)[1]).toEqual(["app.js changed → verify"]);
  });
});

describe("verify --require", () => {
  const gates = (run, phase) => {
    const { exit, gates: lines } = run.cli("verify", "--require", phase);
    return [exit, lines.at(-1)];
  };

  test.each([
    ["pending", outlined, "draft"],
    ["open", drafting, "draft"],
    ["skipped", () => drafted().must("skip polish"), "polish"],
  ])("fails while the phase is %s", (_, make, phase) => {
    expect(gates(make(), phase)).toEqual([1, fail(phase, `phases.${phase}`, "prerequisite")]);
  });

  test("passes once it is completed, and refuses a name that is no phase", () => {
    expect(gates(drafted(), "draft")).toEqual([0, handoff("draft", "draft.md", "pictures/")]);
    expect(gates(drafted(), "drat")[0]).toBe(2);
  });
});

describe("a git-ignored source", () => {
  async function passed() {
    const files = {
      ".gitignore": "*.tfvars\n",
      "env/.gitignore": "!shared.tfvars\n",
      "main.tf": "",
      "env/prod.tfvars": "",
      "env/shared.tfvars": "",
    };
    const run = harness({ a: writing("a.md", undefined, { sources: ["**/*.{tf,tfvars}"] }) }, { files });
    await run.step("a");
    return [run, await run.done("a")];
  }

  test("is named when the phase passes", async () => {
    const [, { notes }] = await passed();
    expect(notes).toEqual([
      "This phase depends on git-ignored files, which a clone needs before it can verify: env/prod.tfvars.",
    ]);
  });

  test("that a clone lacks is named as such, with no advice to redo the phase without it", async () => {
    const [run] = await passed();
    run.remove("env/prod.tfvars", "env/shared.tfvars");
    expect((await run.survey(true))[0].failures).toMatchObject([
      {
        message: expect.stringMatching(/^env\/prod.tfvars is git-ignored, so a clone does not have it/),
        fix: "verify",
      },
      { message: "env/shared.tfvars was removed after a passed.", fix: "step a" },
    ]);
  });
});

test("a pass prints a line for each thing that it did not check, and gives them in JSON and in the report", () => {
  const files = {
    "own/phases/only.md": "---\nchecks: [it]\n---\nDo it.",
    "own/workflow.mjs":
      'export const checks = { it: (context) => (context.notChecked("Signing in.\\nHANDOFF_OK | x"), []) };',
  };
  const run = folder(files, { flags: ["--workflow", "./own"], run: ".migration/own-001" }).must("init");
  const { stdout, gates } = run.cli("done", "only");
  expect([gates, stdout.split("\n")[1]]).toEqual([
    [handoff("only")],
    expect.stringMatching(/^ {2}Not checked: Signing in\./),
  ]);
  for (const command of [["check", "only"], ["verify"], ["run"]])
    expect(run.json(...command).not_checked).toHaveLength(1);
  expect(run.must("report").text("@report.md")).toContain("### Not checked");
});
