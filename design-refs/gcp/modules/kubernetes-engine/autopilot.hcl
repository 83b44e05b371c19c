# The cluster of the beta-autopilot modules.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

resource "google_container_cluster" "primary" {
  project             = var.project_id
  name                = var.name
  location            = local.location
  node_locations      = local.node_locations
  network             = var.network
  subnetwork          = var.subnetwork
  resource_labels     = var.cluster_resource_labels
  database_encryption = var.database_encryption
  enable_autopilot    = true

  cluster_autoscaling {
    auto_provisioning_defaults { service_account = local.service_account }
  }
}
