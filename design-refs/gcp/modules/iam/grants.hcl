# What the *_iam modules share. Each one's file says what `targets` are.
# Names and defaults: https://github.com/terraform-google-modules/terraform-google-iam/tree/af3ee87002d04a96b6625bfc42308ec0af6b10cc (2026-03-04)

variable "mode" { default = "additive" }
variable "bindings" { default = {} }
variable "conditional_bindings" { default = [] }

locals {
  roles = concat(
    [for role, members in var.bindings : { label = role, role = role, members = members }],
    [for one in var.conditional_bindings : { label = "${one.role}--${one.title}", role = one.role, members = one.members }],
  )
  # The module's keys hold each target's name and each member. Those are often unknown before an apply, so positions stand here.
  bindings = merge([
    for at, target in local.targets : { for one in local.roles : "${at}--${one.label}" => merge(one, { target = target }) }
  ]...)
  authoritative = { for key, binding in local.bindings : key => binding if var.mode == "authoritative" }
  additive = merge([
    for key, binding in local.bindings : { for at, member in binding.members : "${key}--${at}" => merge(binding, { member = member }) }
    if var.mode == "additive"
  ]...)
}
