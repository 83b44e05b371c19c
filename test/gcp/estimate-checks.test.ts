import { describe, expect, test } from "vitest";
import { scene } from "../cli.ts";
import { CORES, costTable, csv, STORED } from "./bills.ts";
import { inMemory } from "./in-memory.ts";
import { API, DB, decided, ESTIMATE, entry, resource, SMALL, small } from "./projects.ts";

const [PROFILE, FROM_BILL] = ["@billing-profile.json", "@estimation-billing.json"];
const [BUILD, WAREHOUSE, ALLOY] = [
  "google_cloudbuild_trigger.ci",
  "google_bigquery_dataset.d",
  "google_alloydb_instance.a",
];
const SQL = "Cloud SQL for PostgreSQL: Regional";
const CHARGES = [
  ["Compute Engine", CORES, 2920, "hour", 20],
  ["Compute Engine", "N2 Instance Ram running in Americas", 11_680, "gibibyte hour", 10],
  ["Cloud SQL", `${SQL} - vCPU in Americas`, 1460, "hour", 150],
  ["Cloud SQL", `${SQL} - RAM in Americas`, 5840, "gibibyte hour", 80],
  ["Cloud Storage", STORED, 2000, "gibibyte month", 40],
  ["Compute Engine", "Network Internet Data Transfer Out from Americas to Americas", 1000, "gibibyte", 900],
  ["AlloyDB", "AlloyDB vCPU", 1460, "hour", 300],
  ["BigQuery", "Analysis", 13, "tebibyte", 80],
  ["Compute Engine", "Commitment v1: N2 Cpu in Americas for 1 Year", 730, "hour", 50],
];
const bill = { "bill.csv": csv(costTable(CHARGES, { titles: { Currency: "EUR" } })) };
const MORE = [
  resource("storage_bucket", "more", { location: "US-EAST4" }),
  resource("cloudbuild_trigger", "ci"),
  resource("bigquery_dataset", "d"),
  resource("alloydb_instance", "a", { machine_config: [{ cpu_count: 2 }] }),
];

const SCENES = {
  listed: scene(() => inMemory(small())),
  beside: scene(() => inMemory(decided({ "main.tf": SMALL + MORE.join(""), ...bill }, "usd_rate=1.1"))),
  alone: scene(() => inMemory(decided(bill, "usd_rate=1.1"))),
};
const fileOf = (name) => (name === "alone" ? FROM_BILL : ESTIMATE);

/** Each row is a scene, a change to its estimate, and the start of every fault that the check must then find. */
function judges(check, rows) {
  test.each(Object.entries(rows))(`${check} judges %s`, async (_, [name, change, ...starts]) => {
    const found = await SCENES[name]().edit(fileOf(name), change).faults(check);
    expect(found.map((fault, index) => fault.slice(0, starts[index]?.length))).toEqual(starts);
  });
}

const under = (estimate, path) => path.split(".").reduce((value, key) => value[key], estimate);
const at = (path, values) => (estimate) => Object.assign(under(estimate, path), values);
const find = (list, wanted) => list.find((each) => Object.entries(wanted).every(([key, value]) => each[key] === value));
const on = (path, wanted, values) => (estimate) => Object.assign(find(under(estimate, path), wanted), values);
const drop = (path, wanted) => (estimate) => {
  const list = under(estimate, path);
  list.splice(list.indexOf(find(list, wanted)), 1);
};
const advice = (values) => at("recommendation", { summary: "See the totals.", ...values });
const RDS = { gcp_address: DB, tier: "balanced", item: "instance" };
const GCP = "current_costs.lines";

test.each(Object.keys(SCENES))("the step's own estimate passes: %s", async (name) => {
  expect(await SCENES[name]().complaints("estimate")).toEqual([]);
});

