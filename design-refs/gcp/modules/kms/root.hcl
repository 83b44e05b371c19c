# A key ring and its keys. The grants on them are left out.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kms/tree/f36b03c6f660303b5798fb9bca579f567111d28c (2025-11-21)

variable "project_id" {}
variable "location" {}
variable "keyring" {}
variable "keys" { default = [] }
variable "prevent_destroy" { default = true }
variable "purpose" { default = "ENCRYPT_DECRYPT" }
variable "key_rotation_period" { default = "7776000s" }
variable "key_protection_level" { default = "SOFTWARE" }

resource "google_kms_key_ring" "key_ring" {
  project  = var.project_id
  name     = var.keyring
  location = var.location
}

resource "google_kms_crypto_key" "key" {
  count           = var.prevent_destroy ? length(var.keys) : 0
  name            = var.keys[count.index]
  key_ring        = google_kms_key_ring.key_ring.id
  purpose         = var.purpose
  rotation_period = var.key_rotation_period

  version_template { protection_level = var.key_protection_level }
}

resource "google_kms_crypto_key" "key_ephemeral" {
  count           = var.prevent_destroy ? 0 : length(var.keys)
  name            = var.keys[count.index]
  key_ring        = google_kms_key_ring.key_ring.id
  purpose         = var.purpose
  rotation_period = var.key_rotation_period

  version_template { protection_level = var.key_protection_level }
}

locals {
  ids = concat(google_kms_crypto_key.key, google_kms_crypto_key.key_ephemeral)[*].id
}

output "keyring" { value = google_kms_key_ring.key_ring.id }
output "keyring_name" { value = google_kms_key_ring.key_ring.name }
output "keys" { value = zipmap(var.keys, local.ids) }
output "key_id_list" { value = local.ids }
