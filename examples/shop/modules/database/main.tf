variable "name" {
  type = string
}

variable "region" {
  type = string
}

variable "network_id" {
  type = string
}

variable "tier" {
  type = string
}

variable "highly_available" {
  type = bool
}

variable "password" {
  type = string
}

resource "google_sql_database_instance" "this" {
  name             = var.name
  region           = var.region
  database_version = "POSTGRES_16"

  settings {
    tier              = var.tier
    edition           = "ENTERPRISE"
    availability_type = var.highly_available ? "REGIONAL" : "ZONAL"
    disk_size         = 100

    backup_configuration {
      enabled = true
    }

    ip_configuration {
      ipv4_enabled    = false
      private_network = var.network_id
    }
  }
}

resource "google_sql_database" "shop" {
  name     = "shop"
  instance = google_sql_database_instance.this.name
}

resource "google_sql_user" "app" {
  name     = "app"
  instance = google_sql_database_instance.this.name
  password = var.password
}

resource "google_secret_manager_secret" "password" {
  secret_id = "${var.name}-database-password"

  replication {
    auto {}
  }
}

resource "google_secret_manager_secret_version" "password" {
  secret      = google_secret_manager_secret.password.id
  secret_data = var.password
}

output "host" {
  value = google_sql_database_instance.this.private_ip_address
}

output "password_secret_id" {
  value = google_secret_manager_secret.password.secret_id
}