judges("lines-match-the-book", {
  "another region": [
    "listed",
    (estimate) => Object.assign(estimate, { aws_region: "us-west-2" }),
    "aws_region: The target region is us-east-1.",
  ],
  "a rate that is not there": [
    "listed",
    on("lines", RDS, { rate: "made/up" }),
    `lines.*.rate: ${DB}, instance: The price book has no made/up in us-east-1.`,
  ],
  "another source": ["listed", on("lines", RDS, { price_source: "memory" }), "lines.*.price_as_of"],
  "another unit": ["listed", on("lines", RDS, { unit: "day" }), "lines.*.price_as_of"],
  "an exact rate that is called approximate": [
    "listed",
    on("lines", RDS, { approximate: true }),
    "lines.*.rate_region",
  ],
  "a borrowed rate where the region has its own": [
    "listed",
    on("lines", RDS, { rate_region: "us-east-2", approximate: true }),
    "lines.*.rate_region",
  ],
  "a list price with no discount": [
    "listed",
    on("lines", RDS, { list_price: 1 }),
    `lines.*.list_price: ${DB}, instance: Only a line with a discount has one.`,
  ],
  "another list price": [
    "listed",
    on("lines", { ...RDS, tier: "optimized" }, { list_price: 1 }),
    `lines.*.list_price: ${DB}, instance: The book gives 0.337.`,
  ],
  "an assumption of its own": [
    "listed",
    on("lines", { item: "egress" }, { factors: { egress_gb: 1 } }),
    "lines.*.factors: aws.traffic, egress: Its egress_gb is not the stated assumption.",
  ],
  "a quantity that is not its factors'": [
    "listed",
    on("lines", RDS, { quantity: 1 }),
    `lines.*.quantity: ${DB}, instance: Its factors give 730.`,
  ],
  "a GCP line": ["listed", on(GCP, { item: "vCPU" }, { monthly: 1 }), "current_costs.lines.*.monthly"],
  "one behind a bill": [
    "beside",
    on("current_costs.list_prices.lines", { item: "vCPU" }, { monthly: 1 }),
    "current_costs.list_prices.lines.*.monthly",
  ],
  "a line of the move": [
    "listed",
    at("migration_costs.egress_lines.0", { monthly: 1 }),
    "migration_costs.egress_lines.*.monthly",
  ],
  "a default that is put down to a bill": [
    "listed",
    on("assumptions", { key: "nat_gb" }, { chosen_by: "billing" }),
    "assumptions.*.chosen_by: The bill does not show nat_gb.",
  ],
  "an assumption that is none": [
    "listed",
    ({ assumptions }) => assumptions.push({ key: "luck", value: 1 }),
    "assumptions.*.value: luck is undefined.",
  ],
  "fees that are not the bill's": [
    "beside",
    on("assumptions", { key: "commitment_monthly" }, { value: 55.01 }),
    "assumptions.*.value: commitment_monthly is 55",
  ],
  "a term that is not": [
    "beside",
    on("assumptions", { key: "commitment_months" }, { value: 1 }),
    "assumptions.*.value: commitment_months is 6.",
  ],
});

test("the cost of moving follows each of its assumptions, and leaves a replica's data out", async () => {
  const usage = {
    overlap_months: 3,
    move_egress_share: 0.5,
    move_work_usd: 900,
    bucket_gb: 5000,
    commitment_monthly: 10,
    commitment_months: 2,
  };
  const run = await SCENES.listed().choose("usage", usage).step("estimate");
  // 2,550 GB go out: 1,024 at $0.12 and the rest at $0.11.
  expect(run.read(ESTIMATE).migration_costs).toMatchObject({
    data_gb: 5100,
    egress: 290.74,
    stranded_commitments: 20,
    work: 900,
  });
  expect(await run.complaints("estimate")).toEqual([]);
  run.edit("aws-design.json", (design) => Object.assign(entry(design, DB).aws_config, { role: "replica" }));
  expect((await run.step("estimate")).read(ESTIMATE).migration_costs.data_gb).toBe(5000);
  expect(await run.complaints("estimate")).toEqual([]);
});

