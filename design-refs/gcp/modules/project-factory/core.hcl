# modules/core_project_factory: a project, its APIs, its service account and its bucket.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-project-factory/tree/9ba104b249579d1ccf3662ecebee9a210e3dcdbd (2026-06-05)

variable "name" {}
variable "project_id" { default = "" }
variable "activate_apis" { default = ["compute.googleapis.com"] }
variable "activate_api_identities" { default = [] }
variable "create_project_sa" { default = true }
variable "project_sa_name" { default = "project-service-account" }
variable "bucket_project" { default = "" }
variable "bucket_name" { default = "" }
variable "bucket_location" { default = "US" }

resource "google_project" "main" {
  name       = var.name
  project_id = coalesce(var.project_id, var.name)
}

module "project_services" {
  source                  = "terraform-google-modules/project-factory/google//modules/project_services"
  project_id              = google_project.main.project_id
  activate_apis           = var.activate_apis
  activate_api_identities = var.activate_api_identities
}

resource "google_service_account" "default_service_account" {
  count      = var.create_project_sa ? 1 : 0
  project    = google_project.main.project_id
  account_id = var.project_sa_name
}

resource "google_storage_bucket" "project_bucket" {
  count    = var.bucket_project == "" ? 0 : 1
  project  = var.bucket_project
  name     = coalesce(var.bucket_name, "${google_project.main.project_id}-state")
  location = var.bucket_location
}

output "project_id" { value = google_project.main.project_id }
output "project_name" { value = google_project.main.name }
output "project_number" { value = google_project.main.number }
output "service_account_email" { value = var.create_project_sa ? google_service_account.default_service_account[0].email : "" }
