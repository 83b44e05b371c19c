import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, scene } from "../cli.ts";
import { commitAll } from "../git.ts";
import { shopWithCode } from "./projects.ts";

const PORTED = join(ROOT, "test/suites/terraform/ported");
const [WEB, WORKER] = ["services/web/cloud.js", "services/worker/cloud.js"];
const NO_COMMANDS = "step port --set build_command=none --set test_command=none";

const generated = scene(() => shopWithCode().must("run --defaults --until generate"));
const ported = scene(() => {
  const run = generated().must(NO_COMMANDS);
  cpSync(PORTED, run.at("services"), { recursive: true });
  return run;
});

const change = (run, file, from, to) => run.write(file, run.text(file).replace(from, to));
const faults = (run) =>
  run
    .json("check", "port")
    .failures.filter(({ field }) => field !== "commands")
    .map(({ message }) => message);

test("the work list has each call, and nothing is kept of the project before the port begins", () => {
  const run = generated();
  expect([run.has("@.original.json"), run.json("status").offer]).toEqual([false, expect.stringMatching(/step port$/)]);
  const { work, workloads } = run.must("step port").read("@port-plan.json");
  expect(work.map(({ file, line, call }) => `${file}:${line} ${call}`)).toEqual([
    "services/lib/stores.js:4 Redis()",
    "services/lib/stores.js:7 Pool()",
    `${WEB}:1 @google-cloud/pubsub`,
    `${WEB}:5 publishMessage()`,
    `${WORKER}:1 @google-cloud/pubsub`,
    `${WORKER}:2 @google-cloud/storage`,
    `${WORKER}:6 save()`,
    `${WORKER}:9 subscription()`,
    `${WORKER}:11 ack()`,
    "services/worker/server.js:15 google_cloud_scheduler_job.shipping",
  ]);
  expect(workloads.map(({ code }) => code)).toEqual([["services/api"], ["services/web"], ["services/worker"]]);
  expect(run.json("done", "port").failures.map(({ field }) => field)).toEqual([
    ...[WORKER, WEB, WORKER],
    ...Array(6).fill("services/lib/stores.js"),
    ...["port.build_command", "port.test_command"],
  ]);
});

test("a whole port passes, earlier phases are verified against the original, and a later break is seen", () => {
  const run = ported().must(
    [
      "step",
      "port",
      "--set",
      `test_command="${process.execPath}" --test --test-reporter=tap services/worker/invoice.test.js`,
    ],
    "approve commands --reason 'our own tests'",
    "done port",
  );
  const { ok, gates } = run.json("verify", "--require", "port");
  expect([ok, gates[0].not_checked]).toEqual([true, []]);
  expect(run.must("report").text("@report.html")).toMatch(
    /How the code behaves on AWS.*The code had 10 places to change.*in shop_prod_api.*invoice\.test\.js&#34; passed/s,
  );
  change(run, "services/worker/invoice.js", "1 x", "2 x");
  expect(run.json("verify").failures.map(({ field, reason }) => [field, reason])).toEqual([
    ["test_command", "command_failed"],
  ]);
});

test("after an export the gate reads the Terraform there, holds it to the policy, and misses it when it is gone", () => {
  const run = ported().must("gcp export infra/aws", "approve commands --reason 'there are none'", "done port");
  const iam = "infra/aws/terraform/iam.tf";
  const [narrowed, widened] = ['"s3:GetBucketTagging"', '"s3:*"'].map((action) =>
    run.copy().write(iam, run.text(iam).replaceAll('"s3:PutObject"', action)),
  );
  const messages = (each) => each.json("check", "port").failures.map(({ file, message }) => `${file} ${message}`);
  expect(messages(narrowed)).toContainEqual(expect.stringContaining("shop_prod_worker needs s3:PutObject"));
  expect(messages(widened)).toContainEqual(expect.stringMatching(/^infra\/aws\/terraform\/iam.tf .*s3:\*/));
  const messaging = "infra/aws/terraform/messaging.tf";
  const cut = run.text(messaging).replace(/^resource "aws_sns_topic_subscription".*?\n}/ms, "");
  expect(messages(run.copy().write(messaging, cut))).toContainEqual(expect.stringContaining("does not connect them"));
  expect(messages(run.remove("infra"))).toEqual([expect.stringContaining("was exported to infra/aws")]);
  expect(run.cli("gcp", "export", "infra/aws").stdout).toContain("Wrote");
});

test("cutover refuses GCP's image for a workload that was ported, and takes a new build", () => {
  const run = ported().must(
    "approve commands --reason 'there are none'",
    "done port",
    "step cutover --set old_url=none",
  );
  const refused = (ofPorted) => {
    const results = run.read("@generation-infra.json").moves.map((move) => ({
      ...{ ...move, verdict: "same", source: "a", target: "a" },
      ...(/\/(api|web|worker):/.test(move.name) ? ofPorted : {}),
    }));
    return run
      .write("@records/verified.json", { results })
      .json("done", "cutover")
      .failures.map(({ message }) => message);
  };
  const stale = ["api", "web", "worker"].map((name) => expect.stringContaining(`shop_prod_${name} was ported`));
  expect([refused({}), refused({ verdict: "different", target: "b" })]).toEqual([stale, stale]);
  expect(refused({ verdict: "rebuilt", target: "b" })).toEqual([expect.stringContaining("must approve finishing")]);
});

