# modules/instance_template. Startup scripts and metadata, which often hold secrets, are left out.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-vm/tree/9af81236efdd7d16c32e7254d6b7db12547ab5e3 (2026-04-30)

variable "project_id" { default = null }
variable "region" { default = null }
variable "name_prefix" { default = "default-instance-template" }
variable "machine_type" { default = "n1-standard-1" }
variable "gpu" { default = null }
variable "preemptible" { default = false }
variable "spot" { default = false }
variable "enable_nested_virtualization" { default = false }
variable "source_image" { default = "" }
variable "source_image_family" { default = "" }
variable "source_image_project" { default = "" }
variable "disk_size_gb" { default = 100 }
variable "disk_type" { default = "pd-standard" }
variable "disk_encryption_key" { default = null }
variable "additional_disks" { default = [] }
variable "network" { default = null }
variable "subnetwork" { default = null }
variable "access_config" { default = [] }
variable "additional_networks" { default = [] }
variable "tags" { default = [] }
variable "service_account" { default = null }
variable "create_service_account" { default = true }

locals {
  own_account = var.create_service_account && var.service_account == null
  image       = coalesce(var.source_image, var.source_image_family, "rocky-linux-9-optimized-gcp")
}

resource "google_service_account" "sa" {
  count      = local.own_account ? 1 : 0
  project    = var.project_id
  account_id = "${substr(join("-", compact([var.name_prefix, var.region])), 0, 27)}-sa"
}

resource "google_compute_instance_template" "tpl" {
  project           = var.project_id
  region            = var.region
  name_prefix       = "${var.name_prefix}-"
  machine_type      = var.machine_type
  tags              = var.tags
  guest_accelerator = var.gpu[*]
  service_account   = local.own_account ? [{ email = google_service_account.sa[0].email }] : [for account in var.service_account[*] : { email = lookup(account, "email", null) }]

  scheduling {
    preemptible        = var.preemptible || var.spot
    provisioning_model = var.spot ? "SPOT" : null
  }
  advanced_machine_features { enable_nested_virtualization = var.enable_nested_virtualization }

  disk {
    boot                = true
    source_image        = "${coalesce(var.source_image_project, "rocky-linux-cloud")}/${local.image}"
    disk_size_gb        = tonumber(var.disk_size_gb)
    disk_type           = var.disk_type
    disk_encryption_key = [for key in var.disk_encryption_key[*] : { kms_key_self_link = key }]
  }
  dynamic "disk" {
    for_each = var.additional_disks
    content {
      source       = lookup(disk.value, "source", null)
      disk_size_gb = tonumber(lookup(disk.value, "disk_size_gb", null))
      disk_type    = lookup(disk.value, "disk_type", null)
    }
  }

  dynamic "network_interface" {
    for_each = concat([{ network = var.network, subnetwork = var.subnetwork, access_config = var.access_config }], var.additional_networks)
    content {
      network    = lookup(network_interface.value, "network", null)
      subnetwork = lookup(network_interface.value, "subnetwork", null)

      dynamic "access_config" {
        for_each = lookup(network_interface.value, "access_config", [])
        content { nat_ip = lookup(access_config.value, "nat_ip", null) }
      }
    }
  }
}

output "name" { value = google_compute_instance_template.tpl.name }
output "self_link" { value = google_compute_instance_template.tpl.self_link }
output "self_link_unique" { value = google_compute_instance_template.tpl.self_link_unique }
output "tags" { value = var.tags }
