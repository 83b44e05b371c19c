import { describe, expect, test } from "vitest";
import { healingView } from "../../src/workflows/heal/view/view.ts";
import { fail } from "../cli.ts";
import { handMade, measured, same } from "./by-hand.ts";
import {
  CHANGED,
  captured,
  healed,
  isolating,
  mapped,
  modernizing,
  scanned,
  shop,
  stabilizing,
  tap,
  validating,
  WHY,
} from "./shop.ts";

describe("components", () => {
  test("each needs an adapter, whose test fails without it", async () => {
    const run = (await isolating()).put({ "test/adapter.sh": tap("ok 1 - prices") });
    expect(await run.gates("done isolate")).toEqual([fail("isolate", "adapter:app", "invalid")]);
    await run.must('heal component app --adapter-test ""');
    expect(await run.gates("done isolate")).toEqual([fail("isolate", "app", "missing")]);
  });

  test("an adapter that no boundary runs is warned of", async () => {
    const run = await isolating();
    expect((await run.go("check isolate")).text).not.toContain("Warning, no boundary");
    run.swap("app/main.sh", "./adapter.sh", "app/price.sh");
    expect((await run.go("check isolate")).text).toContain("no boundary runs the adapter of app (adapter.sh)");
  });

  test("leaving code out needs a person, and two adapters cannot share a test", async () => {
    const run = await (await isolating()).must(
      'heal component fees --path app/fees.py --leave "It is to be switched off"',
    );
    expect(await run.gates("done isolate")).toEqual([fail("isolate", "scope", "needs_approval")]);
    await run.must(
      'heal component fees --leave "" --adapter adapter.sh --adapter-test "sh test/adapter.sh"',
      `approve commands ${WHY}`,
    );
    expect(await run.gates("done isolate")).toEqual([fail("isolate", "components.app.adapter_test", "invalid")]);
  });

  test("one advances by itself, and modernize stays open until all have", async () => {
    const run = await modernizing();
    const { failures } = (await run.go("done modernize")).data;
    expect(failures).toMatchObject([{ field: "app", reason: "missing", fix: "phasegate heal advance app" }]);
    expect(await run.gates(failures[0].fix)).toEqual(["CHECK_OK | phase=modernize | artifacts=healing-progress.json"]);
    expect(run.read("@.phase-status.json").phases.modernize).toBe("in_progress");
    expect(await run.swap("new/price.sh", "7", "8").gates("done modernize")).toEqual(CHANGED("modernize"));
    expect(await (await isolating()).gates("heal advance app")).toEqual([
      fail("modernize", "phases.modernize", "prerequisite"),
    ]);
  });

  test("a boundary cannot be given to one that there is not", async () => {
    const run = await scanned();
    expect(await run.go('heal add sale --command "sh app/main.sh" --component ap')).toMatchObject({
      exit: 2,
      text: 'There is no component "ap". There is app.',
    });
    expect(run.has("@boundaries.json")).toBe(false);
  });

  test("old code that is named as its own replacement is none", async () => {
    const run = await (await modernizing()).must("heal component app --replacement app");
    expect(await run.gates("heal advance app")).toEqual([fail("modernize", "components.app.replacement", "invalid")]);
  });
});

describe("a finished run, whose old code is gone", () => {
  test("verifies in another folder, and runs only the new code", async () => {
    const run = await healed();
    expect((await run.go("verify")).gates.map((line) => line.split(" |")[0])).toEqual(Array(5).fill("HANDOFF_OK"));
    expect((await run.go("verify", { trustCommands: false })).gates.at(-1)).toBe(
      fail("validate", "commands", "needs_approval"),
    );
    expect(run.signals("HEALING_PHASE_COMPLETE").map(({ phase }) => phase)).toEqual([
      "archaeology",
      "stabilize",
      "isolate",
      "modernize",
      "validate",
    ]);
  });

  test("is checked again without its receipts, and still catches a change", async () => {
    const run = await healed();
    run.remove("@.receipts.json");
    expect((await run.go("verify")).exit).toBe(0);
    expect((await run.swap("new/price.sh", "7", "8").gates("verify")).at(-1)).toBe(CHANGED("validate")[0]);
  });

  test("does not verify on a measurement that was edited", async () => {
    const run = (await healed()).edit("@isolate/measurement.json", (evidence) => evidence.boundaries.pop());
    expect((await run.gates("verify"))[2]).toBe(fail("isolate", "isolate/measurement.json", "stale"));
  });

  test("is not stale for a git-ignored file", async () => {
    const run = await (await validating()).put({ ".gitignore": "build/\n" }).must("done validate");
    expect((await run.put({ "build/out": "x" }).go("status")).exit).toBe(0);
  });

  test("marking a phase completed by hand passes nothing", async () => {
    const run = await stabilizing();
    run.edit("@.phase-status.json", ({ phases }) => Object.assign(phases, { stabilize: "completed" }));
    expect(await shop(run.copy()).swap("app/price.sh", "7", "8").gates("begin isolate")).toEqual(CHANGED("isolate"));
    await run.must("begin isolate");
    expect(await run.gates("done isolate")).toContain(fail("isolate", "stabilize/measurement.json", "missing"));
  });
});

