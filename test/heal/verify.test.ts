import { describe, expect, test } from "vitest";
import { UNGUARDED_CALLS } from "../../src/parity/outbound/guard.ts";
import { fail } from "../cli.ts";
import {
  CHANGED,
  healed,
  isolating,
  mapped,
  modernizing,
  planned,
  stabilizing,
  THIN,
  tap,
  validating,
  WHY,
} from "./shop.ts";

const failures = async (run, line = "verify") => (await run.gates(line)).filter((gate) => gate.startsWith("GATE_FAIL"));
const harmless = (run) =>
  run
    .put({ "README.md": "# Shop\n", "tools/new.py": "import time\ntime.sleep(1)\n" })
    .swap("app/main.sh", /^/, "# The till\n\n");

describe("verify checks the newest completed phase on today's code", () => {
  test.each([
    ["archaeology", "no phase", mapped, "app/price.sh"],
    ["archaeology", "stabilize", stabilizing, "app/price.sh"],
    ["stabilize", "isolate", isolating, "app/price.sh"],
    ["isolate", "modernize", modernizing, "new/price.sh"],
    ["modernize", "validate", validating, "new/price.sh"],
    ["validate", "no phase", healed, "new/price.sh"],
  ])("%s, with %s open", async (phase, _, stage, file) => {
    const run = harmless(await stage());
    if (run.has("app/fees.py")) run.swap("app/fees.py", /^/, "# Fees\n\n");
    expect(await failures(run)).toEqual([]);
    const { gates, text } = await run.swap(file, "7", "8").go("verify");
    expect([gates.at(-1), text.includes("capture")]).toEqual([...CHANGED(phase), false]);
  });

  test("a rewrite that is started by a new command is the one that is run, with the old code gone", async () => {
    const run = (await modernizing()).put({ "new/main.sh": '. new/price.sh; read n; echo "total $(price $n)"' });
    await run.remove("app").must('heal plan --new "sale=sh new/main.sh" --lint "true"');
    expect(await failures(run)).toEqual([fail("isolate", "commands", "needs_approval")]);
    expect(await failures(await run.must(`approve commands ${WHY}`))).toEqual([]);
    expect(await failures(run.swap("new/main.sh", "$n)", "4)"))).toEqual(CHANGED("isolate"));
  });

  test("a test command that waits for its approval is not run, and that is said", async () => {
    const run = await (await isolating()).must('heal component app --adapter-test "exit 1"');
    expect(await run.go("verify")).toMatchObject({ exit: 0, text: expect.stringContaining("not approved yet") });
  });

  test("what a person allowed in the open phase counts", async () => {
    const run = (await stabilizing()).swap("app/price.sh", "7", "8").put({ "test/all.sh": tap("ok 1 - adds") });
    expect(await failures(await run.must(`approve change:sale ${WHY}`, `approve retired-tests ${WHY}`))).toEqual([]);
  });
});

test("a document is a source only if a command or the code names it", async () => {
  const run = (await planned()).put({
    "README.md": "a",
    "docs/use.md": "a",
    "HELP.md": "a",
    "TERMS.md": "a",
    "posts/one.md": "a",
  });
  run.swap("app/fees.py", /$/, '# See README.md\nopen("HELP.md")\n');
  await run.must(
    'heal plan --lint "cat TERMS.md"',
    `approve commands ${WHY}`,
    "heal capture",
    THIN,
    "done archaeology",
  );
  const sources = Object.keys(run.read("@.receipts.json").archaeology.sources);
  expect(sources.filter((file) => file.endsWith(".md"))).toEqual(["HELP.md", "TERMS.md", "posts/one.md"]);
  expect((await run.put({ "README.md": "b", "CHANGELOG.md": "b" }).go("status")).exit).toBe(0);
});

test("an input file that a command names is covered by the approval, and by the master", async () => {
  const run = await (await planned()).must('heal add sale --replace --command "sh app/main.sh <order.txt"');
  await run.must(`approve commands ${WHY}`, "heal capture", THIN, "done archaeology", "begin stabilize");
  const { text } = await run.put({ "order.txt": "3 \n" }).go("verify");
  expect(text).toContain("The earlier approval has lapsed: input_files.order.txt changed");
  const { data } = await (await run.must(`approve commands ${WHY}`)).go("verify");
  expect(data.failures).toMatchObject([
    { message: expect.stringContaining("The input changed after the capture, in order.txt"), fix: "phasegate verify" },
  ]);
});

describe("validate says what it did not check", () => {
  test("under the approvals that were given on the way", async () => {
    expect((await (await validating()).go("done validate")).data).toMatchObject({
      ok: true,
      not_checked: [
        "Behaviour is compared only on the inputs of 1 boundary.",
        "Standard error, apart from a failure's message, is left out at sale.",
        "Log files and caches are left out at sale.",
        UNGUARDED_CALLS,
        "The search for fresh inputs is turned off.",
        'No boundary or test covers the critical path "A refund" of app.',
        "In archaeology, no boundary ran these lines of the old code: app/fees.py:1-7.",
      ],
    });
  });

  test("and asks for one more where a critical path names a test that does not exist", async () => {
    const run = await (await validating()).must(
      'heal component app --critical "A refund=refunds"',
      `approve commands ${WHY}`,
    );
    expect(await run.gates("done validate")).toEqual([fail("validate", "not-checked", "needs_approval")]);
    await run.must(`approve not-checked ${WHY}`, "done validate");
  });
});
