# modules/kms_crypto_keys_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "kms_crypto_keys" { default = [] }

locals {
  targets = var.kms_crypto_keys
}

resource "google_kms_crypto_key_iam_binding" "kms_crypto_key_iam_authoritative" {
  for_each      = local.authoritative
  crypto_key_id = each.value.target
  role          = each.value.role
  members       = each.value.members
}

resource "google_kms_crypto_key_iam_member" "kms_crypto_key_iam_additive" {
  for_each      = local.additive
  crypto_key_id = each.value.target
  role          = each.value.role
  member        = each.value.member
}
