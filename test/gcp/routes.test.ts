import { describe, expect, test } from "vitest";
import { fail, folder, handoff } from "../cli.ts";
import { at, DESIGN, ESTIMATE, entries, project, resource, STATUS, small } from "./projects.ts";

const [INVENTORY, CLUSTERS, BILLING, AI] = [
  "gcp-resource-inventory.json",
  "gcp-resource-clusters.json",
  "billing-profile.json",
  "ai-workload-profile.json",
];
const [INFRA_DESIGN, BILLING_DESIGN, AI_DESIGN] = ["aws-design.json", "aws-design-billing.json", "aws-design-ai.json"];

// Written by hand, with no more than the schemas ask for.
const BUCKET = "google_storage_bucket.files";
const BY_HAND = {
  [INVENTORY]: {
    resources: [
      {
        address: BUCKET,
        type: "google_storage_bucket",
        config: {},
        source: "terraform",
        file: "main.tf",
        line: 1,
        unknowns: [],
      },
    ],
    warnings: [],
  },
  [CLUSTERS]: { clusters: [{ cluster_id: "storage", primary_resources: [BUCKET], secondary_resources: [] }] },
  [BILLING]: {
    summary: { total_monthly_spend: 30, currency: "USD" },
    services: [{ gcp_service: "Cloud Run", monthly_cost: 30 }],
  },
  [AI]: { models: [{ model_id: "their-model" }] },
  "preferences.json": { design_constraints: { target_region: { value: "us-east-1", chosen_by: "user" } } },
  [INFRA_DESIGN]: {
    clusters: [
      {
        cluster_id: "storage",
        resources: [
          {
            gcp_address: BUCKET,
            gcp_type: "google_storage_bucket",
            disposition: "mapped",
            aws_service: "S3",
            confidence: "deterministic",
            rationale: "Objects.",
          },
        ],
      },
    ],
  },
  [BILLING_DESIGN]: {
    services: [
      {
        gcp_service: "Cloud Run",
        disposition: "mapped",
        aws_service: "Fargate",
        confidence: "billing_inferred",
        rationale: "Containers.",
      },
    ],
  },
  [AI_DESIGN]: {
    models: [
      { model_id: "their-model", disposition: "needs_review", confidence: "inferred", rationale: "Unknown to us." },
    ],
  },
};

/** A run as AWS's plugin would leave it: no format, no workflow, no receipts and no project. */
function handWritten(names, phases = {}) {
  const status = {
    migration_id: "0226-1430",
    current_phase: "design",
    phases: { discover: "completed", clarify: "completed", design: "in_progress", estimate: "pending", ...phases },
  };
  const files = Object.fromEntries(["preferences.json", ...names].map((name) => [`run/${name}`, BY_HAND[name]]));
  return folder({ ...files, "run/.phase-status.json": status }, { run: "run", flags: ["--run", "run"] });
}

// From the routing rules, not from the code: the design files that pass, or the file whose absence fails.
const COMBINATIONS = [
  [[], INVENTORY],
  [[AI], [AI_DESIGN]],
  [[BILLING], [BILLING_DESIGN]],
  [
    [BILLING, AI],
    [BILLING_DESIGN, AI_DESIGN],
  ],
  [[CLUSTERS], INVENTORY],
  [[CLUSTERS, AI], INVENTORY],
  [[CLUSTERS, BILLING], INVENTORY],
  [[CLUSTERS, BILLING, AI], INVENTORY],
  [[INVENTORY], CLUSTERS],
  [[INVENTORY, AI], CLUSTERS],
  [[INVENTORY, BILLING], CLUSTERS],
  [[INVENTORY, BILLING, AI], CLUSTERS],
  [[INVENTORY, CLUSTERS], [INFRA_DESIGN]],
  [
    [INVENTORY, CLUSTERS, AI],
    [INFRA_DESIGN, AI_DESIGN],
  ],
  [[INVENTORY, CLUSTERS, BILLING], [INFRA_DESIGN]],
  [
    [INVENTORY, CLUSTERS, BILLING, AI],
    [INFRA_DESIGN, AI_DESIGN],
  ],
];

