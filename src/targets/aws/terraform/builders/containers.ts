import { isKind } from "../../../../infra/model.ts";
import type { AwsConfig } from "../../aws-design.ts";
import { AWS_LIMITS } from "../../limits.ts";
import {
  block,
  type HclBlock,
  type HclBody,
  HclLoop,
  type HclObject,
  type HclValue,
  hclCall,
  hclCode,
  text,
} from "../hcl/tree.ts";
import { numberIn, textIn } from "../stack/config.ts";
import { type DesignItem, isService, type Labeled, partOf, shared } from "../stack/design-index.ts";
import { slugOf } from "../stack/names.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { discoveryOf, frontsOf, needsDiscovery } from "../workloads/addresses.ts";
import { isKubernetes } from "../workloads/containers.ts";
import { routesTo } from "../workloads/deliveries.ts";
import { type Environment, environmentOf, secretStatements, wordsOf } from "../workloads/environment.ts";
import { forwarderContainer } from "../workloads/forwarder.ts";
import { unlessPaused } from "../workloads/pause.ts";
import { withServiceAddresses } from "../workloads/pods.ts";
import { joinCluster, joinNetwork, listensOn } from "../workloads/reach.ts";
import { roleOf } from "../workloads/roles.ts";
import { callerContainer, isCalledOnSchedule } from "../workloads/scheduled-calls.ts";
import { MAIN_CONTAINER, type TaskContainer, taskContainers } from "../workloads/task-containers.ts";
import { logGroup } from "./logs.ts";
import { privateSubnets } from "./network.ts";
import { allow, attach, referencesTo, role } from "./policies.ts";
import { imageFor } from "./registries.ts";

const TARGET_CPU_PERCENT = 60;

/** A Kubernetes cluster's own entry has no size: it is an ECS cluster, and its pools are the tasks. */
export function isTask({ service, config }: DesignItem): boolean {
  return service.id === "fargate" && fargateType(config) !== "aws_ecs_cluster";
}

export function fargateType({ vcpu, count, runs }: AwsConfig): string {
  if (vcpu === undefined && count === 0) return "aws_ecs_cluster";
  return runs === "on-demand" ? "aws_ecs_task_definition" : "aws_ecs_service";
}

export function buildFargate(stack: Stack, item: DesignItem): Handle {
  if (!isTask(item)) return clusterOf(stack, item);
  const task = taskDefinition(stack, item);
  const groups = [joinNetwork(stack, item), ...joinCluster(stack, item)];
  const network = { subnets: privateSubnets(stack), security_groups: groups.map((group) => group.get("id")) };
  const cluster = clusterOf(stack, item);
  if (item.config.workload_kind)
    stack.addTask(
      item,
      "Of the manifest's security context only the user is carried over, and no liveness probe is. Add what it needs of them. Others find it under services.internal, on the container's port.",
    );
  else if (isKubernetes(item))
    stack.addTask(
      item,
      "This one service holds the capacity that was priced for the pool. Split it into a service for each Kubernetes workload.",
    );
  if (item.config.runs === "on-demand") return task;
  const [count, most] = [numberIn(item.config.count) ?? 1, numberIn(item.config.max_count) ?? 0];
  const fronts = frontsOf(stack, item);
  const service = stack.at("aws_ecs_service", item);
  service.define({
    name: service.name(255),
    cluster: cluster.get("id"),
    task_definition: task.get("arn"),
    ...(item.config.spot === true ? onSpot(stack, cluster) : { launch_type: "FARGATE" }),
    desired_count: unlessPaused(stack, count),
    depends_on: referencesTo(fronts.flatMap((front) => front.after)),
    network_configuration: block({ ...network, assign_public_ip: false }),
    load_balancer: fronts.flatMap(({ group }) =>
      group
        ? [
            block({
              target_group_arn: group.get("arn"),
              container_name: MAIN_CONTAINER,
              container_port: listensOn(item),
            }),
          ]
        : [],
    ),
    health_check_grace_period_seconds: fronts.length > 0 ? numberIn(item.config.startup_seconds) : undefined,
    service_registries: needsDiscovery(stack, item)
      ? block({ registry_arn: discoveryOf(stack, item).get("arn") })
      : undefined,
    deployment_circuit_breaker: block({ enable: true, rollback: true }),
    lifecycle: most > count ? block({ ignore_changes: [hclCode("desired_count")] }) : undefined,
  });
  if (most > count) scale(stack, item, text`service/${cluster.get("name")}/${service.get("name")}`, count, most);
  return service;
}

