import type { Alert } from "./alerts.ts";
import type { Bucket } from "./buckets.ts";
import type { Containers } from "./containers.ts";
import type { Field } from "./field.ts";
import type { Firewall } from "./firewalls.ts";
import type { Grant } from "./grants.ts";
import type { Manifests } from "./kubernetes.ts";
import type { BalancerParts, WebRule } from "./routing.ts";
import type { Billing } from "./spec.ts";
import type { DeliveredRequest, ValueTemplate } from "./templates.ts";

/** What each kind of resource says of itself beyond its specs. */
export type Facts =
  | ({ kind: "service" } & Reachability & Containers)
  | ({ kind: "job" } & Containers)
  | ({
      kind: "function";
      isTriggered?: boolean;
      event?: EventKind;
      retries?: boolean;
      code?: FunctionCode;
    } & Reachability &
      Containers)
  | ({ kind: "app" } & Reachability & App & Containers)
  | { kind: "machine" }
  | { kind: "machine-template" }
  | { kind: "machine-group"; targetCpuPercent?: number; startupSeconds?: number }
  | ({ kind: "cluster" } & Cluster)
  | { kind: "node-pool" }
  | ({ kind: "database" } & Database)
  | { kind: "distributed-database" }
  | { kind: "cache"; needsPassword?: boolean; takesSnapshots?: boolean; parameters?: Record<string, string> }
  | ({ kind: "bucket" } & Bucket)
  | { kind: "file-share"; isHardDisk: boolean }
  | { kind: "disk" }
  | { kind: "registry"; holds: "images" | "packages" }
  | { kind: "network"; ranges: string[] }
  | ({ kind: "firewall" } & Firewall)
  | { kind: "nat" }
  | ({ kind: "load-balancer"; frontend?: Frontend } & BalancerParts)
  | { kind: "web-firewall"; rules: WebRule[]; ruleCount: number }
  | { kind: "web-firewall-rule"; rules: WebRule[] }
  | { kind: "topic"; retentionSeconds?: number }
  | ({ kind: "subscription" } & Subscription)
  | { kind: "task-queue"; request?: DeliveredRequest; deliveryAttempts?: number }
  | { kind: "event-trigger"; event?: EventKind; request: DeliveredRequest }
  | ({ kind: "schedule" } & Schedule)
  | { kind: "identity"; grants: Grant[]; podAccounts?: { namespace: string; name: string }[] }
  | ({ kind: "key" } & Key)
  | ({ kind: "secret" } & Secret)
  | { kind: "certificate"; domains: Field<string>[] }
  | { kind: "dns-zone"; domain: Field<string>; isPrivate?: boolean; isSigned?: boolean }
  | { kind: "dns-record"; recordType: Field<string>; ttl?: number; values: Field<string[]> }
  | { kind: "static-site" }
  | { kind: "other"; alert?: Alert };

export type Kind = Facts["kind"];

export const WORKLOAD_KINDS = [
  "service",
  "job",
  "function",
  "app",
  "machine",
  "machine-group",
  "cluster",
  "node-pool",
] as const satisfies Kind[];

export interface FunctionCode {
  entryPoint?: string;
  /** From the project's top: what is deployed, and the zip that the project's own build makes of it. */
  folder?: string;
  archive?: string;
  /** The file that is loaded, from the folder and without its extension, where the language does not fix it. */
  module?: string;
}

export interface Reachability {
  /** A load balancer of the model sends it requests. */
  isBalanced?: boolean;
  /** Its own address takes no requests from the internet, whoever may call it. */
  isOnlyBalanced?: boolean;
  /** The platform turns away callers that it has not been told of, even inside the network. */
  checksIdentity?: boolean;
  /** A caller's requests go to the same instance. */
  isSticky?: boolean;
}

/** One version of a service on a managed platform. With no spec, it is only the platform's container for those. */
interface App {
  service?: string;
  isStopped?: boolean;
}

interface Cluster {
  /** It has no nodes to size, and is billed by its pods. */
  isNodeless: boolean;
  manifests?: Manifests;
}

interface Database {
  /** Its instances share one distributed volume. */
  sharesStorage?: boolean;
  /** Present when its disk grows by itself. */
  diskGrowth?: { limitGb?: number };
  /** The settings of its engine that mean the same wherever it runs, and whether it has others. */
  parameters?: Record<string, string>;
  hasOtherFlags?: boolean;
  requiresTls?: boolean;
  backupDays?: number;
  /** In minutes after midnight, and after the start of Monday, in UTC. */
  backupStart?: number;
  maintenanceStart?: number;
}

interface Secret {
  key: Field<string>;
  isRegional?: boolean;
  /** Only a store's URL is kept, without its password. */
  value?: ValueTemplate;
  /** The ids of the resources from which its value is made. */
  refersTo?: string[];
}

/** The events that every cloud has. */
export type EventKind = "message" | "object-created" | "object-deleted";

interface Key {
  purpose: "encrypt" | "encrypt-asymmetric" | "sign" | "authenticate";
  /** Such as `aes-256`, `rsa-3072`, `ec-p256` or `hmac-256`. */
  algorithm?: string;
  rotationDays?: number;
}

/** A whole load balancer, on the one of its parts that stands for it. */
export type Frontend =
  | { carries: "buckets" | "private-endpoint" | "nothing" }
  | { carries: "http" | "transport"; isInternal: boolean; ports: string[]; backendCount: number; cdn?: Billing };

interface Subscription {
  isPush: boolean;
  request?: DeliveredRequest;
  /** A push has the message alone as its body. */
  isUnwrapped?: boolean;
  isOrdered: boolean;
  hasDeadLetters: boolean;
  /** The cloud itself writes its messages to a store. */
  isExport: boolean;
  hasFilter?: boolean;
  ackSeconds?: number;
  /** Before a message becomes a dead letter. */
  deliveryAttempts?: number;
  retentionSeconds?: number;
}

interface Schedule {
  cron?: string;
  timeZone?: Field<string>;
  isPaused?: boolean;
  hasPayload?: boolean;
  /** Absent when it could not be read, or may hold a secret. */
  payload?: ValueTemplate;
  request?: DeliveredRequest;
  retries?: number;
  calls: "topic" | "http";
}
