import { describe, expect, test } from "vitest";
import { API, DB, database, resource, SMALL } from "../projects.ts";
import { priced } from "./runs.ts";
import { SCENES } from "./scenes.ts";

const lines = (estimate, tier, wanted) =>
  estimate.lines.filter((line) => line.tier === tier && line.service === wanted);
const small = async () => (await SCENES.listed()).estimate;
const cost = (charges) => charges.reduce((sum, { monthly }) => sum + monthly, 0);

// Worked out separately from the us-east-1 list prices, with 730 hours and the default usage.
const FARGATE = 730 * (0.04048 + 2 * 0.004445);
const BALANCED = {
  Fargate: FARGATE + 5 * (0.5 + 0.03),
  "RDS PostgreSQL": 730 * 0.337 + 100 * 0.23 + 50 * 0.095,
  "ElastiCache Redis": 730 * 0.032,
  S3: 100 * 0.023 + 0.4 + 0.5,
  "NAT Gateway": 2 * 730 * (0.045 + 0.005) + 100 * 0.045,
  ALB: 730 * (0.0225 + 0.008 + 2 * 0.005),
  "Data Transfer": 200 * 0.09 + 100 * 0.01,
  "Terraform state": 0.023,
  KMS: 2,
  // Two each for the service, the database and the cache, and the key of their topic.
  Alarms: 6 * 0.1 + 1,
  "Secrets Manager": 0.4,
};
const TOTAL = Object.values(BALANCED).reduce((sum, each) => sum + each);

describe("the figures", () => {
  test.each(Object.entries(BALANCED))("%s costs %d", async (name, monthly) => {
    expect(cost(lines(await small(), "balanced", name))).toBeCloseTo(monthly, 4);
  });

  test("the tiers follow their formulas", async () => {
    const { projected_costs } = await small();
    expect(projected_costs.aws_monthly_balanced).toBeCloseTo(TOTAL, 2);
    expect(projected_costs.aws_monthly_premium).toBeCloseTo(TOTAL + FARGATE + 730 * 0.032, 2);
    expect(projected_costs.aws_monthly_optimized).toBeCloseTo(TOTAL - 0.2 * FARGATE - 0.25 * 730 * (0.337 + 0.032), 2);
  });

  test("a line shows its arithmetic, its source and any discount", async () => {
    expect(lines(await small(), "optimized", "RDS PostgreSQL")[0]).toEqual({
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

  test("the GCP baseline is list prices for the same things", async () => {
    const sql = (await small()).current_costs.lines.filter(({ gcp_address }) => gcp_address === DB);
    expect(cost(sql)).toBeCloseTo(2 * 730 * 0.0826 + 7.5 * 10.22 + 100 * 0.34 + 50 * 0.08, 4);
  });

  test("usage can be set for all or for one, and large volumes fall into cheaper bands", async () => {
    const estimate = (
      await priced(
        SMALL + resource("storage_bucket", "other"),
        "egress_gb=20TB",
        "bucket_gb=10",
        "bucket_gb@google_storage_bucket.files=1000",
      )
    ).estimate;
    expect(cost(lines(estimate, "balanced", "Data Transfer"))).toBeCloseTo(10240 * 0.09 + 10240 * 0.085 + 1, 4);
    expect(
      lines(estimate, "balanced", "S3")
        .filter(({ item }) => item === "storage")
        .map(({ quantity }) => quantity)
        .sort(),
    ).toEqual([10, 1000]);
  });

  test("usage for a resource that has no such line is refused", async () => {
    await expect(priced(SMALL, `bucket_gb@${API}=5`)).rejects.toThrow(
      "no line of the estimate has that resource and that assumption",
    );
  });

  test("a rate that the region lacks is borrowed from nearby and marked", async () => {
    const estimate = (await priced(SMALL, "target_region=eu-north-1")).estimate;
    expect(lines(estimate, "balanced", "NAT Gateway")[0]).toMatchObject({
      rate_region: "eu-west-1",
      approximate: true,
      unit_price: 0.048,
    });
    expect(lines(estimate, "balanced", "Fargate")[0]).toMatchObject({ rate_region: "eu-north-1", approximate: false });
    expect(
      (await priced(SMALL, "target_region=eu-south-1")).estimate.lines.every(({ approximate }) => approximate),
    ).toBe(true);
  });

  test("what has no rate, and BigQuery, are visibly outside the totals and the comparison", async () => {
    const run = await priced(
      SMALL +
        resource("bigquery_dataset", "d") +
        database("ms", { tier: "db-custom-2-7680" }, { database_version: "SQLSERVER_2019_ENTERPRISE" }),
    );
    const { unpriced, current_costs, lines: all, recommendation } = run.estimate;
    expect(unpriced.map(({ gcp_address, item }) => [gcp_address, item])).toEqual([
      ["google_sql_database_instance.ms", "instance"],
      ["google_bigquery_dataset.d", undefined],
    ]);
    expect(current_costs.not_compared.map(({ gcp_address }) => gcp_address)).toEqual([
      "google_sql_database_instance.ms",
    ]);
    expect(all.every(({ monthly }) => monthly > 0)).toBe(true);
    expect(recommendation.outcome).toBe("defer_for_evidence");
    expect(await run.card()).toMatch(
      /Outside the totals:\n.*\n- google_bigquery_dataset.d: The resource is deferred\./,
    );
  });

  test("the book's age is shown", async () => {
    const days = Math.floor((Date.now() - Date.parse("2024-07-01")) / 86_400_000);
    expect(await (await SCENES.listed()).card()).toContain(`the oldest is ${days} days old`);
  });
});

test("Spot, custom machines, GPUs, Filestore and Enterprise Plus have a GCP price", async () => {
  const vm = (name, machine_type, rest = {}) =>
    resource("compute_instance", name, { zone: "us-central1-a", machine_type, ...rest });
  const { current_costs } = (
    await priced(
      [
        vm("spot", "e2-standard-4", { scheduling: [{ provisioning_model: "SPOT" }] }),
        vm("custom", "n2-custom-4-8192"),
        vm("attached", "n1-standard-4", { guest_accelerator: [{ type: "nvidia-tesla-t4", count: 1 }] }),
        vm("built_in", "g2-standard-4"),
        resource("filestore_instance", "nfs", {
          location: "us-central1-a",
          tier: "BASIC_HDD",
          file_shares: [{ capacity_gb: 1024 }],
        }),
        resource("firestore_database", "documents", { location_id: "nam5" }),
        resource("sql_database_instance", "plus", {
          region: "us-central1",
          database_version: "POSTGRES_16",
          settings: [{ tier: "db-perf-optimized-N-2" }],
        }),
      ].join(""),
    )
  ).estimate;
  const monthly = (name, item) =>
    current_costs.lines
      .filter((line) => line.gcp_address.endsWith(name) && item.test(line.item))
      .reduce((sum, line) => sum + line.monthly, 0);
  expect(current_costs.not_compared).toEqual([]);
  expect(monthly("custom", /custom/)).toBeCloseTo(730 * (4 * 0.033174 + 8 * 0.004446) * 0.8, 4);
  expect([monthly("attached", /GPUs/), monthly("built_in", /GPUs/), monthly("nfs", /capacity/)]).toEqual([
    178.85, 0, 163.84,
  ]);
  expect(monthly("built_in", /instances/)).toBeCloseTo(730 * 0.70683226, 4);
  expect(monthly("plus", /Plus/)).toBeCloseTo(730 * (2 * 0.0537 + 16 * 0.0091), 4);
  expect(monthly("spot", /Spot/)).toBeGreaterThan(0);
});
