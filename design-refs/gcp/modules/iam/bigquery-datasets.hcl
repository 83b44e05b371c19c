# modules/bigquery_datasets_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "bigquery_datasets" { default = [] }

locals {
  targets = var.bigquery_datasets
}

resource "google_bigquery_dataset_iam_binding" "bigquery_dataset_iam_authoritative" {
  for_each   = local.authoritative
  dataset_id = each.value.target
  role       = each.value.role
  members    = each.value.members
}

resource "google_bigquery_dataset_iam_member" "bigquery_dataset_iam_additive" {
  for_each   = local.additive
  dataset_id = each.value.target
  role       = each.value.role
  member     = each.value.member
}
