import { exclusion } from "../../../project/exclusion.ts";
import { InputError } from "../../../project/input-error.ts";
import type { CheckContext, Context } from "../../../runner/workflow.ts";
import { billsIn } from "../../../sources/gcp/billing/find.ts";
import { aiProfileOf } from "../../../sources/gcp/code/ai-profile.ts";
import { scanCode } from "../../../sources/gcp/code/scan.ts";
import { clustersOf } from "../../../sources/gcp/inventory/clusters.ts";
import { NoGcpResources } from "../../../sources/gcp/inventory/root.ts";
import { scanInventory } from "../../../sources/gcp/inventory/scan.ts";
import { CAPTURE } from "../../../sources/gcp/live/folder.ts";
import {
  AI,
  BILLING,
  type BillingChoices,
  type BillingProfile,
  CLUSTERS,
  CODE,
  type CodeProfile,
  type DiscoveryChoices,
  INVENTORY,
  type TerraformChoices,
} from "../artifacts.ts";
import { describeGap } from "../gaps.ts";
import { mayRender } from "./rendering.ts";

/** The gate takes the step again, and then learns from it which files the result depends on. */
type StepOrGate = Context & Partial<Pick<CheckContext, "watch" | "isPreview" | "requireCommands">>;

export async function discover(context: StepOrGate): Promise<Record<string, unknown>> {
  const choices = inventoryChoices(context);
  const bill = await discoverBill(context);
  let isWithheld = false;
  const found = await scanInventory(context.project, {
    bill: bill ? "read" : context.choice<BillingChoices>("billing")?.none ? "none" : undefined,
    async mayRender(commands) {
      const isAllowed = await mayRender(context, commands);
      isWithheld = !isAllowed && context.requireCommands !== undefined;
      return isAllowed;
    },
    ...choices,
  }).catch((error) => (error instanceof NoGcpResources ? error : Promise.reject(error)));
  const code = await scanCode(context.project, exclusion(choices.terraform));
  const ai = aiProfileOf(code.detected, bill);
  const isEmpty = found instanceof NoGcpResources;
  if (isEmpty && !bill && !ai) {
    const sdks = code.profile?.sdks.length ? " The code uses GCP's SDKs, which `phasegate gcp code` lists." : "";
    const unread = found.unread.slice(0, 3).map((warning) => ` ${describeGap(warning)}`);
    const message = `${found.message} Nor is there a billing export, a capture of the live project, or code that calls a model.${sdks}${unread.join("")}`;
    throw new InputError(message, { file: found.file });
  }
  // The glob is matched against what sources.ts lists, and not against the whole project.
  context.watch?.(isEmpty ? [] : found.files, ["**"]);
  // A gate that may not render has failed for want of the approval, or is a preview that records nothing.
  const saved = isWithheld ? context.readIfThere(INVENTORY) : undefined;
  const results = {
    [INVENTORY]: isEmpty ? undefined : (saved ?? found.inventory),
    [CLUSTERS]: isEmpty ? undefined : clustersOf(found.inventory.resources, found.edges),
    [BILLING]: bill,
    [AI]: ai,
    [CODE]: isEmpty ? withUnread(code.profile, found.unread) : code.profile,
  };
  return Object.fromEntries(Object.entries(results).filter(([name, result]) => result || context.has(name)));
}

/** What the user said of how the project is to be read. */
export function inventoryChoices(context: Context) {
  const read = (name: string) => context.read(CAPTURE + name);
  return {
    terraform: context.choice<TerraformChoices>("terraform"),
    discovery: context.choice<DiscoveryChoices>("discovery"),
    ownCapture: context.has(CAPTURE) ? { path: CAPTURE.slice(0, -1), inProject: false, read } : undefined,
  };
}

/** With no inventory, the files that deploy something are named beside the code. */
function withUnread(profile: CodeProfile | undefined, unread: CodeProfile["warnings"]): CodeProfile | undefined {
  if (unread.length === 0) return profile;
  return { sdks: [], arm_signs: [], ...profile, warnings: [...(profile?.warnings ?? []), ...unread] };
}

async function discoverBill(context: StepOrGate): Promise<BillingProfile | undefined> {
  const choices = context.choice<BillingChoices>("billing");
  const files = billsIn(context.project, choices);
  if (files.length === 0) return undefined;
  context.watch?.(files);
  // An export may be gigabytes, and a preview records nothing.
  if (context.isPreview && context.has(BILLING)) return context.read<BillingProfile>(BILLING);
  return (await import("../../../sources/gcp/billing/profile.ts")).readBill(context.project, files, choices);
}
