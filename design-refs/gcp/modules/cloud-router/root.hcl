# A router and its NAT gateways.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-cloud-router/tree/5a3338f42c927f4f3fa9efd6dff2767c35a4f5f0 (2026-04-07)

variable "name" {}
variable "network" {}
variable "region" {}
variable "nats" { default = [] }

resource "google_compute_router" "router" {
  name    = var.name
  region  = var.region
  network = var.network
}

resource "google_compute_router_nat" "nats" {
  for_each                           = { for nat in var.nats : nat.name => nat }
  name                               = each.key
  region                             = var.region
  router                             = google_compute_router.router.name
  nat_ips                            = lookup(each.value, "nat_ips", [])
  source_subnetwork_ip_ranges_to_nat = lookup(each.value, "source_subnetwork_ip_ranges_to_nat", "ALL_SUBNETWORKS_ALL_IP_RANGES")
  subnetwork                         = lookup(each.value, "subnetworks", [])
}

output "router" { value = google_compute_router.router }
output "nat" { value = google_compute_router_nat.nats }
