# modules/routes.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-network/tree/3012d98fcb709d5ba456e0d93f42ab61028f7655 (2026-05-03)

variable "network_name" {}

variable "routes" {
  type = list(object({
    name                = optional(string)
    destination_range   = optional(string)
    next_hop_internet   = optional(bool, false)
    next_hop_ip         = optional(string)
    next_hop_instance   = optional(string)
    next_hop_ilb        = optional(string)
    next_hop_vpn_tunnel = optional(string)
  }))
  default = []
}

resource "google_compute_route" "route" {
  for_each            = { for at, route in var.routes : (route.name == null ? "${lower(var.network_name)}-route-${at}" : route.name) => route }
  name                = each.key
  network             = var.network_name
  dest_range          = each.value.destination_range
  next_hop_gateway    = each.value.next_hop_internet ? "default-internet-gateway" : null
  next_hop_ip         = each.value.next_hop_ip
  next_hop_instance   = each.value.next_hop_instance
  next_hop_ilb        = each.value.next_hop_ilb
  next_hop_vpn_tunnel = each.value.next_hop_vpn_tunnel
}
