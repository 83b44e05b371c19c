import { chmodSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  AI,
  AI_DESIGN,
  BILLING_DESIGN,
  DESIGN,
  GUIDE,
  INVENTORY,
  PREFERENCES,
} from "../../../src/workflows/gcp/artifacts.ts";
import { checks } from "../../../src/workflows/gcp/checks/index.ts";
import { folder } from "../../cli.ts";

/** One check on a run that holds just these files. */
async function judge(check, files, more = {}) {
  const { dir } = folder(files);
  const names = Object.keys(files).flatMap((name) => /^terraform\/(?!.*\.tfvars)(.+)/.exec(name)?.[1] ?? []);
  const all = { ...files, "terraform/": names.length > 0 ? names : undefined };
  const [notes, notChecked] = [[], []];
  const context = { runDir: dir, project: dir, has: (name) => all[name] !== undefined, read: (name) => all[name] };
  const problems = await checks[check]({
    ...context,
    readIfThere: context.read,
    note: (text) => notes.push(text),
    notChecked: (text) => notChecked.push(text),
    command: String,
    recompute: async () => files,
    ...more,
  });
  return { problems, notes, notChecked };
}

describe("the policy", () => {
  const block = (type, body = "", name = "it") =>
    `resource "aws_${type}" "${name}" {\n${body.replaceAll("; ", "\n")}\n}\n`;
  const policy = (body, type = "iam_policy", key = "policy") =>
    block(type, `${key} = jsonencode({ Statement = [{ ${body} }] })`);
  const document = (body) =>
    `data "aws_iam_policy_document" "it" {\nstatement {\n${body.replaceAll("; ", "\n")}\n}\n}\n`;
  const uses = (type) => block(type, "policy = data.aws_iam_policy_document.it.json");
  const rule = (body) => block("vpc_security_group_ingress_rule", body);
  const group = block("security_group", 'ingress {; cidr_blocks = ["0.0.0.0/0"]; }');
  const member = (type, body = "") => block(type, `security_groups = [aws_security_group.it.id]; ${body}`);
  const cluster = (body) => block("eks_cluster", `vpc_config {; ${body}; }`);
  const SHUT =
    "block_public_acls = true; block_public_policy = true; ignore_public_acls = true; restrict_public_buckets";
  const bucket = (last, body = "") =>
    block("s3_bucket", body) +
    block("s3_bucket_public_access_block", `bucket = aws_s3_bucket.it.id; ${SHUT} = ${last}`);
  const [WORLD, ANYONE, PUBLIC, PLAIN] = ["whole internet", "reached by anyone", "is public", "not encrypted"];
  const [EVERY, UNREAD, BUT] = ["on every resource", "cannot be read", "all but what it lists"];

  // The Terraform, and a part of each complaint.
  test.each(
    [
      [rule('cidr_ipv4 = "10.0.0.0/8"')],
      [rule('cidr_ipv4 = "10.0.0.0/7"'), WORLD],
      [rule('cidr_ipv6 = "fc00::/7"')],
      [rule('cidr_ipv6 = "2001::/16"')],
      [rule('cidr_ipv6 = "2000::/15"'), WORLD],
      [block("vpc") + rule("cidr_ipv4 = aws_vpc.it.cidr_block")],
      [block("eip") + rule("cidr_ipv4 = aws_eip.it.range"), WORLD],
      [block("security_group_rule", 'type = "egress"; cidr_blocks = ["0.0.0.0/0"]')],
      [block("security_group_rule", 'cidr_blocks = ["10.0.0.0/8", "0.0.0.0/0"]'), WORLD],
      [group, WORLD],
      [group + member("lb")],
      [group + member("lb", "internal = true"), WORLD],
      [group + member("lb") + member("ecs_service"), WORLD],
      [group + member("lb") + member("elastic_beanstalk_environment")],
      [block("lambda_function_url", 'authorization_type = "AWS_IAM"')],
      [block("lambda_permission", 'principal = "*"'), ANYONE],
      [block("lambda_permission", 'principal = "sns.amazonaws.com"')],
      [cluster(""), ANYONE],
      [cluster("endpoint_public_access = false")],
      [cluster('public_access_cidrs = ["0.0.0.0/0"]'), ANYONE],
      [cluster('public_access_cidrs = ["203.0.113.0/24"]')],

      [bucket(true)],
      [bucket(false), PUBLIC],
      [bucket(true, 'acl = "public-read"'), PUBLIC],
      [block("s3_bucket") + block("s3_bucket_versioning", `bucket = aws_s3_bucket.it.id; ${SHUT} = true`), PUBLIC],
      [block("redshift_cluster", "publicly_accessible = data.x.y.z"), PUBLIC],
      ...["db_instance", "rds_cluster", "elasticache_cluster", "ebs_volume", "instance", "launch_template"].map(
        (type) => [block(type), PLAIN],
      ),
      [block("elasticache_replication_group", "at_rest_encryption_enabled = true"), PLAIN],
      [block("instance", "root_block_device {; encrypted = true; }")],
      [
        block(
          "instance",
          "root_block_device {; encrypted = true; }; ebs_block_device {; encrypted = true; }; ebs_block_device {; }",
        ),
        PLAIN,
      ],
      [
        block(
          "launch_template",
          "block_device_mappings {; ebs {; encrypted = true; }; }; block_device_mappings {; ebs {; }; }",
        ),
        PLAIN,
      ],
      [block("sns_topic", 'kms_master_key_id = ""'), PLAIN],
      [block("sqs_queue")],
      [block("sqs_queue", "sqs_managed_sse_enabled = false"), PLAIN],
      [block("sqs_queue", 'sqs_managed_sse_enabled = false; kms_master_key_id = "a"')],

      [policy('Effect = "Deny", Action = "*", Resource = "*"')],
      [policy('Action = "ecr:GetAuthorizationToken", Resource = "*"')],
      [policy('Action = ["ecr:GetAuthorizationToken", "s3:GetObject"], Resource = "*"'), EVERY],
      [policy("Action = data.x.y.z"), "actions that cannot be worked out"],
      [policy('NotResource = "a"'), BUT],
      [policy('Principal = "*"', "iam_role", "assume_role_policy"), "lets in everyone"],
      [policy('Action = "kms:*", Resource = "*"', "kms_key")],
      [block("iam_policy", "policy = jsonencode({ Statement = [data.x.y.z] })"), UNREAD],
      [block("iam_role", 'inline_policy {; policy = jsonencode({ Statement = { Action = "*" } }); }'), "allows *"],
      [block("iam_role", 'managed_policy_arns = ["a", "AmazonS3FullAccess"]'), "attaches AmazonS3FullAccess"],
      [document('effect = "Deny"; actions = ["*"]')],
      [document('actions = ["s3:GetObject"]; resources = ["*"]'), EVERY],
      [document('principals {; identifiers = ["*"]; }'), "lets in everyone"],
      [document('not_resources = ["a"]'), BUT],
      ['data "aws_iam_policy_document" "it" {\ndynamic "statement" {\nfor_each = data.x.y.z\ncontent {}\n}\n}', UNREAD],
      [document('actions = ["kms:*"]') + uses("kms_key")],
      [document('actions = ["kms:*"]') + uses("kms_key") + uses("iam_policy"), "allows kms:*"],

      [
        block(
          "x",
          'description = "TODO"; password = ""; api_key = "arn:aws:kms:a"; pin_token = 5; name = "FIXME later"',
        ),
      ],
      [block("x", 'a {; b = ["ok", "TBD"]; }'), "b holds a placeholder"],
      [block("x", 'url = "postgres://a:b@c/d"'), "url has a secret"],
      [block("x", 'env = [{ name = "DB_PASSWORD", value = "a" }]'), "env has a secret"],
      [block("x", 'env = { user = "a", password = "b" }'), "env has a secret"],
      [block("x", 'env = [{ name = "USER", value = "a", other = "b" }]')],
      ['variable "password" {\ndefault = "a"\n}', "password has a secret"],
      ['variable "password" {\ntype = "string"\n}'],
      [`module "m" {\nsource = "a/b/aws"\n}\n${block("x", "w = terraform.workspace")}`, "cannot be checked"],
    ].map(([text, ...parts]) => [text, parts]),
  )("%j", async (text, parts) => {
    const { problems } = await judge("terraform-follows-policy", {
      "terraform/main.tf": text,
      [INVENTORY]: { resources: [], name: "FIXME later" },
    });
    expect(problems.map(({ message }) => message)).toEqual(parts.map((part) => expect.stringContaining(part)));
  });

  test("holds for the bootstrap, and tells a fault of the values from one of the code", async () => {
    const { problems } = await judge("terraform-follows-policy", {
      "terraform/main.tf": `variable "range" {\ndefault = "10.0.0.0/8"\n}\n${rule("cidr_ipv4 = var.range")}${block("ebs_volume")}`,
      "terraform/terraform.tfvars": 'range = "0.0.0.0/0"',
      "terraform/bootstrap/main.tf": block("s3_bucket"),
    });
    expect(problems.map(({ file, fix }) => [file, fix])).toEqual([
      ["terraform/main.tf", "done generate"],
      ["terraform/main.tf", undefined],
      ["terraform/bootstrap/main.tf", undefined],
    ]);
  });
});

