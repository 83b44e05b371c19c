# modules/acm, as it was last released: Config Sync on a fleet member.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/010e0340551af933b9bf4344cc82019b14c46918 (2025-02-03)

variable "project_id" {}
variable "cluster_name" {}
variable "location" {}
variable "cluster_membership_id" { default = "" }
variable "enable_fleet_feature" { default = true }
variable "enable_fleet_registration" { default = true }

module "registration" {
  source                    = "terraform-google-modules/kubernetes-engine/google//modules/fleet-membership"
  project_id                = var.project_id
  cluster_name              = var.cluster_name
  location                  = var.location
  membership_name           = var.cluster_membership_id
  enable_fleet_registration = var.enable_fleet_registration
}

resource "google_gke_hub_feature" "acm" {
  count    = var.enable_fleet_feature ? 1 : 0
  name     = "configmanagement"
  location = "global"
}

resource "google_gke_hub_feature_membership" "main" {
  feature    = "configmanagement"
  location   = "global"
  membership = module.registration.cluster_membership_id
}
