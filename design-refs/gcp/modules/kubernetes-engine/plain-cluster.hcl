# What gke-standard-cluster and gke-autopilot-cluster share. Their inputs have the provider's own shapes.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "project_id" {}
variable "name" {}
variable "location" {}
variable "network" {}
variable "subnetwork" {}
variable "node_locations" { default = null }

output "cluster_id" { value = google_container_cluster.main.id }
output "cluster_name" { value = google_container_cluster.main.name }
output "location" { value = google_container_cluster.main.location }
output "endpoint" { value = google_container_cluster.main.endpoint }
