# modules/simple_bucket.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-cloud-storage/tree/7750e14de596920849d48566d9b3c2bbfa305dc7 (2026-02-23)

variable "project_id" {}
variable "name" {}
variable "location" {}
variable "storage_class" { default = null }
variable "versioning" { default = true }
variable "encryption" { default = null }
variable "internal_encryption_config" { default = {} }
variable "website" { default = {} }
variable "lifecycle_rules" { default = [] }
variable "public_access_prevention" { default = "inherited" }
variable "iam_members" { default = [] }

locals {
  own_key = lookup(var.internal_encryption_config, "create_encryption_key", false)
}

module "encryption_key" {
  source          = "terraform-google-modules/kms/google"
  count           = local.own_key ? 1 : 0
  project_id      = var.project_id
  location        = lower(var.location)
  keyring         = var.name
  keys            = [var.name]
  prevent_destroy = lookup(var.internal_encryption_config, "prevent_destroy", false)
}

resource "google_storage_bucket" "bucket" {
  project                  = var.project_id
  name                     = var.name
  location                 = var.location
  storage_class            = var.storage_class
  public_access_prevention = var.public_access_prevention
  encryption               = local.own_key ? [{ default_kms_key_name = module.encryption_key[0].key_id_list[0] }] : var.encryption[*]
  website                  = length(var.website) > 0 ? [var.website] : null
  lifecycle_rule           = [for rule in var.lifecycle_rules : { action = [rule.action], condition = [rule.condition] }]

  versioning { enabled = var.versioning }
}

resource "google_storage_bucket_iam_member" "members" {
  for_each = { for at, grant in var.iam_members : at => grant }
  bucket   = google_storage_bucket.bucket.name
  role     = each.value.role
  member   = each.value.member
}

output "bucket" { value = google_storage_bucket.bucket }
output "name" { value = google_storage_bucket.bucket.name }
output "url" { value = google_storage_bucket.bucket.url }
