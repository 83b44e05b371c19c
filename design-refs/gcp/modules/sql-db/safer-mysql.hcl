# modules/safer_mysql: the MySQL module on a private network.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-sql-db/tree/25cf7833281c13578940ee5fe270cc962ddd3982 (2026-05-07)

variable "project_id" {}
variable "name" {}
variable "region" {}
variable "database_version" {}
variable "vpc_network" {}
variable "zone" { default = null }
variable "tier" { default = "db-n1-standard-1" }
variable "edition" { default = null }
variable "availability_type" { default = "REGIONAL" }
variable "disk_size" { default = 10 }
variable "disk_type" { default = "PD_SSD" }
variable "disk_autoresize" { default = true }
variable "backup_configuration" { default = {} }
variable "assign_public_ip" { default = false }
variable "master_instance_name" { default = null }
variable "encryption_key_name" { default = null }
variable "read_replicas" { default = [] }
variable "read_replica_name_suffix" { default = "" }
variable "enable_default_db" { default = true }
variable "db_name" { default = "default" }
variable "additional_databases" { default = [] }
variable "enable_default_user" { default = true }
variable "user_name" { default = "default" }
variable "additional_users" { default = [] }
variable "iam_users" { default = [] }

module "safer_mysql" {
  source                   = "terraform-google-modules/sql-db/google//modules/mysql"
  project_id               = var.project_id
  name                     = var.name
  region                   = var.region
  database_version         = var.database_version
  ip_configuration         = { private_network = var.vpc_network, ipv4_enabled = var.assign_public_ip }
  zone                     = var.zone
  tier                     = var.tier
  edition                  = var.edition
  availability_type        = var.availability_type
  disk_size                = var.disk_size
  disk_type                = var.disk_type
  disk_autoresize          = var.disk_autoresize
  backup_configuration     = var.backup_configuration
  master_instance_name     = var.master_instance_name
  encryption_key_name      = var.encryption_key_name
  read_replicas            = var.read_replicas
  read_replica_name_suffix = var.read_replica_name_suffix
  enable_default_db        = var.enable_default_db
  db_name                  = var.db_name
  additional_databases     = var.additional_databases
  enable_default_user      = var.enable_default_user
  user_name                = var.user_name
  additional_users         = var.additional_users
  iam_users                = var.iam_users
}

output "instance_name" { value = module.safer_mysql.instance_name }
output "instance_connection_name" { value = module.safer_mysql.instance_connection_name }
output "instance_self_link" { value = module.safer_mysql.instance_self_link }
output "private_ip_address" { value = module.safer_mysql.private_ip_address }
output "public_ip_address" { value = module.safer_mysql.public_ip_address }
