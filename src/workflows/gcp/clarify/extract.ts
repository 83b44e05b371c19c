import { groupBy } from "../../../data/lists.ts";
import type { Context } from "../../../runner/workflow.ts";
import { BILLING, type BillingProfile, INVENTORY, type Inventory, type InventoryResource } from "../artifacts.ts";
import type { Spec } from "../source/spec.ts";
import { nearestAwsRegion } from "../tables/regions.ts";
import { rowFor } from "../tables/resource-types.ts";
import { clusterSizing, fromArmSigns, fromWorkloadKinds } from "./extract-code.ts";

export interface Sourced {
  resource: InventoryResource;
  specs: Spec[];
}

/** What the inputs say on a question. Unless `settled`, the value is only the best default to offer. */
export interface Finding {
  value: string;
  source: string;
  settled: boolean;
  /** Where resources differ, each one's own answer. */
  each?: [address: string, value: string][];
}

type Extractor = (sourced: Sourced[], context: Context) => Finding | undefined;

const ONE_REGION_SHARE = 0.9;

export const EXTRACTORS: Record<string, Extractor> = {
  target_region(sourced, context) {
    if (!context.has(INVENTORY)) return billedRegion(context);
    const located = sourced.map(({ resource }) => resource).filter(({ region }) => region);
    // A bucket in "us" beside a database in us-central1 is no second region.
    const exact = located.filter(({ region, type }) => region?.includes("-") && rowFor(type).primary);
    const regions = [...groupBy(exact.length > 0 ? exact : located, ({ region }) => region ?? "")]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([name]) => name);
    const nearest = regions.map(nearestAwsRegion).find(Boolean);
    if (!nearest)
      return { value: "us-east-1", source: "The Terraform names no GCP region that phasegate knows.", settled: false };
    if (regions.length > 1)
      return {
        value: nearest.region,
        source: `The Terraform spans ${regions.join(", ")}; this is nearest to most of it.`,
        settled: false,
      };
    const source = `It is the nearest to ${regions[0]}${nearest.sameCountry ? "" : ", but in another country"}.`;
    return { value: nearest.region, source, settled: nearest.sameCountry };
  },

  availability(sourced, context) {
    if (!context.has(INVENTORY)) return undefined;
    const declared = (category: string) =>
      sourced
        .filter(({ resource }) => rowFor(resource.type).category === category)
        .flatMap(({ resource, specs }) =>
          specs
            .filter((spec) => spec.role !== "replica")
            .map((spec): [string, string] => [resource.address, spec.availability ?? ""]),
        );
    const stores = declared("database").length > 0 ? declared("database") : declared("cache");
    if (stores.length === 0)
      return {
        value: "multi-az",
        source: "There is no data store, so this only spreads the network over two zones.",
        settled: true,
      };
    const known = stores.filter(([, level]) => level !== "");
    const value = stores.every(([, level]) => level === "single-az") ? "single-az" : "multi-az";
    const each = known.filter(([, level]) => level !== value);
    return {
      value,
      source:
        each.length > 0
          ? "The data stores differ, and each keeps what it has."
          : "It is what the data stores have now.",
      settled: known.length > 0,
      each,
    };
  },

  cpu_architecture(sourced, context) {
    if (!context.has(INVENTORY)) return fromArmSigns(context);
    const workloads = sourced
      .filter(({ resource }) => rowFor(resource.type).category === "compute")
      .flatMap(({ specs }) => specs);
    if (workloads.length === 0) return { value: "mixed", source: "No code of yours runs here.", settled: true };
    if (workloads.every(({ arm }) => arm))
      return { value: "graviton", source: "Every machine is ARM already.", settled: true };
    return workloads.every(({ os }) => os === "windows")
      ? { value: "x86", source: "Every machine runs Windows.", settled: true }
      : fromArmSigns(context);
  },

  kubernetes(_, context) {
    const providers = context.readIfThere<Inventory>(INVENTORY)?.metadata?.other_providers ?? [];
    const provider = providers?.find((name) => /^(helm|kubernetes|kubectl)$/.test(name));
    return provider
      ? { value: "eks-managed", source: `The Terraform deploys through the ${provider} provider.`, settled: true }
      : fromWorkloadKinds(context);
  },

  cluster_sizing: (_, context) => clusterSizing(context),

  cloud_run_traffic_pattern(sourced) {
    const services = sourced.flatMap(({ specs }) => specs).filter(({ product }) => product === "Cloud Run");
    return services.every(({ always_on }) => always_on)
      ? { value: "constant-24-7", source: "Every service keeps an instance warm.", settled: true }
      : undefined;
  },

  database_traffic: (sourced) => smallDatabases(sourced, "steady"),
  db_io_workload: (sourced) => smallDatabases(sourced, "low"),

  db_size(sourced) {
    const disks = databases(sourced).map(({ storage_gb, disk_grows }) => (disk_grows ? undefined : storage_gb));
    if (disks.includes(undefined)) return undefined;
    const largest = Math.max(...disks.map(Number));
    const value =
      largest <= 10 ? "under-10gb" : largest <= 100 ? "10-100gb" : largest <= 500 ? "100-500gb" : "over-500gb";
    return { value, source: `The largest disk has ${largest} GB.`, settled: true };
  },

  gcp_monthly_spend(_, context) {
    const summary = context.readIfThere<BillingProfile>(BILLING)?.summary;
    const rate = summary?.currency === "USD" ? 1 : summary?.usd_rate;
    return summary && rate
      ? { value: (summary.total_monthly_spend * rate).toFixed(2), source: "It is the bill's total.", settled: true }
      : undefined;
  },
};

/** A region settles it when it has nearly all that the bill gives a region for. */
function billedRegion(context: Context): Finding | undefined {
  const billed = context.readIfThere<BillingProfile>(BILLING)?.regions;
  const regions = billed
    ?.filter(({ region }) => nearestAwsRegion(region))
    .sort((a, b) => b.monthly_cost - a.monthly_cost);
  const [largest] = regions ?? [];
  const nearest = largest && nearestAwsRegion(largest.region);
  if (!regions || !largest || !nearest) return undefined;
  const share = largest.monthly_cost / regions.reduce((sum, { monthly_cost }) => sum + monthly_cost, 0);
  return {
    value: nearest.region,
    source: `It is the nearest to ${largest.region}, which has most of the bill${nearest.sameCountry ? "" : ", but in another country"}.`,
    settled: nearest.sameCountry && share >= ONE_REGION_SHARE,
  };
}

function databases(sourced: Sourced[]): Spec[] {
  return sourced.filter(({ resource }) => rowFor(resource.type).rule === "sql").flatMap(({ specs }) => specs);
}

function smallDatabases(sourced: Sourced[], value: string): Finding | undefined {
  return databases(sourced).every(({ shared_core }) => shared_core)
    ? { value, source: "Every database has a shared core.", settled: true }
    : undefined;
}