describe("the guide", () => {
  const TEXT = "two\nlines";
  const mapped = (gcp_type, aws_service, aws_config = {}) => ({
    gcp_address: `${gcp_type}.a`,
    gcp_type,
    disposition: "mapped",
    aws_service,
    aws_config,
  });
  const guide = (byHand = "") =>
    ["Waves", "Cut-over", "Roll-back", "Left to do by hand"].map((title) => `## ${title}\n${TEXT}\n`).join("") + byHand;
  const infra = (...resources) => ({
    [DESIGN]: { clusters: [{ resources }] },
    [INVENTORY]: {
      resources: resources.map(({ gcp_address: address }) => ({
        address,
        type: address.split(".")[0],
        config: {},
        source: "terraform",
        unknowns: [],
      })),
    },
    [PREFERENCES]: { design_constraints: {} },
    [GUIDE]: guide(),
    ...Object.fromEntries(
      ["01-check-prerequisites.sh", "lib.sh", "lib-records.sh", "resources.sh"].map((name) => [
        `scripts/${name}`,
        TEXT,
      ]),
    ),
  });
  const deferred = infra({ gcp_address: "google_bigquery_dataset.a", disposition: "deferred" });
  const bill = {
    [BILLING_DESIGN]: { services: [{ gcp_service: "Cloud Run" }] },
    [GUIDE]: "SKELETON Cloud Run",
    "terraform/main.tf": `SKELETON\n${TEXT}`,
  };
  const CHANGES = "ai-migration/CHANGES.md";
  const ai = {
    [AI]: { calls: [{ file: "a.py", line: 3 }] },
    [AI_DESIGN]: {
      models: [
        { model_id: "old", disposition: "mapped", invoke_id: "us.new" },
        { model_id: "kept", disposition: "not_needed" },
      ],
    },
    [CHANGES]: "a.py:3\nold us.new kept",
    "ai-migration/compare.mjs": TEXT,
    "ai-migration/models.json": {},
  };
  const scripts = (name) => [`scripts/${name} missing`, "scripts/08-verify.sh missing"];

  test.each([
    ["nothing to move", infra(), []],
    ["an empty script", { ...infra(), "scripts/lib.sh": "one line\n" }, ["scripts/lib.sh missing"]],
    ["no sections", { ...infra(), [GUIDE]: "" }, Array(4).fill(GUIDE)],
    ["PostgreSQL", infra(mapped("google_sql_database_instance", "RDS PostgreSQL")), scripts("05-move-postgres.sh")],
    ["MySQL", infra(mapped("google_sql_database_instance", "RDS MySQL")), scripts("06-move-mysql.sh")],
    ["a replica", infra(mapped("google_sql_database_instance", "RDS MySQL", { role: "replica" })), []],
    [
      "a bucket beside traffic",
      infra(mapped("google_storage_bucket", "S3"), mapped("google_x", "Data Transfer")),
      scripts("07-move-buckets.sh"),
    ],
    ["a secret", infra(mapped("google_secret_manager_secret", "Secrets Manager")), scripts("03-move-secrets.sh")],
    ["a service that is not built", infra(mapped("google_x", "Something")), [GUIDE]],
    ["a deferred resource", deferred, [GUIDE]],
    ["that, left to do by hand", { ...deferred, [GUIDE]: guide("google_bigquery_dataset.a") }, []],
    ["a skeleton", bill, []],
    ["one with no Terraform", { ...bill, "terraform/main.tf": "" }, ["terraform/main.tf missing"]],
    [
      "one that does not say so",
      { ...bill, "terraform/main.tf": TEXT, [GUIDE]: "Cloud Run" },
      [GUIDE, "terraform/main.tf"],
    ],
    ["one that lacks a service", { ...bill, [GUIDE]: "SKELETON" }, [GUIDE]],
    ["models", ai, []],
    ["no list of changes", { ...ai, [CHANGES]: "" }, [`${CHANGES} missing`]],
    ["one that names no call or model", { ...ai, [CHANGES]: TEXT }, Array(4).fill(CHANGES)],
  ])("with %s", async (_, files, expected) => {
    const { problems } = await judge("guide-covers-the-move", files);
    expect(problems.map(({ file, reason }) => [file, reason].join(" ").trim())).toEqual(expected);
  });
});

