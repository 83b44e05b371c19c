import { describe, expect, test } from "vitest";
import { isGreen, judgeComparisons } from "../../src/workflows/heal/checks/boundaries.ts";
import { fail } from "../cli.ts";
import { handMade } from "./by-hand.ts";
import { captured, isolating, mapped, modernizing, stabilizing, tap, WHY } from "./shop.ts";

describe("comparisons", () => {
  const same = { id: "sale", verdict: "same", diff: "", notes: [] };
  const different = { ...same, id: "refund", verdict: "different", change: { before: "a", after: "b" } };

  test.each([
    [[same], true],
    [[same, different], false],
    [[], false],
  ])("files are taken away only if there are some, and all hold", (boundaries, green) => {
    expect(isGreen({ measurement: { boundaries } })).toBe(green);
  });

  test("only an approved change is written down", () => {
    const [refused, allowed] = [handMade("isolate"), handMade("isolate", { approved: ["change:refund"] })];
    expect(judgeComparisons(refused, [same, { ...different }])).toMatchObject([{ path: ["boundaries", "refund"] }]);
    expect(judgeComparisons(allowed, [same, { ...different }])).toEqual([]);
    const change = { boundary: "refund", is_intentional: true, reason: "We meant it", before: "a", after: "b" };
    expect([refused.kept, Object.values(allowed.kept)]).toEqual([{}, [{ changes: [change] }]]);
  });
});

describe("an override covers what was shown, and no more", () => {
  const recapture = (price) => async (run) =>
    (await run.must("begin archaeology"))
      .swap("app/price.sh", /\d+\)/, `${price})`)
      .must('heal capture --replace "Wrong branch" --old .');
  const constant = (id) => (run) =>
    run.must(`heal add ${id} --command "echo fine"`, `approve commands ${WHY}`, "heal capture --add");
  const put = (files) => (run) => run.put(files);
  const warn = (text) => (run) => run.swap("app/price.sh", /$/, `# TODO ${text}\n`);
  const leave = (name) => (run) => run.must(`heal component ${name} --path app/fees.py --leave "It is to go"`);

  // biome-ignore format: a row is easier to read on one line
  test.each([
    ["baseline", mapped, "check archaeology", recapture(8), recapture(9), "baseline", "needs_approval"],
    ["constant-boundaries", captured, "check archaeology", constant("one"), constant("two"), "boundaries.json", "invalid"],
    ["warnings", stabilizing, "check stabilize", warn("this"), warn("that"), "lint", "invalid"],
    ["retired-tests", stabilizing, "check stabilize", put({ "test/all.sh": tap("ok 1 - adds") }), put({ "test/all.sh": tap("ok 1 - new") }), "tests", "missing"],
    ["untested-adapter:app", isolating, "check isolate", put({ "test/adapter.sh": tap("ok 1 - prices") }), (run) => run.must("heal component app --adapter adapter.sh --adapter order.txt"), "adapter:app", "invalid"],
    ["untested-adapter:app", isolating, "check isolate", put({ "test/adapter.sh": tap("ok 1 - prices") }), (run) => run.swap("adapter.sh", /$/, "true\n"), "adapter:app", "invalid"],
    ["unreached:app", modernizing, "heal advance app", put({ "adapter.sh": ". app/price.sh\n" }), (run) => run.swap("new/price.sh", "7", "8"), "app", "invalid"],
    ["scope", isolating, "check isolate", leave("fees"), leave("more"), "scope", "needs_approval"],
  ])("%s", async (id, stage, gate, first, second, field, reason) => {
    const run = await stage();
    await first(run);
    await run.must(`approve ${id} ${WHY}`);
    await run.put({ "unrelated.sh": "true\n", "new/README.md": "# Prices\n" }).must(gate);
    await second(run);
    expect(await run.gates(gate)).toEqual([fail(/^check (.*)/.exec(gate)?.[1] ?? "modernize", field, reason)]);
  });
});

/** Without its Python, app is only scripts, which are then its old code unless they are meant to stay. */
const KEEP_ENTRY = "heal component app --adapter adapter.sh --adapter app/main.sh";

test("while one component advances, another's half-written replacement waits for its own turn", async () => {
  const run = await (await modernizing()).must(
    KEEP_ENTRY,
    'heal component fees --path app/fees.py --replacement later --replacement-test "exit 1"',
    `approve commands ${WHY}`,
  );
  await run.must("heal advance app");
  expect(await run.gates("heal advance fees")).toEqual([
    fail("modernize", "replacement:fees", "command_failed"),
    fail("modernize", "removal:fees", "needs_approval"),
    fail("modernize", "components.fees.replacement", "invalid"),
  ]);
});

test("a friction that is lost from a component which is not being replaced stops any other from advancing", async () => {
  const run = await (await modernizing()).must(KEEP_ENTRY, "heal component fees --path app/fees.py");
  expect(await run.swap("app/fees.py", "4711", "4712").gates("heal advance app")).toEqual([
    fail("modernize", "removal:fees", "needs_approval"),
  ]);
});
