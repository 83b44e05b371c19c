# modules/service_accounts_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "service_accounts" { default = [] }

locals {
  targets = var.service_accounts
}

resource "google_service_account_iam_binding" "service_account_iam_authoritative" {
  for_each           = local.authoritative
  service_account_id = each.value.target
  role               = each.value.role
  members            = each.value.members
}

resource "google_service_account_iam_member" "service_account_iam_additive" {
  for_each           = local.additive
  service_account_id = each.value.target
  role               = each.value.role
  member             = each.value.member
}
