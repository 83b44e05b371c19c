# modules/folders_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "folders" { default = [] }

locals {
  targets = var.folders
}

resource "google_folder_iam_binding" "folder_iam_authoritative" {
  for_each = local.authoritative
  folder   = each.value.target
  role     = each.value.role
  members  = each.value.members
}

resource "google_folder_iam_member" "folder_iam_additive" {
  for_each = local.additive
  folder   = each.value.target
  role     = each.value.role
  member   = each.value.member
}
