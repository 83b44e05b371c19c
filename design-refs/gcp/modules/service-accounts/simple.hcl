# modules/simple-sa.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-service-accounts/tree/77ca2e445b4f74260ed94d7a281a39f394715755 (2026-02-23)

variable "project_id" {}
variable "name" {}
variable "project_roles" { default = [] }

resource "google_service_account" "sa" {
  project    = var.project_id
  account_id = var.name
}

resource "google_project_iam_member" "roles" {
  for_each = toset(var.project_roles)
  project  = var.project_id
  role     = each.key
  member   = google_service_account.sa.member
}

output "id" { value = google_service_account.sa.id }
output "email" { value = google_service_account.sa.email }
output "iam_email" { value = google_service_account.sa.member }
