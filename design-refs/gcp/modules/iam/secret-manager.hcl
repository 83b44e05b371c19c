# modules/secret_manager_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "secrets" { default = [] }

locals {
  targets = var.secrets
}

resource "google_secret_manager_secret_iam_binding" "secret_manager_iam_authoritative" {
  for_each  = local.authoritative
  secret_id = each.value.target
  role      = each.value.role
  members   = each.value.members
}

resource "google_secret_manager_secret_iam_member" "secret_manager_iam_additive" {
  for_each  = local.additive
  secret_id = each.value.target
  role      = each.value.role
  member    = each.value.member
}
