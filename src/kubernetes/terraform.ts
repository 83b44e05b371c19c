import { posix } from "node:path";
import { atPath, listAtPath } from "../data/paths.ts";
import { entryIn, isObject, textAt } from "../data/values.ts";
import { type Json, type Location, REDACTED, type TerraformResource } from "../terraform/types.ts";
import { type KubernetesObject, objectsOf, parseManifest, parseSettings } from "./documents.ts";

/** What Terraform installs with Helm. */
export interface HelmRelease extends Location {
  address: string;
  name: string;
  namespace: string;
  chart: string | undefined;
  repository: string | undefined;
  /** Undefined when some of them are unknown or secret as a whole. */
  values: Record<string, unknown> | undefined;
}

const KINDS: Record<string, string> = {
  deployment: "Deployment",
  stateful_set: "StatefulSet",
  daemonset: "DaemonSet",
  daemon_set: "DaemonSet",
  replication_controller: "ReplicationController",
  job: "Job",
  cron_job: "CronJob",
  pod: "Pod",
  service: "Service",
  ingress: "Ingress",
  persistent_volume_claim: "PersistentVolumeClaim",
  horizontal_pod_autoscaler: "HorizontalPodAutoscaler",
};
/** The provider's repeated blocks, by their names in a manifest. Any other block occurs once. */
const REPEATED: Record<string, string> = {
  container: "containers",
  init_container: "initContainers",
  port: "ports",
  env: "env",
  env_from: "envFrom",
  volume: "volumes",
  volume_mount: "volumeMounts",
  items: "items",
  sources: "sources",
  rule: "rules",
  path: "paths",
  volume_claim_template: "volumeClaimTemplates",
};
/** Stands for a value that Terraform does not know yet, so that it is not taken for one that was left out. */
const UNKNOWN = "unknown";

/** The objects that a resource of the kubernetes or kubectl provider declares. Undefined when they cannot be known. */
export function objectsInResource({
  type,
  name,
  deployed,
  file,
  line,
}: TerraformResource): KubernetesObject[] | undefined {
  if (type === "kubectl_manifest" || type === "kubernetes_manifest") {
    const body = deployed?.yaml_body ?? deployed?.manifest;
    if (isObject(body)) return objectsOf(withUnknowns(body), { file, line });
    if (typeof body !== "string" || body === REDACTED) return undefined;
    const { documents, broken } = parseManifest(file, body);
    return broken.length > 0 ? undefined : documents.map((document) => ({ ...document, line }));
  }
  const kind = entryIn(KINDS, type.replace(/^kubernetes_|_v\d\w*$/g, ""));
  if (!kind || !deployed) return [];
  const body = asManifest(deployed);
  const metadata = isObject(body.metadata) ? body.metadata : {};
  const known = (key: string) => (metadata[key] === UNKNOWN ? undefined : metadata[key]);
  const named = { ...metadata, name: known("name") ?? name, namespace: known("namespace") };
  return objectsOf({ ...body, apiVersion: "v1", kind, metadata: named }, { file, line });
}

export function releaseIn({ address, name, deployed, file, line }: TerraformResource): HelmRelease {
  const text = (key: string) => (textAt(deployed, key) === REDACTED ? undefined : textAt(deployed, key));
  const given = deployed?.values === null ? [null] : [deployed?.values ?? []].flat();
  const layers = given.map((each) => {
    if (typeof each === "string") return each === REDACTED ? undefined : parseSettings(each);
    return isObject(each) ? withUnknowns(each) : undefined;
  });
  const settings = listAtPath(deployed, "set").map((each) =>
    nested(String(atPath(each, "name")), atPath(each, "value")),
  );
  return {
    address,
    name: text("name") ?? name,
    namespace: text("namespace") ?? "default",
    chart: text("chart"),
    repository: text("repository"),
    values: layers.includes(undefined)
      ? undefined
      : [...layers, ...settings].reduce<Record<string, unknown>>(merged, {}),
    file,
    line,
  };
}

/** Where in the project a release's chart may lie, as its path is relative to the root module. */
export function chartFolders({ chart, repository, file }: HelmRelease, root: string): string[] {
  if (!chart) return [];
  return [root, posix.dirname(file)].map((from) => posix.join(from, repository ?? "", chart).replace(/\/$/, ""));
}

/** Maps are merged key by key and anything else is replaced, as Helm does. */
export function merged(under: Record<string, unknown>, over: unknown): Record<string, unknown> {
  const layer = Object.entries(isObject(over) ? over : {}).map(([key, value]) => {
    const before = entryIn(under, key);
    return [key, isObject(before) && isObject(value) ? merged(before, value) : value];
  });
  return { ...under, ...Object.fromEntries(layer) };
}

/** A `set` block as values. Helm reads its text as a number or a boolean where it can. */
function nested(name: string, value: unknown): unknown {
  const typed = /^(true|false|0|[1-9]\d{0,14})$/.test(String(value)) ? JSON.parse(String(value)) : (value ?? UNKNOWN);
  return name.split(/(?<!\\)\./).reduceRight<unknown>((inner, part) => {
    const key = part.replace(/\[\d+\]$/, "");
    return { [key.replaceAll("\\.", ".")]: key === part ? inner : [inner] };
  }, typed);
}

function asManifest(block: Record<string, unknown>): Record<string, unknown> {
  const members = Object.entries(block).map(([key, value]) => {
    const camelCase = key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const blocks = Array.isArray(value) ? value.filter(isObject).map(asManifest) : [];
    const repeated = entryIn(REPEATED, key);
    if (blocks.length > 0) return repeated ? [repeated, blocks] : [camelCase, blocks[0]];
    // State has an empty text for what was not set.
    return [camelCase, value === "" ? undefined : withUnknowns(value as Json)];
  });
  return Object.fromEntries(members);
}

function withUnknowns(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (_, each) => each ?? UNKNOWN));
}