judges("rates-are-recorded", {
  "an edition to come": ["listed", at("price_book", { edition: 999 }), "price_book.edition: The book has only"],
  "refreshed rates that were edited": [
    "listed",
    at("price_book", { refreshed: { through: 1, rates: {}, sources: {}, seal: "another" } }),
    "price_book.refreshed: The recorded rates have been edited.",
  ],
});

describe("an assumption", () => {
  test.each([
    [{ usage: { bucket_gb: 7, "bucket_gb@google_storage_bucket.more": 9, egress_gb: 3 } }],
    [{ answers: { cud_status: "expiring", cloud_run_traffic_pattern: "business-hours" } }],
  ])("may be what %j makes it", async (choices) => {
    const run = SCENES.beside();
    for (const [section, values] of Object.entries(choices)) run.choose(section, values);
    expect(await (await run.step("clarify", "design", "estimate")).complaints("estimate")).toEqual([]);
  });

  test("is taken on the user's word only in a run that was written by hand", async () => {
    const claiming = (chosen_by, standing) =>
      SCENES.listed()
        .edit(ESTIMATE, on("assumptions", { key: "move_work_usd" }, { value: 9, chosen_by }))
        .faults("lines-match-the-book", standing);
    const found = [
      await claiming("user", { isClaim: true }),
      await claiming("user"),
      await claiming("default", { isClaim: true }),
    ];
    expect(found.map(({ length }) => length)).toEqual([0, 1, 1]);
  });
});

judges("lines-cover-the-design", {
  "a line that is not due": [
    "listed",
    ({ lines }) => lines.push({ ...find(lines, RDS), item: "support" }),
    `lines: ${DB}: In the balanced tier, no support line is due.`,
  ],
  "a discount on demand": [
    "listed",
    on("lines", RDS, { discount: "database_discount" }),
    `lines: ${DB}: In the balanced tier, its instance line must be at the rate rds/postgres/multi-az/db.m7g.large, with no discount.`,
  ],
  "a size that is said to be assumed": [
    "listed",
    on("lines", RDS, { assumed_size: true }),
    `lines: ${DB}: In the balanced tier, its instance line must say whether its size is assumed.`,
  ],
  "an unpriced service that is not listed": [
    "beside",
    on("unpriced", { gcp_address: BUILD }, { tiers: ["premium", "balanced"] }),
    `unpriced: ${BUILD}: Its service has no price in the optimized tier`,
  ],
  "one that is listed for an item only": [
    "beside",
    on("unpriced", { gcp_address: BUILD }, { item: "minutes" }),
    ...Array(3).fill(`unpriced: ${BUILD}: Its service has no price`),
  ],
  "a deferred resource that is not": [
    "beside",
    drop("unpriced", { gcp_address: WAREHOUSE }),
    `unpriced: ${WAREHOUSE}: It is outside the totals`,
  ],
  "a deferred service of a bill that is not": [
    "alone",
    drop("unpriced", { gcp_address: "BigQuery" }),
    "unpriced: BigQuery: It is outside the totals",
  ],
  "a GCP line that is gone": [
    "listed",
    drop(GCP, { gcp_address: DB, item: "vCPU" }),
    `${GCP}: ${DB}: On GCP, it must have one vCPU line, and has none.`,
  ],
  "a GCP line for nothing": [
    "listed",
    ({ current_costs: { lines } }) => lines.push({ ...lines[0], gcp_address: "gone" }),
    `${GCP}: gone: It is no mapped resource`,
  ],
  "comparing what has no GCP side": [
    "beside",
    drop("current_costs.list_prices.not_compared", { gcp_address: BUILD }),
    `current_costs.list_prices.not_compared: ${BUILD}: It cannot be priced whole`,
  ],
  "leaving out NAT": [
    "listed",
    ({ current_costs }) => current_costs.not_compared.push({ gcp_address: API, addition: "nat" }),
    "current_costs.not_compared: aws.nat: It can be priced whole",
  ],
});

