import { describe, expect, test } from "vitest";
import { linksOfStack } from "../../../src/targets/aws/terraform/build.ts";
import { brokenDeliveries } from "../../../src/targets/aws/terraform/checks/deliveries.ts";
import { missingLinks } from "../../../src/targets/aws/terraform/checks/links.ts";
import { parseRoot } from "../../../src/targets/aws/terraform/checks/parse.ts";
import { missingPermissions } from "../../../src/targets/aws/terraform/checks/permissions.ts";
import { awsDesignOf } from "../../../src/workflows/gcp/design/artifact.ts";
import { folder } from "../../cli.ts";
import { filesOf, stackOf } from "./in-memory-terraform.ts";
import { MORE, podsOn } from "./pods.ts";

const short = (sentence) => sentence.replace(/google_\w+\.(main )?/g, "");
const without = (type, name) => (text) =>
  text.replace(RegExp(`^(resource "aws_\\w*${type}"|${type}) "${name}".*?\\n}`, "ms"), "");
const changed = (from, to) => (text) => text.replace(from, to);

/** The links that generate leaves as tasks, and a function for what else the gate finds after an edit. */
async function gateFor(kubernetes) {
  const run = await podsOn(kubernetes, MORE);
  const [stack, text] = [
    stackOf(run),
    Object.entries(filesOf(run))
      .filter(([name]) => /^(?!alarms)[\w-]+\.tf$/.test(name))
      .map(([, text]) => text)
      .join("\n"),
  ];
  const named = linksOfStack(stack).unbuilt.map(({ sentence }) => short(sentence));
  const written = new Map([...stack.handles].map(([{ key }, { address }]) => [key, address]));
  const after = async (edit) => {
    const root = await parseRoot(folder({ "main.tf": edit(text), "write-files.mjs": "" }).dir, ".", () => false);
    const lost = missingLinks(awsDesignOf(run.context()), root, written).map(({ sentence }) => short(sentence));
    const faults = [...brokenDeliveries(root), ...missingPermissions(root)].map(({ message }) => message);
    return [...lost.filter((sentence) => !named.includes(sentence)), ...faults];
  };
  return { named, after };
}

const EITHER = [
  ["nothing", (text) => text, []],
  ["a pod's grant", without("role_policy", "api"), ["(Deployment/api) is configured with files"]],
  [
    "an Ingress's rule",
    without("listener_rule", "main_shop_443_1"),
    ["(Ingress/shop) sends shop.example.com/api to (Deployment/api)"],
  ],
  [
    "one of two routes to a Service",
    without("listener_rule", "main_edge_443_1"),
    ["(Gateway/edge) sends store.example.com/up to"],
  ],
  ["a Service's listener", without("lb_listener", "main_web_80"), ["(Service/web) sends port 80 to (Deployment/web)"]],
  [
    "a load balancer's way to the pods",
    without("egress_rule", "main_shop_to_\\w+_3000"),
    ["sends shop.example.com/api to"],
  ],
  [
    "a pod's way to its database",
    without("ingress_rule", "\\w+_to_db_5432"),
    ["(Deployment/api) is configured with db"],
  ],
];

describe.each([
  [
    "ecs-fargate",
    [],
    [
      [
        "the rule for one port",
        without("ingress_rule", "main_pods_to_main_pods_7071"),
        ["(CronJob/sweep) calls (Deployment/cart)", "(Deployment/web) calls (Deployment/cart)"],
      ],
      [
        "a service's name",
        changed(/registry_arn = \w+\.api\.arn/, 'registry_arn = ""'),
        ["(Deployment/edge) calls (Deployment/api)", "(Deployment/web) calls (Deployment/api)"],
      ],
      [
        "a pod's role",
        changed(/task_role_arn += aws_iam_role.api.arn/, ""),
        ["(Deployment/api) runs as api", "is configured with files"],
      ],
      [
        "a CronJob's schedule",
        without("scheduler_schedule", "main_sweep_schedule"),
        ["(CronJob/sweep) calls", "runs on a schedule"],
      ],
      ["the schedule's grant", changed('"ecs:RunTask"', '"ecs:StopTask"'), ["without ecs:RunTask"]],
      [
        "the grant on a file's secret",
        without("role_policy", "main_edge_execution"),
        ["needs secretsmanager:GetSecretValue"],
      ],
    ],
  ],
  [
    "eks-managed",
    ["(Deployment/edge) is configured with files"],
    [
      [
        "a pod's identity",
        without("association", "main_default_api"),
        ["(Deployment/api) runs as api", "is configured with files"],
      ],
      ["the controller's grant", without("role_policy", "main_aws_load_balancer_controller"), Array(6).fill(" sends ")],
      ["a binding", changed(/targetGroupARN = \w+\.main_web_80.arn/, ""), ["(Service/web) sends port 80"]],
      ["the nodes' way to each other", changed(/\S+cluster_security_group_id,/, ""), Array(10).fill(/ calls | sends /)],
    ],
  ],
])("the gate, on %s", async (kubernetes, tasks, own) => {
  const { named, after } = await gateFor(kubernetes);

  test("has a task only for a link that the source does not allow either", () => expect(named).toEqual(tasks));

  test.each([...EITHER, ...own])("finds the loss of %s", async (_, edit, lost) => {
    const found = (each) => (typeof each === "string" ? expect.stringContaining(each) : expect.stringMatching(each));
    expect(await after(edit)).toEqual(lost.map(found));
  });
});
