# modules/asm, as it was last released: a service mesh. What it installs inside the cluster is left out.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb7ec931140daba62f5fb90fe7735aed496d39d4 (2025-01-31)

variable "cluster_name" {}
variable "enable_fleet_registration" { default = false }
variable "enable_mesh_feature" { default = false }
variable "mesh_management" { default = "" }

resource "google_gke_hub_membership" "membership" {
  count         = var.enable_fleet_registration ? 1 : 0
  membership_id = "${var.cluster_name}-membership"

  endpoint {
    gke_cluster { resource_link = var.cluster_name }
  }
}

resource "google_gke_hub_feature" "mesh" {
  count    = var.enable_mesh_feature ? 1 : 0
  name     = "servicemesh"
  location = "global"
}

resource "google_gke_hub_feature_membership" "mesh_feature_membership" {
  count      = var.enable_fleet_registration && var.enable_mesh_feature && var.mesh_management != "" ? 1 : 0
  feature    = google_gke_hub_feature.mesh[0].name
  location   = "global"
  membership = google_gke_hub_membership.membership[0].membership_id
}
