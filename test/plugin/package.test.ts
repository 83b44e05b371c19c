import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parsePlaybook } from "../../src/runner/definition/playbook.ts";
import { ROOT, words } from "../cli.ts";
import { shop } from "../gcp/projects.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");

describe.each(readdirSync(join(ROOT, "skills")))("the skill %s", (name) => {
  const text = read(`skills/${name}/SKILL.md`);

  test("meets the Agent Skills spec, in 60 lines, with no byte order mark", () => {
    const { data } = parsePlaybook(text);
    expect(data).toEqual({
      name,
      description: expect.stringMatching(/^Use when .{1,1000}$/),
      license: "Apache-2.0",
      "allowed-tools": expect.any(String),
    });
    expect(name).toMatch(/^[a-z\d]+(-[a-z\d]+)*$/);
    expect([text.startsWith("---\n"), text.split("\n").length <= 60]).toEqual([true, true]);
    expect(data["allowed-tools"]).not.toMatch(/approve|\(phasegate \*\)/);
  });

  test("needs no substitution and no other file, and says where the command lies", () => {
    expect([readdirSync(join(ROOT, "skills", name)), text.includes("$")]).toEqual([["SKILL.md"], false]);
    expect(existsSync(/node "(.*?)"/.exec(text)[1].replace("<this folder>", join(ROOT, "skills", name)))).toBe(true);
  });
});

test("an agent that remembers nothing reaches the decision from next alone", () => {
  const run = shop().must("init");
  for (let turn = 0; turn < 20 && run.json("next").phase !== null; turn++) {
    const { phase, next, questions } = run.json("next");
    const answers = questions.flatMap(({ key, default: value }) => ["--set", `${key}=${value}`]);
    expect(run.cli(...(phase === "workshop" ? ["skip", phase] : [...words(next).slice(1), ...answers])).exit).toBe(0);
  }
  expect(run.read("@.phase-status.json")).toMatchObject({ current_phase: "complete", run_mode: "decide" });
});
