# The defaults of modules/mysql.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-sql-db/tree/25cf7833281c13578940ee5fe270cc962ddd3982 (2026-05-07)

variable "database_version" {}
variable "tier" { default = "db-n1-standard-1" }
variable "availability_type" { default = "REGIONAL" }

locals {
  database_version     = var.database_version
  backups              = var.backup_configuration.enabled || var.availability_type == "REGIONAL"
  replica_availability = null
}
