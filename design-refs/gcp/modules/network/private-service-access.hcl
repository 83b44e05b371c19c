# modules/private-service-access.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-network/tree/3012d98fcb709d5ba456e0d93f42ab61028f7655 (2026-05-03)

variable "network_id" {}
variable "address_name" { default = "private-ip-address" }
variable "prefix_length" { default = 16 }

resource "google_compute_global_address" "private_ip_address" {
  name          = var.address_name
  network       = var.network_id
  address_type  = "INTERNAL"
  purpose       = "VPC_PEERING"
  prefix_length = var.prefix_length
}

resource "google_service_networking_connection" "private_vpc_connection" {
  network                 = var.network_id
  service                 = "servicenetworking.googleapis.com"
  reserved_peering_ranges = [google_compute_global_address.private_ip_address.name]
}
