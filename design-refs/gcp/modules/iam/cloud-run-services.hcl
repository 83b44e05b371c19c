# modules/cloud_run_services_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "cloud_run_services" { default = [] }

locals {
  targets = var.cloud_run_services
}

resource "google_cloud_run_service_iam_binding" "cloud_run_iam_authoritative" {
  for_each = local.authoritative
  service  = each.value.target
  role     = each.value.role
  members  = each.value.members
}

resource "google_cloud_run_service_iam_member" "cloud_run_iam_additive" {
  for_each = local.additive
  service  = each.value.target
  role     = each.value.role
  member   = each.value.member
}
