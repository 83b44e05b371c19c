import { describe, expect, test } from "vitest";
import { chooseRoots, proposedSystems, readSystem } from "../../src/sources/gcp/inventory/root.ts";
import { scanInventory } from "../../src/sources/gcp/inventory/scan.ts";
import { isGap } from "../../src/workflows/gcp/gaps.ts";
import { writeProject } from "../terraform/project.ts";
import { priced } from "./estimate/runs.ts";
import { database, ESTIMATE, INVENTORY, project, resource, service } from "./projects.ts";

const BUCKET = resource("storage_bucket", "files");
const TOPIC = resource("pubsub_topic", "events");
const scan = async (files, terraform = {}) => (await scanInventory(writeProject(files), { terraform })).inventory;
const gaps = ({ warnings }) => warnings.filter(isGap).map(({ code, file, line }) => `${code} ${file}:${line}`);
const roots = (contents) => Object.fromEntries(Object.entries(contents).map(([dir, text]) => [`${dir}/main.tf`, text]));

describe("the system that is taken by default", () => {
  const IN_PROJECT = 'provider "google" { project = "shop" }\n';
  const NAMED = resource("storage_bucket", "files", { name: "shop-files" });
  const STATE = 'terraform {\nbackend "gcs" {\nbucket = "states"\nprefix = "network"\n}\n}\n';
  const [HELM, AWS] = ["kubernetes_namespace", "aws_vpc"].map((type) => `provider "x" {}\nresource "${type}" "a" {}`);
  const reads = (dir) =>
    `data "terraform_remote_state" "s" {\nbackend = "local"\nconfig = { path = "${dir}/terraform.tfstate" }\n}\n`;

  test.each([
    [{ "prod/app": BUCKET, "prod/db": BUCKET, "dev/app": BUCKET + TOPIC }, ["prod/app", "prod/db"], []],
    [{ "app/prod": BUCKET, "db/prod": TOPIC, "db/staging": TOPIC }, ["app/prod", "db/prod"], []],
    [{ app: IN_PROJECT + BUCKET, data: IN_PROJECT + TOPIC }, ["app", "data"], []],
    [{ prod: reads("../shared") + BUCKET, dev: reads("../shared") + BUCKET, shared: TOPIC }, ["prod", "shared"], []],
    [{ "envs/blue": BUCKET, "envs/green": BUCKET }, ["envs/blue"], []],
    [{ blue: IN_PROJECT + BUCKET, green: IN_PROJECT + BUCKET }, ["blue"], ["root-not-read green:1"]],
    [{ prod: BUCKET, "prod-old": BUCKET }, ["prod"], ["root-not-read prod-old:1"]],
    [{ "a/prod": NAMED, "b/prod": NAMED }, ["a/prod"], ["root-overlap b/prod/main.tf:1"]],
    [{ "a/prod": STATE + BUCKET, "b/prod": STATE + TOPIC }, ["a/prod"], ["root-overlap b/prod:1"]],
    [{ "prod/gke": BUCKET, "prod/apps": HELM, "prod/aws": AWS }, ["prod/apps", "prod/gke"], []],
    [{ "prod/dev-portal": BUCKET, "prod/test-runner": TOPIC }, ["prod/dev-portal", "prod/test-runner"], []],
    [{ "envs/eu/prod": BUCKET, "envs/us/prod": BUCKET }, ["envs/eu/prod"], ["root-not-read envs/us/prod:1"]],
    [{ infra: BUCKET, "infra/batch": TOPIC }, ["infra"], ["root-not-read infra/batch:1"]],
  ])("is what the project shows to belong together, and a doubt is a gap (%#)", async (contents, taken, open) => {
    const inventory = await scan(roots(contents));
    expect([inventory.metadata.roots ?? [inventory.metadata.root], gaps(inventory)]).toEqual([taken, open]);
  });

  test("is proposed with each of two alternatives, and never with both", async () => {
    const project = writeProject(roots({ "a/prod": NAMED, "b/prod": NAMED, "c/prod": TOPIC }));
    const { roots: chosen } = await readSystem(project, await chooseRoots(project, {}), {});
    expect(proposedSystems(chosen)).toEqual([
      ["a/prod", "c/prod"],
      ["b/prod", "c/prod"],
    ]);
  });

  test("is proposed with the roots that may be parts of it, beside each other environment", async () => {
    const files = roots({ prod: BUCKET, dns: TOPIC, "dev/a": BUCKET, "dev/b": TOPIC });
    expect(proposedSystems(await chooseRoots(writeProject(files), {}))).toEqual([
      ["dns", "prod"],
      ["prod"],
      ["dev/a", "dev/b"],
      ["dns"],
    ]);
  });

  test("gives way to the user's, in which only a root that it uses is missed", async () => {
    const files = roots({ app: reads("../data") + BUCKET, data: TOPIC, other: TOPIC });
    expect(gaps(await scan(files, { root: "app" }))).toEqual(["root-not-read app/main.tf:1"]);
    expect(gaps(await scan(files, { root: ["app", "data"] }))).toEqual([]);
  });

  test.each([[["envs/dev", "envs/prod"]], ["envs"]])("is never two environments: %j", async (root) => {
    await expect(scan(roots({ "envs/dev": BUCKET, "envs/prod": BUCKET }), { root })).rejects.toThrow("never added up");
  });
});

