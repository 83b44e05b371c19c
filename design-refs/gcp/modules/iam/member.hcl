# modules/member_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "project_id" {}
variable "project_roles" {}
variable "service_account_address" {}
variable "prefix" { default = "serviceAccount" }

resource "google_project_iam_member" "project_iam_member" {
  for_each = toset(var.project_roles)
  project  = var.project_id
  role     = each.key
  member   = "${var.prefix}:${var.service_account_address}"
}
