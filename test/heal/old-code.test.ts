import { expect, test } from "vitest";
import { judgeCoverage } from "../../src/workflows/heal/checks/coverage.ts";
import { entryPointsDiffer, searchTimedOut } from "../../src/workflows/heal/checks/fresh-inputs.ts";
import { traced } from "../../src/workflows/heal/frictions/retired.ts";
import { frictionLine } from "../../src/workflows/heal/view/card.ts";
import { APP, handMade } from "./by-hand.ts";

const KINDS = {
  split: "other",
  "rates.csv": "other",
  "old.sh": "script",
  "run.sh": "script",
  "a.pl": "other_language",
};

test.each([
  ["a file that it names", ["split", "*.csv"], ["split"]],
  ["its scripts, but for the adapter", ["*.sh", "*.csv"], ["old.sh"]],
  ["its programs alone, if it has any", ["**"], ["a.pl"]],
])("the old code of a replaced component is %s", (_, paths, retired) => {
  const plan = { components: [{ ...APP, paths, adapter: ["run.sh"], replacement: ["new.js"] }] };
  const map = { files: [], left_out: Object.entries(KINDS).map(([path, as]) => ({ path, as })) };
  const now = { project: "no-project", isReplacing: true, files: Object.keys(KINDS) };
  expect(traced({ plan, map, frictions: [] }, now).retired).toEqual(retired);
});

test("coverage that no input can raise asks for its approval, and not for inputs", () => {
  const coverage = { name: "app", lines: 0, lines_run: 0, not_run: [], frictions: [] };
  expect(judgeCoverage(handMade("archaeology"), coverage)).toMatchObject([
    { reason: "needs_approval", fix: expect.stringMatching(/^approve coverage:app/) },
  ]);
});

test("a search that ran out of time fails, and once approved is listed as not checked", () => {
  const state = { plan: { components: [APP] } };
  const [{ message }] = searchTimedOut(handMade("modernize", { state }), 48, "code");
  expect(message).toMatch(/600 s before it had compared 300\. It had compared 48\..*approving short-search/);
  const approved = handMade("modernize", { state, approved: ["short-search"] });
  expect(searchTimedOut(approved, 51, "code")).toEqual([]);
  expect(approved.unchecked).toEqual([expect.stringContaining("reached its limit")]);
});

test("entry points that differ fail together, and one approval settles them", () => {
  const diff = "was answered 200, and is answered 404";
  const differences = ["GET /LICENSE", "GET /README.md"].map((label) => ({ label, diff }));
  const problems = entryPointsDiffer(handMade("modernize", {}), differences);
  expect(problems).toMatchObject([{ message: expect.stringContaining(`GET /LICENSE and GET /README.md: ${diff}`) }]);
  const approved = handMade("modernize", { approved: ["entry-points"] });
  expect(entryPointsDiffer(approved, differences)).toEqual([]);
  expect(approved.unchecked).toEqual(["The old behaviour is not kept at GET /LICENSE and GET /README.md."]);
});

test("the lines that enough coverage leaves out are listed as not checked", () => {
  const [gate, gaps] = [handMade("archaeology"), []];
  gate.context.notChecked = (gap) => gaps.push(gap);
  const coverage = { name: "app", lines: 100, lines_run: 95, not_run: ["pay.cob:222-227"], frictions: [] };
  expect(judgeCoverage(gate, coverage)).toEqual([]);
  expect(gaps).toEqual(["In archaeology, no boundary ran these lines of the old code: pay.cob:222-227."]);
});

test("the frictions of a component that is out of scope are not counted", () => {
  const components = [
    { name: "left", paths: ["b.py"], left_because: "Not now" },
    { name: "app", paths: ["*.py"] },
  ];
  const frictions = ["a.py:1", "b.py:1"].map((location) => ({ location, classification: "unknown" }));
  expect(frictionLine({ plan: { components }, frictions })).toBe("Frictions: 0 business rules, 0 bugs, 1 unknown.");
});
