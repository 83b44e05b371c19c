import { describe, expect, test } from "vitest";
import { scene } from "../cli.ts";
import { inMemory } from "./in-memory.ts";
import { API, at, DB, database, decided, ESTIMATE, resource, SMALL, service, small } from "./projects.ts";

const lines = (estimate, tier, wanted) =>
  estimate.lines.filter((line) => line.tier === tier && line.service === wanted);
const estimated = scene(() => inMemory(at.estimate()));
const cost = (charges) => charges.reduce((sum, { monthly }) => sum + monthly, 0);

// Worked by hand from the us-east-1 list prices, with 730 hours and the default usage.
const FARGATE = 730 * (0.04048 + 2 * 0.004445);
const BALANCED = {
  Fargate: FARGATE + 5 * (0.5 + 0.03),
  "RDS PostgreSQL": 730 * 0.337 + 100 * 0.23 + 50 * 0.095,
  "ElastiCache Redis": 730 * 0.032,
  S3: 100 * 0.023 + 0.4 + 0.5,
  "NAT Gateway": 2 * 730 * (0.045 + 0.005) + 100 * 0.045,
  ALB: 730 * (0.0225 + 0.008 + 2 * 0.005),
  "Data Transfer": 200 * 0.09 + 100 * 0.01,
};
const TOTAL = Object.values(BALANCED).reduce((sum, each) => sum + each);

describe("the figures", () => {
  test.each(Object.entries(BALANCED))("%s costs %d", (name, monthly) => {
    expect(cost(lines(small().read(ESTIMATE), "balanced", name))).toBeCloseTo(monthly, 4);
  });

  test("the tiers follow their formulas", () => {
    const { projected_costs } = small().read(ESTIMATE);
    expect(projected_costs.aws_monthly_balanced).toBeCloseTo(TOTAL, 2);
    expect(projected_costs.aws_monthly_premium).toBeCloseTo(TOTAL + FARGATE + 730 * 0.032, 2);
    expect(projected_costs.aws_monthly_optimized).toBeCloseTo(TOTAL - 0.2 * FARGATE - 0.25 * 730 * (0.337 + 0.032), 2);
  });

  test("a line shows its arithmetic, its source and any discount", () => {
    expect(lines(small().read(ESTIMATE), "optimized", "RDS PostgreSQL")[0]).toEqual({
      tier: "optimized",
      gcp_address: DB,
      service: "RDS PostgreSQL",
      item: "instance",
      factors: { hours: 730 },
      quantity: 730,
      unit: "hour",
      rate: "rds/postgres/multi-az/db.m7g.large",
      rate_region: "us-east-1",
      approximate: false,
      list_price: 0.337,
      discount: "database_discount",
      unit_price: 0.25275,
      monthly: 184.5075,
      price_as_of: "2025-10-15",
      price_source: "aws-pg",
    });
  });

  test("the GCP baseline is list prices for the same things", () => {
    const sql = small()
      .read(ESTIMATE)
      .current_costs.lines.filter(({ gcp_address }) => gcp_address === DB);
    expect(cost(sql)).toBeCloseTo(2 * 730 * 0.0826 + 7.5 * 10.22 + 100 * 0.34 + 50 * 0.08, 4);
  });

  test("usage can be set for all or for one, and large volumes fall into cheaper bands", () => {
    const estimate = decided(
      SMALL + resource("storage_bucket", "other"),
      "egress_gb=20TB",
      "bucket_gb=10",
      "bucket_gb@google_storage_bucket.files=1000",
    ).read(ESTIMATE);
    expect(cost(lines(estimate, "balanced", "Data Transfer"))).toBeCloseTo(10240 * 0.09 + 10240 * 0.085 + 1, 4);
    expect(
      lines(estimate, "balanced", "S3")
        .filter(({ item }) => item === "storage")
        .map(({ quantity }) => quantity)
        .sort(),
    ).toEqual([10, 1000]);
  });

  test("usage for a resource that has no such line is refused", () => {
    expect(at.estimate().cli("step", "estimate", "--set", `bucket_gb@${API}=5`).stdout).toContain(
      "no line of the estimate has that resource and that assumption",
    );
  });

  test("a rate that the region lacks is borrowed from nearby and marked", () => {
    const estimate = decided(SMALL, "target_region=eu-north-1").read(ESTIMATE);
    expect(lines(estimate, "balanced", "NAT Gateway")[0]).toMatchObject({
      rate_region: "eu-west-1",
      approximate: true,
      unit_price: 0.048,
    });
    expect(lines(estimate, "balanced", "Fargate")[0]).toMatchObject({ rate_region: "eu-north-1", approximate: false });
    expect(
      decided(SMALL, "target_region=eu-south-1")
        .read(ESTIMATE)
        .lines.every(({ approximate }) => approximate),
    ).toBe(true);
  });

  test("what has no rate, and BigQuery, are visibly outside the totals and the comparison", () => {
    const run = decided(
      SMALL +
        resource("bigquery_dataset", "d") +
        database("ms", { tier: "db-custom-2-7680" }, { database_version: "SQLSERVER_2019_ENTERPRISE" }),
    );
    const { unpriced, current_costs, lines: all, recommendation } = run.read(ESTIMATE);
    expect(unpriced.map(({ gcp_address, item }) => [gcp_address, item])).toEqual([
      ["google_sql_database_instance.ms", "instance"],
      ["google_bigquery_dataset.d", undefined],
    ]);
    expect(current_costs.not_compared.map(({ gcp_address }) => gcp_address)).toEqual([
      "google_sql_database_instance.ms",
    ]);
    expect(all.every(({ monthly }) => monthly > 0)).toBe(true);
    expect(recommendation.outcome).toBe("defer_for_evidence");
    expect(run.cli("run").stdout).toMatch(/Outside the totals:\n.*\n- google_bigquery_dataset.d: It is deferred\./);
  });

  test("the book's age is shown", () => {
    const days = Math.floor((Date.now() - Date.parse("2024-07-01")) / 86_400_000);
    expect(small().cli("next").stdout).toContain(`the oldest is ${days} days old`);
  });
});