export function clusterOf(stack: Stack, item: DesignItem): Handle {
  const { design } = stack;
  const own = [...design.itemsAt(item.address), ...design.linkedTo(item.resource, "runs-on")];
  const handle = stack.at(
    "aws_ecs_cluster",
    own.find((each) => each.service.id === "fargate" && !isTask(each)) ?? shared("services"),
  );
  return handle.define({ name: handle.name(255) });
}

function onSpot(stack: Stack, cluster: Handle): HclBody {
  const providers = stack.add("aws_ecs_cluster_capacity_providers", cluster.who, {
    cluster_name: cluster.get("name"),
    capacity_providers: ["FARGATE", "FARGATE_SPOT"],
  });
  return {
    cluster: providers.get("cluster_name"),
    capacity_provider_strategy: block({ capacity_provider: "FARGATE_SPOT", weight: 1 }),
  };
}

/** What ECS itself uses to pull the image, fetch the secrets and write the logs. */
export function executionRole(stack: Stack, item: DesignItem): Handle {
  const handle = role(stack, partOf(item, "execution"), ["ecs-tasks"]);
  attach(stack, handle, "service-role/AmazonECSTaskExecutionRolePolicy");
  return handle;
}

function taskDefinition(stack: Stack, item: DesignItem): Handle {
  const { config } = item;
  const handle = stack.at("aws_ecs_task_definition", item);
  const planned = taskContainers(stack, item);
  const volumes = new Map([
    ...volumesOf(stack, item),
    ...planned.scratch.map((name) => [name, block({ name })] as const),
  ]);
  const routes = routesTo(stack, item);
  const port = listens(item) || routes.length > 0 ? listensOn(item) : undefined;
  const containers = planned.containers.map((each, index) =>
    define(stack, item, each, volumes, index === 0 ? port : undefined),
  );
  const main = containers[0]?.definition ?? {};
  const callers = [
    ...(isCalledOnSchedule(item) ? [callerContainer(item, main.logConfiguration)] : []),
    ...(routes.length > 0 ? [forwarderContainer(stack, item, routes, main)] : []),
  ];
  const { max_containers } = AWS_LIMITS.fargate;
  if (containers.length + callers.length > max_containers)
    stack.addTask(
      item,
      `The task has over ${max_containers} containers, which ECS refuses. Join some, or split the task.`,
    );
  const execution = executionRole(stack, item);
  allow(stack, execution, execution.who, secretStatements(stack, ...containers.map(({ environment }) => environment)));
  const size = (key: string, unit: string) => {
    const stated = numberIn(config[key]);
    return stated
      ? stated * 1024
      : stack.requireInput(item, unit, "number", `The ${unit} of ${item.key}, as ECS counts it.`);
  };
  return handle.define({
    family: handle.name(255),
    requires_compatibilities: ["FARGATE"],
    network_mode: "awsvpc",
    cpu: size("vcpu", "cpu"),
    memory: size("memory_gb", "memory"),
    execution_role_arn: execution.get("arn"),
    task_role_arn: roleOf(stack, item).get("arn"),
    container_definitions: hclCall("jsonencode", [...containers.map(({ definition }) => definition), ...callers]),
    runtime_platform: block({
      operating_system_family: "LINUX",
      cpu_architecture: config.cpu_architecture === "arm64" ? "ARM64" : "X86_64",
    }),
    volume: [...volumes.values()],
  });
}

