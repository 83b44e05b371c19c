# modules/project_services. The service agents that it can create are left out.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-project-factory/tree/9ba104b249579d1ccf3662ecebee9a210e3dcdbd (2026-06-05)

variable "project_id" {}
variable "enable_apis" { default = true }
variable "activate_apis" { default = [] }
variable "activate_api_identities" { default = [] }

resource "google_project_service" "project_services" {
  for_each = var.enable_apis ? setunion(var.activate_apis, var.activate_api_identities[*].api) : toset([])
  project  = var.project_id
  service  = each.key
}

output "project_id" { value = var.project_id }
output "enabled_apis" { value = keys(google_project_service.project_services) }
