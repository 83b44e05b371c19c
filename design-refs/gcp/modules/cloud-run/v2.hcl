# modules/v2: a service in the second API.
# Names and defaults: https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/tree/3cb02255abecdfc2775434519ed533013f867799 (2026-05-13)

variable "project_id" {}
variable "service_name" {}
variable "location" {}
variable "ingress" { default = "INGRESS_TRAFFIC_ALL" }
variable "timeout" { default = null }
variable "max_instance_request_concurrency" { default = null }
variable "service_scaling" { default = null }
variable "template_scaling" { default = null }
variable "node_selector" { default = null }
variable "vpc_access" { default = null }
variable "volumes" { default = [] }
variable "encryption_key" { default = null }
variable "enable_prometheus_sidecar" { default = false }
variable "service_account" { default = null }
variable "create_service_account" { default = true }
variable "service_account_project_roles" { default = [] }
variable "members" { default = [] }

variable "containers" {
  type = list(object({
    container_name  = optional(string)
    container_image = string
    env_vars        = optional(map(string), {})
    env_secret_vars = optional(map(object({ secret = string, version = string })), {})
    resources = optional(object({
      limits   = optional(object({ cpu = optional(string), memory = optional(string), nvidia_gpu = optional(string) }), {})
      cpu_idle = optional(bool, true)
    }), {})
  }))
}

locals {
  own_account = var.create_service_account && var.service_account == null
  email       = local.own_account ? google_service_account.sa[0].email : var.service_account
}

resource "google_service_account" "sa" {
  count      = local.own_account ? 1 : 0
  project    = var.project_id
  account_id = "${substr("${var.service_name}-${var.location}", 0, 27)}-sa"
}

resource "google_project_iam_member" "roles" {
  for_each = toset([for role in var.service_account_project_roles : role if local.own_account])
  project  = var.project_id
  role     = each.key
  member   = "serviceAccount:${local.email}"
}

resource "google_cloud_run_v2_service" "main" {
  project  = var.project_id
  name     = var.service_name
  location = var.location
  ingress  = var.ingress
  scaling  = var.service_scaling[*]

  template {
    timeout                          = var.timeout
    max_instance_request_concurrency = var.max_instance_request_concurrency
    service_account                  = local.email
    encryption_key                   = var.encryption_key
    scaling                          = var.template_scaling[*]
    node_selector                    = var.node_selector[*]
    volumes                          = [for volume in var.volumes : { for key, part in volume : key => (key == "name" ? part : part[*]) }]

    dynamic "vpc_access" {
      for_each = var.vpc_access[*]
      content {
        connector          = lookup(vpc_access.value, "connector", null)
        egress             = lookup(vpc_access.value, "egress", null)
        network_interfaces = lookup(vpc_access.value, "network_interfaces", null)[*]
      }
    }

    dynamic "containers" {
      for_each = var.containers
      content {
        name  = containers.value.container_name
        image = containers.value.container_image

        resources {
          cpu_idle = containers.value.resources.cpu_idle
          limits = {
            cpu              = containers.value.resources.limits.cpu
            memory           = containers.value.resources.limits.memory
            "nvidia.com/gpu" = containers.value.resources.limits.nvidia_gpu
          }
        }
        dynamic "env" {
          for_each = containers.value.env_vars
          content {
            name  = env.key
            value = env.value
          }
        }
        dynamic "env" {
          for_each = containers.value.env_secret_vars
          content {
            name = env.key
            value_source { secret_key_ref = [env.value] }
          }
        }
      }
    }

    dynamic "containers" {
      for_each = var.enable_prometheus_sidecar ? ["collector"] : []
      content {
        name = containers.value
        resources { cpu_idle = true }
      }
    }
  }
}

resource "google_cloud_run_v2_service_iam_member" "authorize" {
  for_each = toset(var.members)
  name     = google_cloud_run_v2_service.main.name
  role     = "roles/run.invoker"
  member   = each.value
}

output "service_name" { value = google_cloud_run_v2_service.main.name }
output "service_id" { value = google_cloud_run_v2_service.main.id }
output "service_uri" { value = google_cloud_run_v2_service.main.uri }
output "service_account_id" { value = { id = local.email, email = local.email, member = "serviceAccount:${local.email}" } }
output "project_id" { value = var.project_id }
output "location" { value = var.location }
