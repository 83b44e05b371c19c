import { isKind } from "../../../../infra/model.ts";
import { block, type HclBlock, type HclBody, type HclValue, hclCall, hclCode } from "../hcl/tree.ts";
import { numberIn } from "../stack/config.ts";
import type { DesignItem } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { frontsOf } from "../workloads/addresses.ts";
import { isKubernetes } from "../workloads/containers.ts";
import { closedPortsOf, describePorts, openPortsOf } from "../workloads/open-ports.ts";
import { unlessPaused } from "../workloads/pause.ts";
import { joinNetwork } from "../workloads/reach.ts";
import { allowWorkload, grantsOf, instanceProfile } from "../workloads/roles.ts";
import { classOf, storageOf } from "./databases.ts";
import { firewallsOf } from "./firewalls.ts";
import { home } from "./network.ts";
import { ownRepository } from "./registries.ts";
import { ANYWHERE, allowIngress, groupOf, ports } from "./security-groups.ts";
import { snapshotTags } from "./volumes.ts";

const TARGET_CPU_PERCENT = 60;

export function buildInstance(stack: Stack, item: DesignItem): Handle {
  const { config } = item;
  const count = numberIn(config.count) ?? 1;
  const handle = stack.add("aws_instance", item, {
    count,
    ami: imageOf(stack, item),
    instance_type: classOf(stack, item),
    subnet_id: hclCall("element", subnetsOf(stack, item), hclCode("count.index")),
    associate_public_ip_address: config.public_ip === true,
    vpc_security_group_ids: groupsOf(stack, item),
    iam_instance_profile: instanceProfile(stack, item).get("name"),
    // A Spot instance cannot be protected from termination. It is stopped instead, and keeps its disk.
    disable_api_termination: config.spot !== true,
    instance_market_options: spotMarket(item, {
      spot_options: block({ spot_instance_type: "persistent", instance_interruption_behavior: "stop" }),
    }),
    tags: { Name: item.slug.slice(0, 200) },
    metadata_options: tokensOnly(),
    root_block_device: block({
      ...rootVolumeOf(stack, item),
      tags: config.backups === true ? snapshotTags(stack) : undefined,
    }),
  });
  for (const { group } of frontsOf(stack, item))
    if (group)
      stack.add(
        "aws_lb_target_group_attachment",
        { key: `${item.key} in ${group.address}`, slug: item.slug },
        {
          count,
          target_group_arn: group.get("arn"),
          target_id: handle.get("[count.index].id"),
        },
      );
  return handle;
}

export function buildScalingGroup(stack: Stack, item: DesignItem): Handle {
  const { config } = item;
  const image = imageOf(stack, item);
  const found = stack.declare("data", ["aws_ami", stack.at("aws_launch_template", item).label], {
    include_deprecated: true,
    filter: block({ name: "image-id", values: [image] }),
  });
  const template = stack.add("aws_launch_template", item, {
    name_prefix: `${item.slug.slice(0, 90)}-`.padEnd(3, "-"),
    image_id: image,
    instance_market_options: spotMarket(item),
    instance_type: classOf(stack, item),
    iam_instance_profile: block({ arn: instanceProfile(stack, item).get("arn") }),
    metadata_options: tokensOnly(),
    network_interfaces: block({
      associate_public_ip_address: config.public_ip === true,
      security_groups: groupsOf(stack, item),
    }),
    block_device_mappings: block({
      device_name: hclCode(`${found.source}.root_device_name`),
      ebs: block(rootVolumeOf(stack, item)),
    }),
    tag_specifications:
      config.backups === true ? block({ resource_type: "volume", tags: snapshotTags(stack) }) : undefined,
  });
  const { least, most } = rangeOf(item);
  const group = stack.at("aws_autoscaling_group", item);
  group.define({
    name: group.name(255),
    min_size: unlessPaused(stack, least),
    max_size: unlessPaused(stack, most),
    vpc_zone_identifier: subnetsOf(stack, item),
    target_group_arns: frontsOf(stack, item).flatMap((front) => front.group?.get("arn") ?? []),
    default_instance_warmup: numberIn(config.startup_seconds),
    launch_template: block({ id: template.get("id"), version: template.get("latest_version") }),
    tag: block({ key: "Name", value: item.slug.slice(0, 200), propagate_at_launch: true }),
  });
  if (most > least && least > 0)
    stack.add("aws_autoscaling_policy", item, {
      name: "cpu",
      autoscaling_group_name: group.get("name"),
      policy_type: "TargetTrackingScaling",
      target_tracking_configuration: block({
        target_value: numberIn(config.target_cpu_percent) ?? TARGET_CPU_PERCENT,
        predefined_metric_specification: block({ predefined_metric_type: "ASGAverageCPUUtilization" }),
      }),
    });
  return group;
}

