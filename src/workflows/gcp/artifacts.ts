import type { Design, Entry } from "../../generated/gcp/aws-design.ts";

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
  BillingChoices,
  CaptureChoices,
  CutoverChoices,
  DiscoveryChoices,
  GcpChoices,
  Override,
  PortChoices,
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
export const PREFERENCES = "preferences.json";
export const DESIGN = "aws-design.json";
export const BILLING_DESIGN = "aws-design-billing.json";
export const AI_DESIGN = "aws-design-ai.json";
export const CODE_DESIGN = "aws-design-code.json";
export const ESTIMATE = "estimation-infra.json";
export const BILLING_ESTIMATE = "estimation-billing.json";
export const AI_ESTIMATE = "estimation-ai.json";
export const GUIDE = "MIGRATION_GUIDE.md";
export const TERRAFORM_FOLDER = "terraform/";
export const GENERATION_INDEX = "generation-infra.json";
export const PORT_PLAN = "port-plan.json";
export const PORT_GUIDE = "PORT.md";
export const CUTOVER_PLAN = "cutover-plan.json";
export const CUTOVER_RESULTS = "cutover-results.json";

/** Which AWS resource of a design something is about. */
export interface Owner {
  gcp_address: string;
  part?: string;
  addition?: string;
}

export function entriesOf(design: Design): Entry[] {
  return design.clusters.flatMap((cluster) => cluster.resources);
}

/** The resource has no place on AWS yet, so no total and no Terraform covers it. */
export function isOutside({ disposition }: { disposition: string }): boolean {
  return disposition === "deferred" || disposition === "needs_review";
}

/** What `KEY@ADDRESS` and an override name. The parts of a resource share its address. */
export function addressOf({ gcp_address, addition }: Owner): string {
  return addition === undefined ? gcp_address : `aws.${addition}`;
}

export function ownerKey(owner: Owner): string {
  return owner.addition === undefined && owner.part !== undefined
    ? `${owner.gcp_address} (${owner.part})`
    : addressOf(owner);
}
