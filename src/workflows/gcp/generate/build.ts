import { entryIn } from "../../../data/values.ts";
import { GENERATION } from "../tables/generation.ts";
import { aurora } from "./services/aurora.ts";
import { beanstalk } from "./services/beanstalk.ts";
import { bucket } from "./services/buckets.ts";
import { cache } from "./services/caches.ts";
import { distribution } from "./services/cdn.ts";
import { certificate } from "./services/certificates.ts";
import { fargate } from "./services/containers.ts";
import { distributedSql, rds, table } from "./services/databases.ts";
import { zone } from "./services/dns.ts";
import { api, bus, schedule, stateMachine } from "./services/events.ts";
import { lambda } from "./services/functions.ts";
import { key, secret } from "./services/keys.ts";
import { cluster, nodeGroup } from "./services/kubernetes.ts";
import { applicationBalancer, networkBalancer } from "./services/load-balancers.ts";
import { instance, scalingGroup } from "./services/machines.ts";
import { queue, topic } from "./services/messaging.ts";
import { nat, vpc, vpn } from "./services/network.ts";
import { packages, registry } from "./services/registries.ts";
import { endpoint, firewall } from "./services/security-groups.ts";
import { loneTargetGroup } from "./services/target-groups.ts";
import { fileSystem, volume } from "./services/volumes.ts";
import { webAcl } from "./services/waf.ts";
import type { Item } from "./stack/site.ts";
import type { Handle, Stack } from "./stack/stack.ts";
import { reachedItems, STORES } from "./workloads/reach.ts";
import { serviceAccount } from "./workloads/roles.ts";

/**
 * Each returns the resource that stands for its item. They run in this order: load balancers and CloudFront leave
 * word for the workloads and buckets behind them, and workloads for their registries.
 */
export const BUILDERS: Record<string, (stack: Stack, item: Item) => Handle> = {
  VPC: vpc,
  "NAT Gateway": nat,
  "Site-to-Site VPN": vpn,
  "VPC Endpoint": endpoint,
  "Security Group": firewall,
  KMS: key,
  "Secrets Manager": secret,
  "IAM Role": serviceAccount,
  ACM: certificate,
  ALB: applicationBalancer,
  NLB: networkBalancer,
  "Target Group": loneTargetGroup,
  CloudFront: distribution,
  WAF: webAcl,
  "Route 53": zone,
  "API Gateway": api,
  "RDS PostgreSQL": rds,
  "RDS MySQL": rds,
  "RDS SQL Server": rds,
  "Aurora PostgreSQL": aurora,
  "Aurora MySQL": aurora,
  "Aurora DSQL": distributedSql,
  DynamoDB: table,
  "ElastiCache Redis": cache,
  "ElastiCache Valkey": cache,
  "ElastiCache Memcached": cache,
  S3: bucket,
  EFS: fileSystem,
  EBS: volume,
  SNS: topic,
  SQS: queue,
  EventBridge: bus,
  Fargate: fargate,
  Lambda: lambda,
  EC2: instance,
  "EC2 Auto Scaling": scalingGroup,
  EKS: cluster,
  "EKS Node Group": nodeGroup,
  "Elastic Beanstalk": beanstalk,
  "Step Functions": stateMachine,
  "EventBridge Scheduler": schedule,
  ECR: registry,
  CodeArtifact: packages,
};

export function build(stack: Stack): Map<Item, Handle> {
  const built = new Map<Item, Handle>();
  for (const [service, builder] of Object.entries(BUILDERS))
    for (const item of stack.site.of(service)) built.set(item, builder(stack, item));
  for (const item of stack.site.items) {
    const task = entryIn(GENERATION.by_hand, item.service) ?? "phasegate writes no Terraform for it.";
    if (!built.has(item) && item.service !== "Data Transfer")
      stack.byHand(item, `${item.service} is not built. ${task}`);
  }
  for (const store of stack.site.of(...STORES))
    if (!reachedItems(stack).has(store))
      stack.byHand(
        store,
        "No workload in the Terraform names it, so none may reach it. Add a security-group rule for each that should.",
      );
  return built;
}
