# modules/pubsub_subscriptions_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "pubsub_subscriptions" { default = [] }

locals {
  targets = var.pubsub_subscriptions
}

resource "google_pubsub_subscription_iam_binding" "pubsub_subscription_iam_authoritative" {
  for_each     = local.authoritative
  subscription = each.value.target
  role         = each.value.role
  members      = each.value.members
}

resource "google_pubsub_subscription_iam_member" "pubsub_subscription_iam_additive" {
  for_each     = local.additive
  subscription = each.value.target
  role         = each.value.role
  member       = each.value.member
}
