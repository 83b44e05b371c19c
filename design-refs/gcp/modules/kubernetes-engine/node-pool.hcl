# modules/gke-node-pool.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "project_id" {}
variable "cluster" {}
variable "name" { default = null }
variable "location" { default = null }
variable "node_locations" { default = null }
variable "node_count" { default = 1 }
variable "initial_node_count" { default = null }
variable "autoscaling" { default = { min_node_count = 1, max_node_count = 100 } }
variable "node_config" { default = { machine_type = "e2-medium", image_type = "COS_CONTAINERD", disk_size_gb = 100, disk_type = "pd-standard" } }

resource "google_container_node_pool" "main" {
  project            = var.project_id
  name               = var.name
  cluster            = var.cluster
  location           = var.location
  node_locations     = var.node_locations
  node_count         = var.node_count
  initial_node_count = var.initial_node_count
  autoscaling        = var.autoscaling[*]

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
}

output "id" { value = google_container_node_pool.main.id }
output "name" { value = google_container_node_pool.main.name }
