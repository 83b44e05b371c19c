variable "project_id" {
  type = string
}

variable "region" {
  type    = string
  default = "us-central1"
}

variable "environment" {
  type    = string
  default = "dev"
}

variable "domain" {
  type = string
}

variable "database_tier" {
  type    = string
  default = "db-custom-2-7680"
}

variable "database_password" {
  type      = string
  sensitive = true
}

variable "services" {
  description = "A service with a path is served by the load balancer."
  type = map(object({
    cpu       = optional(number, 1)
    memory    = optional(string, "512Mi")
    instances = optional(object({ min = number, max = number }), { min = 0, max = 4 })
    path      = optional(string)
  }))
}
