# modules/subnets.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-network/tree/3012d98fcb709d5ba456e0d93f42ab61028f7655 (2026-05-03)

variable "project_id" {}
variable "network_name" {}
variable "subnets_region" { default = null }
variable "secondary_ranges" { default = {} }

variable "subnets" {
  type = list(object({
    subnet_name           = string
    subnet_ip             = optional(string)
    subnet_region         = optional(string)
    subnet_private_access = optional(bool, false)
    purpose               = optional(string)
  }))
}

resource "google_compute_subnetwork" "subnetwork" {
  for_each                 = { for subnet in var.subnets : "${coalesce(var.subnets_region, subnet.subnet_region)}/${subnet.subnet_name}" => subnet }
  project                  = var.project_id
  name                     = each.value.subnet_name
  network                  = var.network_name
  region                   = coalesce(var.subnets_region, each.value.subnet_region)
  ip_cidr_range            = each.value.subnet_ip
  purpose                  = each.value.purpose
  private_ip_google_access = each.value.subnet_private_access
  secondary_ip_range       = lookup(var.secondary_ranges, each.value.subnet_name, [])
}

output "subnets" { value = google_compute_subnetwork.subnetwork }
