# modules/fleet-membership.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "project_id" {}
variable "cluster_name" {}
variable "location" {}
variable "membership_name" { default = "" }
variable "membership_location" { default = "global" }
variable "enable_fleet_registration" { default = true }

resource "google_gke_hub_membership" "primary" {
  count         = var.enable_fleet_registration ? 1 : 0
  membership_id = coalesce(var.membership_name, "${var.project_id}-${var.location}-${var.cluster_name}")
  location      = var.membership_location

  endpoint {
    gke_cluster { resource_link = var.cluster_name }
  }
}

output "cluster_membership_id" { value = var.enable_fleet_registration ? google_gke_hub_membership.primary[0].membership_id : var.membership_name }
