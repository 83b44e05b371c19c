# modules/private_service_access: the peering that gives Cloud SQL a private address.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-sql-db/tree/25cf7833281c13578940ee5fe270cc962ddd3982 (2026-05-07)

variable "project_id" {}
variable "vpc_network" {}
variable "prefix_length" { default = 16 }

resource "google_compute_global_address" "google-managed-services-range" {
  project       = var.project_id
  name          = "google-managed-services-${var.vpc_network}"
  network       = var.vpc_network
  address_type  = "INTERNAL"
  purpose       = "VPC_PEERING"
  prefix_length = var.prefix_length
}

resource "google_service_networking_connection" "private_service_access" {
  network                 = var.vpc_network
  service                 = "servicenetworking.googleapis.com"
  reserved_peering_ranges = [google_compute_global_address.google-managed-services-range.name]
}

output "google_compute_global_address_name" { value = google_compute_global_address.google-managed-services-range.name }
output "peering_completed" { value = google_service_networking_connection.private_service_access.id }
