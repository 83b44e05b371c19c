# The defaults of modules/postgresql.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-sql-db/tree/25cf7833281c13578940ee5fe270cc962ddd3982 (2026-05-07)

variable "database_version" {}
variable "tier" { default = "db-f1-micro" }
variable "availability_type" { default = "ZONAL" }

locals {
  # The module also takes a bare number.
  database_version     = "POSTGRES_${trimprefix(upper(var.database_version), "POSTGRES_")}"
  backups              = var.backup_configuration.enabled
  replica_availability = var.availability_type
}
