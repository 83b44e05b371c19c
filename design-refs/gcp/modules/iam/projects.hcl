# modules/projects_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "projects" { default = [] }

locals {
  targets = var.projects
}

resource "google_project_iam_binding" "project_iam_authoritative" {
  for_each = local.authoritative
  project  = each.value.target
  role     = each.value.role
  members  = each.value.members
}

resource "google_project_iam_member" "project_iam_additive" {
  for_each = local.additive
  project  = each.value.target
  role     = each.value.role
  member   = each.value.member
}
