# modules/redis-cluster.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-memorystore/tree/fbe704df3c42fb464407f45bd01112fd7219c361 (2026-04-02)

variable "project_id" {}
variable "name" {}
variable "region" {}
variable "network" {}
variable "node_type" { default = null }
variable "shard_count" { default = 3 }
variable "replica_count" { default = 0 }
variable "zone_distribution_config_mode" { default = "MULTI_ZONE" }
variable "kms_key" { default = null }
variable "service_connection_policies" { default = {} }

resource "google_redis_cluster" "redis_cluster" {
  project       = var.project_id
  name          = var.name
  region        = var.region
  node_type     = var.node_type
  shard_count   = var.shard_count
  replica_count = var.replica_count
  kms_key       = var.kms_key
  psc_configs   = [for network in var.network : { network = network }]

  zone_distribution_config { mode = var.zone_distribution_config_mode }
}

resource "google_network_connectivity_service_connection_policy" "service_connection_policies" {
  for_each      = var.service_connection_policies
  name          = each.key
  location      = var.region
  network       = each.value.network_name
  service_class = "gcp-memorystore-redis"
}

output "id" { value = google_redis_cluster.redis_cluster.id }
output "discovery_endpoints" { value = google_redis_cluster.redis_cluster.discovery_endpoints }
output "redis_cluster" { value = google_redis_cluster.redis_cluster }
