import { readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { exportRows, jsonLines } from "./bills.ts";
import { project } from "./projects.ts";

// Each secret is PLANTED and the name of its place, so that a failure says where it came from.
const TERRAFORM = `
variable "db_password" {}
variable "api_key" {}
variable "plain" { sensitive = true }
variable "innocent" {}
variable "local" {}
variable "token" { default = "PLANTED-default" }
provider "google" {
  project = "shop"
  region = "us-east4"
  credentials = file("key.json")
  access_token = "PLANTED-provider"
}
terraform {
  backend "gcs" { encryption_key = "PLANTED-backend" }
}
module "private" { source = "git::https://me:PLANTED-source@example.com/m.git?sshkey=PLANTED-query" }
data "google_kms_secret" "k" { plaintext = "PLANTED-data" }
resource "google_cloud_run_v2_service" "api" {
  name = "api"
  description = "x\${var.plain}"
  labels = { a = var.token, b = data.google_kms_secret.k.plaintext, c = jsondecode(file("key.json")).private_key }
  template {
    containers {
      image = "gcr.io/shop/api"
      args = ["--token=PLANTED-argument"]
      env {
        name = "A"
        value = var.innocent
      }
      env {
        name = "B"
        value = "PLANTED-variable"
      }
      env {
        name = "B_KEY"
        value = "PLANTED-named"
      }
      env {
        name = "DB_LOGIN"
        value = "PLANTED-used"
      }
      env {
        name = "STORE"
        value = "postgres://PLANTED-user:PLANTED-password@\${google_sql_database_instance.db.private_ip_address}/PLANTED-database"
      }
      env {
        name = "COPIED"
        value = "PLANTED-literal"
      }
      env {
        name = "FROM_DOTENV"
        value = "PLANTED-dotenv"
      }
      env {
        name = "IGNORED"
        value = var.local
      }
      env {
        name = "C"
        value = "PLANTED-x7Gk2Qm9Zp"
      }
    }
  }
}
resource "google_sql_database_instance" "db" {
  name = "db"
  database_version = "POSTGRES_16"
  root_password = "PLANTED-literal"
  settings { tier = "db-g1-small" }
}
resource "google_sql_user" "app" {
  instance = google_sql_database_instance.db.name
  password = var.db_password
}
resource "google_secret_manager_secret_version" "v" { secret_data = var.api_key }
resource "google_compute_instance" "vm" {
  machine_type = "e2-small"
  metadata_startup_script = templatefile("start.sh", {})
  metadata = { ssh-keys = "PLANTED-metadata" }
}
resource "google_cloud_scheduler_job" "tick" {
  schedule = "0 * * * *"
  http_target {
    uri = "https://example.com/?token=PLANTED-uri"
    headers = { X-Key = "PLANTED-header" }
    body = base64encode("PLANTED-body")
  }
}
resource "google_compute_router_peer" "peer" {
  md5_authentication_key { key = "PLANTED-unnamed" }
}
resource "google_monitoring_notification_channel" "pager" {
  labels = { routing = "PLANTED-label", url = "https://example.com/hook/PLANTED-path" }
}
resource "google_pubsub_subscription" "bot" {
  filter = "attributes.k = PLANTED-filter"
  push_config { push_endpoint = "https://example.com/\${google_sql_user.app.instance}/PLANTED-linked" }
}
resource "google_compute_security_policy" "armor" {
  rule {
    match {
      expr { expression = "request.headers['k'] == 'PLANTED-expression'" }
    }
  }
}
resource "google_cloud_run_v2_service" "probed" {
  template {
    containers {
      startup_probe {
        http_get { path = "/health?code=PLANTED-probe" }
      }
    }
  }
}
resource "google_container_cluster" "main" { enable_autopilot = true }
`;

const MANIFEST = `apiVersion: v1
kind: Secret
metadata: { name: keys }
stringData: { key: PLANTED-secret }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, annotations: { note: PLANTED-annotation } }
spec:
  template:
    spec:
      containers:
        - image: web
          command: [serve, PLANTED-command]
          args: [PLANTED-secret, --password, PLANTED-option]
          env: [{ name: KEY, value: PLANTED-pod }]
`;

const FILES = {
  "main.tf": TERRAFORM,
  "terraform.tfvars": 'api_key = "PLANTED-tfvars"',
  ".gitignore": "local.auto.tfvars",
  "local.auto.tfvars": 'local = "PLANTED-ignored"',
  "key.json": { private_key: "PLANTED-file" },
  "start.sh": "echo PLANTED-script",
  "terraform.tfstate": {
    version: 4,
    outputs: { key: { value: "PLANTED-output" } },
    resources: [
      {
        type: "google_redis_instance",
        name: "cache",
        instances: [{ attributes: { memory_size_gb: 1, auth_string: "PLANTED-state", display_name: "PLANTED-state" } }],
      },
    ],
  },
  "plan.json": {
    format_version: "1.2",
    variables: { key: { value: "PLANTED-plan-variable" } },
    planned_values: {
      root_module: {
        resources: [
          {
            address: "google_pubsub_topic.t",
            type: "google_pubsub_topic",
            name: "t",
            values: { name: "t", labels: { a: "PLANTED-plan" } },
            sensitive_values: { labels: { a: true } },
          },
        ],
      },
    },
  },
  "k8s/web.yaml": MANIFEST,
  "live-capture/manifest.json": {
    project: "shop",
    captures: [{ file: "run.json", status: "ok", note: "PLANTED-note" }],
  },
  "live-capture/run.json": [
    {
      metadata: { name: "by-hand", annotations: { note: "PLANTED-live-annotation" } },
      spec: { template: { spec: { containers: [{ image: "a", env: [{ name: "KEY", value: "PLANTED-live" }] }] } } },
    },
  ],
  "bill.jsonl": jsonLines(
    exportRows("2026-06-01", 30, {
      labels: [{ key: "a", value: "PLANTED-label" }],
      billing_account_id: "PLANTED-account",
    }),
  ),
  "app.py": `from openai import OpenAI
from google.cloud import storage
connect(password=os.environ["DB_LOGIN"])
OpenAI(api_key="PLANTED-code").chat.completions.create(model=os.environ["MODEL"], user="PLANTED-call")
get("https://generativelanguage.googleapis.com/v1/models/gemini-2.5-pro:generateContent?key=PLANTED-url")`,
  ".env": "MODEL=gpt-4o\nOPENAI_API_KEY=PLANTED-dotenv",
  Dockerfile: "FROM python\nRUN curl https://me:PLANTED-build@example.com/tool-amd64",
};
const FLAGS = ["db_password=PLANTED-flag", "plain=PLANTED-sensitive", "innocent=PLANTED-flows"].flatMap((each) => [
  "--var",
  each,
]);

/** As it is, in any case, or in base64. */
const leaks = (text) => text.match(/PLANTED[\w-]*|UExBTlRF\w*/gi) ?? [];
const outputs = (run, args) => [run.cli(...args), run.cli(...args, "--json")];
const filesIn = (run) =>
  readdirSync(run.at("@"), { recursive: true }).filter((file) => statSync(run.at(`@${file}`)).isFile());
const kept = (run) => filesIn(run).map((file) => run.text(`@${file}`));

test("no secret reaches the run, the report or the screen, and a plain setting only the Terraform that needs it", () => {
  const run = project(FILES);
  const results = [
    run.cli("run", "--defaults", "--until", "generate", ...FLAGS),
    ...[
      ["report"],
      ["verify"],
      ["gcp", "inventory", ...FLAGS],
      ["gcp", "code"],
      ["gcp", "billing", "bill.jsonl"],
    ].flatMap((args) => outputs(run, args)),
  ];
  expect(results.filter(({ exit }) => exit !== 0)).toEqual([]);
  // Every kind of input was read.
  expect(results[0].gates[0]).toContain("billing-profile.json,ai-workload-profile.json,gcp-code-profile.json");
  expect(run.read("@gcp-resource-inventory.json")).toMatchObject({
    metadata: { discovery_sources: ["live", "plan", "state", "terraform"] },
    kubernetes: [{ workloads: [{ name: "web" }] }],
  });
  expect(leaks(JSON.stringify([results, run.cli("run", "--vra=PLANTED-typo")]))).toEqual([]);
  const places = filesIn(run).flatMap((file) => leaks(run.text(`@${file}`)).map((word) => `${file} ${word}`));
  expect(places.sort()).toEqual([
    "terraform/containers.tf PLANTED-command",
    "terraform/containers.tf PLANTED-variable",
  ]);
}, 120_000);

test.each([
  ["main.tf", `${TERRAFORM}\nlocals { password = "PLANTED`],
  ["terraform.tfvars", "api_key = PLANTED PLANTED"],
  ["terraform.tfstate", '{"version": 4, "resources": PLANTED}'],
  ["k8s/web.yaml", `${MANIFEST}  key: [PLANTED\n"`],
  ["live-capture/manifest.json", '{"project": PLANTED}'],
  ["bill.jsonl", `${FILES["bill.jsonl"]}{"cost": "PLANTED", "service": {"description": "a"}}`],
])("a broken %s is named, and not quoted", (file, content) => {
  const run = project({ ...FILES, [file]: content }).must("init --defaults");
  const said = JSON.stringify(outputs(run, ["run", "--until", "discover"]));
  expect([said.includes(file) || kept(run).join().includes(file), leaks(said + kept(run))]).toEqual([true, []]);
});

test("nothing that a project could run is run", () => {
  const touch = "echo > ran";
  const run = project({
    "main.tf": `data "external" "x" { program = ["sh", "-c", "${touch}"] }
      resource "google_pubsub_topic" "t" {
        name = data.external.x.result.name
        provisioner "local-exec" { command = "${touch}" }
      }`,
    "package.json": { scripts: { prepare: touch, test: touch } },
    "app.js": 'require("fs").writeFileSync("ran", ""); require("@google-cloud/storage");',
  });
  expect([run.cli("run", "--defaults", "--until", "generate").exit, run.has("ran")]).toEqual([0, false]);
});
