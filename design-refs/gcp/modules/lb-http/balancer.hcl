# What the root module, dynamic_backends and serverless_negs share. IPv6 twins and firewall rules are left out.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-lb-http/tree/46b9d5a6c485237c972e6370bda126a2153e7f98 (2026-03-17)

variable "http_port" { default = 80 }
variable "https_port" { default = 443 }
variable "name" {}
variable "load_balancing_scheme" { default = "EXTERNAL" }
variable "create_address" { default = true }
variable "address" { default = null }
variable "create_url_map" { default = true }
variable "url_map" { default = null }
variable "http_forward" { default = true }
variable "https_redirect" { default = false }
variable "ssl" { default = false }
variable "ssl_certificates" { default = [] }
variable "create_ssl_certificate" { default = false }
variable "managed_ssl_certificate_domains" { default = [] }
variable "certificate_map" { default = null }
variable "security_policy" { default = null }

variable "backends" {
  type = map(object({
    protocol                = optional(string, "HTTP")
    enable_cdn              = optional(bool, false)
    security_policy         = optional(string)
    health_check            = optional(object({}))
    iap_config              = optional(object({ enable = optional(bool, false) }), {})
    groups                  = optional(list(object({ group = string })), [])
    serverless_neg_backends = optional(list(object({ region = string, type = string, service = object({ name = string }) })), [])
  }))
}

locals {
  http        = var.http_forward || var.https_redirect
  own_address = var.create_address && var.load_balancing_scheme != "INTERNAL_SELF_MANAGED"
  address     = local.own_address ? google_compute_global_address.default[0].address : var.address
  url_map     = var.create_url_map ? google_compute_url_map.default[0].self_link : var.url_map
  negs = merge([
    for key, backend in var.backends : { for neg in backend.serverless_neg_backends : "neg-${key}-${neg.region}" => neg }
  ]...)
}

resource "google_compute_global_address" "default" {
  count = local.own_address ? 1 : 0
  name  = "${var.name}-address"
}

resource "google_compute_global_forwarding_rule" "http" {
  count                 = local.http ? 1 : 0
  name                  = var.name
  load_balancing_scheme = var.load_balancing_scheme
  ip_address            = local.address
  port_range            = tostring(var.http_port)
  target                = google_compute_target_http_proxy.default[0].self_link
}

resource "google_compute_global_forwarding_rule" "https" {
  count                 = var.ssl ? 1 : 0
  name                  = "${var.name}-https"
  load_balancing_scheme = var.load_balancing_scheme
  ip_address            = local.address
  port_range            = tostring(var.https_port)
  target                = google_compute_target_https_proxy.default[0].self_link
}

resource "google_compute_target_http_proxy" "default" {
  count   = local.http ? 1 : 0
  name    = "${var.name}-http-proxy"
  url_map = var.https_redirect ? google_compute_url_map.https_redirect[0].self_link : local.url_map
}

resource "google_compute_target_https_proxy" "default" {
  count            = var.ssl ? 1 : 0
  name             = "${var.name}-https-proxy"
  url_map          = local.url_map
  certificate_map  = var.certificate_map
  ssl_certificates = concat(var.ssl_certificates, google_compute_ssl_certificate.default[*].self_link, google_compute_managed_ssl_certificate.default[*].self_link)
}

resource "google_compute_ssl_certificate" "default" {
  count       = var.ssl && var.create_ssl_certificate ? 1 : 0
  name_prefix = "${var.name}-certificate-"
}

resource "google_compute_managed_ssl_certificate" "default" {
  count = var.ssl && length(var.managed_ssl_certificate_domains) > 0 ? 1 : 0
  name  = "${var.name}-cert"

  managed { domains = var.managed_ssl_certificate_domains }
}

resource "google_compute_url_map" "default" {
  count           = var.create_url_map ? 1 : 0
  name            = "${var.name}-url-map"
  default_service = values(google_compute_backend_service.default)[0].self_link
}

resource "google_compute_url_map" "https_redirect" {
  count = var.https_redirect ? 1 : 0
  name  = "${var.name}-https-redirect"

  default_url_redirect { https_redirect = true }
}

resource "google_compute_backend_service" "default" {
  for_each              = var.backends
  name                  = "${var.name}-backend-${each.key}"
  load_balancing_scheme = var.load_balancing_scheme
  protocol              = each.value.protocol
  enable_cdn            = each.value.enable_cdn
  security_policy       = each.value.security_policy == null ? var.security_policy : each.value.security_policy
  health_checks         = each.value.health_check == null ? null : [google_compute_health_check.default[each.key].self_link]
  iap                   = each.value.iap_config.enable ? [{ enabled = true }] : null
  backend = concat(each.value.groups, [
    for neg in each.value.serverless_neg_backends : { group = google_compute_region_network_endpoint_group.serverless_negs["neg-${each.key}-${neg.region}"].id }
  ])
}

resource "google_compute_health_check" "default" {
  for_each = { for key, backend in var.backends : key => backend if backend.health_check != null }
  name     = "${var.name}-hc-${each.key}"
}

resource "google_compute_region_network_endpoint_group" "serverless_negs" {
  for_each              = local.negs
  name                  = each.key
  region                = each.value.region
  network_endpoint_type = "SERVERLESS"
  cloud_run             = each.value.type == "cloud-run" ? [{ service = each.value.service.name }] : null
  cloud_function        = each.value.type == "cloud-function" ? [{ function = each.value.service.name }] : null
  app_engine            = each.value.type == "app-engine" ? [{ service = each.value.service.name }] : null
}

output "external_ip" { value = local.address }
output "backend_services" { value = google_compute_backend_service.default }
output "url_map" { value = google_compute_url_map.default[*].self_link }
