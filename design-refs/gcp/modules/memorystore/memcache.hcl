# modules/memcache.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-memorystore/tree/fbe704df3c42fb464407f45bd01112fd7219c361 (2026-04-02)

variable "project_id" { default = null }
variable "name" {}
variable "region" {}
variable "zones" { default = null }
variable "node_count" { default = 1 }
variable "cpu_count" { default = 1 }
variable "memory_size_mb" { default = 1024 }
variable "authorized_network" { default = null }

resource "google_memcache_instance" "self" {
  project            = var.project_id
  name               = var.name
  region             = var.region
  zones              = var.zones
  node_count         = var.node_count
  authorized_network = var.authorized_network

  node_config {
    cpu_count      = var.cpu_count
    memory_size_mb = var.memory_size_mb
  }
}

output "region" { value = var.region }