judges("totals-add-up", {
  ...Object.fromEntries(
    [
      "projected_costs.aws_monthly_balanced",
      "projected_costs.aws_monthly_optimized",
      "projected_costs.assumed_size_monthly",
      "current_costs.list_prices.gcp_monthly",
      "cost_comparison.aws_monthly_balanced",
      "cost_comparison.aws_monthly_optimized",
    ].map((path) => [
      path,
      ["beside", at(path.replace(/\.\w+$/, ""), { [path.split(".").at(-1)]: 1 }), `${path}: Its lines add up to`],
    ]),
  ),
  "a later first date": [
    "listed",
    at("price_book", { oldest: "2026-12-01" }),
    "price_book: The rates date from 2024-07-01",
  ],
  "a later last date": [
    "listed",
    at("price_book", { newest: "2027-01-01" }),
    "price_book: The rates date from 2024-07-01",
  ],
});

const STATED = "current_costs.bill: Its total, currency or rate of exchange is not the one that was stated.";
const UNUSED = "current_costs.bill: There is a bill, and the baseline does not use it.";
const MISCONVERTED = `${GCP}: ${DB}: It is not EUR at the stated rate of exchange.`;
const SHARED = `${GCP}: Cloud SQL was billed 230.00, which its resources must share.`;
const BILLED_DB = { gcp_address: DB, item: "vCPU" };

judges("baseline-follows-the-bill", {
  "a bill where there is none": ["listed", at("current_costs", { bill: {} }), "current_costs: There is no bill."],
  "list prices behind none": ["listed", at("current_costs", { list_prices: {} }), "current_costs: There is no bill."],
  "a baseline that is said to be one": [
    "listed",
    at("current_costs", { source: "billing" }),
    "current_costs: There is no bill.",
  ],
  "a bill that is left out": ["alone", at("current_costs", { bill: undefined }), UNUSED],
  "no list prices behind one": ["beside", at("current_costs", { list_prices: undefined }), UNUSED],
  "another currency": ["beside", at("current_costs.bill", { currency: "USD" }), STATED],
  "another total": ["beside", at("current_costs.bill", { total_monthly: 1 }), STATED],
  "another rate": ["beside", at("current_costs.bill", { usd_rate: 1 }), STATED],
  "a line in another currency": ["beside", on(GCP, BILLED_DB, { unit: "USD" }), MISCONVERTED],
  "a line at another rate": [
    "beside",
    ({ current_costs: { lines } }) =>
      Object.assign(find(lines, BILLED_DB), { unit_price: 1, monthly: find(lines, BILLED_DB).quantity }),
    MISCONVERTED,
  ],
  "a line that is mismultiplied": ["beside", on(GCP, BILLED_DB, { monthly: 1 }), MISCONVERTED],
  "spend that is hidden": [
    "beside",
    drop("current_costs.bill.unmatched", { name: "BigQuery" }),
    "current_costs.bill.unmatched: It and what is compared add up to 1500.00, of a bill of 1580.00.",
  ],
  "more than was billed": ["beside", on(GCP, BILLED_DB, { quantity: 1000, monthly: 1100 }), SHARED],
  "a charge that is moved to another resource": ["beside", on(GCP, BILLED_DB, { gcp_address: API }), SHARED],
  "a product that only a bill prices": [
    "beside",
    on(GCP, { gcp_address: ALLOY }, { quantity: 10, monthly: 11 }),
    `${GCP}: AlloyDB was billed 300.00`,
  ],
  "a product that was billed far above its list price": [
    "beside",
    on(GCP, { addition: "traffic" }, { monthly: 990 }),
    `${GCP}: The bill cannot stand for Network Egress`,
  ],
  "leaving out what the bill prices": [
    "beside",
    ({ current_costs }) => current_costs.not_compared.push({ gcp_address: ALLOY }),
    "current_costs.not_compared: It must be what has neither",
  ],
  "claiming more of it": [
    "beside",
    ({ current_costs: { bill } }) => Object.assign(bill, { compared_monthly: bill.total_monthly, unmatched: [] }),
    "current_costs.bill.compared_monthly: It is",
  ],
  "a part that is left out": [
    "alone",
    ({ current_costs }) => current_costs.not_compared.push(current_costs.lines[0]),
    "current_costs.not_compared",
  ],
  "a part that is swollen": [
    "alone",
    on(GCP, { gcp_address: "Cloud Storage" }, { quantity: 100, monthly: 110 }),
    `${GCP}: Cloud Storage (`,
  ],
  "a part that is none": [
    "alone",
    ({ current_costs: { lines } }) => lines.push({ ...lines[0], gcp_address: "Gone", part: undefined }),
    `${GCP}: Gone: It is no part of the design.`,
  ],
});

