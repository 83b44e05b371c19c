# What the standard and Autopilot cluster modules share: the location and the nodes' service account.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "project_id" {}
variable "name" {}
variable "network" {}
variable "subnetwork" {}
variable "regional" { default = true }
variable "region" { default = null }
variable "zones" { default = [] }
variable "cluster_resource_labels" { default = null }
variable "database_encryption" { default = null }
variable "create_service_account" { default = true }
variable "service_account" { default = "" }
variable "service_account_name" { default = "" }
variable "add_cluster_firewall_rules" { default = false }
variable "add_master_webhook_firewall_rules" { default = false }

locals {
  location = var.regional ? var.region : var.zones[0]
  # A zonal cluster's first zone is its location. A regional one without zones gets three, as with the provider alone.
  node_locations  = var.regional ? (length(compact(var.zones)) > 0 ? compact(var.zones) : null) : slice(var.zones, 1, length(var.zones))
  service_account = var.create_service_account && contains(["", "create"], var.service_account) ? google_service_account.cluster_service_account[0].email : var.service_account
}

resource "google_service_account" "cluster_service_account" {
  count      = var.create_service_account ? 1 : 0
  project    = var.project_id
  account_id = coalesce(var.service_account_name, "tf-gke-${substr(var.name, 0, 15)}")
}

resource "google_compute_firewall" "intra_egress" {
  count     = var.add_cluster_firewall_rules ? 1 : 0
  name      = "gke-${substr(var.name, 0, 36)}-intra-cluster-egress"
  network   = var.network
  direction = "EGRESS"
}

resource "google_compute_firewall" "master_webhooks" {
  count     = var.add_cluster_firewall_rules || var.add_master_webhook_firewall_rules ? 1 : 0
  name      = "gke-${substr(var.name, 0, 36)}-webhooks"
  network   = var.network
  direction = "INGRESS"
}

output "cluster_id" { value = google_container_cluster.primary.id }
output "name" { value = google_container_cluster.primary.name }
output "location" { value = google_container_cluster.primary.location }
output "region" { value = replace(local.location, "/-[a-z]$/", "") }
output "endpoint" { value = google_container_cluster.primary.endpoint }
output "service_account" { value = local.service_account }
