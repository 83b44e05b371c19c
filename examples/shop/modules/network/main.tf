variable "name" {
  type = string
}

variable "region" {
  type = string
}

resource "google_compute_network" "this" {
  name                    = var.name
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "services" {
  name          = "${var.name}-services"
  region        = var.region
  network       = google_compute_network.this.id
  ip_cidr_range = cidrsubnet("10.20.0.0/16", 4, 0)
}

resource "google_compute_global_address" "managed_services" {
  name          = "${var.name}-managed"
  purpose       = "VPC_PEERING"
  address_type  = "INTERNAL"
  prefix_length = 20
  network       = google_compute_network.this.id
}

resource "google_service_networking_connection" "this" {
  network                 = google_compute_network.this.id
  service                 = "servicenetworking.googleapis.com"
  reserved_peering_ranges = [google_compute_global_address.managed_services.name]
}

output "id" {
  value = google_compute_network.this.id
}

output "subnet_id" {
  value = google_compute_subnetwork.services.id
}
