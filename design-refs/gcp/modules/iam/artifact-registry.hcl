# modules/artifact_registry_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "repositories" { default = [] }

locals {
  targets = var.repositories
}

resource "google_artifact_registry_repository_iam_binding" "artifact_registry_iam_authoritative" {
  for_each   = local.authoritative
  repository = each.value.target
  role       = each.value.role
  members    = each.value.members
}

resource "google_artifact_registry_repository_iam_member" "artifact_registry_iam_additive" {
  for_each   = local.additive
  repository = each.value.target
  role       = each.value.role
  member     = each.value.member
}
