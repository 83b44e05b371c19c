# What the PostgreSQL, MySQL and SQL Server modules share. Each engine's file adds its defaults.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-sql-db/tree/25cf7833281c13578940ee5fe270cc962ddd3982 (2026-05-07)

variable "project_id" {}
variable "name" {}
variable "region" { default = "us-central1" }
variable "zone" { default = null }
variable "edition" { default = null }
variable "activation_policy" { default = "ALWAYS" }
variable "disk_size" { default = 10 }
variable "disk_type" { default = "PD_SSD" }
variable "disk_autoresize" { default = true }
variable "master_instance_name" { default = null }
variable "encryption_key_name" { default = null }
variable "user_labels" { default = null }
variable "enable_default_db" { default = true }
variable "db_name" { default = "default" }
variable "additional_databases" { default = [] }
variable "enable_default_user" { default = true }
variable "user_name" { default = "default" }

variable "additional_users" {
  type    = list(object({ name = string }))
  default = []
}

variable "backup_configuration" {
  type    = object({ enabled = optional(bool, false), point_in_time_recovery_enabled = optional(bool) })
  default = {}
}

variable "ip_configuration" {
  type    = object({ ipv4_enabled = optional(bool, true), private_network = optional(string), allocated_ip_range = optional(string) })
  default = {}
}

resource "google_sql_database_instance" "default" {
  project              = var.project_id
  name                 = var.name
  region               = var.region
  database_version     = local.database_version
  master_instance_name = var.master_instance_name
  encryption_key_name  = var.encryption_key_name

  settings {
    tier              = var.tier
    edition           = var.edition
    availability_type = var.availability_type
    activation_policy = var.activation_policy
    disk_size         = var.disk_size
    disk_type         = var.disk_type
    disk_autoresize   = var.disk_autoresize
    user_labels       = var.user_labels

    backup_configuration {
      enabled                        = local.backups && var.master_instance_name == null
      point_in_time_recovery_enabled = var.backup_configuration.point_in_time_recovery_enabled
    }
    ip_configuration {
      ipv4_enabled       = var.ip_configuration.ipv4_enabled
      private_network    = var.ip_configuration.private_network
      allocated_ip_range = var.ip_configuration.allocated_ip_range
    }
    dynamic "location_preference" {
      for_each = var.zone[*]
      content { zone = var.zone }
    }
  }
}

locals {
  primary = google_sql_database_instance.default
}

resource "google_sql_database" "default" {
  count    = var.enable_default_db ? 1 : 0
  instance = local.primary.name
  name     = var.db_name
}

resource "google_sql_database" "additional_databases" {
  for_each = toset(var.additional_databases[*].name)
  instance = local.primary.name
  name     = each.key
}

resource "google_sql_user" "default" {
  count    = var.enable_default_user ? 1 : 0
  instance = local.primary.name
  name     = var.user_name
}

resource "google_sql_user" "additional_users" {
  for_each = toset(var.additional_users[*].name)
  instance = local.primary.name
  name     = each.key
}

output "primary" { value = local.primary }
output "instance_name" { value = local.primary.name }
output "instance_connection_name" { value = local.primary.connection_name }
output "instance_self_link" { value = local.primary.self_link }
output "instance_ip_address" { value = local.primary.ip_address }
output "instance_first_ip_address" { value = local.primary.first_ip_address }
output "instance_service_account_email_address" { value = local.primary.service_account_email_address }
output "private_ip_address" { value = local.primary.private_ip_address }
output "public_ip_address" { value = local.primary.public_ip_address }