function listens(item: DesignItem): boolean {
  const { workload_kind, port, runs, ingress } = item.config;
  return workload_kind ? Boolean(port) : isCalledOnSchedule(item) || (runs !== "on-demand" && ingress !== "none");
}

function define(
  stack: Stack,
  item: DesignItem,
  { name, container: written, fixed, extra }: TaskContainer,
  volumes: Map<string, HclBlock>,
  port: number | undefined,
): { definition: HclObject; environment: Environment } {
  const container = withServiceAddresses(stack, item, written);
  const who: Labeled = name === MAIN_CONTAINER ? item : partOf(item, name);
  const environment = environmentOf(stack, who, container, port ? { PORT: String(port) } : fixed);
  const mountPoints = (container.mounts ?? []).flatMap(({ volume, path }) => {
    const [sourceVolume, containerPath] = [slugOf(volume), path.value];
    if (volumes.has(sourceVolume) && containerPath) return [{ sourceVolume, containerPath }];
    stack.addTask(
      who,
      `Nothing is mounted at ${containerPath ?? "one of its paths"}. Fargate mounts neither secrets nor buckets.`,
    );
    return [];
  });
  const options = {
    "awslogs-group": logGroup(stack, item, "/ecs").get("name"),
    "awslogs-region": stack.region,
    "awslogs-stream-prefix": name,
  };
  const definition = {
    name,
    image: extra?.image ?? imageFor(stack, item, who, container.image?.value ?? textIn(item.config.image, /[/:]/)),
    essential: true,
    entryPoint: wordsOf(stack, who, "command", container),
    command: wordsOf(stack, who, "args", container),
    portMappings: port && [{ containerPort: port, hostPort: port, protocol: "tcp" }],
    mountPoints: mountPoints.length > 0 ? mountPoints : undefined,
    environment: pairs(environment.values, "value"),
    secrets: pairs(environment.secrets, "valueFrom"),
    logConfiguration: { logDriver: "awslogs", options },
    ...extra,
  };
  return { definition, environment };
}

/** A map as the list of names and values that ECS takes. */
function pairs(map: HclValue | undefined, key: string): HclValue | undefined {
  return map ? new HclLoop(map, `{ name = name, ${key} = value }`) : undefined;
}

function volumesOf(stack: Stack, { resource }: DesignItem): Map<string, HclBlock> {
  const volumes = (isKind(resource, "service", "job") && resource.volumes) || [];
  return new Map(
    volumes.flatMap((volume): [string, HclBlock][] => {
      const name = slugOf(volume.name);
      const share = stack.design.itemsAt(...volume.refersTo).find(isService("efs"));
      if (!share) return volume.isScratch ? [[name, block({ name })]] : [];
      const file_system_id = stack.at("aws_efs_file_system", share).get("id");
      return [
        [name, block({ name, efs_volume_configuration: block({ file_system_id, transit_encryption: "ENABLED" }) })],
      ];
    }),
  );
}

function scale(stack: Stack, item: DesignItem, resource_id: HclValue, least: number, most: number): void {
  const dimension = { service_namespace: "ecs", scalable_dimension: "ecs:service:DesiredCount" };
  const target = stack.add("aws_appautoscaling_target", item, {
    ...dimension,
    resource_id,
    min_capacity: unlessPaused(stack, least),
    max_capacity: unlessPaused(stack, most),
  });
  stack.add("aws_appautoscaling_policy", item, {
    name: "cpu",
    policy_type: "TargetTrackingScaling",
    ...dimension,
    resource_id: target.get("resource_id"),
    target_tracking_scaling_policy_configuration: block({
      target_value: TARGET_CPU_PERCENT,
      predefined_metric_specification: block({ predefined_metric_type: "ECSServiceAverageCPUUtilization" }),
    }),
  });
}
