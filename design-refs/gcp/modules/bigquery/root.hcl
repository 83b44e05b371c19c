# A dataset and what is in it.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-bigquery/tree/66af7ff9341aec6ecceb493b691ddc8271960352 (2026-02-23)

variable "project_id" {}
variable "dataset_id" {}
variable "location" { default = "US" }
variable "tables" { default = [] }
variable "views" { default = [] }
variable "materialized_views" { default = [] }
variable "external_tables" { default = [] }
variable "routines" { default = [] }

resource "google_bigquery_dataset" "main" {
  project    = var.project_id
  dataset_id = var.dataset_id
  location   = var.location
}

resource "google_bigquery_table" "main" {
  for_each   = toset(var.tables[*].table_id)
  dataset_id = google_bigquery_dataset.main.dataset_id
  table_id   = each.key
}

resource "google_bigquery_table" "view" {
  for_each   = toset(var.views[*].view_id)
  dataset_id = google_bigquery_dataset.main.dataset_id
  table_id   = each.key
}

resource "google_bigquery_table" "materialized_view" {
  for_each   = toset(var.materialized_views[*].view_id)
  dataset_id = google_bigquery_dataset.main.dataset_id
  table_id   = each.key
}

resource "google_bigquery_table" "external_table" {
  for_each   = toset(var.external_tables[*].table_id)
  dataset_id = google_bigquery_dataset.main.dataset_id
  table_id   = each.key
}

resource "google_bigquery_routine" "routine" {
  for_each   = toset(var.routines[*].routine_id)
  dataset_id = google_bigquery_dataset.main.dataset_id
  routine_id = each.key
}

output "project" { value = var.project_id }
output "bigquery_dataset" { value = google_bigquery_dataset.main }
output "bigquery_tables" { value = google_bigquery_table.main }
output "table_ids" { value = values(google_bigquery_table.main)[*].table_id }
