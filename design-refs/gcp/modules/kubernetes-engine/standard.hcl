# The cluster and node pools of the root module and its private, beta and update-variant copies.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "node_pools" { default = [{ name = "default-node-pool" }] }
variable "initial_node_count" { default = 0 }
variable "remove_default_node_pool" { default = false }
variable "cluster_autoscaling" { default = { enabled = false } }

locals {
  pool_defaults = {
    machine_type      = "e2-medium"
    image_type        = "COS_CONTAINERD"
    disk_size_gb      = 100
    disk_type         = "pd-standard"
    local_ssd_count   = 0
    preemptible       = false
    spot              = false
    accelerator_count = 0
    accelerator_type  = ""
    node_locations    = ""
    node_count        = 1
    autoscaling       = true
    min_count         = 1
    max_count         = 100
    total_min_count   = null
    total_max_count   = null
  }
  first_pool = merge({ machine_type = local.pool_defaults.machine_type }, concat(var.node_pools, [{}])[0])
}

resource "google_container_cluster" "primary" {
  project                  = var.project_id
  name                     = var.name
  location                 = local.location
  node_locations           = local.node_locations
  network                  = var.network
  subnetwork               = var.subnetwork
  resource_labels          = var.cluster_resource_labels
  database_encryption      = var.database_encryption
  remove_default_node_pool = var.remove_default_node_pool

  dynamic "cluster_autoscaling" {
    for_each = var.cluster_autoscaling.enabled ? [var.cluster_autoscaling] : []
    iterator = bounds
    content {
      enabled = true
      resource_limits = [
        { resource_type = "cpu", minimum = lookup(bounds.value, "min_cpu_cores", null), maximum = lookup(bounds.value, "max_cpu_cores", null) },
        { resource_type = "memory", minimum = lookup(bounds.value, "min_memory_gb", null), maximum = lookup(bounds.value, "max_memory_gb", null) },
      ]
    }
  }

  node_pool {
    name               = "default-pool"
    initial_node_count = var.initial_node_count

    node_config {
      machine_type    = local.first_pool.machine_type
      disk_type       = lookup(local.first_pool, "disk_type", null)
      service_account = lookup(local.first_pool, "service_account", local.service_account)
    }
  }
}

resource "google_container_node_pool" "pools" {
  for_each           = { for pool in var.node_pools : pool.name => merge(local.pool_defaults, pool) }
  project            = var.project_id
  name               = each.key
  cluster            = google_container_cluster.primary.name
  location           = local.location
  node_locations     = each.value.node_locations == "" ? null : split(",", each.value.node_locations)
  node_count         = each.value.autoscaling ? null : tonumber(each.value.node_count)
  initial_node_count = each.value.autoscaling ? tonumber(lookup(each.value, "initial_node_count", each.value.min_count)) : null

  dynamic "autoscaling" {
    for_each = each.value.autoscaling ? [each.value] : []
    content {
      min_node_count       = each.value.total_min_count == null ? tonumber(each.value.min_count) : null
      max_node_count       = each.value.total_max_count == null ? tonumber(each.value.max_count) : null
      total_min_node_count = tonumber(each.value.total_min_count)
      total_max_node_count = tonumber(each.value.total_max_count)
    }
  }

  node_config {
    machine_type    = each.value.machine_type
    image_type      = each.value.image_type
    disk_size_gb    = tonumber(each.value.disk_size_gb)
    disk_type       = each.value.disk_type
    local_ssd_count = tonumber(each.value.local_ssd_count)
    preemptible     = tobool(each.value.preemptible)
    spot            = tobool(each.value.spot)
    service_account = lookup(each.value, "service_account", local.service_account)

    dynamic "guest_accelerator" {
      for_each = each.value.accelerator_count > 0 ? [each.value] : []
      content {
        type  = each.value.accelerator_type
        count = tonumber(each.value.accelerator_count)
      }
    }
  }
}
