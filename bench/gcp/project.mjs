import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder } from "../process.mjs";

/** A project of so many resources, in files of ten. Each is written out, which costs more to read than a for_each. */
export function syntheticProject(resources) {
  const project = newFolder();
  writeFileSync(
    join(project, "variables.tf"),
    'variable "region" { default = "us-central1" }\nvariable "tier" { default = "db-custom-2-7680" }\n',
  );
  for (let index = 0; index < resources / 10; index++)
    writeFileSync(join(project, `app-${index}.tf`), application(`app${index}`));
  return project;
}

/** Terragrunt units of 40 resources each, with code of their own. Each takes an output of the one before it. */
export function syntheticSystem(roots) {
  const project = newFolder();
  writeFileSync(join(project, "root.hcl"), 'inputs = { region = "us-central1", tier = "db-custom-2-7680" }\n');
  for (let root = 0; root < roots; root++) {
    const dir = join(project, "prod", `part${root}`);
    const names = [0, 1, 2, 3].map((index) => `app${root}x${index}`);
    const dependency = `dependency "before" { config_path = "../part${root - 1}" }
inputs = { tier = dependency.before.outputs.tier, topic = dependency.before.outputs.topic }`;
    mkdirSync(dir, { recursive: true });
    writeFileSync(
      join(dir, "terragrunt.hcl"),
      `include { path = find_in_parent_folders("root.hcl") }\n${root > 0 ? dependency : ""}\n`,
    );
    writeFileSync(
      join(dir, "main.tf"),
      `variable "region" {}
variable "tier" {}
variable "topic" { default = "events" }
output "tier" { value = var.tier }
output "topic" { value = google_pubsub_topic.${names[0]}.id }
${names
  .map(application)
  .join("")
  .replace(/topic = \S+/, "topic = var.topic")}`,
    );
  }
  return project;
}

function application(name) {
  return `
locals {
  ${name} = { prefix = "shop-${name}", labels = merge({ team = "web" }, { app = "${name}" }) }
}
resource "google_service_account" "${name}" {
  account_id = local.${name}.prefix
}
resource "google_sql_database_instance" "${name}" {
  name             = "\${local.${name}.prefix}-db"
  region           = var.region
  database_version = "POSTGRES_16"
  settings {
    tier              = var.tier
    availability_type = "REGIONAL"
    disk_size         = 50
  }
}
resource "google_sql_database" "${name}" {
  name     = "app"
  instance = google_sql_database_instance.${name}.name
}
resource "google_redis_instance" "${name}" {
  name           = local.${name}.prefix
  region         = var.region
  memory_size_gb = 2
}
resource "google_storage_bucket" "${name}" {
  name     = "\${local.${name}.prefix}-files"
  location = var.region
  labels   = local.${name}.labels
}
resource "google_storage_bucket_iam_member" "${name}" {
  bucket = google_storage_bucket.${name}.name
  role   = "roles/storage.objectViewer"
  member = "serviceAccount:\${google_service_account.${name}.email}"
}
resource "google_pubsub_topic" "${name}" {
  name = local.${name}.prefix
}
resource "google_pubsub_subscription" "${name}" {
  name  = local.${name}.prefix
  topic = google_pubsub_topic.${name}.id
}
resource "google_secret_manager_secret" "${name}" {
  secret_id = local.${name}.prefix
}
resource "google_cloud_run_v2_service" "${name}" {
  name     = local.${name}.prefix
  location = var.region
  template {
    service_account = google_service_account.${name}.email
    containers {
      image = "example/${name}"
      resources {
        limits = { cpu = "1", memory = "1Gi" }
      }
      dynamic "env" {
        for_each = {
          DB    = google_sql_database_instance.${name}.connection_name
          REDIS = google_redis_instance.${name}.host
          MODE  = "standard"
        }
        content {
          name  = env.key
          value = env.value
        }
      }
    }
  }
}
`;
}
