import { join, posix } from "node:path";
import { distinctBy, groupBy } from "../../../data/lists.ts";
import type { ClusterContents, InventoryWarning } from "../../../generated/gcp/gcp-resource-inventory.ts";
import type { contentsOf, KubernetesPlatform } from "../../../kubernetes/contents.ts";
import { manifestText } from "../../../kubernetes/detect.ts";
import { planManifests } from "../../../kubernetes/plan.ts";
import { commandsOf, readManifests } from "../../../kubernetes/read.ts";
import { isSample, stageIn } from "../../../kubernetes/stages.ts";
import { InputError } from "../../../project/input-error.ts";
import { isFile, listFiles } from "../../../project/walk.ts";
import type { TerraformResource } from "../../../terraform/types.ts";
import { GCP_LIMITS } from "../limits.ts";
import { refuseIfGone } from "../named-files.ts";
import { clusterAndPath, manifestGroups } from "./manifest-files.ts";

const SEARCH_AGAIN = "step discover --manifests ''";
const autopilot = GCP_LIMITS.gke_autopilot;
const GKE: KubernetesPlatform = {
  systemNamespaces: /^(kube-system|gke-.*|gmp-system)$/,
  // Cloud Run's own YAML, and what makes GCP's resources. deployment-files.ts has these.
  foreignApis: /knative|run\.googleapis|cnrm\.cloud\.google|gcp\.(upbound|crossplane)|skaffold\/|deploy\.cloud\.google/,
  defaultRequests: { vcpu: autopilot.default_vcpu, memory_gb: autopilot.default_memory_gb },
  daemonRequests: { vcpu: autopilot.daemon_default_vcpu, memory_gb: autopilot.daemon_default_memory_gb },
  gpuLabel: "cloud.google.com/gke-accelerator",
  loadBalancerAnnotations: ["networking.gke.io/load-balancer-type", "cloud.google.com/load-balancer-type"],
  internalLoadBalancer: /internal|rilb/i,
  ownApis: /(gke\.io|google(apis)?\.com)\//,
  accessPolicies: [
    {
      kind: "GCPBackendPolicy",
      entrance: "Gateway",
      checks: { "spec.default.iap.enabled": "IAP", "spec.default.securityPolicy": "Cloud Armor" },
    },
    { kind: "GCPAuthzPolicy", entrance: "Gateway", checks: { spec: "authorization" } },
    {
      kind: "BackendConfig",
      entrance: "Ingress",
      checks: { "spec.iap.enabled": "IAP", "spec.securityPolicy.name": "Cloud Armor" },
    },
  ],
};

/** Whether these commands, which render charts and overlays, may be run. */
export type RenderConsent = (commands: string[][]) => boolean | Promise<boolean>;

export interface ManifestInputs {
  clusters: string[];
  /** What --manifests was given. */
  named: string[];
  /** The project's own files, without those that are excluded. */
  files: string[];
  /** The environment of a cluster whose address names none. */
  stage: string;
  terraform?: TerraformResource[];
  root?: string;
  terraformFiles?: string[];
  mayRender?: RenderConsent;
}

/** Its settings have not been screened for secrets yet. */
export type ReadCluster = Omit<ClusterContents, "workloads"> & ReturnType<typeof contentsOf>["contents"];

interface ManifestScan {
  clusters: ReadCluster[];
  secrets?: Set<string>;
  warnings: InventoryWarning[];
  files: string[];
}

