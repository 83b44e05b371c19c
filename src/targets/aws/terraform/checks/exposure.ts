import { includesTraffic, type PortRule } from "../../../../infra/firewalls.ts";
import type { Json, TerraformResource } from "../../../../terraform/types.ts";
import { attributeAt, findingAt, isOff, isOn, listOf, type ParsedRoot, type TerraformFinding } from "./root.ts";

const RANGE_KEYS = ["cidr_ipv4", "cidr_ipv6", "cidr_blocks", "ipv6_cidr_blocks"];
const GROUPS = ["aws_security_group", "aws_default_security_group"];
const RULES = ["aws_vpc_security_group_ingress_rule", "aws_security_group_rule"];
/** These name a group without being in it. */
const BESIDE_A_GROUP = /security_group(_\w+)?_rule$|^aws_security_group$|^aws_elastic_beanstalk_environment$/;
const BLOCKS = ["block_public_acls", "block_public_policy", "ignore_public_acls", "restrict_public_buckets"];

/** For each type, the attributes that must be true. */
const ENCRYPTED: Record<string, string[]> = {
  aws_db_instance: ["storage_encrypted"],
  aws_rds_cluster: ["storage_encrypted"],
  aws_elasticache_replication_group: ["at_rest_encryption_enabled", "transit_encryption_enabled"],
  aws_elasticache_cluster: ["transit_encryption_enabled"],
  aws_efs_file_system: ["encrypted"],
  aws_ebs_volume: ["encrypted"],
  aws_instance: ["root_block_device.0.encrypted"],
  aws_launch_template: ["block_device_mappings.0.ebs.0.encrypted"],
};

/** What anyone could send to a machine or a function of the Terraform where it came from. */
export type OpenPorts = (machine: TerraformResource) => PortRule[];

export function openings(root: ParsedRoot, openPorts: OpenPorts): TerraformFinding[] {
  const wide = wideRules(root).filter(
    ({ groups, traffic }) =>
      groups.length === 0 || !groups.every((group) => mayBeOpen(root, group, traffic, openPorts)),
  );
  const wasOpen = (grant: TerraformResource) => {
    const functions = root.targets(grant, "function_name");
    return functions.length > 0 && functions.every((each) => openPorts(each).length > 0);
  };
  const reachable = [
    ...root
      .ofType("aws_lambda_function_url")
      .filter((url) => url.config.authorization_type !== "AWS_IAM" && !wasOpen(url)),
    ...root
      .ofType("aws_lambda_permission")
      .filter((grant) => grant.config.principal === "*" && !(isForUrl(grant) && wasOpen(grant))),
    ...root.ofType("aws_eks_cluster").filter((cluster) => {
      const ranges = "vpc_config.0.public_access_cidrs";
      const closed = String(attributeAt(cluster.config, "vpc_config.0.endpoint_public_access")) === "false";
      return !closed && (listOf(attributeAt(cluster.config, ranges)).length === 0 || isWide(root, cluster, ranges));
    }),
  ];
  return [
    ...wide.map(({ rule }) =>
      findingAt(
        rule,
        `${rule.address} admits the whole internet, or a range that cannot be worked out. Only a public load balancer may, or a machine on the ports that its source had open.`,
      ),
    ),
    ...reachable.map((each) => findingAt(each, `${each.address} can be reached by anyone.`)),
  ];
}

/** One of the two statements that a URL with no authentication needs. Neither opens Lambda's own API. */
function isForUrl({ config }: TerraformResource): boolean {
  return config.action === "lambda:InvokeFunctionUrl"
    ? config.function_url_auth_type === "NONE"
    : config.action === "lambda:InvokeFunction" && isOn(config.invoked_via_function_url);
}

