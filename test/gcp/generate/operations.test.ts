import { expect, test } from "vitest";
import { billedResourcesOf } from "../../../src/targets/aws/pricing/implied.ts";
import { buildStack } from "../../../src/targets/aws/terraform/build.ts";
import { parseRoot } from "../../../src/targets/aws/terraform/checks/parse.ts";
import { awsDesignOf } from "../../../src/workflows/gcp/design/artifact.ts";
import { estimated } from "../in-memory.ts";
import { database, resource, service } from "../projects.ts";
import { SENDERS, STORES } from "./connected.ts";
import { generated } from "./every-service.ts";
import { rootOf } from "./in-memory-terraform.ts";
import { complaints } from "./in-process.ts";

const IMAGE = "us-east4-docker.pkg.dev/shop/app/web:latest";
const SYSTEM =
  database("db", { tier: "db-custom-2-7680", disk_size: 100 }, { name: "orders", database_version: "POSTGRES_16" }) +
  service("web", {}, { containers: [{ image: IMAGE }] });

const alert = (name, metric, more = "") => `
  resource "google_monitoring_alert_policy" "${name}" {
    display_name = "${name}"
    combiner = "OR"
    conditions {
      display_name = "${name}"
      condition_threshold {
        filter = "metric.type=\\"cloudsql.googleapis.com/database/${metric}\\" AND resource.labels.database_id = \\"shop:orders\\""
        comparison = "COMPARISON_GT"
        threshold_value = 0.75
        duration = "300s"
        ${more}
      }
    }
  }
`;

test("each service and database has alarms, with the source's thresholds where they translate", async () => {
  const rate = 'aggregations { per_series_aligner = "ALIGN_RATE" }';
  const alerts =
    alert("disk", "disk/utilization") + alert("memory", "memory/utilization") + alert("rate", "cpu/utilization", rate);
  const run = await estimated({ "main.tf": SYSTEM + alerts }, { target_region: "us-east-1" });
  const alarms = (await rootOf(run))
    .ofType("aws_cloudwatch_metric_alarm")
    .map(({ config }) =>
      ["namespace", "metric_name", "comparison_operator", "threshold", "evaluation_periods"]
        .map((key) => config[key])
        .join(" "),
    );
  expect(alarms.sort()).toEqual([
    "AWS/ECS CPUUtilization GreaterThanThreshold 90 15",
    "AWS/ECS MemoryUtilization GreaterThanThreshold 90 15",
    "AWS/RDS CPUUtilization GreaterThanThreshold 90 15",
    `AWS/RDS FreeStorageSpace LessThanThreshold ${25 * 1024 ** 3} 5`,
  ]);
  const { byHand } = buildStack(awsDesignOf(run.context()), { vpc_range: "10.1.0.0/16" }).finish();
  expect(byHand.map(({ subject }) => subject.split("alert_policy.")[1]).filter(Boolean)).toEqual(["memory", "rate"]);
});

test("each node of a cache, and each queue that a forwarder reads, has its alarms, and they are priced", async () => {
  const cache = resource("redis_instance", "pair", { name: "pair", memory_size_gb: 1, tier: "STANDARD_HA" });
  const run = await estimated({ "main.tf": STORES + SENDERS + cache }, { target_region: "us-east-1" });
  const root = await rootOf(run);
  const alarmsOn = (each) => root.referrers(each, "aws_cloudwatch_metric_alarm").length;
  const queues = root.ofType("aws_sqs_queue").filter(({ address }) => !address.includes("dead_letters"));
  expect(queues.map(({ address }) => address)).toContain("aws_sqs_queue.tick_requests");
  expect(queues.map(alarmsOn)).toEqual(queues.map(() => 1));
  expect(root.ofType("aws_elasticache_replication_group").map(alarmsOn).sort()).toEqual([2, 4]);
  const priced = billedResourcesOf(awsDesignOf(run.context())).find(({ addition }) => addition === "alarms");
  expect(priced.config.count).toBe(root.ofType("aws_cloudwatch_metric_alarm").length);
});

test.each([
  ["gdpr", 0],
  ["gdpr,soc2", 2],
])("the regimes %s add %d audit services", async (compliance, count) => {
  const run = await estimated({ "main.tf": SYSTEM }, { target_region: "us-east-1", compliance });
  expect((await rootOf(run)).ofType("aws_cloudtrail", "aws_guardduty_detector")).toHaveLength(count);
});

test("the deploy role trusts one subject, a task looks up its digest, and both pass the gate", async () => {
  const [subject, digest] = ["repo:acme/shop:ref:refs/heads/main", `sha256:${"a".repeat(64)}`];
  const run = generated(SYSTEM, "compliance=hipaa");
  const read = () => parseRoot(run.at("@"), "terraform", () => false);
  const trustOf = (root) =>
    root.resources.find(({ address }) => address === "aws_iam_role.deploy[0]")?.config.assume_role_policy;
  expect(trustOf(await read())).toBeUndefined();
  run.write(
    "@terraform/terraform.tfvars",
    `github_subject = "${subject}"\nimage_digests = { "${IMAGE}" = "${digest}" }\n`,
  );
  expect(trustOf(await read()).Statement[0].Condition.StringEquals).toEqual({
    "token.actions.githubusercontent.com:aud": "sts.amazonaws.com",
    "token.actions.githubusercontent.com:sub": subject,
  });
  expect(run.text("@terraform/containers.tf")).toContain(
    `try(format("@%s", var.image_digests["${IMAGE}"]), ":latest")`,
  );
  expect(await complaints(run)).toEqual([]);
});

test("machines, a cluster, its nodes and a queue of dead letters have alarms", async () => {
  const letters = { topic: "=google_pubsub_topic.jobs.id", dead_letter_policy: [{ max_delivery_attempts: 7 }] };
  const system =
    resource("compute_instance", "vm", { name: "vm", machine_type: "e2-small" }) +
    resource("container_cluster", "main", { name: "main", location: "us-central1-a", initial_node_count: 2 }) +
    resource("pubsub_topic", "jobs", { name: "jobs" }) +
    resource("pubsub_subscription", "jobs", { name: "jobs", ...letters });
  const root = await rootOf(await estimated({ "main.tf": system }, { target_region: "us-east-1" }));
  const alarms = root.ofType("aws_cloudwatch_metric_alarm").map((alarm) => {
    const { metric_name, period, evaluation_periods } = alarm.config;
    return `${root.targets(alarm, "dimensions")[0].address} ${metric_name} ${evaluation_periods}x${period}`;
  });
  expect(alarms.sort()).toEqual([
    "aws_eks_cluster.main apiserver_request_total_5XX 5x60",
    "aws_eks_cluster.main scheduler_pending_pods_UNSCHEDULABLE 15x60",
    "aws_eks_node_group.main_default_pool CPUUtilization 3x300",
    "aws_eks_node_group.main_default_pool StatusCheckFailed 5x60",
    "aws_instance.vm[0] CPUUtilization 3x300",
    "aws_instance.vm[0] StatusCheckFailed 5x60",
    "aws_sqs_queue.jobs ApproximateAgeOfOldestMessage 15x60",
    "aws_sqs_queue.jobs_dead_letters ApproximateNumberOfMessagesVisible 1x60",
  ]);
});
