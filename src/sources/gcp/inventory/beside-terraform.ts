import type { DiscoveryChoices } from "../../../generated/gcp/choices.ts";
import type { Inventory } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { manifestInputsAmong } from "../../../kubernetes/detect.ts";
import { PRODUCTION, stageIn } from "../../../kubernetes/stages.ts";
import { listOwnFiles } from "../../../project/own-files.ts";
import type { TerraformResource } from "../../../terraform/types.ts";
import { deploymentWarnings, findDeploymentFiles } from "./deployment-files.ts";
import { GKE_CLUSTER } from "./manifest-files.ts";
import type { RenderConsent } from "./manifests.ts";
import type { Declared } from "./terraform.ts";

export interface BesideInputs {
  discovery?: DiscoveryChoices;
  mayRender?: RenderConsent;
}

/** What the project deploys without Terraform's google provider, for the environment of its root module. */
export async function scanBesideTerraform(
  project: string,
  isExcluded: (file: string) => boolean,
  declared: Declared | undefined,
) {
  const own = listOwnFiles(project).files.filter((file) => !isExcluded(file));
  const stage = stageOf(declared?.metadata);
  const found = findDeploymentFiles(project, own);
  const readable = found.filter(({ row }) => row?.read);
  const services =
    readable.length > 0
      ? (await import("./service-files.ts")).readServiceFiles(readable, declared?.resources ?? [], stage)
      : { resources: [], warnings: [] };
  return {
    services: services.resources,
    /** The rest depends on all the resources, which a capture may add to. */
    async finish(resources: TerraformResource[], isAllKnown: boolean, { discovery, mayRender }: BesideInputs) {
      const clusters = resources.filter(({ type }) => type === GKE_CLUSTER).map(({ address }) => address);
      const [named, terraform] = [discovery?.manifests ?? [], declared?.deployed ?? []];
      const inputs = {
        clusters,
        named,
        files: own,
        stage,
        terraform,
        root: declared?.metadata?.root,
        terraformFiles: declared?.files,
        mayRender,
      };
      const hasAny = named.length + terraform.length > 0 || manifestInputsAmong(project, own, false).length > 0;
      const manifests = hasAny ? await (await import("./manifests.ts")).scanManifests(project, inputs) : undefined;
      return {
        kubernetes: manifests?.clusters ?? [],
        secrets: manifests?.secrets ?? [],
        warnings: [
          ...(manifests?.warnings ?? []),
          ...(resources.length > 0 ? services.warnings : []),
          ...deploymentWarnings(found, resources, stage, isAllKnown),
        ],
        files: [...(manifests?.files ?? []), ...found.map(({ file }) => file)],
      };
    },
  };
}

function stageOf({ root = "", var_files = [] }: Inventory["metadata"] = {}): string {
  return [...var_files.toReversed(), root].map(stageIn).find(Boolean) ?? PRODUCTION;
}
