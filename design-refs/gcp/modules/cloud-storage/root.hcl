# The root module: a bucket for each name.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-cloud-storage/tree/7750e14de596920849d48566d9b3c2bbfa305dc7 (2026-02-23)

variable "project_id" {}
variable "names" {}
variable "prefix" { default = "" }
variable "location" { default = "EU" }
variable "storage_class" { default = "STANDARD" }
variable "versioning" { default = {} }
variable "encryption_key_names" { default = {} }
variable "lifecycle_rules" { default = [] }
variable "public_access_prevention" { default = "inherited" }
variable "set_admin_roles" { default = false }
variable "admins" { default = [] }
variable "bucket_admins" { default = {} }
variable "set_creator_roles" { default = false }
variable "creators" { default = [] }
variable "bucket_creators" { default = {} }
variable "set_viewer_roles" { default = false }
variable "viewers" { default = [] }
variable "bucket_viewers" { default = {} }
variable "set_storage_admin_roles" { default = false }
variable "storage_admins" { default = [] }
variable "bucket_storage_admins" { default = {} }

resource "google_storage_bucket" "buckets" {
  for_each                 = toset(var.names)
  project                  = var.project_id
  name                     = var.prefix == "" ? each.key : "${var.prefix}-${each.key}"
  location                 = var.location
  storage_class            = var.storage_class
  public_access_prevention = var.public_access_prevention
  lifecycle_rule           = [for rule in var.lifecycle_rules : { action = [rule.action], condition = [rule.condition] }]

  versioning { enabled = lookup(var.versioning, lower(each.key), false) }

  dynamic "encryption" {
    for_each = lookup(var.encryption_key_names, lower(each.key), null)[*]
    content { default_kms_key_name = encryption.value }
  }
}

resource "google_storage_bucket_iam_binding" "admins" {
  for_each = toset([for name in var.names : name if var.set_admin_roles])
  bucket   = google_storage_bucket.buckets[each.key].name
  role     = "roles/storage.objectAdmin"
  members  = compact(concat(var.admins, split(",", lookup(var.bucket_admins, each.key, ""))))
}

resource "google_storage_bucket_iam_binding" "creators" {
  for_each = toset([for name in var.names : name if var.set_creator_roles])
  bucket   = google_storage_bucket.buckets[each.key].name
  role     = "roles/storage.objectCreator"
  members  = compact(concat(var.creators, split(",", lookup(var.bucket_creators, each.key, ""))))
}

resource "google_storage_bucket_iam_binding" "viewers" {
  for_each = toset([for name in var.names : name if var.set_viewer_roles])
  bucket   = google_storage_bucket.buckets[each.key].name
  role     = "roles/storage.objectViewer"
  members  = compact(concat(var.viewers, split(",", lookup(var.bucket_viewers, each.key, ""))))
}

resource "google_storage_bucket_iam_binding" "storage_admins" {
  for_each = toset([for name in var.names : name if var.set_storage_admin_roles])
  bucket   = google_storage_bucket.buckets[each.key].name
  role     = "roles/storage.admin"
  members  = compact(concat(var.storage_admins, split(",", lookup(var.bucket_storage_admins, each.key, ""))))
}

locals {
  buckets = [for name in var.names : google_storage_bucket.buckets[name]]
}

output "bucket" { value = local.buckets[0] }
output "name" { value = local.buckets[0].name }
output "url" { value = local.buckets[0].url }
output "buckets" { value = local.buckets }
output "names_list" { value = local.buckets[*].name }
output "urls_list" { value = local.buckets[*].url }
output "buckets_map" { value = google_storage_bucket.buckets }
output "names" { value = zipmap(var.names, local.buckets[*].name) }
output "urls" { value = zipmap(var.names, local.buckets[*].url) }
