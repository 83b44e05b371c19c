# The cluster of modules/gke-standard-cluster.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "initial_node_count" { default = 0 }
variable "remove_default_node_pool" { default = true }
variable "node_config" { default = null }
variable "node_pool" { default = null }

resource "google_container_cluster" "main" {
  project                  = var.project_id
  name                     = var.name
  location                 = var.location
  node_locations           = var.node_locations
  network                  = var.network
  subnetwork               = var.subnetwork
  initial_node_count       = var.initial_node_count
  remove_default_node_pool = var.remove_default_node_pool

  dynamic "node_config" {
    for_each = var.node_config[*]
    content {
      machine_type      = lookup(node_config.value, "machine_type", null)
      image_type        = lookup(node_config.value, "image_type", null)
      disk_size_gb      = lookup(node_config.value, "disk_size_gb", null)
      disk_type         = lookup(node_config.value, "disk_type", null)
      preemptible       = lookup(node_config.value, "preemptible", null)
      spot              = lookup(node_config.value, "spot", null)
      service_account   = lookup(node_config.value, "service_account", null)
      guest_accelerator = lookup(node_config.value, "guest_accelerator", null)[*]
    }
  }

  dynamic "node_pool" {
    for_each = var.node_pool == null ? [] : var.node_pool
    content {
      name               = lookup(node_pool.value, "name", null)
      node_count         = lookup(node_pool.value, "node_count", 1)
      initial_node_count = lookup(node_pool.value, "initial_node_count", null)
      node_locations     = lookup(node_pool.value, "node_locations", null)
      autoscaling        = lookup(node_pool.value, "autoscaling", null)[*]

      dynamic "node_config" {
        for_each = lookup(node_pool.value, "node_config", null)[*]
        content {
          machine_type      = lookup(node_config.value, "machine_type", null)
          image_type        = lookup(node_config.value, "image_type", null)
          disk_size_gb      = lookup(node_config.value, "disk_size_gb", null)
          disk_type         = lookup(node_config.value, "disk_type", null)
          preemptible       = lookup(node_config.value, "preemptible", null)
          spot              = lookup(node_config.value, "spot", null)
          service_account   = lookup(node_config.value, "service_account", null)
          guest_accelerator = lookup(node_config.value, "guest_accelerator", null)[*]
        }
      }
    }
  }
}