export function openStores(root: ParsedRoot): TerraformFinding[] {
  const shut = (bucket: TerraformResource) =>
    root
      .referrers(bucket, "aws_s3_bucket_public_access_block")
      .some(({ config }) => BLOCKS.every((key) => isOn(config[key])));
  const open = [
    ...root.resources.filter(({ config }) => !isOff(config.publicly_accessible)),
    ...root.ofType("aws_s3_bucket").filter((bucket) => !shut(bucket)),
    ...root
      .ofType("aws_s3_bucket", "aws_s3_bucket_acl")
      .filter(({ config }) => /public|authenticated/.test(String(config.acl))),
  ];
  const plain = root.resources.filter(({ type, config }) => {
    const keyed = config.kms_master_key_id !== undefined && config.kms_master_key_id !== "";
    if (type === "aws_sns_topic") return !keyed;
    if (type === "aws_sqs_queue") return !keyed && !isOn(config.sqs_managed_sse_enabled ?? true);
    const disks = [
      ...listOf(config.ebs_block_device),
      ...listOf(config.block_device_mappings).flatMap((each) => listOf(attributeAt(each, "ebs"))),
    ];
    return (
      (ENCRYPTED[type] ?? []).some((path) => !isOn(attributeAt(config, path))) ||
      disks.some((disk) => !isOn(attributeAt(disk, "encrypted")))
    );
  });
  return [
    ...open.map((each) => findingAt(each, `${each.address} is public, or nothing keeps it from being so.`)),
    ...plain.map((each) => findingAt(each, `${each.address} is not encrypted.`)),
  ];
}

/** An unknown range is trusted only when it is that of a VPC or a subnet. */
function isWide(root: ParsedRoot, resource: TerraformResource, path: string): boolean {
  const value = attributeAt(resource.config, path);
  const inside = root.targets(resource, path).some(({ type }) => /^aws_(vpc|subnet)$/.test(type));
  return listOf(value).some((range: Json) => {
    if (typeof range !== "string") return !inside;
    const [address = "", prefix] = range.split("/");
    return !/^f[cd]/i.test(address) && !(Number(prefix) >= (address.includes(":") ? 16 : 8));
  });
}

/** What anyone may send to an instance or a launch template. */
export function openedTo(root: ParsedRoot, machine: TerraformResource): PortRule[] {
  return wideRules(root)
    .filter(({ groups }) => groups.some((group) => root.referrers(group).includes(machine)))
    .map(({ traffic }) => traffic);
}

function wideRules(root: ParsedRoot) {
  const rules = [
    ...root
      .ofType(...RULES)
      .flatMap((rule) =>
        rule.config.type === "egress" ? [] : [{ rule, path: "", groups: root.targets(rule, "security_group_id") }],
      ),
    ...root
      .ofType(...GROUPS)
      .flatMap((rule) =>
        listOf(rule.config.ingress).map((_, index) => ({ rule, path: `ingress.${index}.`, groups: [rule] })),
      ),
  ];
  return rules
    .filter(({ rule, path }) => RANGE_KEYS.some((key) => isWide(root, rule, path + key)))
    .map(({ rule, path, groups }) => ({ rule, groups, traffic: trafficOf(rule, path) }));
}

function mayBeOpen(root: ParsedRoot, group: TerraformResource, traffic: PortRule, openPorts: OpenPorts): boolean {
  const members = root.referrers(group).filter(({ type }) => !BESIDE_A_GROUP.test(type));
  const wasOpen = (member: TerraformResource) => {
    const machines = member.type === "aws_launch_template" ? root.referrers(member, "aws_autoscaling_group") : [member];
    return (
      machines.length > 0 && machines.every((each) => openPorts(each).some((was) => includesTraffic(was, traffic)))
    );
  };
  return (
    members.length > 0 &&
    members.every((each) => (each.type === "aws_lb" ? isOff(each.config.internal) : wasOpen(each)))
  );
}

/** What is not known is taken for everything. */
function trafficOf({ config }: TerraformResource, path: string): PortRule {
  const [protocol = "", from, to] = [config.ip_protocol ? "ip_protocol" : "protocol", "from_port", "to_port"].map(
    (key) => String(attributeAt(config, path + key)).toLowerCase(),
  );
  const ports = /^\d+-\d+$/.test(`${from}-${to}`) ? `${from}-${to}` : "0-65535";
  return { protocol: /^(tcp|udp|icmp)$/.test(protocol) ? protocol : "all", ports };
}
