import { describe, expect, test } from "vitest";
import { afterDecision } from "../../src/workflows/gcp/report/later-phases.ts";
import { generatedRun, testedRun } from "../amplify/runs.ts";
import { ESTIMATE, project, SMALL, small } from "../gcp/projects.ts";
import { drafting, sent, withCheck } from "../runner/newsletter.ts";
import { RUNS } from "./runs.ts";

const amountsIn = (text) => new Set(text.match(/\$[\d,]+\.\d\d\b/g));
const money = (amount) => amount.toLocaleString("en-US", { style: "currency", currency: "USD" });
const headings = (run) => run.text("@report.md").match(/^## .*/gm);

describe("the report of a GCP run", () => {
  test("has the verdict, the phases and the assumptions first, and the estimate's own figures in both forms", () => {
    const run = RUNS.shop();
    expect(run.json("report")).toMatchObject({ ok: true, stale: false, html: ".migration/gcp-001/report.html" });
    expect(headings(run).slice(0, 3)).toEqual([
      "## Stay on GCP",
      "## Phases and approvals",
      "## Assumptions and unknowns",
    ]);
    const { projected_costs, current_costs, lines } = run.read(ESTIMATE);
    const figures = [
      ...["premium", "balanced", "optimized"].map((tier) => projected_costs[`aws_monthly_${tier}`]),
      current_costs.gcp_monthly,
      ...[...lines, ...current_costs.lines].map(({ monthly }) => Number(monthly.toFixed(2))),
    ];
    const shown = amountsIn(run.text("@report.html"));
    expect(figures.map(money).filter((figure) => !shown.has(figure))).toEqual([]);
    expect(amountsIn(run.text("@report.md"))).toEqual(shown);
    expect(run.text("@report.md")).toContain("arm (chosen)");
  });

  test("is the same each time, holds no path, and makes nothing stale", () => {
    const run = small().must("report");
    const first = run.snapshot();
    expect([run.must("report").snapshot(), run.cli("verify").exit]).toEqual([first, 0]);
    expect(run.text("@report.html")).not.toContain(run.dir);
  });

  test.each([
    ["a source has changed", (run) => run.write("main.tf", `${run.text("main.tf")}\n# edited`), "main.tf"],
    [
      "a total was edited",
      (run) => run.edit(ESTIMATE, ({ projected_costs }) => Object.assign(projected_costs, { aws_monthly_balanced: 1 })),
      "estimation-infra.json",
    ],
    ["an artifact is torn", (run) => run.write(ESTIMATE, '{"lines": ['), "estimation-infra.json"],
  ])("is marked stale when %s", (_, change, file) => {
    const run = change(small());
    const { exit, stdout } = run.cli("report", "--json");
    expect([exit, JSON.parse(stdout)]).toMatchObject([1, { stale: true, failures: [{ file }] }]);
    for (const name of ["@report.html", "@report.md"]) expect(run.text(name)).toContain("Do not act on this report");
    expect(headings(run)[0]).toMatch(/^## Stale\./);
  });

  test("calls an estimate whose gate has not passed unchecked", () => {
    const run = project(SMALL).must("run --defaults --until design", "step estimate", "report");
    expect(run.text("@report.md")).toContain("The gate of estimate has not passed");
  });

  test("of a run that has only begun says so", () => {
    expect(headings(project(SMALL).must("init", "report"))).toEqual([
      "## There is no estimate yet",
      "## Phases and approvals",
    ]);
  });
});

test("after the decision, the next step and then the headline follow the move", () => {
  const verdict = { headline: "Stay on GCP", detail: [], points: [{ title: "Next step", items: ["Stay"] }] };
  const after = (...phases) => {
    const { headline, points } = afterDecision(verdict, new Map(phases.map((phase) => [phase, []])));
    return [headline, ...points[0].items];
  };
  expect(after("estimate")).toEqual(["Stay on GCP", "Stay"]);
  expect(after("generate")).toEqual(["Stay on GCP", expect.stringContaining("step port")]);
  expect(after("generate", "port", "cutover")[0]).toBe("The cut-over gate has passed");
});

test.each([
  ["shop", "what AWS really bills"],
  ["replit", "Whether the migrated app works"],
  ["amplify", "has built the Gen2 backend"],
  ["heal", "Behaviour is compared only on the inputs of 1 boundary"],
])("the report of %s says once, under its headline, what was not checked", (name, text) => {
  const [top, rest] = RUNS[name]().must("report").text("@report.md").split("## Phases and approvals");
  expect(top.split("### Not checked")[1].split(text)).toHaveLength(2);
  expect(rest).not.toContain(text);
});

describe("the report of an Amplify run", () => {
  const SECTION = "## Build and comparison";

  test("gives each resource's comparison once the code has been built", () => {
    const text = testedRun().must("report").text("@report.md");
    expect(text.split(SECTION)[1]).toMatch(
      /storage\/media +\| amplify\/storage\/resource.ts:\d+ +\| same +\| Who may read/,
    );
    expect(text).not.toContain("has built the Gen2 backend");
  });

  test.each([
    ["whose generate gate has not passed", () => generatedRun().must("step generate")],
    ["from a release that built nothing", RUNS["a finished amplify run"]],
  ])("%s claims no build", (_, make) => {
    const text = make().must("report").text("@report.md");
    expect([text.includes(SECTION), text.includes("has built the Gen2 backend")]).toEqual([false, true]);
  });
});

test("a workflow with no view gets its phases and approvals", () => {
  const text = sent().must("report").text("@report.md");
  expect(text).toContain("## 4 of 4 phases completed");
  expect(text).toMatch(/\| polish +\| Skipped /);
  expect(text).toMatch(/\| editor \| Relayed \| .* UTC \| Reads well \|/);
});

test("what an agent wrote, with no step, is unchecked too", () => {
  expect(drafting().must("report").text("@report.md")).toContain("The gate of draft has not passed");
});

test("a view is not given an artifact that breaks its schema, however it asks", () => {
  const view = `export const view = ({ readIfThere }) => ({
    title: "Own", assumptions: [], sections: [],
    verdict: { tone: "good", headline: "Count " + readIfThere("count.json")?.count, detail: [], figures: [] },
  });`;
  const run = withCheck("", {
    "own/workflow.mjs": `export const checks = { it: () => [] };\n${view}`,
    "own/phases/only.md": "---\nwrites: [count.json]\nchecks: [it]\n---\nDo it.",
    "own/gates/count.schema.json": { type: "object", required: ["count"], properties: { count: { type: "integer" } } },
  });
  expect(run.write("@count.json", { count: "many" }).json("report")).toMatchObject({
    verdict: { headline: "Stale. It said: Count undefined" },
    failures: [{ file: "count.json", pointer: "/count" }],
  });
});

test.each([
  ["heal", "Healed, with approved changes at 1 of 1 boundary", ["Health", "Frictions", "Hot spots"]],
  ["a finished replit run", "Every task of the plan is checked or confirmed", ["Lock-ins", "Routes"]],
])("the report of %s has its verdict and its own sections", (name, verdict, sections) => {
  const found = headings(RUNS[name]().must("report"));
  expect(found[0]).toContain(verdict);
  expect(found).toEqual(expect.arrayContaining(sections.map((title) => `## ${title}`)));
});
