# The root module, which calls the others.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-network/tree/3012d98fcb709d5ba456e0d93f42ab61028f7655 (2026-05-03)

variable "project_id" {}
variable "network_name" {}
variable "subnets" {}
variable "subnets_region" { default = null }
variable "secondary_ranges" { default = {} }
variable "routing_mode" { default = "GLOBAL" }
variable "auto_create_subnetworks" { default = false }
variable "shared_vpc_host" { default = false }
variable "routes" { default = [] }
variable "firewall_rules" { default = [] }
variable "ingress_rules" { default = [] }
variable "egress_rules" { default = [] }
variable "private_service_access_config" { default = { enable_private_services_connection = false } }

module "vpc" {
  source                  = "terraform-google-modules/network/google//modules/vpc"
  project_id              = var.project_id
  network_name            = var.network_name
  routing_mode            = var.routing_mode
  auto_create_subnetworks = var.auto_create_subnetworks
  shared_vpc_host         = var.shared_vpc_host
}

module "subnets" {
  source           = "terraform-google-modules/network/google//modules/subnets"
  project_id       = var.project_id
  network_name     = module.vpc.network_name
  subnets          = var.subnets
  subnets_region   = var.subnets_region
  secondary_ranges = var.secondary_ranges
}

module "routes" {
  source       = "terraform-google-modules/network/google//modules/routes"
  network_name = module.vpc.network_name
  routes       = var.routes
}

module "firewall_rules" {
  source        = "terraform-google-modules/network/google//modules/firewall-rules"
  network_name  = module.vpc.network_name
  rules         = var.firewall_rules
  ingress_rules = var.ingress_rules
  egress_rules  = var.egress_rules
}

module "private_service_access" {
  source        = "terraform-google-modules/network/google//modules/private-service-access"
  count         = var.private_service_access_config.enable_private_services_connection ? 1 : 0
  network_id    = module.vpc.network_id
  address_name  = lookup(var.private_service_access_config, "address_name", "private-ip-address")
  prefix_length = lookup(var.private_service_access_config, "prefix_length", 16)
}

locals {
  subnets = values(module.subnets.subnets)
}

output "project_id" { value = var.project_id }
output "network" { value = module.vpc }
output "network_id" { value = module.vpc.network_id }
output "network_name" { value = module.vpc.network_name }
output "network_self_link" { value = module.vpc.network_self_link }
output "subnets" { value = module.subnets.subnets }
output "subnets_ids" { value = local.subnets[*].id }
output "subnets_ips" { value = local.subnets[*].ip_cidr_range }
output "subnets_names" { value = local.subnets[*].name }
output "subnets_regions" { value = local.subnets[*].region }
output "subnets_self_links" { value = local.subnets[*].self_link }
output "subnets_secondary_ranges" { value = local.subnets[*].secondary_ip_range }
