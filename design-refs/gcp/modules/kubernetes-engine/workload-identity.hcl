# modules/workload-identity: a Google service account that a Kubernetes one may act as.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/tree/bb176b213d8c55f6c3034cb39828dfe1631d7647 (2026-06-25)

variable "project_id" {}
variable "name" {}
variable "namespace" { default = "default" }
variable "gcp_sa_name" { default = null }
variable "k8s_sa_name" { default = null }
variable "use_existing_gcp_sa" { default = false }
variable "roles" { default = [] }

locals {
  account = coalesce(var.gcp_sa_name, trimsuffix(substr(var.name, 0, 30), "-"))
  email   = var.use_existing_gcp_sa ? local.account : google_service_account.cluster_service_account[0].email
}

resource "google_service_account" "cluster_service_account" {
  count      = var.use_existing_gcp_sa ? 0 : 1
  project    = var.project_id
  account_id = local.account
}

resource "google_service_account_iam_member" "main" {
  service_account_id = local.email
  role               = "roles/iam.workloadIdentityUser"
  member             = "serviceAccount:${var.project_id}.svc.id.goog[${var.namespace}/${coalesce(var.k8s_sa_name, var.name)}]"
}

resource "google_project_iam_member" "workload_identity_sa_bindings" {
  for_each = toset(var.roles)
  project  = var.project_id
  role     = each.key
  member   = "serviceAccount:${local.email}"
}

output "gcp_service_account_email" { value = local.email }
output "gcp_service_account_fqn" { value = "serviceAccount:${local.email}" }
output "k8s_service_account_name" { value = coalesce(var.k8s_sa_name, var.name) }
output "k8s_service_account_namespace" { value = var.namespace }
