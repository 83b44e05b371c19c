# modules/compute_instance puts its instances in no group.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-vm/tree/9af81236efdd7d16c32e7254d6b7db12547ab5e3 (2026-04-30)

locals {
  grouped = false
}

output "instance_name" { value = google_compute_instance_from_template.compute_instance[0].name }
