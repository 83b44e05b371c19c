import { beforeEach, describe, expect, test, vi } from "vitest";
import { commandsDigest } from "../../src/parity/boundaries.ts";
import { UNGUARDED_CALLS } from "../../src/parity/outbound/guard.ts";
import { replay } from "../../src/parity/replay.ts";
import {
  boundariesHold,
  boundariesReachTheCode,
  judgeComparisons,
} from "../../src/workflows/heal/checks/boundaries.ts";
import { commandsAreApproved } from "../../src/workflows/heal/checks/commands.ts";
import { adaptersAreTestedAlone, componentsAreReplaced } from "../../src/workflows/heal/checks/components.ts";
import { runCheck } from "../../src/workflows/heal/checks/gate.ts";
import { noNewWarnings, testsPass } from "../../src/workflows/heal/checks/tests.ts";
import { runLinter, runSuite } from "../../src/workflows/heal/evidence/commands.ts";
import { folder } from "../cli.ts";
import { APP, different, filesOf, handMade, measured, same } from "./by-hand.ts";

// The checks that run programs, with the programs stubbed. record-rules.test.ts has the others.
vi.mock("../../src/workflows/heal/evidence/commands.ts", () => ({ runSuite: vi.fn(), runLinter: vi.fn() }));
vi.mock("../../src/parity/replay.ts", () => ({ replay: vi.fn() }));

const suite = (id, more = {}) => ({ id, passed: [`${id} works`], failed: [], skipped: [], ...more });
const boundary = (id, more = {}) => ({ id, boundary_type: "cli", command: `sh ${id}.sh`, ...more });
const partsOf = (name) => ({
  ...APP,
  name,
  paths: [name],
  adapter: [`${name}-adapter.sh`],
  adapter_test: `test ${name}-adapter`,
  replacement: [`${name}-new.sh`],
  replacement_test: `test ${name}-new`,
});
const FILES = ["app", "fees"].flatMap((name) => [`${name}/old.sh`, `${name}-adapter.sh`, `${name}-new.sh`]);
const project = folder(Object.fromEntries(FILES.map((file) => [file, "true\n"]))).dir;

/** Two components with all their parts, and boundaries that have held. Each changes when a file that it `runs` is taken away. */
function running(phase, runs, more = {}) {
  const ids = Object.keys(runs);
  replay.mockImplementation(async ({ without = [], only = ids }) =>
    only.map((id) => (runs[id].some((file) => without.includes(file)) ? different(id) : same(id))),
  );
  return handMade(phase, {
    context: { project },
    state: { plan: { components: ["app", "fees"].map(partsOf) }, boundaries: ids.map((id) => boundary(id)) },
    measurement: measured(phase, { boundaries: ids.map((id) => same(id)) }),
    files: FILES,
    baseline: { masters: new Map() },
    mayRun: true,
    ...more,
  });
}

beforeEach(() => {
  vi.resetAllMocks();
  runSuite.mockImplementation(async ({ without }, id) => ({ suite: suite(id), fault: without && "exited 1" }));
});

describe("commands", () => {
  const listing = (commands, more = {}, plan = {}) =>
    handMade("stabilize", {
      state: {
        plan: { components: [], ...plan },
        boundaries: commands.map((command, at) => boundary(`b${at}`, { command })),
      },
      ...more,
    });
  const about = async (gate) => (await commandsAreApproved(gate)) && gate.asked[0]?.about;
  const some = (count) => Array.from({ length: count }, (_, at) => `job ${at}`);

  test("no check runs any until they are approved", async () => {
    const gate = running(
      "validate",
      { sale: [] },
      { mayRun: false, retired: ["app/old.sh"], measurement: measured("validate") },
    );
    gate.state.plan.lint = "lint";
    const checks = [
      boundariesHold,
      boundariesReachTheCode,
      testsPass,
      noNewWarnings,
      adaptersAreTestedAlone,
      componentsAreReplaced,
    ];
    for (const check of [commandsAreApproved, ...checks]) expect(await check(gate)).toEqual([]);
    expect([replay, runSuite, runLinter].flatMap(({ mock }) => mock.calls)).toEqual([]);
  });

  test("a gate loses its permission to run them when a check throws", async () => {
    const gate = handMade("stabilize", { mayRun: true });
    await expect(runCheck(gate, () => Promise.reject(new Error("torn")))).rejects.toThrow("torn");
    expect(gate.mayRun).toBe(false);
  });

  test("nobody is asked to approve none", async () => {
    expect(await about(listing([]))).toBeUndefined();
  });

  test("a person is shown every one whole", async () => {
    const commands = [...some(30), "x".repeat(5000)];
    const said = await about(listing(commands));
    expect(commands.filter((command) => !said.includes(`] ${command} ⏎`))).toEqual([]);
  });

  test("a person is shown the inputs, and all that is masked, tolerated or left out", async () => {
    const loose = { masks: ["\\d+"], tolerance: 5000, ignore: ["exit"], ordered: false, stdin: "é\n" };
    const strict = { compare: ["stderr", "files"], command: "sh b.sh rates.csv", stdin_file: "in.dat" };
    const gate = handMade("stabilize", {
      context: { project: folder({ "rates.csv": "1", "b.sh": "" }).dir },
      state: { plan: { components: [], lint: "lint" }, boundaries: [boundary("a", loose), boundary("b", strict)] },
    });
    const unchecked = [
      "Behaviour is compared only on the inputs of 2 boundaries, and on up to 300 fresh inputs made from those at a gate.",
      "The exit code is left out at a.",
      "Standard error, apart from a failure's message, is left out at a.",
      "Log files and caches are left out at a.",
      "Text that matches /\\d+/ is masked at a.",
      "Decimal numbers may differ by 5000 at a.",
      "The order of lines or rows is left out at a.",
      UNGUARDED_CALLS,
    ];
    expect((await about(gate)).split(" ⏎ ")).toEqual([
      "running 3 commands for 2 boundaries: [lint] lint",
      "[a] sh a.sh",
      "[b] sh b.sh rates.csv",
      "[a] (given 3 bytes of standard input)",
      "[b] (given in.dat as standard input)",
      "Input files, as they are now: in.dat and rates.csv",
      `Not checked: ${unchecked.join(" ").slice(0, -1)}`,
    ]);
    expect([gate.unchecked, gate.asked[0].subject.not_checked]).toEqual([unchecked, unchecked]);
  });

  test("a person is told that there is no linter", async () => {
    expect(await about(listing(["job"]))).toContain("No linter is named");
    expect(await about(listing(["job"], {}, { lint: "lint" }))).not.toContain("No linter is named");
  });
});