describe("the recommendation", () => {
  const BUSY = service("api", { cpu: "4", memory: "8Gi" }, { scaling: [{ min_instance_count: 10 }] });
  const IDLE = service("api", { cpu: "1", memory: "512Mi" });

  test.each([
    ["stay", "stay", IDLE, ["cloud_run_traffic_pattern=occasional"]],
    ["migrate_phased", "conditional_go", IDLE, ["motive=strategic"]],
    ["migrate_optimized", "conditional_go", BUSY, []],
    ["migrate_optimized", "go", BUSY, ["compliance=none", "gcp_monthly_spend=1k-5k"]],
    ["migrate_phased", "go", BUSY, ["compliance=none", "gcp_monthly_spend=2500", "cutover_strategy=zero-downtime"]],
    ["migrate_optimized", "conditional_go", BUSY, ["compliance=none", "gcp_monthly_spend=50k"]],
    ["migrate_phased", "defer_for_evidence", BUSY, ["compliance=fedramp"]],
    ["migrate_phased", "defer_for_evidence", BUSY + resource("composer_environment", "airflow"), []],
    [
      "migrate_phased",
      "defer_for_evidence",
      resource("filestore_instance", "nfs", { tier: "REGIONAL", file_shares: [{ capacity_gb: 1024 }] }),
      [],
    ],
  ])("can be %s, %s (%#)", (path, outcome, terraform, answers) => {
    expect(decided(terraform, ...answers).read(ESTIMATE).recommendation).toMatchObject({ path, outcome });
  });

  // Traffic between zones is billed on AWS alone, at $0.01 a GB.
  const busy = scene(() => inMemory(decided(BUSY, "compliance=none", "gcp_monthly_spend=2500")));
  const withAwsAt = async (share, answers = {}) => {
    const { current_costs, cost_comparison } = busy().read(ESTIMATE);
    const cross_az_gb = 100 + (current_costs.gcp_monthly * share - cost_comparison.aws_monthly_balanced) / 0.01;
    return busy().choose("usage", { cross_az_gb }).choose("answers", answers).step("clarify", "design", "estimate");
  };
  const CLOSE = "within the 15% that an estimate may be out by";

  test.each([
    [0.95, "cost", "conditional_go", `the saving is ${CLOSE}`],
    [1.01, "cost", "stay", `The difference is ${CLOSE}`],
    [1.2, "cost", "stay", 'both on demand."'],
    [1.01, "strategic", "go", "AWS costs more, but cost is not the reason"],
  ])("with AWS at %d of GCP and the motive %s is %s", async (share, motive, outcome, words) => {
    const run = await withAwsAt(share, { motive });
    const { recommendation } = run.read(ESTIMATE);
    expect([recommendation.outcome, JSON.stringify(recommendation)]).toEqual([outcome, expect.stringContaining(words)]);
    expect(await run.complaints("estimate")).toEqual([]);
  });

  const advisesMoving = ({ recommendation }) =>
    Object.assign(recommendation, {
      path: "migrate_phased",
      outcome: "conditional_go",
      conditions: ["Check the bill."],
    });

  test("to move for cost at a small loss passes only in a finished run, as an earlier release sealed it", async () => {
    const run = (await withAwsAt(1.1)).edit(ESTIMATE, (estimate) => {
      advisesMoving(estimate);
      estimate.as_made = { outcome: "conditional_go", conditions: [] };
    });
    expect(await run.complaints("estimate", { wasCompleted: true })).toEqual([]);
    expect(await run.complaints("estimate")).toEqual(["The motive is cost, and the figures show no case for moving."]);
  });

  test("is no bolder with its seal taken off, unless a receipt vouches for it", async () => {
    const run = (await withAwsAt(1.1)).edit(ESTIMATE, (estimate) => {
      advisesMoving(estimate);
      delete estimate.as_made;
      delete estimate.made_from;
    });
    expect(await run.complaints("estimate", { wasCompleted: true })).toEqual([
      "It is bolder than the evidence, which gives stay.",
    ]);
    expect(await run.complaints("estimate", { wasCompleted: true, isVouchedFor: () => true })).toEqual([]);
  });

  test("waits for a database that has no price, however many other resources have one", () => {
    const spanner = resource("spanner_instance", "main", { config: "nam-eur-asia1" });
    const buckets = ["a", "b"].map((name) => resource("storage_bucket", name, { location: "US-EAST4" })).join("");
    expect(decided(BUSY + buckets + spanner).read(ESTIMATE).recommendation).toMatchObject({
      outcome: "defer_for_evidence",
      summary: expect.stringContaining("a database has no price on Aurora DSQL"),
    });
  });

  test("does not take warm instances for busy ones", () => {
    const containers = [{ resources: [{ cpu_idle: true, limits: { cpu: "4", memory: "8Gi" } }] }];
    const { recommendation } = decided(service("api", {}, { containers, scaling: [{ min_instance_count: 10 }] })).read(
      ESTIMATE,
    );
    // 510 hours of 40 vCPUs at the idle $0.0000025 a second, in place of $0.000024. Memory costs the same either way.
    expect(recommendation).toMatchObject({
      outcome: "defer_for_evidence",
      conditions: expect.arrayContaining([expect.stringContaining("GCP is $1,578.96 less.")]),
    });
  });
});