test("on a clean git tree the original is the commit at which the port began", () => {
  const run = generated();
  commitAll(run.dir);
  cpSync(PORTED, run.must("step port").at("services"), { recursive: true });
  expect([Object.keys(run.read("@.original.json")), run.cli("verify").exit]).toEqual([["commit"], 0]);
});

describe("hasty work fails", () => {
  test("a stub, a removed test, Google's metadata server and its variables", () => {
    const run = ported()
      .write(WEB, "export const publishOrder = async () => {};")
      .write("services/api/id.js", 'fetch("http://metadata.google.internal/");\nif (process.env.K_SERVICE) run();')
      .remove("services/worker/invoice.test.js");
    expect(faults(run)).toEqual([
      expect.stringContaining("metadata.google.internal (Metadata server) is still used"),
      expect.stringContaining("K_SERVICE (Platform variables) is still used"),
      expect.stringContaining("has no sns:Publish or sqs:SendMessage"),
      expect.stringContaining("K_SERVICE is read here"),
      expect.stringContaining("This file of tests was removed"),
    ]);
  });

  test("a variable that nothing sets, with a default or in a shared file, and a write to another bucket", () => {
    const run = ported();
    change(run, WEB, "ORDERS_TOPIC", 'TOPIC_ARN || ""');
    change(run, "services/lib/stores.js", "REDIS_HOST", "ORDERS_SUBSCRIPTION");
    change(run, WORKER, "INVOICES_BUCKET", "MEDIA_BUCKET");
    expect(faults(run)).toEqual([
      expect.stringContaining("ORDERS_SUBSCRIPTION is read here, and the Terraform does not set it for shop_prod_api"),
      expect.stringContaining("ORDERS_SUBSCRIPTION is read here, and the Terraform does not set it for shop_prod_web"),
      expect.stringContaining("TOPIC_ARN is read here"),
      expect.stringContaining("needs s3:PutObject on aws_s3_bucket.shop_prod_media"),
    ]);
  });

  test("an edited work list, and a test command that runs no test", () => {
    const run = ported().must("step port --set test_command=true", "approve commands --reason 'our own tests'");
    run.edit("@port-plan.json", (plan) => plan.work.pop());
    expect(faults(run)).toEqual([expect.stringContaining("work"), expect.stringContaining("reports no test")]);
  });
});

test("a missing permission is fixed in the Terraform while the port is open, or waived under an approval", () => {
  const run = ported()
    .write("services/web/requirements.txt", "boto3\n")
    .write(
      "services/web/tidy.py",
      'import os, boto3\nboto3.client("s3").delete_object(Bucket=os.environ["MEDIA_BUCKET"], Key="a")\n',
    );
  expect(faults(run)).toEqual([expect.stringContaining("Its id for a waiver is shop_prod_web:s3:DeleteObject.")]);

  const waived = run.copy().must(["step", "port", "--set", "waive@shop_prod_web:s3:DeleteObject=It never runs"]);
  expect(faults(waived)).toEqual([expect.stringMatching(/^A person must approve .*s3:DeleteObject.*It never runs/)]);

  const policy = `resource "aws_iam_role_policy" "tidy" {
    role   = aws_iam_role.shop_prod_web.id
    policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:DeleteObject", Resource = "\${aws_s3_bucket.shop_prod_media.arn}/*" }] })
  }\n`;
  expect(
    faults(
      run.write("@terraform/tidy.tf", policy).must("approve unvalidated-terraform --reason Reviewed", "done generate"),
    ),
  ).toEqual([]);
});

test("a fault in edited Terraform leads back to its gate, and never to the step that would set the edit aside", () => {
  const run = ported().write("@terraform/more.tf", 'locals {\n  password = "hunter2hunter2"\n}\n');
  const fixes = (phase) =>
    run
      .json("done", phase)
      .failures.filter(({ file }) => file.startsWith("terraform/"))
      .map(({ fix }) => fix);
  for (const phase of ["generate", "port"])
    expect(fixes(phase)).toContainEqual(expect.stringMatching(/ done generate$/));
  expect(run.cli("done", "port").stdout + run.cli("done", "generate").stdout).not.toContain("step generate");
});

test("approving a waiver runs no build, and what port did not check is on the cut-over's list", () => {
  const run = ported();
  const waive = "waive@services/api/id.js=It is never deployed";
  run
    .write("services/api/id.js", 'fetch("http://metadata.google.internal/");')
    .must(["step", "port", "--set", waive, "--set", `build_command=echo > '${run.at("@built")}'`])
    .must("approve commands --reason 'Our own build'", "approve port-waivers --reason 'It is dead code'");
  expect(run.has("@built")).toBe(false);
  expect(run.must("done port").has("@built")).toBe(true);
  const { not_checked } = run.must("step cutover --set old_url=none").json("done", "cutover");
  expect(not_checked).toContain("The ported code has no test command.");
});
