# modules/umig: an unmanaged group in each zone. Zones that only GCP knows share one group here.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-vm/tree/9af81236efdd7d16c32e7254d6b7db12547ab5e3 (2026-04-30)

locals {
  grouped   = true
  instances = google_compute_instance_from_template.compute_instance
  groups    = min(length(local.instances), max(length(var.zones), 1))
}

resource "google_compute_instance_group" "instance_group" {
  count     = local.groups
  project   = var.project_id
  name      = "${local.hostname}-instance-group-${format("%03d", count.index + 1)}"
  zone      = length(var.zones) > 0 ? var.zones[count.index] : null
  instances = [for at, instance in local.instances : instance.self_link if at % local.groups == count.index]
}

output "self_links" { value = google_compute_instance_group.instance_group[*].self_link }
output "umig_details" { value = google_compute_instance_group.instance_group }
