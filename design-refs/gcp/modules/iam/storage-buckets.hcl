# modules/storage_buckets_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "storage_buckets" { default = [] }

locals {
  targets = var.storage_buckets
}

resource "google_storage_bucket_iam_binding" "storage_bucket_iam_authoritative" {
  for_each = local.authoritative
  bucket   = each.value.target
  role     = each.value.role
  members  = each.value.members
}

resource "google_storage_bucket_iam_member" "storage_bucket_iam_additive" {
  for_each = local.additive
  bucket   = each.value.target
  role     = each.value.role
  member   = each.value.member
}