export async function scanManifests(project: string, inputs: ManifestInputs): Promise<ManifestScan> {
  const { clusters, named, stage, terraform = [], root = ".", mayRender } = inputs;
  const scan: ManifestScan = { clusters: [], warnings: [], files: [] };
  if (named.includes("none")) return scan;
  refuseStray(clusters, named);
  const applied = (inputs.terraformFiles ?? []).flatMap((file) => pathsIn(project, file, root));
  const planFor = (paths: string[], wanted: string) =>
    planManifests({
      project,
      files: paths.length > 0 ? paths.flatMap((path) => filesAt(project, path)) : inputs.files,
      named: paths,
      stage: wanted,
      terraform: terraform.filter(({ address }) => clusters.length < 2 || (stageIn(address) ?? wanted) === wanted),
      root,
      applied,
      platform: GKE,
    });
  if (clusters.length === 0) return withoutCluster(project, planFor([], stage));

  const groups = manifestGroups(clusters, named).flatMap(({ on, paths }) =>
    [...groupBy(on, (cluster) => stageIn(cluster) ?? stage)].map(([wanted, same]) => ({
      on: same,
      paths,
      plan: planFor(paths, wanted),
    })),
  );
  const commands = distinctBy(
    groups.flatMap(({ plan }) => commandsOf(plan)),
    String,
  );
  const mayRun = commands.length > 0 && (await mayRender?.(commands)) === true;
  for (const { on, paths, plan } of groups) {
    const { contents, unsized, warnings, secrets } = await readManifests(project, plan, mayRun, GKE);
    scan.secrets = new Set([...(scan.secrets ?? []), ...secrets]);
    scan.files.push(...plan.files);
    const first = contents.workloads[0] ?? unsized[0];
    if (paths.length > 0 && contents.workloads.length + plan.packages.length === 0) {
      const why = warnings.map((each) => `${each.file}:${each.line}: ${each.message}`)[0] ?? "";
      const message = `${paths[0]} holds no Deployment or other workload. ${why}`;
      throw new InputError(message.trim(), { file: paths[0], remedy: SEARCH_AGAIN });
    }
    scan.warnings.push(...warnings);
    if (!first) continue;
    const unknown = unsized.length > 0 ? unsized.map(({ name, file, line }) => ({ name, file, line })) : undefined;
    scan.clusters.push(...on.map((cluster) => ({ cluster, ...contents, unsized: unknown })));
    if (on.length > 1)
      scan.warnings.push({
        code: "manifests-shared",
        file: first.file,
        line: first.line,
        message: `Each of ${on.length} clusters is taken to run all of these manifests. Give one its own with --manifests CLUSTER=PATH.`,
      });
  }
  return { ...scan, warnings: distinctBy(scan.warnings, (warning) => JSON.stringify(warning)) };
}

/** The paths in a Terraform file's strings, from the project's top, its own folder or the root module. */
function pathsIn(project: string, file: string, root: string): string[] {
  const text = /\.(tf|tofu|tfvars)$/.test(file) ? (manifestText(project, file) ?? "") : "";
  return [...text.matchAll(/["} ](\.{0,2}\/[\w./-]{1,200})/g)].flatMap(([, path = ""]) =>
    [".", posix.dirname(file), root].map((from) => posix.join(from, path).replace(/\/$/, "")),
  );
}

function refuseStray(clusters: string[], named: string[]): void {
  const stray = named.map(clusterAndPath).find(([cluster]) => cluster !== undefined && !clusters.includes(cluster));
  if (!stray && (clusters.length > 0 || named.length === 0)) return;
  const message = `--manifests: the inventory has no ${stray?.[0] ?? "GKE cluster"}.${clusters.length > 0 ? ` The clusters are ${clusters.join(", ")}.` : ""}`;
  throw new InputError(message, { file: "choices.json", remedy: SEARCH_AGAIN });
}

/** Workloads with no cluster run on one that another root, or nobody's Terraform, declares. */
async function withoutCluster(project: string, plan: ReturnType<typeof planManifests>): Promise<ManifestScan> {
  const { contents, unsized, secrets } = await readManifests(project, plan, false, GKE);
  const first = [...contents.workloads, ...unsized].find(({ file }) => !isSample(file));
  const message =
    "Kubernetes workloads are declared here, and the inventory has no GKE cluster, so they are not counted. Add the cluster's root with --root, or pass --manifests none if they do not run on GCP.";
  const warnings = first ? [{ code: "manifests-without-cluster", file: first.file, line: first.line, message }] : [];
  return { clusters: [], warnings, files: plan.files, secrets };
}

function filesAt(project: string, path: string): string[] {
  refuseIfGone(project, "--manifests", path);
  if (isFile(join(project, path))) return [path];
  return listFiles(join(project, path)).map((file) => (path === "." ? file : `${path}/${file}`));
}