describe("validation, by a fake tofu", () => {
  afterEach(() => vi.unstubAllEnvs());
  const FILES = { "terraform/main.tf": "", "terraform/terraform.d/plugin": "" };
  const error = (summary, more) => ({ severity: "error", summary, ...more });

  /** It fails unless it runs on a copy with no plugins of its own, after an init that downloads nothing. */
  function fakeTofu(diagnostics, exit, plugins = { "plugins/aws": "" }) {
    const home = folder({
      ...plugins,
      tofu: `#!/bin/sh
        case "$*" in "init -backend=false -get=false "*-plugin-dir=*) : > begun; exit;; esac
        [ -f begun ] && [ -f main.tf ] && [ ! -e terraform.d ] && [ -z "$PLANTED" ] || exit 9
        echo '${JSON.stringify({ diagnostics })}'; exit ${exit}`,
    });
    chmodSync(home.at("tofu"), 0o755);
    for (const [name, value] of Object.entries({
      PATH: home.dir,
      HOME: home.dir,
      TF_PLUGIN_CACHE_DIR: home.at("plugins"),
      PLANTED: "1",
    }))
      vi.stubEnv(name, value);
  }

  test.each([
    ["a pass", [[{ severity: "warning", summary: "Old" }], 0], [], ["tofu validate passed."]],
    [
      "errors",
      [[error("Bad value.", { range: { filename: "main.tf", start: { line: 3 } } }), error("Worse")], 1],
      [
        { file: "terraform/main.tf", message: "Line 3: Bad value." },
        { file: "terraform/", message: "Worse." },
      ],
      [],
    ],
    ["no verdict", [undefined, 1], [{ reason: "command_failed", fix: "check generate" }], []],
    [
      "a provider that is missing",
      [[error("Missing required provider")], 1],
      [],
      [expect.stringContaining("no AWS provider")],
    ],
    [
      "a module that is missing",
      [[error("Module not installed")], 1],
      [],
      [expect.stringContaining("validate yourself")],
    ],
    ["no plugins", [[], 0, {}], [], [expect.stringContaining("no AWS provider")]],
  ])("gives %s", async (_, given, problems, notes) => {
    fakeTofu(...given);
    const ran = problems.length > 0 || notes[0] === "tofu validate passed.";
    const notChecked = ran ? [] : ["The Terraform was not validated."];
    expect(await judge("terraform-validates", FILES)).toMatchObject({ problems, notes, notChecked });
  });

  test.each([
    ["was edited", { "terraform/main.tf": "# as generated" }, ["terraform/main.tf"]],
    ["was added", {}, ["terraform/main.tf"]],
    ["was deleted", { ...FILES, "terraform/more.tf": "" }, ["terraform/more.tf"]],
    ["is as generated", FILES, []],
  ])("that cannot run asks for approval by whether a file %s", async (_, generated, edited) => {
    fakeTofu([], 0, {});
    const asked = [];
    const requireApproval = (_id, subject) => asked.push(...Object.keys(subject));
    await judge("terraform-validates", FILES, { recompute: async () => generated, requireApproval });
    expect(asked).toEqual(edited);
  });

  test("is left out of a preview", async () => {
    fakeTofu([error("Bad")], 1);
    expect(await judge("terraform-validates", FILES, { isPreview: true })).toEqual({
      problems: [],
      notes: [],
      notChecked: [],
    });
  });
});
