import { describe, expect, test } from "vitest";
import { allows, keyOf, runtimesIn } from "../../../src/targets/aws/terraform/checks/runtimes.ts";
import { estimated } from "../in-memory.ts";
import { resource, service } from "../projects.ts";
import { API, IMAGE, SENDERS, STORES } from "./connected.ts";
import { filesOf, rootOf, stackOf } from "./in-memory-terraform.ts";

async function generated(files) {
  const run = await estimated(typeof files === "string" ? { "main.tf": files } : files, { target_region: "us-east-1" });
  const { byHand } = stackOf(run).finish();
  const text = Object.values(filesOf(run)).join("\n").replace(/\s+/g, " ");
  return { run, text, tasks: byHand.map(({ task }) => task).join("\n") };
}
const web = (env, template = {}) =>
  service("web", {}, { containers: [{ image: IMAGE, env }], ...template }, { name: "web" });

describe("a state that marks all of a container's variables as sensitive", () => {
  const fetched = (secret) => [{ secret_key_ref: [{ secret, version: "latest" }] }];
  const code = `variable "hook" { sensitive = true }
    ${["one", "two"].map((name) => resource("secret_manager_secret", name, { secret_id: name })).join("")}
    ${web([
      { name: "Z_KEY", value_source: fetched("=google_secret_manager_secret.one.secret_id") },
      { name: "DB_NAME", value: "videos" },
      { name: "HOOK", value: "=var.hook" },
      { name: "NEWER", value: "yes" },
      { name: "A_KEY", value_source: fetched("=google_secret_manager_secret.two.secret_id") },
    ])}`;
  const env = [
    { name: "A_KEY", value: "", value_source: fetched("two") },
    { name: "DB_NAME", value: "videos", value_source: [] },
    { name: "HOOK", value: "PLANTEDword", value_source: [] },
    { name: "OLDER", value: "PLANTEDtoo", value_source: [] },
    { name: "Z_KEY", value: "", value_source: fetched("one") },
  ];
  const attributes = { name: "web", location: "us-east4", template: [{ containers: [{ image: IMAGE, env }] }] };
  const marked = ["template", { value: 0 }, "containers", { value: 0 }, "env"].map((value) => ({ value }));
  const instances = [{ attributes, sensitive_attributes: [marked] }];
  const state = JSON.stringify({
    version: 4,
    resources: [{ type: "google_cloud_run_v2_service", name: "web", instances }],
  });

  test("loses no variable of the code's or its own, mixes up no secret, and shows none", async () => {
    const { run, text } = await generated({ "main.tf": code, "terraform.tfstate": state });
    expect(text).toContain('DB_NAME = "videos" NEWER = "yes"');
    expect(text).toContain("Z_KEY = aws_secretsmanager_secret.one.arn A_KEY = aws_secretsmanager_secret.two.arn");
    expect(text).toMatch(/Secrets Manager for \S+ HOOK, OLDER\./);
    expect(JSON.stringify(run.read("gcp-resource-inventory.json")) + text).not.toContain("PLANTED");
  });

  test("with no code, has each variable asked for by name", async () => {
    const { run, text } = await generated({ "main.tf": resource("pubsub_topic", "other"), "terraform.tfstate": state });
    for (const { name } of env) expect(text).toContain(name);
    expect(JSON.stringify(run.read("gcp-resource-inventory.json")) + text).not.toContain("PLANTED");
  });
});

test("a bucket's notification reaches its topic, and whoever gets it may read the object", async () => {
  const { run, text, tasks } = await generated(
    STORES + SENDERS.replace(/resource "google_eventarc_trigger" "upload".*/s, ""),
  );
  expect(text).toMatch(/"detail-type" = \["Object Created"\] detail = \{ bucket = .{0,80} prefix = "in\/"/);
  expect(text).toContain("arn = aws_sns_topic.orders.arn role_arn = aws_iam_role.uploads.arn");
  expect(text).toMatch(/role = aws_iam_role.uploads.id .{0,120}"sns:Publish".{0,140}"kms:GenerateDataKey"/);
  expect(tasks).not.toContain("does not connect");
  expect(run.read("aws-design.json").not_carried.filter(({ gcp_address }) => /notif/.test(gcp_address))).toEqual([]);
  const root = await rootOf(run);
  const [[api], [bucket]] = [runtimesIn(root), root.ofType("aws_s3_bucket")];
  expect([allows(api, "s3:GetObject", bucket), allows(api, "kms:Decrypt", keyOf(root, bucket))]).toEqual([true, true]);
});

test("naming a topic gives no right to publish that the identity lacked, and an assumed right is announced", async () => {
  const withRole = (role) =>
    generated(
      STORES +
        resource("cloud_tasks_queue", "mail", { name: "mail" }) +
        resource("service_account", "other", { account_id: "other" }) +
        resource("pubsub_topic_iam_member", "other", {
          topic: "orders",
          role: "roles/pubsub.publisher",
          member: "=google_service_account.other.member",
        }) +
        resource("service_account", "web", { account_id: "web" }) +
        resource("project_iam_member", "web", { role, member: "=google_service_account.web.member" }) +
        web(
          [
            { name: "TOPIC", value: "=google_pubsub_topic.orders.id" },
            { name: "QUEUE", value: "=google_cloud_tasks_queue.mail.id" },
          ],
          { service_account: "=google_service_account.web.email" },
        ),
    );
  const [known, unknown] = [await withRole("roles/cloudtasks.enqueuer"), await withRole("roles/editor")];
  const publishers = async ({ run }) =>
    runtimesIn(await rootOf(run)).flatMap((runtime) =>
      ["sns:Publish", "sqs:SendMessage"].filter((action) => allows(runtime, action)),
    );
  expect(await publishers(known)).toEqual(["sqs:SendMessage"]);
  expect(unknown.tasks).toMatch(/The role may use .*google_pubsub_topic.orders.*no grant here gives/);
});

test("a job that calls a service is connected, may send mail, and has a repository for an image that a variable gives", async () => {
  const env = [
    { name: "API_URL", value: `=${API}.uri` },
    { name: "SMTP_HOST", value: "mail.example.com" },
  ];
  const template = [{ template: [{ containers: [{ image: "=var.stage", env }] }] }];
  const { text, tasks } = await generated(STORES + resource("cloud_run_v2_job", "watch", { name: "watch", template }));
  expect(tasks).not.toContain("does not connect");
  expect(text).toMatch(/egress_rule" "watch_mail_587" \{.{0,160}from_port = 587/);
  expect(text).toContain('resource "aws_ecr_repository" "watch"');
});
