import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { matchesDesign } from "../../../src/workflows/gcp/checks/generate/design.ts";
import { awsDesignOf } from "../../../src/workflows/gcp/design/artifact.ts";
import { fail, scene } from "../../cli.ts";
import { SMALL } from "../projects.ts";
import { everything, generated } from "./every-service.ts";
import { complaints, contextOf } from "./in-process.ts";

const small = scene(() => generated(SMALL));
const everyService = scene(everything);

function change(run, file, from, to) {
  const text = run.text(`@terraform/${file}`);
  expect(text).toMatch(from);
  return run.write(`@terraform/${file}`, text.replace(from, to));
}

const statement = (body) => `policy = jsonencode({ Statement = [{ Effect = "Allow", ${body} }] })`;

describe("against the design", () => {
  test("every changed size is named", async () => {
    const run = everyService();
    const changes = [
      [
        "databases.tf",
        /(resource "aws_db_instance" "blog".*?instance_class +=) "[^"]+"/s,
        '$1 "db.t4g.micro"',
        "instance_class of aws_db_instance.blog is db.t4g.micro",
      ],
      ["databases.tf", /multi_az( +)= true/, "multi_az = false", "multi_az of aws_db_instance.orders is false"],
      [
        "databases.tf",
        /(resource "aws_rds_cluster_instance" "carts" \{\s+count =) 2/,
        "$1 1",
        "number of aws_rds_cluster_instance.carts[0] is 1",
      ],
      [
        "caches.tf",
        /num_node_groups( +)= 3/,
        "num_node_groups = 2",
        "number of shards of aws_elasticache_replication_group.scores is 2",
      ],
      [
        "containers.tf",
        /desired_count( +)= var.paused \? 0 : 2/,
        "desired_count = 9",
        "desired_count of aws_ecs_service.api is 9",
      ],
      [
        "containers.tf",
        /(resource "aws_ecs_task_definition" "report".*?)X86_64/s,
        "$1ARM64",
        "cpu_architecture of aws_ecs_task_definition.report is arm64",
      ],
      [
        "functions.tf",
        /(resource "aws_lambda_function" "hello".*?memory_size +=) \d+/s,
        "$1 128",
        "memory_size of aws_lambda_function.hello is 128",
      ],
      ["machines.tf", /\? 0 : 5/, "? 0 : 50", "greatest size of aws_autoscaling_group.game is 50"],
      [
        "kubernetes.tf",
        /instance_types( +)= \[.*\]/,
        'instance_types = ["t3.nano"]',
        "instance type of aws_eks_node_group.batch is t3.nano",
      ],
      [
        "network.tf",
        /(resource "aws_nat_gateway" "nat" \{\s+count =) 2/,
        "$1 1",
        "number of aws_nat_gateway.nat[0] is 1",
      ],
      [
        "storage.tf",
        /(resource "aws_efs_file_system" "share" \{)/,
        '$1\nregion = "eu-west-1"',
        "region of aws_efs_file_system.share is eu-west-1",
      ],
      ["storage.tf", /size( +)= 50/, "size = 5", "size of aws_ebs_volume.scratch is 5"],
      ["load-balancers.tf", /internal( +)= true/, "internal = false", "internal of aws_lb.private_ingress is false"],
    ];
    for (const [file, from, to] of changes) change(run, file, from, to);
    expect(
      (await complaints(run)).map((message) => /^The (.*), and the design/.exec(message)?.[1] ?? message).sort(),
    ).toEqual(changes.map((each) => each[3]).sort());
  });

  test("a resource that is gone fails whatever the index says, and the step that it offers restores it", () => {
    const run = small().remove("@terraform/caches.tf");
    run.edit("@generation-infra.json", (index) => index.built.splice(0));
    const { failures } = run.json("check", "generate");
    expect(failures).toMatchObject([
      { reason: "missing", message: expect.stringContaining("google_redis_instance.cache") },
      { reason: "needs_approval" },
    ]);
    expect(failures[0].message).toContain("take the step again, which sets all edits aside");
    expect(run.must("step generate").cli("done", "generate").exit).toBe(0);
  });

  test("so does one that is billed and was not priced, another region, and a setting for the whole account", async () => {
    const run = change(small(), "main.tf", /(provider "aws" \{\s+region =) .*/, '$1 "eu-west-1"');
    run.write(
      "@terraform/more.tf",
      'resource "aws_nat_gateway" "more" {}\nresource "aws_guardduty_detector" "all" {}\n',
    );
    expect(await complaints(run)).toEqual([
      expect.stringMatching(/^aws_nat_gateway.more is billed, and is not in the design/),
      expect.stringMatching(/is not in us-east-1, where the design was priced/),
      expect.stringMatching(/^aws_guardduty_detector.all changes the whole account/),
    ]);
    expect(run.must("step generate", "done generate").has("@terraform/more.tf")).toBe(false);
  });

  test("a number or a size that cannot be worked out fails, and a renamed resource of another size is not taken", async () => {
    const run = change(small(), "network.tf", /(resource "aws_nat_gateway" "nat" \{\s+count =) 2/, "$1 data.x.y.zones");
    change(run, "databases.tf", /allocated_storage( +)= 100/, "allocated_storage = data.x.y.size");
    change(
      run,
      "caches.tf",
      /(resource "aws_elasticache_replication_group") "cache"(.*?node_type +=) "[^"]+"/s,
      '$1 "other"$2 "cache.t4g.micro"',
    );
    run.remove("@terraform/outputs.tf");
    expect((await complaints(run)).sort()).toEqual([
      expect.stringMatching(/^How many there are of aws_nat_gateway.nat\S* cannot be worked out/),
      expect.stringMatching(/^The allocated_storage of aws_db_instance.db is unknown/),
      expect.stringMatching(/^The design makes google_redis_instance.cache ElastiCache Redis, and no /),
      expect.stringMatching(/^aws_elasticache_replication_group.other is billed/),
    ]);
  });
});

describe("against a design that has moved on", () => {
  const GROUP = ["instance_class", "count", "max_count", "storage_gb"];
  const CACHE = ["instance_class", "shards", "count"];
  /** The keys of each service's aws_config that the Terraform must follow. */
  const COMPARED = {
    "RDS PostgreSQL": ["instance_class", "engine", "multi_az", "storage_gb", "storage_type", "read_replicas"],
    "Aurora PostgreSQL": ["instance_class", "count", "storage_type", "global"],
    "ElastiCache Redis": [...CACHE, "multi_az"],
    "ElastiCache Valkey": CACHE,
    "ElastiCache Memcached": CACHE,
    S3: ["versioning", "object_lock", "storage_class"],
    EFS: ["throughput_mode"],
    EBS: ["storage_gb", "volumes", "volume_type"],
    Fargate: ["vcpu", "memory_gb", "cpu_architecture", "count", "max_count"],
    Lambda: ["memory_gb", "timeout_seconds", "cpu_architecture"],
    EC2: ["instance_class", "count", "storage_gb", "public_ip"],
    "EC2 Auto Scaling": GROUP,
    "EKS Node Group": GROUP,
    "Elastic Beanstalk": GROUP,
    "NAT Gateway": ["count"],
    ALB: ["scheme"],
    SNS: ["fifo"],
    SQS: ["fifo", "retention_seconds"],
  };
  const OTHER = { storage_type: "io-optimized", storage_class: "STANDARD_IA", scheme: "internal", public_ip: true };
  const changed = (key, value = 0) => {
    if (typeof value === "boolean") return !value;
    return OTHER[key] ?? (typeof value === "number" ? value + 70 : "other");
  };

  test("every size that it gives is compared", async () => {
    // One context reads the Terraform once.
    const context = contextOf(everyService());
    const units = awsDesignOf(context).resources.filter(
      ({ config }) => config.count !== 0 && config.role !== "replica" && !config.object_lock,
    );
    const isUsual = ({ service, config }) =>
      (service.id !== "fargate" || config.runs === "always") && config.scheme !== "internal";
    const unnoticed = [];
    for (const [service, keys] of Object.entries(COMPARED)) {
      const { config } = units.find((unit) => unit.service.name === service && isUsual(unit));
      for (const key of keys) {
        const before = config[key];
        config[key] = changed(key, before);
        if ((await matchesDesign(context)).length === 0) unnoticed.push(`${service} ${key}`);
        config[key] = before;
      }
    }
    expect([unnoticed, await matchesDesign(context)]).toEqual([[], []]);
  });
});

describe("against policy", () => {
  const group = "security_group_id = aws_security_group.db.id";
  const WORLD = "admits the whole internet";
  const faults = [
    ["aws_vpc_security_group_ingress_rule", `cidr_ipv6 = "::/0"\n${group}`, WORLD],
    ["aws_vpc_security_group_ingress_rule", `${group}\ncidr_ipv4 = "\${join(".", ["0", "0", "0", "0"])}/0"`, WORLD],
    ["aws_security_group_rule", `type = "ingress"\ncidr_blocks = ["0.0.0.0/1", "128.0.0.0/1"]\n${group}`, WORLD],
    ["aws_security_group_rule", `type = "ingress"\ncidr_blocks = data.x.y.ranges\n${group}`, WORLD],
    ["aws_security_group", 'dynamic "ingress" {\nfor_each = [22]\ncontent {\ncidr_blocks = ["0.0.0.0/0"]\n}\n}', WORLD],
    ["aws_lambda_function_url", 'authorization_type = "NONE"', "can be reached by anyone"],
    ["aws_s3_bucket", 'bucket = "open"', "is public"],
    ["aws_efs_file_system", "encrypted = false", "is not encrypted"],
    ["aws_sns_topic", "", "is not encrypted"],
    ["aws_iam_policy", statement('Action = "s3:*", Resource = aws_s3_bucket.files.arn'), "allows s3:*"],
    [
      "aws_iam_policy",
      statement('Action = ["s3:GetObject"], Resource = [aws_s3_bucket.files.arn, "arn:aws:s3:::*"]'),
      "allows actions on every resource",
    ],
    [
      "aws_iam_policy",
      statement('NotAction = "iam:PassRole", Resource = aws_s3_bucket.files.arn'),
      "allows all but what it lists",
    ],
    [
      "aws_iam_policy",
      'policy = <<EOT\n{"Statement": {"Effect": "Allow", "Action": "*", "Resource": "arn:aws:s3:::a"}}\nEOT',
      "allows *",
    ],
    ["aws_iam_policy", "policy = data.x.y.json", "has a policy that cannot be read"],
    ["aws_sqs_queue_policy", statement('Principal = { AWS = "*" }, Action = "sqs:SendMessage"'), "lets in everyone"],
    ["aws_iam_role_policy_attachment", 'policy_arn = "arn:aws:iam::aws:policy/AdministratorAccess"', "attaches"],
  ];

  test("each opening and wildcard is named, however it is spelt", async () => {
    const text = faults.map(([type, body], index) => `resource "${type}" "n${index}" {\n${body}\n}\n`).join("");
    const run = small().write(
      "@terraform/tfplan.tfstate.tf",
      `${text}data "aws_iam_policy_document" "wide" {\nstatement {\nactions = ["iam:*"]\n}\n}\n`,
    );
    change(run, "databases.tf", /publicly_accessible( +)= false/, 'publicly_accessible = "true"');
    const wanted = [
      ...faults.map(([type, , what], index) => `${type}.n${index} ${what}`),
      "aws_iam_policy_document.wide allows iam:*",
      "aws_db_instance.db is public",
    ].sort();
    expect((await complaints(run)).sort()).toEqual(wanted.map((start) => expect.stringContaining(start)));
  });

  test("a public load balancer's group is open only while nothing else is in it", async () => {
    const run = change(small(), "databases.tf", "aws_security_group.db.id", "aws_security_group.ingress.id");
    expect(await complaints(run)).toEqual([expect.stringContaining(WORLD)]);
  });

  test("a value in tfvars counts", async () => {
    const run = small().write(
      "@terraform/terraform.tfvars",
      'migration_source_ranges = ["0.0.0.0/0"]\ningress_domain = "REPLACE_ME"\n',
    );
    expect(await complaints(run)).toEqual([
      expect.stringContaining(WORLD),
      "aws_acm_certificate.ingress gets a placeholder from a variable. A tfvars file in terraform/ causes this. Change its value there.",
    ]);
  });

  test("a placeholder, a secret and a module that cannot be read each fail, and the secret is not shown", async () => {
    const run = small().write(
      "@terraform/more.tf",
      'locals {\n  owner = "TODO"\n  db_password = "planted"\n}\nmodule "far" {\n  source = "acme/thing/aws"\n}\n',
    );
    expect(await complaints(run)).toEqual([
      expect.stringContaining("This module cannot be checked"),
      "owner holds a placeholder.",
      "db_password has a secret written in it.",
    ]);
  });

  test("Terraform that cannot be parsed fails once, at its file", () => {
    expect(small().write("@terraform/more.tf", "resource {").cli("check", "generate").gates).toEqual([
      fail("generate", "terraform/more.tf", "invalid"),
      fail("generate", "unvalidated-terraform", "needs_approval"),
    ]);
  });
});

describe("a person's work", () => {
  test("init, state and values leave the pass standing", () => {
    const run = small();
    for (const file of [".terraform/providers/x", ".terraform.lock.hcl", "bootstrap/terraform.tfstate", "tfplan"])
      run.write(`@terraform/${file}`, "{}");
    run.write(
      "@terraform/terraform.tfvars",
      'ingress_domain = "api.acme.dev"\nmigration_source_ranges = ["10.0.8.0/24"]\n',
    );
    expect([run.cli("verify").exit, run.must("step generate").has("@terraform/terraform.tfvars")]).toEqual([0, true]);
  });

  test.each([
    ["Windows", "\uFEFF", "\r\n"],
    ["an old Mac", "", "\r"],
  ])("a guide that was saved on %s passes", async (_, mark, end) => {
    const run = small();
    expect(
      await complaints(run.write("@MIGRATION_GUIDE.md", mark + run.text("@MIGRATION_GUIDE.md").replaceAll("\n", end))),
    ).toEqual([]);
  });

  test("renaming, a size in a variable, a narrow policy and a rule for the office all pass", async () => {
    const run = small();
    for (const file of ["databases.tf", "outputs.tf"]) change(run, file, /(aws_db_instance(\.|" "))db\b/g, "$1orders");
    change(run, "databases.tf", /allocated_storage( +)= 100/, "allocated_storage = var.disk # TODO: ask finance");
    run.write(
      "@terraform/more.tf",
      `variable "disk" {\n  default = 100\n}
      data "aws_iam_policy_document" "read" {\nstatement {\nactions = ["s3:GetObject"]\nresources = ["\${aws_s3_bucket.files.arn}/*"]\n}\n}
      resource "aws_iam_policy" "read" {\npolicy = data.aws_iam_policy_document.read.json\n}
      resource "aws_vpc_security_group_ingress_rule" "office" {\ncidr_ipv4 = "203.0.113.0/24"\nsecurity_group_id = aws_security_group.db.id\n}\n`,
    );
    expect(await complaints(run)).toEqual([]);
  });
});

test("a guide with no roll-back, or a lost script, fails", () => {
  const run = small().remove("@scripts/05-move-postgres.sh");
  run.write(
    "@MIGRATION_GUIDE.md",
    run.text("@MIGRATION_GUIDE.md").replace(/(## Roll-back\n).*?(\n## )/s, "$1Go back.$2"),
  );
  expect(run.cli("check", "generate").gates).toEqual([
    fail("generate", "MIGRATION_GUIDE.md", "invalid"),
    fail("generate", "scripts/05-move-postgres.sh", "missing"),
  ]);
});

test("the gate says when it did not validate, and starts no program of the project's", () => {
  const run = small().write("bin/tofu", '#!/bin/sh\n: >"$0.ran"\n').write("plugins/x", "");
  chmodSync(run.at("bin/tofu"), 0o755);
  const { exit, stdout } = run.exec(["verify"], {
    env: { PATH: run.at("bin"), TF_PLUGIN_CACHE_DIR: run.at("plugins") },
  });
  expect([exit, run.has("bin/tofu.ran")]).toEqual([0, false]);
  expect(stdout).toContain("The Terraform could not be validated: neither tofu nor terraform is on the PATH");
});
