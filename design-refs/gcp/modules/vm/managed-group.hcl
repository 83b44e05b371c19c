# What modules/mig and modules/mig_with_percent share: scaling and health checks.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-vm/tree/9af81236efdd7d16c32e7254d6b7db12547ab5e3 (2026-04-30)

variable "project_id" { default = null }
variable "region" {}
variable "hostname" { default = "default" }
variable "mig_name" { default = "" }
variable "autoscaler_name" { default = "" }
variable "target_size" { default = 1 }
variable "target_pools" { default = [] }
variable "distribution_policy_zones" { default = null }
variable "autoscaling_enabled" { default = false }
variable "min_replicas" { default = 2 }
variable "max_replicas" { default = 10 }
variable "health_check" { default = { type = "" } }

locals {
  target_size   = var.autoscaling_enabled ? null : var.target_size
  health_checks = concat(google_compute_health_check.https, google_compute_health_check.http, google_compute_health_check.tcp)[*].self_link
}

resource "google_compute_region_autoscaler" "autoscaler" {
  count  = var.autoscaling_enabled ? 1 : 0
  name   = coalesce(var.autoscaler_name, "${var.hostname}-autoscaler")
  region = var.region
  target = local.group.self_link

  autoscaling_policy {
    min_replicas = var.min_replicas
    max_replicas = var.max_replicas
  }
}

resource "google_compute_health_check" "https" {
  count = var.health_check.type == "https" ? 1 : 0
  name  = "${var.hostname}-https-healthcheck"
}

resource "google_compute_health_check" "http" {
  count = var.health_check.type == "http" ? 1 : 0
  name  = "${var.hostname}-http-healthcheck"
}

resource "google_compute_health_check" "tcp" {
  count = var.health_check.type == "tcp" ? 1 : 0
  name  = "${var.hostname}-tcp-healthcheck"
}

output "self_link" { value = local.group.self_link }
output "instance_group" { value = local.group.instance_group }
output "instance_group_manager" { value = local.group }
output "health_check_self_links" { value = local.health_checks }
