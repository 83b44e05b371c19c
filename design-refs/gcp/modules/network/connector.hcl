# modules/vpc-serverless-connector-beta.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-network/tree/3012d98fcb709d5ba456e0d93f42ab61028f7655 (2026-05-03)

variable "vpc_connectors" { default = [] }

resource "google_vpc_access_connector" "connector_beta" {
  for_each      = { for connector in var.vpc_connectors : connector.name => connector }
  name          = each.key
  region        = each.value.region
  network       = lookup(each.value, "network", null)
  machine_type  = lookup(each.value, "machine_type", null)
  min_instances = lookup(each.value, "min_instances", null)
  max_instances = lookup(each.value, "max_instances", null)

  dynamic "subnet" {
    for_each = lookup(each.value, "subnet_name", null)[*]
    content { name = subnet.value }
  }
}

output "connector_ids" { value = values(google_vpc_access_connector.connector_beta)[*].id }