describe.each(COMBINATIONS)("discovery gave %j", (present, expected) => {
  /** The same artifacts in a real project, by way of the real steps. */
  const withReceipts = () => {
    const hasTerraform = present.includes(INVENTORY) || present.includes(CLUSTERS);
    const run = project(hasTerraform ? resource("storage_bucket", "files") : { "README.md": "No Terraform." }).must(
      "init --workflow gcp --defaults",
    );
    for (const name of [BILLING, AI].filter((each) => present.includes(each))) run.write(`@${name}`, BY_HAND[name]);
    if (hasTerraform)
      run
        .must("step discover")
        .remove(...[INVENTORY, CLUSTERS].filter((name) => !present.includes(name)).map((name) => `@${name}`));
    return run;
  };

  if (typeof expected === "string") {
    test("by hand, design fails on what is missing and changes nothing", () => {
      const run = handWritten(present);
      const before = run.snapshot();
      const { exit, gates } = run.cli("done", "design");
      expect([exit, gates[0]]).toEqual([1, fail("design", expected, "missing")]);
      const anyRoute = present.includes(AI) || (present.includes(BILLING) && !present.includes(INVENTORY));
      expect(gates.includes(fail("design", INVENTORY, "no_route"))).toBe(!anyRoute);
      expect(run.snapshot()).toEqual(before);
    });

    test("in a real run, discover does not pass", () => {
      expect(withReceipts().cli("done", "discover").gates).toEqual([fail("discover", expected, "missing")]);
    });
    return;
  }

  test("by hand, each active route needs its design and no other is allowed", () => {
    expect(handWritten(present).cli("done", "design")).toMatchObject({
      exit: 1,
      gates: expected.map((name) => fail("design", name, "missing")),
    });
    const others = [INFRA_DESIGN, BILLING_DESIGN, AI_DESIGN].filter((name) => !expected.includes(name));
    expect(handWritten([...present, ...expected, ...others]).cli("done", "design").gates).toEqual(
      others.map((name) => fail("design", name, "invalid")),
    );
  });

  test("by hand, it passes, says what it was judged on, and goes on to the decision", () => {
    const run = handWritten([...present, ...expected]);
    const { exit, gates, stdout } = run.cli("done", "design");
    expect([exit, gates]).toEqual([0, [handoff("design", ...expected)]]);
    expect(stdout).toContain("judged on its artifacts alone");
    expect(run.read(STATUS)).toMatchObject({
      format: 1,
      workflow: "gcp",
      migration_id: "0226-1430",
      current_phase: "estimate",
      phases: { design: "completed", estimate: "pending" },
    });
    expect(run.must("run").cli("verify").exit).toBe(0);
  });

  test("in a real run, the step writes just those designs", () => {
    expect(withReceipts().cli("run").gates[2]).toBe(handoff("design", ...expected));
  });
});

describe("design stops", () => {
  const WHOLE = [INVENTORY, CLUSTERS, INFRA_DESIGN];

  test.each([
    ["with no status file", (run) => run.remove(STATUS), ".phase-status.json", "missing"],
    ["with a broken status file", (run) => run.write(STATUS, "{"), ".phase-status.json", "invalid"],
    [
      "while clarify is open",
      (run) => run.edit(STATUS, (status) => Object.assign(status.phases, { clarify: "in_progress" })),
      "phases.clarify",
      "prerequisite",
    ],
    ["with no preferences", (run) => run.remove("@preferences.json"), "preferences.json", "missing"],
  ])("%s, with no card and no breadcrumb", (_, change, field, reason) => {
    const { exit, stdout, gates } = change(handWritten(WHOLE)).cli("done", "design");
    expect([exit, gates]).toEqual([1, [fail("design", field, reason)]]);
    expect(stdout).not.toMatch(/How we chose this|Phase 3 of 6/);
  });

  test.each(["begin", "step", "check", "done"])("at %s, under a finished estimate", (verb) => {
    const run = handWritten(WHOLE, { estimate: "completed" }).write(ESTIMATE, {});
    const before = run.snapshot();
    expect(run.cli(verb, "design")).toMatchObject({
      exit: 1,
      gates: [fail("design", "estimation-infra.json", "stale_downstream")],
    });
    expect(run.snapshot()).toEqual(before);
  });

  test("when it has no receipt and the estimate no longer follows from it, but not when it does", () => {
    expect(small().remove("@.receipts.json").cli("done", "design").exit).toBe(0);
    const run = small()
      .remove("@.receipts.json")
      .edit(DESIGN, (design) =>
        Object.assign(entries(design).find(({ aws_service }) => aws_service === "Fargate").aws_config, { count: 5 }),
      );
    expect(run.cli("done", "design").gates).toEqual([fail("design", "estimation-infra.json", "stale_downstream")]);
  });

  test("a hand-written run is not judged against Terraform that merely lies in the current folder", () => {
    expect(handWritten(WHOLE).write("main.tf", resource("pubsub_topic", "theirs")).cli("check", "design").exit).toBe(0);
  });
});

describe("the design card", () => {
  test("has the user's words for confidence, and the breadcrumb after it", () => {
    expect(at.design().cli("done", "design").stdout).toBe(`HANDOFF_OK | phase=design | artifacts=aws-design.json

| GCP                             | AWS                                    | How we chose this      |
| ------------------------------- | -------------------------------------- | ---------------------- |
| google_cloud_run_v2_service.api | Fargate, 1 vCPU/2 GB                   | Standard pairing       |
| google_sql_database_instance.db | RDS PostgreSQL, db.m7g.large, Multi-AZ | Tailored to your setup |
| google_redis_instance.cache     | ElastiCache Redis, cache.t4g.small     | Standard pairing       |
| google_storage_bucket.files     | S3                                     | Standard pairing       |

In all: 4 mapped. Added, as AWS needs them: VPC, NAT Gateway, ALB, Data Transfer.

Phase 3 of 6 complete (Design). Remaining: Estimate, Generate and the optional Feedback. Next is Estimate, which writes estimation-infra.json (and estimation-ai.json for AI workloads).
`);
  });

  test("says when it went by the bill", () => {
    expect(handWritten([BILLING, BILLING_DESIGN]).cli("done", "design").stdout).toContain(
      "| Cloud Run | Fargate | Estimated from billing only |",
    );
  });

  test("has five rows at most, and counts the rest", () => {
    const { card } = project(resource("storage_bucket", "many", { count: 12 })).json("run", "--defaults").gates[2];
    expect(card.match(/^\| google_/gm)).toHaveLength(5);
    expect(card).toContain("+ 7 more in the design artifact");
    expect(card).not.toMatch(/deterministic|inferred/);
  });
});
