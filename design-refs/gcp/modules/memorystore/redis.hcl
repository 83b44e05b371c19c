# The root module: one Redis instance.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-memorystore/tree/fbe704df3c42fb464407f45bd01112fd7219c361 (2026-04-02)

variable "project_id" { default = null }
variable "name" {}
variable "region" { default = null }
variable "location_id" { default = null }
variable "tier" { default = "STANDARD_HA" }
variable "memory_size_gb" { default = 1 }
variable "redis_version" { default = null }
variable "read_replicas_mode" { default = "READ_REPLICAS_DISABLED" }
variable "replica_count" { default = null }
variable "authorized_network" { default = null }
variable "customer_managed_key" { default = null }
variable "auth_enabled" { default = false }
variable "transit_encryption_mode" { default = "SERVER_AUTHENTICATION" }

resource "google_redis_instance" "default" {
  project                 = var.project_id
  name                    = var.name
  region                  = var.region
  location_id             = var.location_id
  tier                    = var.tier
  memory_size_gb          = var.memory_size_gb
  redis_version           = var.redis_version
  read_replicas_mode      = var.tier == "BASIC" ? null : var.read_replicas_mode
  replica_count           = var.tier == "BASIC" ? null : var.replica_count
  authorized_network      = var.authorized_network
  customer_managed_key    = var.customer_managed_key
  auth_enabled            = var.auth_enabled
  transit_encryption_mode = var.transit_encryption_mode
}

output "region" { value = var.region }