describe("boundaries", () => {
  test("the run's folder is kept out of the copy that they run in", async () => {
    await boundariesHold(running("stabilize", { sale: [] }));
    expect(replay.mock.calls).toMatchObject([[{ exclude: ["no-run"] }]]);
  });

  test("each result is recorded, and only the broken are signalled", () => {
    const [held, broken] = [handMade("isolate"), handMade("isolate")];
    const sale = same("sale", { notes: ["The command is slower"], measured: { durationMs: 5, logs: { lines: 1 } } });
    judgeComparisons(held, [sale]);
    judgeComparisons(broken, [sale, different("refund", { diff: "- 1\n+ 2" })]);
    expect(broken.measurement.boundaries).toEqual([
      { id: "sale", verdict: "same", ms: 5, logs: { lines: 1 }, notes: ["The command is slower"] },
      { id: "refund", verdict: "different", diff: "- 1\n+ 2", before: "a", after: "b" },
    ]);
    expect([held.journaled, broken.journaled]).toMatchObject([[], [{ boundaries: ["refund"] }]]);
  });

  test("archaeology offers a new capture only for a boundary that was changed, and only on the original code", () => {
    const boundaries = [boundary("sale"), boundary("refund")];
    const masters = new Map(boundaries.map(({ id }) => [id, { means: commandsDigest(boundary("sale")) }]));
    const gate = handMade("archaeology", { state: { boundaries }, baseline: { masters } });
    const altered = same("more", { verdict: "unchecked", mismatch: "altered" });
    const fixes = (more) =>
      judgeComparisons({ ...gate, ...more }, [different("sale"), different("refund"), altered]).map(({ fix }) => fix);
    expect(fixes({})).toEqual(["heal compare", ...Array(2).fill('heal capture --replace "<why>"')]);
    expect(fixes({ original: "elsewhere" })).toEqual(["heal compare", "heal compare", "done archaeology"]);
  });

  test.each([
    [undefined, "heal capture --add"],
    ["removed", "done isolate"],
  ])("a late one is to be recorded only if no other is gone (%s)", (mismatch, fix) => {
    const results = [same("late", { verdict: "unchecked", mismatch: "added" }), same("sale", { mismatch })];
    expect(judgeComparisons(handMade("isolate"), results)).toMatchObject([{ fix }]);
  });

  test("one that runs only a file outside every component is constant", async () => {
    const gate = running(
      "archaeology",
      { sale: ["app/old.sh"], hello: ["hello.sh"] },
      { files: [...FILES, "hello.sh"] },
    );
    expect(filesOf(await boundariesReachTheCode(gate))).toEqual(["boundaries.json"]);
    expect(gate.asked).toMatchObject([{ id: "constant-boundaries", subject: { boundaries: ["hello"] } }]);
  });

  test.each(["archaeology", "modernize"])("a constant one fails %s", async (phase) => {
    expect(await boundariesReachTheCode(running(phase, { hello: [] }))).toHaveLength(1);
  });

  test("nothing is taken away while one is broken", async () => {
    const gate = running("validate", { sale: [] }, { retired: ["app/old.sh"] });
    gate.measurement.boundaries.push(different("refund"));
    for (const check of [boundariesReachTheCode, adaptersAreTestedAlone, componentsAreReplaced])
      expect(await check(gate)).toEqual([]);
    expect([replay.mock.calls, gate.noted]).toEqual([[], []]);
  });
});

