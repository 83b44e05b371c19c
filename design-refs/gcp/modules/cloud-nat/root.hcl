# A NAT gateway, and its router if asked.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-cloud-nat/tree/8fcc03dad1fd73b9761e6ae3123f0377d192333b (2026-02-23)

variable "project_id" {}
variable "region" {}
variable "router" {}
variable "name" { default = "" }
variable "create_router" { default = false }
variable "network" { default = null }
variable "nat_ips" { default = [] }
variable "source_subnetwork_ip_ranges_to_nat" { default = "ALL_SUBNETWORKS_ALL_IP_RANGES" }
variable "subnetworks" { default = [] }

resource "google_compute_router" "router" {
  count   = var.create_router ? 1 : 0
  project = var.project_id
  name    = var.router
  region  = var.region
  network = var.network
}

resource "google_compute_router_nat" "main" {
  project                            = var.project_id
  name                               = coalesce(var.name, "cloud-nat")
  region                             = var.region
  router                             = var.create_router ? google_compute_router.router[0].name : var.router
  nat_ips                            = var.nat_ips
  nat_ip_allocate_option             = length(var.nat_ips) == 0 ? "AUTO_ONLY" : "MANUAL_ONLY"
  source_subnetwork_ip_ranges_to_nat = var.source_subnetwork_ip_ranges_to_nat
  subnetwork                         = var.subnetworks
}

output "name" { value = google_compute_router_nat.main.name }
output "region" { value = var.region }
output "router_name" { value = google_compute_router_nat.main.router }