/** A job's machines were priced for the hours that it runs, so its group starts empty. */
export function rangeOf({ config }: DesignItem): { least: number; most: number } {
  const count = numberIn(config.count) ?? 1;
  return { least: config.runs === "on-demand" ? 0 : count, most: Math.max(numberIn(config.max_count) ?? 0, count, 1) };
}

export function rootVolumeOf(stack: Stack, item: DesignItem): HclBody {
  return { volume_type: "gp3", volume_size: storageOf(stack, item), encrypted: true };
}

export function tokensOnly(): HclBlock {
  return block({ http_endpoint: "enabled", http_tokens: "required" });
}

function spotMarket({ config }: DesignItem, options: HclBody = {}): HclBlock | undefined {
  return config.spot === true ? block({ market_type: "spot", ...options }) : undefined;
}

function imageOf(stack: Stack, item: DesignItem): HclValue {
  const isContainer = isKubernetes(item) || isKind(item.resource, "service", "job", "function", "app");
  stack.addTask(
    item,
    isContainer
      ? "Build an AMI that starts its container, with its environment."
      : "Build the machine's AMI, and put what its startup script did in user_data, with its variables. The disks become one root volume, and their data is not copied.",
  );
  allowImagePulls(stack, item);
  const { os = "linux", cpu_architecture = "x86_64" } = item.config;
  return stack.requireInput(item, "ami", "ami", `The AMI of ${item.key}, for ${os} on ${cpu_architecture}.`);
}

/** One that had a public address was priced with one, and with no NAT. */
function subnetsOf(stack: Stack, { config }: DesignItem): HclValue {
  return home(stack)[config.public_ip === true ? "public" : "private"].get("[*].id");
}

/** Only its script says which image a machine runs, so one that could pull any gets a repository of its own. */
function allowImagePulls(stack: Stack, item: DesignItem): void {
  if (!grantsOf(stack, item).some(({ pullsImages }) => pullsImages)) return;
  const { handle, output } = ownRepository(stack, item);
  // Those of AWS's policy AmazonECSTaskExecutionRolePolicy (v1), read on 2026-12-31 in iann0036/iam-dataset at 2073fa5.
  allowWorkload(stack, item, "images", [
    { Action: ["ecr:GetAuthorizationToken"], Resource: "*" },
    {
      Action: ["ecr:BatchCheckLayerAvailability", "ecr:BatchGetImage", "ecr:GetDownloadUrlForLayer"],
      Resource: [handle.get("arn")],
    },
  ]);
  stack.addTask(item, `If the machine runs an image of yours, push it to the repository in the output ${output}.`);
}

function keepPortsOpen(stack: Stack, item: DesignItem): void {
  const open = openPortsOf(stack.design, item);
  for (const each of open) {
    const [first = 0, last] = each.ports.split("-").map(Number);
    const traffic = ports(each.protocol === "all" ? "-1" : each.protocol, first, last);
    allowIngress(stack, item, `open ${describePorts(each)}`, traffic, ANYWHERE);
  }
  if (open.length > 0)
    stack.addTask(
      item,
      `The machine is open to the whole internet on ${open.map(describePorts).join(", ")}, as it was. Its address changes, so tell its callers, and close what they do not need.`,
    );
}

/** The design closes remote access to the world. The machine's role and its way out on 443 allow Session Manager. */
function noteSignIn(stack: Stack, item: DesignItem): void {
  const closed = closedPortsOf(stack.design, item);
  if (closed.length > 0) stack.addTask(item, `The machine is no longer open to the internet on ${closed.join(", ")}.`);
  stack.addTask(
    item,
    `The SSH keys and sign-ins that ${stack.design.platform.name} managed do not come with the machine. Have the SSM Agent in its AMI, and connect with aws ssm start-session --target INSTANCE_ID, which needs no open port.`,
  );
}

function groupsOf(stack: Stack, item: DesignItem): HclValue[] {
  keepPortsOpen(stack, item);
  noteSignIn(stack, item);
  const firewalls = firewallsOf(stack, item);
  const left = firewalls.left.map((each) => groupOf(stack, each).address);
  if (left.length > 0)
    stack.addTask(
      item,
      `The machine has reached the limit on security groups. Merge in the rules of ${left.join(", ")}.`,
    );
  return [joinNetwork(stack, item), ...firewalls.attached.map((each) => groupOf(stack, each))].map((group) =>
    group.get("id"),
  );
}