describe("the gate refuses an estimate that", () => {
  const rds = (estimate) => lines(estimate, "balanced", "RDS PostgreSQL")[0];
  const halve = (line, ...keys) => keys.map((key) => Object.assign(line, { [key]: line[key] / 2 }));
  /** A change that leaves the sums right, so that only the deeper checks can see it. */
  const tidily = (change) => (estimate) => {
    change(estimate);
    const total = Number(cost(estimate.lines.filter(({ tier }) => tier === "balanced")).toFixed(2));
    Object.assign(estimate.projected_costs, { aws_monthly_balanced: total });
    Object.assign(estimate.cost_comparison, { aws_monthly_balanced: total });
    Object.assign(estimate.recommendation, { summary: "See the totals." });
  };

  test.each([
    ["misadds a total", (estimate) => halve(estimate.projected_costs, "aws_monthly_premium"), "Its lines add up to"],
    ["misadds the baseline", (estimate) => halve(estimate.current_costs, "gcp_monthly"), "Its lines add up to"],
    ["mismultiplies a line", tidily((estimate) => halve(rds(estimate), "monthly")), "730 times 0.337 is 246.01"],
    [
      "has a rate from memory",
      tidily((estimate) => halve(rds(estimate), "monthly", "unit_price")),
      "The book gives 0.337.",
    ],
    [
      "has half the hours",
      tidily((estimate) => [halve(rds(estimate), "monthly", "quantity"), halve(rds(estimate).factors, "hours")]),
      "a quantity of 730, not 365.",
    ],
    [
      "prices a cheaper class",
      tidily((estimate) =>
        Object.assign(rds(estimate), {
          rate: "rds/postgres/single-az/db.m7g.large",
          unit_price: 0.168,
          monthly: 122.64,
        }),
      ),
      "must be at the rate rds/postgres/multi-az/db.m7g.large",
    ],
    [
      "forgets NAT",
      tidily((estimate) =>
        Object.assign(estimate, { lines: estimate.lines.filter(({ addition }) => addition !== "nat") }),
      ),
      "aws.nat: In the balanced tier, it must have one hours line, and has none.",
    ],
    [
      "counts a line twice",
      tidily((estimate) => estimate.lines.push(rds(estimate))),
      "it must have one instance line, and has 2.",
    ],
    [
      "invents a resource",
      tidily((estimate) => estimate.lines.push({ ...rds(estimate), gcp_address: "google_x.y" })),
      "google_x.y: It is no mapped resource of the design.",
    ],
    [
      "makes the rates look new",
      (estimate) => Object.assign(rds(estimate), { price_as_of: "2026-12-01" }),
      "Its source, date or unit is not the book's.",
    ],
    [
      "quietly changes an assumption",
      (estimate) => Object.assign(estimate.assumptions[0], { value: 1 }),
      "egress_gb is 200. Change it with --set.",
    ],
    [
      "compares only what suits it",
      (estimate) => estimate.current_costs.not_compared.push({ gcp_address: DB, reason: "It is awkward." }),
      "It can be priced whole on both clouds.",
    ],
    [
      "advises more than the figures do",
      (estimate) => Object.assign(estimate.recommendation, { path: "migrate_optimized", outcome: "go" }),
      "migrate_optimized needs AWS to cost no more than GCP",
    ],
    [
      "quotes a figure of its own",
      (estimate) => Object.assign(estimate.recommendation, { summary: "It is only $99.00." }),
      "It quotes an amount that is none of the totals.",
    ],
    [
      "prices GCP in a dearer region",
      (estimate) =>
        Object.assign(
          estimate.current_costs.lines.find(({ rate }) => rate === "gcs/standard"),
          { rate_region: "europe-west2", approximate: false },
        ),
      "It must have the rate of us-east4",
    ],
  ])("%s", async (_, change, message) => {
    expect((await estimated().edit(ESTIMATE, change).complaints("estimate")).join("\n")).toContain(message);
  });
});
