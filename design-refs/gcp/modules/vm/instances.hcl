# modules/compute_instance, whose instances modules/umig has as well.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-vm/tree/9af81236efdd7d16c32e7254d6b7db12547ab5e3 (2026-04-30)

variable "instance_template" {}
variable "project_id" { default = null }
variable "region" { default = null }
variable "zone" { default = null }
variable "zones" { default = [] }
variable "num_instances" { default = 1 }
variable "static_ips" { default = [] }
variable "hostname" { default = "" }
variable "add_hostname_suffix" { default = true }
variable "hostname_suffix_separator" { default = "-" }
variable "network" { default = null }
variable "subnetwork" { default = null }
variable "access_config" { default = [] }

locals {
  hostname = coalesce(var.hostname, "default")
  zones    = concat(var.zone[*], var.zones)
}

resource "google_compute_instance_from_template" "compute_instance" {
  count                    = length(var.static_ips) > 0 ? length(var.static_ips) : var.num_instances
  project                  = var.project_id
  name                     = var.add_hostname_suffix ? "${local.hostname}${var.hostname_suffix_separator}${format("%03d", count.index + 1)}" : local.hostname
  source_instance_template = var.instance_template
  zone                     = length(local.zones) > 0 ? element(local.zones, count.index) : null
  # The real resource has no region. Without a zone the module asks GCP for one, and this is all that places the instance.
  region = length(local.zones) > 0 ? null : var.region

  network_interface {
    network    = var.network
    subnetwork = var.subnetwork

    dynamic "access_config" {
      # modules/umig takes a list for each instance.
      for_each = local.grouped ? try(var.access_config[count.index], []) : var.access_config
      content { nat_ip = lookup(access_config.value, "nat_ip", null) }
    }
  }
}

output "instances_details" { value = google_compute_instance_from_template.compute_instance }
output "instances_self_links" { value = google_compute_instance_from_template.compute_instance[*].self_link }