describe("components", () => {
  const NEW = { sale: ["app-new.sh"], refund: ["fees-new.sh"] };

  test("each with a test of its own passes, and the adapter that no boundary runs is warned of", async () => {
    const gate = running("isolate", { sale: [], refund: ["app-adapter.sh"] });
    expect(await adaptersAreTestedAlone(gate)).toEqual([]);
    expect(gate.noted).toEqual([expect.stringContaining("no boundary runs the adapter of fees")]);
  });

  test("a test that passes without its part fails", async () => {
    runSuite.mockImplementation(async (_, id) => ({ suite: suite(id) }));
    expect(filesOf(await componentsAreReplaced(running("validate", NEW)))).toEqual([
      "replacement:app",
      "replacement:fees",
    ]);
  });

  test("the boundary that is named for one is tried first, and is enough", async () => {
    const gate = running("modernize", NEW, { only: "fees" });
    gate.state.boundaries[1].component = "fees";
    expect(await componentsAreReplaced(gate)).toEqual([]);
    expect(replay.mock.calls.map(([{ only }]) => only)).toEqual([["refund"]]);
  });

  test.each([
    [undefined, ["fees"]],
    ["fees", ["fees"]],
    ["app", []],
  ])("a replacement that nothing runs fails the gate and its own advance (%s)", async (only, files) => {
    expect(filesOf(await componentsAreReplaced(running("validate", { ...NEW, refund: [] }, { only })))).toEqual(files);
  });

  test("modernize ends only when each has advanced", async () => {
    const gate = running("modernize", NEW);
    gate.state.progress = { components: [{ name: "app", phase: "validate" }] };
    expect(await componentsAreReplaced(gate)).toMatchObject([{ fix: "heal advance fees" }]);
  });

  test("permission to run old code covers those files and those boundaries", async () => {
    const gate = running("validate", { ...NEW, sale: ["app-new.sh", "app/old.sh"] }, { retired: ["app/old.sh"] });
    expect(filesOf(await componentsAreReplaced(gate))).toEqual(["boundaries.json"]);
    const subject = {
      files: { "app/old.sh": "hash" },
      not_checked: "Replaced code (app/old.sh) is still needed by sale.",
    };
    expect(gate.asked).toMatchObject([{ id: "still-legacy", subject }]);
  });
});

describe("tests", () => {
  const ALL = ["adapter:app", "replacement:app", "adapter:fees", "replacement:fees"];

  test.each([
    [undefined, ALL],
    ["app", ALL.slice(0, 3)],
  ])("an advance leaves out only another's replacement, and does not miss it (%s)", async (only, ids) => {
    const before = measured("isolate", { suites: ALL.map((id) => suite(id)) });
    const gate = running("modernize", {}, { only, before });
    expect(await testsPass(gate)).toEqual([]);
    expect([gate.measurement.suites.map(({ id }) => id), gate.noted]).toEqual([ids, []]);
  });

  test("those that are skipped are noted", async () => {
    runSuite.mockResolvedValueOnce({ suite: suite("adapter:app", { skipped: ["later"] }) });
    const gate = running("isolate", {});
    await testsPass(gate);
    expect(gate.noted).toEqual(["adapter:app skips 1 test, which prove nothing."]);
  });
});

describe("warnings", () => {
  const warning = { file: "app/old.sh", line: 1, message: "unused" };
  function linted(lint, warnings) {
    runLinter.mockResolvedValue({ warnings: [warning] });
    const before = measured("archaeology", { warnings });
    return handMade("stabilize", { mayRun: true, before, state: { plan: { components: [], lint } } });
  }

  test("the approval of a new one covers its file and its words", async () => {
    const gate = linted("lint", []);
    expect(filesOf(await noNewWarnings(gate))).toEqual(["lint"]);
    expect([gate.asked, gate.noted]).toMatchObject([[{ id: "warnings", subject: [["app/old.sh", "unused"]] }], []]);
  });

  test("a linter that is new says so, and its warnings are the baseline", async () => {
    const gate = linted("lint", undefined);
    expect([await noNewWarnings(gate), gate.measurement.warnings]).toEqual([[], [warning]]);
    expect(gate.noted).toEqual([expect.stringContaining("The linter is new")]);
  });

  test("only a linter that ran before is missed", async () => {
    expect(filesOf(await noNewWarnings(linted(undefined, [])))).toEqual(["healing-plan.json"]);
    expect(await noNewWarnings(linted(undefined, undefined))).toEqual([]);
  });
});
