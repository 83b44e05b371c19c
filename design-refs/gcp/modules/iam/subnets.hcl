# modules/subnets_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "subnets" { default = [] }

locals {
  targets = var.subnets
}

resource "google_compute_subnetwork_iam_binding" "subnet_iam_authoritative" {
  for_each   = local.authoritative
  subnetwork = each.value.target
  role       = each.value.role
  members    = each.value.members
}

resource "google_compute_subnetwork_iam_member" "subnet_iam_additive" {
  for_each   = local.additive
  subnetwork = each.value.target
  role       = each.value.role
  member     = each.value.member
}