test("a repeated --root gives one estimate, equal to that of the same resources in one root, and one VPC", async () => {
  const [app, data] = [service("api", { cpu: "1", memory: "2Gi" }), database("db", { tier: "db-custom-2-7680" })];
  const run = project(roots({ app, data })).must("run --defaults --root app --root data --until generate");
  expect(run.read(ESTIMATE).projected_costs).toEqual((await priced(app + data)).estimate.projected_costs);
  expect(run.text("@terraform/network.tf").match(/^resource "aws_vpc" /gm)).toHaveLength(1);
});

test.each([
  ["a cycle", 'dependency "self" { config_path = "." }'],
  ["a missing include", 'include { path = "../root.hcl" }'],
  ["a remote source", 'terraform { source = "git::https://example.com/modules.git//db?ref=v1" }'],
])("a Terragrunt project with %s gets the file and line, and no verdict", (_, text) => {
  const run = project({
    "prod/db/terragrunt.hcl": `\n${text}`,
    ...(text.includes("source") ? {} : { "prod/db/main.tf": BUCKET }),
  });
  const { exit, stdout } = run.cli("run", "--defaults");
  expect([exit, stdout, run.has(".migration")]).toEqual([
    1,
    expect.stringContaining("prod/db/terragrunt.hcl: Line 2: "),
    false,
  ]);
});

test.each(["terragrunt.stack.hcl", "terragrunt.hcl.json"])("a %s is a gap", async (name) => {
  expect(gaps(await scan({ "modules/m/main.tf": BUCKET, [`live/${name}`]: "{}" }))).toEqual([
    `terragrunt-file-not-read live/${name}:1`,
  ]);
});

test("an edit to an included file makes discover stale", () => {
  const run = project({
    "root.hcl": "inputs = { copies = 1 }",
    "app/terragrunt.hcl": 'include { path = find_in_parent_folders("root.hcl") }',
    "app/main.tf": `variable "copies" {}\n${resource("storage_bucket", "a", { count: "=var.copies" })}`,
  }).must("run --defaults --until discover");
  expect(run.write("root.hcl", "inputs = { copies = 2 }").cli("verify").exit).toBe(1);
});

