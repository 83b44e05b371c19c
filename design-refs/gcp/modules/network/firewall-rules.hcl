# modules/firewall-rules. Where `rules` has any, the other two lists are ignored.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-network/tree/3012d98fcb709d5ba456e0d93f42ab61028f7655 (2026-05-03)

variable "network_name" {}
variable "rules" { default = [] }
variable "ingress_rules" { default = [] }
variable "egress_rules" { default = [] }

locals {
  blank = { direction = "INGRESS", ranges = null, source_ranges = null, destination_ranges = null, source_tags = null, target_tags = null, allow = [], deny = [] }
  directed = concat(
    [for rule in var.ingress_rules : merge(local.blank, rule)],
    [for rule in var.egress_rules : merge(local.blank, rule, { direction = "EGRESS" })],
  )
}

resource "google_compute_firewall" "rules" {
  for_each           = { for rule in var.rules : rule.name => merge(local.blank, rule) }
  name               = each.key
  network            = var.network_name
  direction          = each.value.direction
  source_ranges      = each.value.direction == "EGRESS" ? null : each.value.ranges
  destination_ranges = each.value.direction == "EGRESS" ? each.value.ranges : null
  source_tags        = each.value.source_tags
  target_tags        = each.value.target_tags
  allow              = each.value.allow
  deny               = each.value.deny
}

resource "google_compute_firewall" "rules_ingress_egress" {
  for_each           = { for rule in local.directed : rule.name => rule if length(var.rules) == 0 }
  name               = each.key
  network            = var.network_name
  direction          = each.value.direction
  source_ranges      = each.value.source_ranges
  destination_ranges = each.value.destination_ranges
  source_tags        = each.value.source_tags
  target_tags        = each.value.target_tags
  allow              = each.value.allow
  deny               = each.value.deny
}
