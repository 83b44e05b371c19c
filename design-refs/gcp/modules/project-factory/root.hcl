# The root module. Its budgets, quotas and Shared VPC grants are left out.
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

module "project-factory" {
  source                  = "terraform-google-modules/project-factory/google//modules/core_project_factory"
  name                    = var.name
  project_id              = var.project_id
  activate_apis           = var.activate_apis
  activate_api_identities = var.activate_api_identities
  create_project_sa       = var.create_project_sa
  project_sa_name         = var.project_sa_name
  bucket_project          = var.bucket_project
  bucket_name             = var.bucket_name
  bucket_location         = var.bucket_location
}

output "project_id" { value = module.project-factory.project_id }
output "project_name" { value = module.project-factory.project_name }
output "project_number" { value = module.project-factory.project_number }
output "service_account_email" { value = module.project-factory.service_account_email }
