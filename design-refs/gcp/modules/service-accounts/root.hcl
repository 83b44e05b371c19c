# The root module: service accounts, each with the same roles.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-service-accounts/tree/77ca2e445b4f74260ed94d7a281a39f394715755 (2026-02-23)

variable "project_id" {}
variable "names" { default = [] }
variable "prefix" { default = "" }
variable "project_roles" { default = [] }
variable "generate_keys" { default = false }

resource "google_service_account" "service_accounts" {
  for_each   = toset(var.names)
  project    = var.project_id
  account_id = join("-", compact([var.prefix, lower(each.key)]))
}

# A role is written project=>role.
resource "google_project_iam_member" "project-roles" {
  for_each = { for pair in setproduct(toset(var.names), toset(var.project_roles)) : join("-", pair) => pair }
  project  = split("=>", each.value[1])[0]
  role     = split("=>", each.value[1])[1]
  member   = google_service_account.service_accounts[each.value[0]].member
}

resource "google_service_account_key" "keys" {
  for_each           = toset([for name in var.names : name if var.generate_keys])
  service_account_id = google_service_account.service_accounts[each.key].email
}

locals {
  accounts = values(google_service_account.service_accounts)
}

output "service_account" { value = local.accounts[0] }
output "service_accounts" { value = local.accounts }
output "service_accounts_map" { value = google_service_account.service_accounts }
output "email" { value = local.accounts[0].email }
output "iam_email" { value = local.accounts[0].member }
output "emails_list" { value = local.accounts[*].email }
output "iam_emails_list" { value = local.accounts[*].member }
output "emails" { value = { for name, account in google_service_account.service_accounts : name => account.email } }
output "iam_emails" { value = { for name, account in google_service_account.service_accounts : name => account.member } }
