import { expect, test } from "vitest";
import { pick, read } from "./project.ts";

const DATA = `variable "u" {}
provider "google" {
  project = "shop"
  region = "europe-west2"
}
resource "google_service_account" "caller" {}
data "google_client_config" "now" {}
data "google_project" "this" {}
data "google_compute_image" "family" {
  family = "windows-2022"
  project = "windows-cloud"
}
data "google_compute_image" "named" {
  for_each = toset(["a"])
  name = "base-\${each.key}"
}
data "google_compute_image" "open" { family = var.u }
data "google_compute_network" "uncounted" {
  count = var.u
  name = "main"
}
data "google_secret_manager_secret_version" "key" { secret = "key" }
data "google_iam_policy" "public" {
  binding {
    role = "roles/run.invoker"
    members = ["allUsers", "serviceAccount:\${google_service_account.caller.email}"]
  }
}
`;
const user = async (expression, name = "x") =>
  (await read(`${DATA}resource "a_b" "c" { ${name} = data.${expression} }`)).resources[0];

test.each([
  ["google_client_config.now.region", "europe-west2"],
  ["google_project.this.project_id", "shop"],
  ["google_compute_image.family.family", "windows-2022"],
  ["google_compute_image.family.self_link", "projects/windows-cloud/global/images/family/windows-2022"],
  ['google_compute_image.named["a"].id', "global/images/base-a"],
])("data.%s follows from its block", async (expression, x) => {
  expect(await user(expression)).toMatchObject({ config: { x }, unknowns: [] });
});

test.each([
  "google_client_config.now.zone",
  "google_client_config.now.access_token",
  "google_project.this.number",
  "google_compute_image.open.self_link",
  "google_compute_network.uncounted[0].name",
  "google_secret_manager_secret_version.key.secret_data",
])("data.%s stays unknown", async (expression) => {
  expect(await user(expression)).toMatchObject({
    config: { x: null },
    unknowns: [{ path: "x", reason: expect.stringContaining("is read only by Terraform") }],
  });
});

test("an IAM policy shows its known members, and refers to the others", async () => {
  expect(await user("google_iam_policy.public.policy_data", "policy_data")).toMatchObject({
    config: { policy_data: { bindings: [{ role: "roles/run.invoker", members: ["allUsers", null] }] } },
    references: [{ path: "policy_data.bindings.0.members.1", address: "google_service_account.caller" }],
  });
});

test.each([
  ["all", [[]]],
  ['[a, b[0].c, d.0.e["f.g/h"]]', [["a"], ["b", "c"], ["d", "e", "f.g/h"]]],
  [
    '["b.0.c", "d[0].e[\\"f.g\\"]"]',
    [
      ["b", "c"],
      ["d", "e", "f.g"],
    ],
  ],
])("ignore_changes = %s is a list of paths", async (listed, paths) => {
  const result = await read(`resource "a_b" "c" {\nlifecycle { ignore_changes = ${listed} }\n}`);
  expect(pick(result, "ignored")).toEqual({ "a_b.c": paths });
});
