# A zone of one type, and its records.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-cloud-dns/tree/6d289716447745ebb98fe2102973a0f24aaf7e8e (2026-02-23)

variable "name" {}
variable "domain" {}
variable "type" { default = "private" }
variable "private_visibility_config_networks" { default = [] }
variable "recordsets" { default = [] }

locals {
  networks = [for network in var.private_visibility_config_networks : { network_url = network }]
  zone = concat(
    google_dns_managed_zone.public,
    google_dns_managed_zone.private,
    google_dns_managed_zone.peering,
    google_dns_managed_zone.forwarding,
    google_dns_managed_zone.reverse_lookup,
    google_dns_managed_zone.service_directory,
  )[0]
}

resource "google_dns_managed_zone" "public" {
  count      = var.type == "public" ? 1 : 0
  name       = var.name
  dns_name   = var.domain
  visibility = "public"
}

resource "google_dns_managed_zone" "private" {
  count      = var.type == "private" ? 1 : 0
  name       = var.name
  dns_name   = var.domain
  visibility = "private"

  private_visibility_config { networks = local.networks }
}

resource "google_dns_managed_zone" "peering" {
  count      = var.type == "peering" ? 1 : 0
  name       = var.name
  dns_name   = var.domain
  visibility = "private"

  private_visibility_config { networks = local.networks }
}

resource "google_dns_managed_zone" "forwarding" {
  count      = var.type == "forwarding" ? 1 : 0
  name       = var.name
  dns_name   = var.domain
  visibility = "private"

  private_visibility_config { networks = local.networks }
}

resource "google_dns_managed_zone" "reverse_lookup" {
  count      = var.type == "reverse_lookup" ? 1 : 0
  name       = var.name
  dns_name   = var.domain
  visibility = "private"

  private_visibility_config { networks = local.networks }
}

resource "google_dns_managed_zone" "service_directory" {
  count      = var.type == "service_directory" ? 1 : 0
  name       = var.name
  dns_name   = var.domain
  visibility = "private"

  private_visibility_config { networks = local.networks }
}

resource "google_dns_record_set" "cloud-static-records" {
  for_each     = { for record in var.recordsets : "${record.name}/${record.type}" => record }
  managed_zone = local.zone.name
  name         = join(".", compact([each.value.name, var.domain]))
  type         = each.value.type
  rrdatas      = lookup(each.value, "records", null)
}

output "name" { value = local.zone.name }
output "domain" { value = var.domain }
output "name_servers" { value = local.zone.name_servers }
