import type { Config, Design, Entry, Part } from "../../generated/gcp/aws-design.ts";

export type {
  AiCall,
  AiLibrary,
  AiModel,
  AiProfile,
  Feature,
  ModelKind,
  Provider,
} from "../../generated/gcp/ai-workload-profile.ts";
export type { Addition, Config, Design, Entry, Part } from "../../generated/gcp/aws-design.ts";
export type { AiDesign, ModelEntry } from "../../generated/gcp/aws-design-ai.ts";
export type { BillingDesign } from "../../generated/gcp/aws-design-billing.ts";
export type { CodeDesign } from "../../generated/gcp/aws-design-code.ts";
export type { BillingProfile } from "../../generated/gcp/billing-profile.ts";
export type {
  CaptureChoices,
  DiscoveryChoices,
  GcpChoices,
  Override,
  TerraformChoices,
} from "../../generated/gcp/choices.ts";
export type { AiEstimate, ModelCharge, ModelCost } from "../../generated/gcp/estimation-ai.ts";
export type { Charge, Estimate, Line, Recommendation, Unpriced } from "../../generated/gcp/estimation-infra.ts";
export type { ArmSign, CodeProfile, SdkUse } from "../../generated/gcp/gcp-code-profile.ts";
export type { Cluster, Clusters, Edge } from "../../generated/gcp/gcp-resource-clusters.ts";
export type {
  ClusterContents,
  EntryPoint,
  Inventory,
  InventoryResource,
  InventoryWarning,
  LiveMetadata,
  Volume,
  Workload,
} from "../../generated/gcp/gcp-resource-inventory.ts";
export type { Constraint, Preferences } from "../../generated/gcp/preferences.ts";

export const INVENTORY = "gcp-resource-inventory.json";
export const CLUSTERS = "gcp-resource-clusters.json";
export const BILLING = "billing-profile.json";
export const AI = "ai-workload-profile.json";
export const CODE = "gcp-code-profile.json";
export const CAPTURE = "live-capture/";
export const PREFERENCES = "preferences.json";
export const DESIGN = "aws-design.json";
export const BILLING_DESIGN = "aws-design-billing.json";
export const AI_DESIGN = "aws-design-ai.json";
export const CODE_DESIGN = "aws-design-code.json";
export const ESTIMATE = "estimation-infra.json";
export const BILLING_ESTIMATE = "estimation-billing.json";
export const AI_ESTIMATE = "estimation-ai.json";

/** Which AWS resource of a design something is about. */
export interface Owner {
  gcp_address: string;
  part?: string;
  addition?: string;
}

/** One AWS resource: a mapped entry, one of its parts, or an addition. */
export interface Unit {
  owner: Owner;
  service: string;
  config: Config;
  source: Config | undefined;
  copies: number;
  /** Absent for an addition. */
  entry?: Entry;
}

export function entriesOf(design: Design): Entry[] {
  return design.clusters.flatMap((cluster) => cluster.resources);
}

export function unitsOf(design: Design): Unit[] {
  const added = (design.additions ?? []).map(({ id, serves, aws_service, aws_config, gcp_config }) => {
    return {
      owner: { gcp_address: serves[0] ?? "", addition: id },
      service: aws_service,
      config: aws_config,
      source: gcp_config,
      copies: 1,
    };
  });
  return [...entriesOf(design).flatMap(unitsOfEntry), ...added];
}

export function unitsOfEntry(entry: Entry): Unit[] {
  if (entry.disposition !== "mapped") return [];
  const { gcp_address, copies = 1, parts = [] } = entry;
  const unit = (part: string | undefined, { aws_service, aws_config = {}, gcp_config }: Entry | Part): Unit => {
    return {
      owner: { gcp_address, part },
      service: aws_service ?? "",
      config: aws_config,
      source: gcp_config,
      copies,
      entry,
    };
  };
  return [unit(undefined, entry), ...parts.map((part) => unit(part.name, part))];
}

export function ownerKey({ gcp_address, part, addition }: Owner): string {
  return addition === undefined ? `${gcp_address}${part === undefined ? "" : ` (${part})`}` : `aws.${addition}`;
}
