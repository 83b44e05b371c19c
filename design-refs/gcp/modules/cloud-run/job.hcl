# modules/job-exec.
# Names and defaults: https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/tree/3cb02255abecdfc2775434519ed533013f867799 (2026-05-13)

variable "project_id" {}
variable "name" {}
variable "location" {}
variable "image" {}
variable "limits" { default = null }
variable "task_count" { default = null }
variable "parallelism" { default = null }
variable "timeout" { default = "600s" }
variable "env_vars" { default = [] }
variable "env_secret_vars" { default = [] }
variable "volumes" { default = [] }
variable "vpc_access" { default = [] }
variable "service_account_email" { default = "" }
variable "create_service_account" { default = false }

resource "google_service_account" "sa" {
  count      = var.create_service_account && var.service_account_email == "" ? 1 : 0
  project    = var.project_id
  account_id = "${substr(var.name, 0, 27)}-sa"
}

resource "google_cloud_run_v2_job" "job" {
  project  = var.project_id
  name     = var.name
  location = var.location

  template {
    task_count  = var.task_count
    parallelism = var.parallelism

    template {
      timeout         = var.timeout
      service_account = length(google_service_account.sa) > 0 ? google_service_account.sa[0].email : var.service_account_email
      vpc_access      = var.vpc_access
      volumes         = [for volume in var.volumes : { for key, part in volume : key => (key == "name" ? part : part[*]) }]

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
            name         = env.value.name
            value_source = [for source in env.value.value_source : { secret_key_ref = [source.secret_key_ref] }]
          }
        }
      }
    }
  }
}

output "id" { value = google_cloud_run_v2_job.job.id }
