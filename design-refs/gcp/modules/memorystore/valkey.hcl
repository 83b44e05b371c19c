# modules/valkey.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-memorystore/tree/fbe704df3c42fb464407f45bd01112fd7219c361 (2026-04-02)

variable "project_id" {}
variable "instance_id" {}
variable "location" {}
variable "network" {}
variable "engine_version" { default = "VALKEY_8_0" }
variable "mode" { default = null }
variable "node_type" { default = null }
variable "shard_count" { default = 3 }
variable "replica_count" { default = 0 }
variable "zone_distribution_config_mode" { default = "MULTI_ZONE" }
variable "service_connection_policies" { default = {} }

resource "google_memorystore_instance" "valkey_cluster" {
  project        = var.project_id
  instance_id    = var.instance_id
  location       = var.location
  engine_version = var.engine_version
  mode           = var.mode
  node_type      = var.node_type
  shard_count    = var.shard_count
  replica_count  = var.replica_count

  desired_psc_auto_connections { network = var.network }
  zone_distribution_config { mode = var.zone_distribution_config_mode }
}

resource "google_network_connectivity_service_connection_policy" "service_connection_policies" {
  for_each      = var.service_connection_policies
  name          = each.key
  location      = var.location
  network       = var.network
  service_class = "gcp-memorystore"
}

output "id" { value = google_memorystore_instance.valkey_cluster.id }
output "endpoints" { value = google_memorystore_instance.valkey_cluster.endpoints }
output "valkey_cluster" { value = google_memorystore_instance.valkey_cluster }
