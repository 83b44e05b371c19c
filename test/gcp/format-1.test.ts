import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, ROOT } from "../cli.ts";

// The fixture was written by the first release. Mend the code to pass this test, never the fixture.
const released = () => folder({}, { from: join(ROOT, "test/fixtures/format-1"), run: "run", flags: ["--run", "run"] });
const OLDER = (receipts) =>
  Object.values(receipts).map((receipt) => Object.assign(receipt, { gate: "an earlier release" }));

test.each([
  ["as it was written", () => {}],
  ["with receipts of another version", OLDER],
])("a format 1 run opens, verifies and resumes, %s", (_, change) => {
  const run = released().edit("@.receipts.json", change);
  const kept = () => Object.entries(run.snapshot()).filter(([name]) => !name.endsWith(".receipts.json"));
  const before = kept();
  expect(run.json("status")).toMatchObject({ ok: true, current_phase: "complete", run_mode: "decide" });
  expect(run.cli("verify").gates.map((line) => line.split(" | ")[0])).toEqual(Array(4).fill("HANDOFF_OK"));
  expect([run.cli("run").exit, kept()]).toEqual([0, before]);
});
