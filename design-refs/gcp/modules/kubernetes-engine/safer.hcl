# The safer-cluster modules: a private cluster without its default pool.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "project_id" {}
variable "name" {}
variable "network" {}
variable "subnetwork" {}
variable "regional" { default = true }
variable "region" { default = null }
variable "zones" { default = [] }
variable "node_pools" { default = [{ name = "default-node-pool" }] }
variable "windows_node_pools" { default = [] }
variable "initial_node_count" { default = 0 }
variable "database_encryption" { default = null }
variable "cluster_autoscaling" { default = { enabled = false } }
variable "create_service_account" { default = true }
variable "compute_engine_service_account" { default = "" }
variable "add_cluster_firewall_rules" { default = false }

module "gke" {
  source                     = "terraform-google-modules/kubernetes-engine/google//modules/beta-private-cluster"
  project_id                 = var.project_id
  name                       = var.name
  network                    = var.network
  subnetwork                 = var.subnetwork
  regional                   = var.regional
  region                     = var.region
  zones                      = var.zones
  node_pools                 = var.node_pools
  windows_node_pools         = var.windows_node_pools
  initial_node_count         = max(var.initial_node_count, 1)
  database_encryption        = var.database_encryption
  cluster_autoscaling        = var.cluster_autoscaling
  remove_default_node_pool   = true
  create_service_account     = var.create_service_account && var.compute_engine_service_account == ""
  service_account            = var.compute_engine_service_account
  add_cluster_firewall_rules = var.add_cluster_firewall_rules
}

output "cluster_id" { value = module.gke.cluster_id }
output "name" { value = module.gke.name }
output "location" { value = module.gke.location }
output "region" { value = module.gke.region }
output "endpoint" { value = module.gke.endpoint }
output "service_account" { value = module.gke.service_account }
