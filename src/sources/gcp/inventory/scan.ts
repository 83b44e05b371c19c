import type { DiscoveryChoices, TerraformChoices } from "../../../generated/gcp/choices.ts";
import type { Edge } from "../../../generated/gcp/gcp-resource-clusters.ts";
import type { Inventory } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { exclusion } from "../../../project/exclusion.ts";
import { listFiles } from "../../../project/walk.ts";
import { dotEnv } from "../../../secrets/dot-env.ts";
import { isSecretVariable } from "../../../secrets/names.ts";
import { variablesUsedAsSecrets } from "../../../secrets/uses.ts";
import { withUsedValuesOnly } from "../attributes/stored-values.ts";
import { deployedCode } from "../code/deployed.ts";
import { locateFunctions } from "../code/functions.ts";
import { TASK_URL, taskReceivers } from "../code/task-receivers.ts";
import { type CaptureFolder, findCapture, MANIFEST, readCapture } from "../live/folder.ts";
import { isDesignedByKind } from "../resource-types.ts";
import { scanBesideTerraform } from "./beside-terraform.ts";
import { clustersOf } from "./clusters.ts";
import { billWarning, mayBeUnreadBills } from "./deployment-files.ts";
import { edgesOf } from "./edges.ts";
import type { RenderConsent } from "./manifests.ts";
import { placeholderWarnings, withoutPlaceholderImages } from "./placeholders.ts";
import { NoGcpResources } from "./root.ts";
import { settingsScreen, withStoredSettings } from "./settings.ts";
import { scanTerraform, toInventory } from "./terraform.ts";
import { ignoredSizes } from "./warnings.ts";

interface InventoryScan {
  inventory: Inventory;
  edges: Edge[];
  /** Every file of the project that the result depends on. */
  files: string[];
}

interface InventoryInputs {
  terraform?: TerraformChoices;
  discovery?: DiscoveryChoices;
  ownCapture?: CaptureFolder;
  mayRender?: RenderConsent;
  /** Whether a bill is read, or the user wants none. */
  bill?: "read" | "none";
  /** Gives the settings' text, and not their outlines. Such an inventory is never saved or shown. */
  withTexts?: boolean;
}

/** The Terraform, with what a capture says runs over it, and what the manifests put on its clusters. */
export async function scanInventory(
  project: string,
  { terraform = {}, discovery = {}, ownCapture, mayRender, bill, withTexts }: InventoryInputs,
): Promise<InventoryScan> {
  const isExcluded = exclusion(terraform);
  const all = listFiles(project);
  const folder = findCapture(
    project,
    all.filter((file) => !isExcluded(file)),
    discovery.capture,
    ownCapture,
  );
  const result = await scanTerraform(project, terraform, all).catch((error) =>
    error instanceof NoGcpResources ? error : Promise.reject(error),
  );
  const declared = result instanceof NoGcpResources ? undefined : result;
  const beside = await scanBesideTerraform(project, isExcluded, declared);
  // A service's own YAML makes an inventory by itself, unless a bill or a root that is switched off shows more.
  if (result instanceof NoGcpResources && !folder && (beside.services.length === 0 || bill === "read" || result.file))
    throw Object.assign(result, { unread: (await beside.finish([], bill === "read", {})).warnings });
  const written = [...(declared?.resources ?? []), ...beside.services];
  const capture = folder && readCapture(folder);
  const live = capture && (await import("../live/merge.ts")).mergeCapture(written, capture);
  const found = live?.resources ?? written;
  if (found.length === 0)
    throw new NoGcpResources(`The capture lists nothing that runs. ${live?.warnings[0]?.message ?? ""}`.trim(), {
      file: `${folder?.path}/${MANIFEST}`,
    });

  const manifests = await beside.finish(found, live !== undefined, { discovery, mayRender });
  const inDotEnv = dotEnv(project).flatMap(([name, value]) => (isSecretVariable(name) ? value : []));
  const readCode = deployedCode(project, isExcluded);
  const { root = ".", roots = [root] } = declared?.metadata ?? {};
  const functions = locateFunctions(found, readCode, roots);
  const receivers = taskReceivers(found, readCode);
  let uses = new Map<string, string[]>();
  const settingsOf = settingsScreen(found, manifests.kubernetes, {
    declaredSecrets: [...(declared?.secrets ?? []), ...manifests.secrets, ...inDotEnv],
    usedAsSecrets(variables) {
      if (variables.length > 0) uses = variablesUsedAsSecrets(variables, readCode());
      return new Set(uses.keys());
    },
    withTexts,
  });
  const resources = found.map((resource) => ({
    ...toInventory(withoutPlaceholderImages(resource)),
    settings: settingsOf(resource).filter(({ parts, same_as }) => parts || same_as),
    code: functions.get(resource.address)?.code,
    ...live?.marks.get(resource.address),
  }));
  const bills = bill ? [] : mayBeUnreadBills(all.filter((file) => !isExcluded(file)));
  const inventory: Inventory = {
    metadata: {
      ...declared?.metadata,
      discovery_sources: [...new Set(resources.flatMap(({ source }) => source.split("+")))].sort(),
    },
    resources,
    warnings: [
      ...[declared, live, manifests].flatMap((part) => part?.warnings ?? []),
      ...bills.map(billWarning),
      ...placeholderWarnings(found),
      ...ignoredSizes(found.filter(({ address, type }) => isDesignedByKind(type) && !live?.marks.get(address)?.source)),
    ],
    live_metadata: live?.metadata,
    kubernetes:
      manifests.kubernetes.length > 0 ? withStoredSettings(manifests.kubernetes, found, settingsOf) : undefined,
  };
  const captured = folder?.inProject
    ? [MANIFEST, ...(capture?.lists.map(({ file }) => file) ?? [])].map((name) => `${folder.path}/${name}`)
    : [];
  const edges = edgesOf(
    found.map((resource) => {
      const [{ address } = {}] = receivers.get(resource.address) ?? [];
      return address ? { ...resource, references: [...resource.references, { path: TASK_URL, address }] } : resource;
    }),
  );
  const inCode = [...functions.values(), ...[...receivers.values()].flat()].map(({ file }) => file);
  return {
    inventory: withTexts ? inventory : withUsedValuesOnly(inventory, clustersOf(resources, edges)),
    edges,
    files: [
      ...(declared?.files ?? []),
      ...captured,
      ...manifests.files,
      ...bills,
      ...inCode,
      ...[...uses.values()].flat(),
    ],
  };
}
