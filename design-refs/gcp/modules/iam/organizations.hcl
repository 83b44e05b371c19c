# modules/organizations_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "organizations" { default = [] }

locals {
  targets = var.organizations
}

resource "google_organization_iam_binding" "organization_iam_authoritative" {
  for_each = local.authoritative
  org_id   = each.value.target
  role     = each.value.role
  members  = each.value.members
}

resource "google_organization_iam_member" "organization_iam_additive" {
  for_each = local.additive
  org_id   = each.value.target
  role     = each.value.role
  member   = each.value.member
}
