import { expect, test } from "vitest";
import { WORKFLOWS } from "../../src/commands/workflows.ts";
import { shop, small } from "../gcp/projects.ts";
import { RELEASED, released } from "../releases/runs.ts";
import { RUNS } from "../report/runs.ts";

function screenOf(run) {
  const lines = run.cli("status").stdout.split("\n");
  expect(lines.length).toBeLessThan(24);
  expect(lines.filter((line) => line.length > 100)).toEqual([]);
  return lines;
}

test.each(["bill", "replit", "amplify"])("status fits one screen on the %s example", (name) => {
  expect(screenOf(RUNS[name]())).toContain("Proven");
});

test.each(RELEASED)("status does not call $fixture proven, since today's gates have not passed it", ({ fixture }) => {
  expect(screenOf(released(fixture))).not.toContain("Proven");
});

test.each(WORKFLOWS)("each phase of $name says what it proves, briefly", async ({ load }) => {
  const { phases, code } = await load();
  expect(Object.keys(code.proves).sort()).toEqual(phases.map(({ name }) => name).sort());
  expect(Object.values(code.proves).filter((text) => text.length > 70)).toEqual([]);
});

test("status shows what a pass did not check", () => {
  const run = small().edit("@.receipts.json", ({ design }) => {
    design.not_checked = [`The ${"very ".repeat(30)}long way round.`];
  });
  expect(screenOf(run).join("\n")).toMatch(/^Not checked: The( very)+\n (?: very)+ long way round\.$/m);
});

test("with 200 failures, status counts those that it leaves out, and ends with one command", () => {
  const run = shop().must("run --defaults");
  for (let index = 0; index < 200; index++) run.write(`${"long-".repeat(30)}${index}.tf`, "");
  const lines = screenOf(run);
  const { failures, next } = run.json("status");
  const shown = lines.filter((line) => line.startsWith("Failed: ")).length;
  expect([failures.length, shown > 0, lines.includes("Proven")]).toEqual([200, true, false]);
  expect(lines.slice(-2)).toEqual([
    `And ${200 - shown} more. All are given whole by: phasegate status --json`,
    `Next: ${next}`,
  ]);
});
