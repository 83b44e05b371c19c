# A topic and its subscriptions. The grants to Pub/Sub's own service agent are left out.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-pubsub/tree/c51562a474a71c62bf74efbab2942183efaba5e9 (2026-02-23)

variable "project_id" {}
variable "topic" {}
variable "create_topic" { default = true }
variable "create_subscriptions" { default = true }
variable "topic_kms_key_name" { default = null }
variable "topic_message_retention_duration" { default = null }
variable "schema" { default = null }
variable "pull_subscriptions" { default = [] }
variable "push_subscriptions" { default = [] }
variable "bigquery_subscriptions" { default = [] }
variable "cloud_storage_subscriptions" { default = [] }

locals {
  topic = var.create_topic ? google_pubsub_topic.topic[0].name : var.topic
  blank = { filter = null, message_retention_duration = null, enable_message_ordering = null, dead_letter_topic = null }
  subscriptions = concat(
    values(google_pubsub_subscription.push_subscriptions),
    values(google_pubsub_subscription.pull_subscriptions),
    values(google_pubsub_subscription.bigquery_subscriptions),
    values(google_pubsub_subscription.cloud_storage_subscriptions),
  )
}

resource "google_pubsub_schema" "schema" {
  count = var.schema == null ? 0 : 1
  name  = var.schema.name
  type  = var.schema.type
}

resource "google_pubsub_topic" "topic" {
  count                      = var.create_topic ? 1 : 0
  project                    = var.project_id
  name                       = var.topic
  kms_key_name               = var.topic_kms_key_name
  message_retention_duration = var.topic_message_retention_duration
  schema_settings            = [for schema in google_pubsub_schema.schema : { schema = schema.id }]
}

resource "google_pubsub_subscription" "pull_subscriptions" {
  for_each                   = { for one in var.pull_subscriptions : one.name => merge(local.blank, one) if var.create_subscriptions }
  project                    = var.project_id
  name                       = each.key
  topic                      = local.topic
  filter                     = each.value.filter
  message_retention_duration = each.value.message_retention_duration
  enable_message_ordering    = tobool(each.value.enable_message_ordering)
  dead_letter_policy         = [for topic in each.value.dead_letter_topic[*] : { dead_letter_topic = topic }]

  enable_exactly_once_delivery = tobool(lookup(each.value, "enable_exactly_once_delivery", null))
}

resource "google_pubsub_subscription" "push_subscriptions" {
  for_each                   = { for one in var.push_subscriptions : one.name => merge(local.blank, one) if var.create_subscriptions }
  project                    = var.project_id
  name                       = each.key
  topic                      = local.topic
  filter                     = each.value.filter
  message_retention_duration = each.value.message_retention_duration
  enable_message_ordering    = tobool(each.value.enable_message_ordering)
  dead_letter_policy         = [for topic in each.value.dead_letter_topic[*] : { dead_letter_topic = topic }]

  push_config { push_endpoint = each.value.push_endpoint }
}

resource "google_pubsub_subscription" "bigquery_subscriptions" {
  for_each                   = { for one in var.bigquery_subscriptions : one.name => merge(local.blank, one) if var.create_subscriptions }
  project                    = var.project_id
  name                       = each.key
  topic                      = local.topic
  filter                     = each.value.filter
  message_retention_duration = each.value.message_retention_duration
  enable_message_ordering    = tobool(each.value.enable_message_ordering)
  dead_letter_policy         = [for topic in each.value.dead_letter_topic[*] : { dead_letter_topic = topic }]

  bigquery_config { table = each.value.table }
}

resource "google_pubsub_subscription" "cloud_storage_subscriptions" {
  for_each                   = { for one in var.cloud_storage_subscriptions : one.name => merge(local.blank, one) if var.create_subscriptions }
  project                    = var.project_id
  name                       = each.key
  topic                      = local.topic
  filter                     = each.value.filter
  message_retention_duration = each.value.message_retention_duration
  enable_message_ordering    = tobool(each.value.enable_message_ordering)
  dead_letter_policy         = [for topic in each.value.dead_letter_topic[*] : { dead_letter_topic = topic }]

  cloud_storage_config { bucket = each.value.bucket }
}

output "topic" { value = var.create_topic ? local.topic : "" }
output "id" { value = var.create_topic ? google_pubsub_topic.topic[0].id : "" }
output "uri" { value = var.create_topic ? "pubsub.googleapis.com/${google_pubsub_topic.topic[0].id}" : "" }
output "subscription_names" { value = local.subscriptions[*].name }
output "subscription_paths" { value = local.subscriptions[*].id }