judges("move-adds-up", {
  ...Object.fromEntries(
    [
      "data_gb",
      "egress",
      "overlap",
      "stranded_commitments",
      "work",
      "one_off_total",
      "monthly_saving",
      "payback_months",
    ].map((key) => [
      key,
      [
        "beside",
        ({ migration_costs: move }) => {
          move[key] += 1;
          if (["egress", "overlap", "stranded_commitments", "work"].includes(key)) move.one_off_total += 1;
        },
        ...(key === "data_gb" ? ["migration_costs.egress_lines: They must price"] : []),
        `migration_costs.${key}: It is`,
      ],
    ]),
  ),
  "fees that are said to be unknown": [
    "listed",
    at("migration_costs", { stranded_commitments: null }),
    "migration_costs.stranded_commitments: It is 0.00, not null.",
  ],
  "egress at another rate": [
    "listed",
    at("migration_costs.egress_lines.0", { rate: "egress/internet/10n-tib" }),
    "migration_costs.egress_lines",
  ],
  "egress at a discount": [
    "listed",
    at("migration_costs.egress_lines.0", { discount: "compute_discount" }),
    "migration_costs.egress_lines",
  ],
  "an assumption that is not stated": [
    "listed",
    drop("assumptions", { key: "overlap_months" }),
    "assumptions: The cost of moving needs overlap_months.",
  ],
});