describe("resources that a variable keeps off", () => {
  const FLEET = `variable "token" {\ndefault = null\nsensitive = true\n}
    ${resource("compute_instance", "worker", { count: "=var.token != null ? 40 : 0", machine_type: "e2-small" })}${BUCKET}`;

  test("are a question that needs no secret, and yes counts them", () => {
    const run = project(FLEET);
    expect(run.json("run").questions).toMatchObject([
      { key: "variable_set@token", options: ["yes", "no"], why: expect.stringContaining("worker (40 resources)") },
    ]);
    const { resources, warnings } = run.must("step discover --set variable_set@token=yes").read(INVENTORY);
    expect([resources.length, warnings]).toEqual([41, []]);
  });

  test("are a gap until it is answered, unless they are only grants", async () => {
    expect(gaps(await scan({ "main.tf": FLEET }))).toEqual(["switched-off main.tf:5"]);
    expect(await scan({ "main.tf": FLEET }, { variables_set: { token: false } })).toMatchObject({ warnings: [] });
    const grants = await scan({ "main.tf": FLEET.replace("compute_instance", "project_iam_member") });
    expect([gaps(grants), grants.warnings.length]).toEqual([[], 1]);
  });

  test("are not lost to a yes that would not turn them on", async () => {
    const run = await priced(FLEET.replace("!= null", '== "ha"'));
    await expect(run.choose("variable_set@token=yes")).rejects.toThrow("depends on its value");
  });
});

describe("a plan that disagrees with the code", () => {
  const withPlan = (code, type, values) => ({
    "main.tf": code,
    "plan.json": {
      format_version: "1.2",
      timestamp: "2024-03-01T10:00:00Z",
      planned_values: { root_module: { resources: [{ address: `${type}.a`, type, name: "a", values }] } },
    },
  });
  const planned = (settings, rest) =>
    withPlan(database("a", { tier: "db-custom-16-61440", disk_size: 10 }, rest), "google_sql_database_instance", {
      settings: [settings],
    });

  test("is a gap that gives both values, until the user names the plan", async () => {
    const files = planned({ tier: "db-f1-micro" });
    const inventory = await scan(files);
    expect([gaps(inventory), inventory.warnings[0].message]).toEqual([
      ["state-conflict main.tf:1"],
      expect.stringMatching(/plan.json, made on 2024-03-01.*db-f1-micro.*db-custom-16-61440/),
    ]);
    expect(gaps(await scan(files, { state_files: ["plan.json"] }))).toEqual([]);
  });

  test("is a gap when it has fewer instances", async () => {
    expect(gaps(await scan(planned({}, { count: 3 })))).toEqual(["state-conflict main.tf:1"]);
  });

  test.each([
    ["a disk that has grown", planned({ disk_size: 500 })],
    ["an ignored change", planned({ tier: "db-f1-micro" }, { lifecycle: [{ ignore_changes: "=[settings[0].tier]" }] })],
    [
      "the API's spelling",
      withPlan(service("a", { cpu: "1", memory: "1Gi" }), "google_cloud_run_v2_service", {
        template: [{ containers: [{ resources: [{ limits: { cpu: "1000m", memory: "1024Mi" } }] }] }],
      }),
    ],
  ])("is none for %s", async (_, files) => expect((await scan(files)).warnings).toEqual([]));
});

test.each([
  ['version = "~> 28.0"', undefined],
  ['version = ">= 20.0, < 28.1"', undefined],
  ['version = "3.1.0"', "adapter-mismatch"],
  ['version = ">= 20, < 28"', "adapter-mismatch"],
  ["deletion_protection = false", "adapter-partial"],
  ['ip_configuration = { authorized_networks = [{ value = "0.0.0.0/0" }] }', "adapter-partial"],
  ['version = "~> 20.2.0"\ndeletion_protection = false', "adapter-mismatch"],
  ["read_replica_size = 3", "adapter-mismatch"],
  ['version = "~> 3.1"\nanything = 3', "adapter-mismatch"],
])("a module call with %j gives %s", async (inputs, code) => {
  const call = `module "db" {\nsource = "GoogleCloudPlatform/sql-db/google//modules/mysql"\nname = "shop"\n${inputs}\n}`;
  const { warnings } = await scan({ "main.tf": call });
  expect(warnings.map((warning) => [warning.code, isGap(warning)])).toEqual(
    code ? [[code, code === "adapter-mismatch"]] : [],
  );
});
