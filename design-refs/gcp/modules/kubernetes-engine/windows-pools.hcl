# Windows pools, which are a resource of their own with the settings of any other pool.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "windows_node_pools" { default = [] }

resource "google_container_node_pool" "windows_pools" {
  for_each           = { for pool in var.windows_node_pools : pool.name => merge(local.pool_defaults, pool) }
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
