# The cluster of modules/gke-autopilot-cluster.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

resource "google_container_cluster" "main" {
  project          = var.project_id
  name             = var.name
  location         = var.location
  node_locations   = var.node_locations
  network          = var.network
  subnetwork       = var.subnetwork
  enable_autopilot = true
}