test.each([
  ["has begun", stabilizing],
  ["has not", async () => (await mapped()).put({ "@stabilize/notes.md": "Nothing needed adding." })],
])("a later release keeps what archaeology handed over, when stabilize %s", async (_, stage) => {
  const run = await stage();
  const handedOver = run.text("@.handed-over/archaeology/healing-progress.json");
  run.edit("@.receipts.json", ({ archaeology }) => Object.assign(archaeology, { gate: "0".repeat(64) }));
  await run.must("done stabilize", "begin isolate");
  expect(run.text("@.handed-over/archaeology/healing-progress.json")).toBe(handedOver);
});

describe("phasegate heal", () => {
  test("starts, waits for the agent, and passes no phase that nobody has worked on", async () => {
    const run = shop();
    expect((await run.go("heal --resume")).data.failures).toMatchObject([{ reason: "missing", fix: "phasegate heal" }]);
    expect((await run.go("heal")).data).toMatchObject({ state: "waiting", phase: "archaeology" });
    expect((await (await mapped()).go("heal --resume")).data).toMatchObject({ state: "waiting", phase: "stabilize" });
  });

  test("--archaeology-only stops there, and --resume keeps to that", async () => {
    const run = await captured();
    for (const flag of ["--archaeology-only", "--resume"])
      expect((await run.go(`heal ${flag}`)).data).toMatchObject({
        ok: true,
        phases: { archaeology: "completed", stabilize: "pending" },
      });
    expect((await run.go("heal")).data.phases.stabilize).toBe("in_progress");
  });

  test("--status, --friction-map and --report change nothing, at any stage", async () => {
    for (const run of [await scanned(), await healed()]) {
      const before = run.snapshot();
      expect((await run.go("heal --status")).text).toMatch(/\| app +\| (archaeology|complete) /);
      expect((await run.go("heal --friction-map")).text).toContain("app/fees.py:4  sleep");
      expect((await run.go("heal --report")).text).toMatch(
        /^# Healing report.*(Healing is under way|Healed only as far as the evidence reaches)/s,
      );
      expect(run.snapshot()).toEqual(before);
    }
    expect(await (await healed()).swap("new/price.sh", "7", "8").go("heal --report")).toMatchObject({
      exit: 1,
      text: expect.stringContaining("out of date"),
    });
  });

  test("the HTML report has the score's parts, the frictions and the diff of a change that is not approved", async () => {
    const run = (await stabilizing()).swap("app/price.sh", "7", "8");
    await run.go("done stabilize");
    await run.go("report");
    const page = run.text("@report.html");
    const wanted = [
      "Behaviour does not hold at 1 of 1 boundary",
      "+ total 24",
      "Critical paths covered",
      "app/fees.py:5",
    ];
    expect(wanted.filter((text) => !page.includes(text))).toEqual([]);
  });

  test("the report counts the phases that have passed, and gives the review and what nothing covers", async () => {
    const reportOn = async (run) => (await run.must("report")).text("@report.md");
    expect(await reportOn(await modernizing())).toContain("Healing is under way: 3 of 5 phases have passed");
    const finished = await reportOn(await healed());
    const wanted = [
      "## Healed only as far as the evidence reaches: the same behaviour at 1 boundary. No fresh input was tried. The boundaries run 0% of the old code's lines and miss 2 guarded frictions",
      "What a person allowed",
      "The fee rule was found in the new code.",
      'covers the critical path "A refund" of app',
    ];
    expect(wanted.filter((text) => !finished.includes(text))).toEqual([]);
    expect(await reportOn(await (await healed()).must("begin validate"))).toContain("under way: 4 of 5 phases");
  });

  test("the report's headline does not call masked behaviour the same", () => {
    const passed = measured("validate", { boundaries: [same("sale")] });
    const boundaries = [{ id: "sale", boundary_type: "cli", masks: ["\\d+"] }];
    const { state } = handMade("validate", {
      state: { boundaries, latest: passed, passed: new Map([["validate", passed]]) },
    });
    expect(healingView(state).verdict.headline).toBe(
      "Healed, apart from what is masked, tolerated or ignored at 1 of 1 boundary. The boundaries run an unmeasured share of the old code",
    );
  });

  test("a subcommand's name wins over a folder's", () => {
    const run = shop().put({ "scan/a.py": "x = 1\n" });
    expect(run.json("heal", "scan").summary.files).toBe(2);
    expect(run.cli("heal", "./scan").exit).toBe(3);
    expect([run.has("scan/.migration"), run.has(".migration")]).toEqual([true, false]);
  });
});
