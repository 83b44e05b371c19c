# modules/pubsub_topics_iam.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "pubsub_topics" { default = [] }

locals {
  targets = var.pubsub_topics
}

resource "google_pubsub_topic_iam_binding" "pubsub_topic_iam_authoritative" {
  for_each = local.authoritative
  topic    = each.value.target
  role     = each.value.role
  members  = each.value.members
}

resource "google_pubsub_topic_iam_member" "pubsub_topic_iam_additive" {
  for_each = local.additive
  topic    = each.value.target
  role     = each.value.role
  member   = each.value.member
}
