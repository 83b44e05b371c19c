# Read replicas and IAM users, which the PostgreSQL and MySQL modules have.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-sql-db/tree/25cf7833281c13578940ee5fe270cc962ddd3982 (2026-05-07)

variable "read_replica_name_suffix" { default = "" }

variable "read_replicas" {
  type = list(object({
    name                = string
    name_override       = optional(string)
    zone                = optional(string)
    tier                = optional(string)
    edition             = optional(string)
    availability_type   = optional(string)
    disk_size           = optional(number)
    disk_type           = optional(string)
    encryption_key_name = optional(string)
    ip_configuration    = optional(object({ ipv4_enabled = optional(bool), private_network = optional(string) }), {})
  }))
  default = []
}

# Older releases take iam_user_emails in place of iam_users.
variable "iam_user_emails" { default = [] }

variable "iam_users" {
  type    = list(object({ id = string, email = string }))
  default = []
}

resource "google_sql_database_instance" "replicas" {
  for_each             = { for replica in var.read_replicas : "${var.name}-replica${var.read_replica_name_suffix}${replica.name}" => replica }
  project              = var.project_id
  name                 = coalesce(each.value.name_override, each.key)
  region               = each.value.zone == null ? var.region : replace(each.value.zone, "/-[a-z]$/", "")
  database_version     = local.database_version
  encryption_key_name  = each.value.encryption_key_name
  master_instance_name = local.primary.name

  settings {
    tier              = each.value.tier == null ? var.tier : each.value.tier
    edition           = each.value.edition == null ? var.edition : each.value.edition
    availability_type = each.value.availability_type == null ? local.replica_availability : each.value.availability_type
    # A replica holds all of its primary's data.
    disk_size = each.value.disk_size == null ? var.disk_size : each.value.disk_size
    disk_type = each.value.disk_type == null ? var.disk_type : each.value.disk_type

    ip_configuration {
      ipv4_enabled    = each.value.ip_configuration.ipv4_enabled
      private_network = each.value.ip_configuration.private_network
    }
  }
}

resource "google_sql_user" "iam_account" {
  for_each = merge(zipmap(var.iam_user_emails, var.iam_user_emails), { for user in var.iam_users : user.id => user.email })
  instance = local.primary.name
  name     = trimsuffix(each.value, ".gserviceaccount.com")
}

output "replicas" { value = values(google_sql_database_instance.replicas) }
output "read_replica_instance_names" { value = values(google_sql_database_instance.replicas)[*].name }
output "replicas_instance_connection_names" { value = values(google_sql_database_instance.replicas)[*].connection_name }
