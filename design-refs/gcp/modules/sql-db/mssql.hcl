# The defaults of modules/mssql.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-sql-db/tree/25cf7833281c13578940ee5fe270cc962ddd3982 (2026-05-07)

variable "database_version" { default = "SQLSERVER_2017_STANDARD" }
variable "tier" { default = "db-custom-2-3840" }
variable "availability_type" { default = "ZONAL" }

locals {
  database_version = var.database_version
  backups          = var.backup_configuration.enabled
}

output "instance_address" { value = local.primary.ip_address }
output "private_address" { value = local.primary.private_ip_address }
