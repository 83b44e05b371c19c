# modules/vpc.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-network/tree/3012d98fcb709d5ba456e0d93f42ab61028f7655 (2026-05-03)

variable "project_id" {}
variable "network_name" {}
variable "routing_mode" { default = "GLOBAL" }
variable "auto_create_subnetworks" { default = false }
variable "shared_vpc_host" { default = false }

resource "google_compute_network" "network" {
  project                 = var.project_id
  name                    = var.network_name
  routing_mode            = var.routing_mode
  auto_create_subnetworks = var.auto_create_subnetworks
}

resource "google_compute_shared_vpc_host_project" "shared_vpc_host" {
  count   = var.shared_vpc_host ? 1 : 0
  project = var.project_id
}

output "project_id" { value = var.project_id }
output "network" { value = google_compute_network.network }
output "network_id" { value = google_compute_network.network.id }
output "network_name" { value = google_compute_network.network.name }
output "network_self_link" { value = google_compute_network.network.self_link }
