# The group of modules/mig_with_percent, which runs two templates.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-vm/tree/9af81236efdd7d16c32e7254d6b7db12547ab5e3 (2026-04-30)

variable "instance_template_initial_version" {}
variable "instance_template_next_version" {}

locals {
  group = google_compute_region_instance_group_manager.mig_with_percent
}

resource "google_compute_region_instance_group_manager" "mig_with_percent" {
  project                   = var.project_id
  name                      = coalesce(var.mig_name, "${var.hostname}-mig-with-percent")
  region                    = var.region
  distribution_policy_zones = var.distribution_policy_zones
  target_size               = local.target_size
  target_pools              = var.target_pools
  auto_healing_policies     = [for check in local.health_checks : { health_check = check }]

  version { instance_template = var.instance_template_initial_version }
  version { instance_template = var.instance_template_next_version }
}