describe("recommendation-follows", () => {
  const PHASED = { path: "migrate_phased", outcome: "conditional_go", conditions: ["Check the bill."] };
  /** Cost is not the reason, and the seal allows a move, so only the rule under test can object. */
  const faults = async (name, change, prepare = () => {}) => {
    const run = await SCENES[name]().choose("answers", { motive: "strategic" }).step("clarify", "design", "estimate");
    prepare(run);
    const found = await run
      .edit(fileOf(name), (estimate) => {
        Object.assign(estimate, { made_from: undefined, as_made: { outcome: "go", conditions: [] } });
        estimate.projected_costs.assumed_size_monthly = 0;
        advice(PHASED)(estimate);
        change(estimate);
      })
      .faults("recommendation-follows");
    return found.map((fault) => fault.replace("recommendation.", ""));
  };
  const answer = (key, value) => (run) =>
    run.edit("preferences.json", ({ design_constraints }) => Object.assign(design_constraints[key], { value }));
  const known = (run) => [answer("compliance", "none"), answer("gcp_monthly_spend", "400")].map((each) => each(run));
  const GO = advice({ outcome: "go", conditions: [] });
  const PLAIN = "outcome: A plain go leaves nothing unpriced, unknown or conditional.";
  const unpriced =
    (...gaps) =>
    (estimate) =>
      Object.assign(estimate, { unpriced: gaps });
  const both =
    (...changes) =>
    (estimate) =>
      changes.map((change) => change(estimate));

  test.each([
    ["a phased move", "listed", () => {}, undefined, []],
    [
      "a path that stays",
      "listed",
      advice({ path: "stay" }),
      undefined,
      ["path: The path is stay exactly when the outcome is."],
    ],
    [
      "no conditions",
      "listed",
      advice({ conditions: [] }),
      undefined,
      ["conditions: A conditional go names its conditions."],
    ],
    [
      "a move for cost that is dearer",
      "listed",
      () => {},
      answer("motive", "cost"),
      ["outcome: The motive is cost, and the figures show no case for moving."],
    ],
    [
      "one with little compared",
      "listed",
      at("cost_comparison", { aws_monthly_balanced: 1 }),
      answer("motive", "cost"),
      ["outcome: The motive is cost, and the figures show no case for moving."],
    ],
    [
      "one that is cheaper",
      "listed",
      both(at("current_costs", { gcp_monthly: 9000 }), advice({ path: "migrate_optimized" })),
      answer("motive", "cost"),
      [],
    ],
    [
      "placeholder sizes",
      "listed",
      at("projected_costs", { assumed_size_monthly: 400 }),
      undefined,
      ["outcome: Too much of the total rests on placeholder sizes to advise moving."],
    ],
    [
      "half of the resources unpriced",
      "listed",
      unpriced({ gcp_address: DB }, { gcp_address: API }),
      undefined,
      ["outcome: Too many resources are outside the totals to advise moving."],
    ],
    [
      "some of their items unpriced",
      "listed",
      unpriced({ gcp_address: DB, item: "backups" }, { gcp_address: API }),
      undefined,
      [],
    ],
    [
      "FedRAMP",
      "listed",
      () => {},
      answer("compliance", ["soc2", "fedramp"]),
      ["outcome: GovCloud is not priced, so FedRAMP defers the decision."],
    ],
    ["a go with all known", "listed", GO, known, []],
    ["a go with no bill", "listed", GO, answer("compliance", "none"), [PLAIN]],
    ["a go with compliance unknown", "listed", GO, answer("gcp_monthly_spend", "400"), [PLAIN]],
    ["a go on a condition", "listed", advice({ outcome: "go" }), known, [PLAIN]],
    ["a go with an item unpriced", "listed", both(GO, unpriced({ gcp_address: DB, item: "backups" })), known, [PLAIN]],
    [
      "a bill of another system",
      "beside",
      at("current_costs.bill", { compared_monthly: 780 }),
      undefined,
      ["outcome: Too much of the bill is outside the comparison to advise moving."],
    ],
    ["a bill that is mostly compared", "beside", at("current_costs.bill", { compared_monthly: 800 }), undefined, []],
    [
      "a short bill",
      "alone",
      () => {},
      (run) => run.edit(PROFILE, (profile) => Object.assign(profile, { warnings: [{ code: "too-short" }] })),
      ["outcome: The bill is too short or does not add up, so it is no ground for moving."],
    ],
    [
      "a move at once on a bill alone",
      "alone",
      advice({ path: "migrate_optimized" }),
      undefined,
      ["outcome: A bill alone supports no more than a phased move, on conditions."],
    ],
    [
      "a move against the seal",
      "listed",
      at("as_made", { outcome: "defer_for_evidence" }),
      undefined,
      ["outcome: It is bolder than the evidence, which gives defer_for_evidence."],
    ],
  ])("judges %s", async (_, name, change, prepare, expected) => {
    expect(await faults(name, change, prepare)).toEqual(expected);
  });
});

test("a design from a bill has each service once, and leaves BigQuery to a specialist", async () => {
  const run = SCENES.alone().edit("aws-design-billing.json", (design) => {
    on("services", { gcp_service: "BigQuery" }, { disposition: "mapped" })(design);
    design.services.push(find(design.services, { gcp_service: "Cloud SQL" }));
  });
  expect(await run.faults("every-resource-mapped")).toEqual([
    "services.*.gcp_service: Cloud SQL is listed twice.",
    "services.*.disposition: BigQuery is deferred to a specialist.",
  ]);
});
