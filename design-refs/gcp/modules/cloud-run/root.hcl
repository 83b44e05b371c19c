# The root module: a service in the first API.
# Names and defaults: https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/tree/3cb02255abecdfc2775434519ed533013f867799 (2026-05-13)

variable "project_id" {}
variable "service_name" {}
variable "location" {}
variable "image" {}
variable "limits" { default = null }
variable "timeout_seconds" { default = 120 }
variable "container_concurrency" { default = null }
variable "service_account_email" { default = null }
variable "service_annotations" { default = { "run.googleapis.com/ingress" = "all" } }
variable "template_annotations" { default = { "autoscaling.knative.dev/minScale" = "1", "autoscaling.knative.dev/maxScale" = "2" } }
variable "encryption_key" { default = null }
variable "env_vars" { default = [] }
variable "env_secret_vars" { default = [] }
variable "volumes" { default = [] }
variable "verified_domain_name" { default = [] }
variable "members" { default = [] }

resource "google_cloud_run_service" "main" {
  project  = var.project_id
  name     = var.service_name
  location = var.location

  metadata { annotations = var.service_annotations }

  template {
    metadata { annotations = merge(var.template_annotations, { "run.googleapis.com/encryption-key" = var.encryption_key }) }

    spec {
      timeout_seconds       = var.timeout_seconds
      container_concurrency = var.container_concurrency
      service_account_name  = var.service_account_email
      volumes               = var.volumes

      containers {
        image = var.image

        resources { limits = var.limits }

        dynamic "env" {
          for_each = var.env_vars
          content {
            name  = env.value.name
            value = env.value.value
          }
        }
        dynamic "env" {
          for_each = var.env_secret_vars
          content {
            name       = env.value.name
            value_from = [for from in env.value.value_from : { secret_key_ref = [from.secret_key_ref] }]
          }
        }
      }
    }
  }
}

resource "google_cloud_run_domain_mapping" "domain_map" {
  for_each = toset(flatten([var.verified_domain_name]))
  name     = each.key
  location = var.location

  spec { route_name = google_cloud_run_service.main.name }
}

resource "google_cloud_run_service_iam_member" "authorize" {
  count   = length(var.members)
  service = google_cloud_run_service.main.name
  role    = "roles/run.invoker"
  member  = var.members[count.index]
}

output "service_name" { value = google_cloud_run_service.main.name }
output "service_id" { value = google_cloud_run_service.main.id }
output "service_url" { value = google_cloud_run_service.main.status[0].url }
output "project_id" { value = var.project_id }
output "location" { value = var.location }
