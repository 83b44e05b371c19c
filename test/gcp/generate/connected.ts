import { resource, service } from "../projects.ts";

export const API = "google_cloud_run_v2_service.api";
export const DB = "google_sql_database_instance.db";
export const CACHE = "google_redis_instance.cache";
export const IMAGE = "us-east4-docker.pkg.dev/shop/app/web:1";
/** In these tables `{…}` is an interpolation. */
export const hcl = (text) => `"${text.replaceAll("{", "${")}"`;

export const STORES = `
resource "google_sql_database_instance" "db" {
  name = "db"
  database_version = "POSTGRES_16"
  settings { tier = "db-g1-small" }
}
resource "google_redis_instance" "cache" {
  name = "cache"
  memory_size_gb = 1
}
resource "google_storage_bucket" "files" { name = "files" }
resource "google_pubsub_topic" "orders" { name = "orders" }
resource "google_kms_key_ring" "ring" { name = "ring" }
resource "google_kms_crypto_key" "columns" {
  name = "columns"
  key_ring = google_kms_key_ring.ring.id
}
resource "random_password" "db" {}
variable "stage" {}
variable "db_password" {}
variable "hidden" {
  default = "PLANTED"
  sensitive = true
}
${service("api", {}, { containers: [{ image: IMAGE }] }, { name: "api" })}`;

const topic = "=google_pubsub_topic.orders.id";
const destination = (path) => [{ cloud_run_service: [{ service: `=${API}.name`, path }] }];
const criteria = (pairs) => Object.entries(pairs).map(([attribute, value]) => ({ attribute, value }));
export const SENDERS = [
  resource("pubsub_subscription", "push", {
    name: "push",
    topic,
    ack_deadline_seconds: 60,
    push_config: [{ push_endpoint: `=${hcl(`{${API}.uri}/events`)}` }],
  }),
  resource("storage_notification", "uploads", {
    bucket: "files",
    topic,
    payload_format: "JSON_API_V1",
    event_types: ["OBJECT_FINALIZE"],
    object_name_prefix: "in/",
  }),
  resource("cloud_scheduler_job", "tick", {
    name: "tick",
    schedule: "0 * * * *",
    http_target: [{ http_method: "PUT", uri: `=${hcl(`{${API}.uri}/run?full=1`)}`, body: '=base64encode("all")' }],
  }),
  resource("cloud_tasks_queue", "mail", {
    name: "mail",
    http_target: [
      { uri_override: [{ host: `=trimprefix(${API}.uri, "https://")`, path_override: [{ path: "/mail" }] }] },
    ],
  }),
  resource("eventarc_trigger", "upload", {
    name: "upload",
    matching_criteria: criteria({ type: "google.cloud.storage.object.v1.finalized", bucket: "files" }),
    destination: destination("/uploaded"),
  }),
  resource("eventarc_trigger", "order", {
    name: "order",
    matching_criteria: criteria({ type: "google.cloud.pubsub.topic.v1.messagePublished" }),
    transport: [{ pubsub: [{ topic }] }],
    destination: destination("/ordered"),
  }),
].join("");
