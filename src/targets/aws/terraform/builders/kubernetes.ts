import { isKind } from "../../../../infra/model.ts";
import { block, hclCode } from "../hcl/tree.ts";
import { textIn } from "../stack/config.ts";
import { type DesignItem, isService, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { isKubernetes } from "../workloads/containers.ts";
import { joinNetwork } from "../workloads/reach.ts";
import { associatePods, installAddOns, writeOverlay } from "./cluster-contents.ts";
import { prepareControllers } from "./cluster-controllers.ts";
import { classOf } from "./databases.ts";
import { keyFor } from "./keys.ts";
import { rangeOf, rootVolumeOf, tokensOnly } from "./machines.ts";
import { home, privateSubnets } from "./network.ts";
import { attach, referencesTo, role } from "./policies.ts";
import { allowIngress, groupOf, ports } from "./security-groups.ts";

export class MissingClusterError extends Error {}

export function buildEksCluster(stack: Stack, item: DesignItem): Handle {
  const handle = stack.at("aws_eks_cluster", item);
  const holder = role(stack, partOf(item, "cluster"), ["eks"]);
  const api = partOf(item, "api");
  allowIngress(stack, api, "https", ports("tcp", 443), home(stack).vpc.get("cidr_block"));
  handle.define({
    name: handle.name(100),
    role_arn: holder.get("arn"),
    deletion_protection: true,
    depends_on: referencesTo(attach(stack, holder, "AmazonEKSClusterPolicy")),
    access_config: block({ authentication_mode: "API", bootstrap_cluster_creator_admin_permissions: true }),
    vpc_config: block({
      subnet_ids: privateSubnets(stack),
      security_group_ids: [groupOf(stack, api).get("id")],
      endpoint_private_access: true,
      endpoint_public_access: false,
    }),
    encryption_config: block({ resources: ["secrets"], provider: block({ key_arn: keyFor(stack, item) }) }),
  });
  stack.output(item, "cluster", handle.get("name"), `The cluster of ${item.key}.`);
  stack.addTask(item, "The cluster's API is private, so run kubectl from inside the VPC.");
  for (const task of contentTasks(item)) stack.addTask(item, task);
  const groups = stack.design.of("eksNodeGroup").filter((group) => parentOf(stack, group) === item);
  installAddOns(stack, item, handle, groups);
  associatePods(stack, item, handle);
  prepareControllers(stack, item, handle, groups);
  writeOverlay(stack, item, groups[0] ?? item);
  return handle;
}

/** Terraform puts no workload in the cluster. */
function contentTasks({ resource }: DesignItem): string[] {
  if (!isKind(resource, "cluster") || !resource.manifests) return [];
  const { workloads, volumes, unsized } = resource.manifests;
  const releases = workloads.filter(({ kind }) => kind === "Release").map(({ name }) => name);
  const others = workloads.filter(({ kind }) => kind !== "Release").map(({ kind, name }) => `${kind} ${name}`);
  const claims = volumes
    .filter(({ count }) => count > 0)
    .map(({ name, count, spec }) => `${name} (${count} x ${spec.storage_gb / count} GB)`);
  const lists: [task: string, items: string[]][] = [
    ["Install these with Helm, with their values changed for AWS", releases],
    ["Apply these, with their images in ECR and without GKE's annotations", others],
    ["Add nodes for these, which were not sized, and deploy them", unsized],
    ["Copy the data of these volumes, which the cluster creates empty", claims],
  ];
  return lists.filter(([, items]) => items.length > 0).map(([task, items]) => `${task}: ${items.join(", ")}.`);
}

export function buildNodeGroup(stack: Stack, item: DesignItem): Handle {
  const parent = stack.at("aws_eks_cluster", parentOf(stack, item));
  const holder = role(stack, partOf(item, "nodes"), ["ec2"]);
  const template = stack.add("aws_launch_template", item, {
    name_prefix: `${item.slug.slice(0, 90)}-`.padEnd(3, "-"),
    vpc_security_group_ids: [parent.get("vpc_config[0].cluster_security_group_id"), joinNetwork(stack, item).get("id")],
    metadata_options: tokensOnly(),
    block_device_mappings: block({
      device_name: item.config.os === "windows" ? "/dev/sda1" : "/dev/xvda",
      ebs: block(rootVolumeOf(stack, item)),
    }),
  });
  if (!isKubernetes(item))
    stack.addTask(item, "Only the workload's nodes are built. Write its Deployment, with its image and environment.");
  const { least, most } = rangeOf(item);
  const handle = stack.at("aws_eks_node_group", item);
  return handle.define({
    node_group_name: handle.name(63),
    cluster_name: parent.get("name"),
    node_role_arn: holder.get("arn"),
    subnet_ids: privateSubnets(stack),
    instance_types: [classOf(stack, item)],
    capacity_type: item.config.spot === true ? "SPOT" : undefined,
    ami_type: imageType(item),
    depends_on: referencesTo(
      attach(stack, holder, "AmazonEKSWorkerNodePolicy", "AmazonEKS_CNI_Policy", "AmazonEC2ContainerRegistryPullOnly"),
    ),
    launch_template: block({ id: template.get("id"), version: template.get("latest_version") }),
    scaling_config: block({ min_size: least, desired_size: least, max_size: most }),
    lifecycle: block({ ignore_changes: [hclCode("scaling_config[0].desired_size")] }),
  });
}

function parentOf(stack: Stack, item: DesignItem): DesignItem {
  const { design } = stack;
  const near = [...design.itemsAt(item.address), ...design.linkedTo(item.resource, "runs-on"), ...design.of("eks")];
  const found = near.find(isService("eks"));
  if (!found) throw new MissingClusterError(`${item.key} is a node group, and the design has no cluster.`);
  return found;
}

function imageType({ config }: DesignItem): string {
  if (config.os === "windows") return "WINDOWS_CORE_2022_x86_64";
  const processor = config.cpu_architecture === "arm64" ? "ARM_64" : "x86_64";
  return `AL2023_${processor}_${textIn(config.instance_class, /^[gp]\d/) ? "NVIDIA" : "STANDARD"}`;
}
