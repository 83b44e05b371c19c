import { distinct } from "../../../data/lists.ts";
import { isObject } from "../../../data/values.ts";
import type { TerraformChoices } from "../../../generated/gcp/choices.ts";
import type { Inventory, InventoryResource } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { exclusion } from "../../../project/exclusion.ts";
import { InputError } from "../../../project/input-error.ts";
import { areOtherEnvironments } from "../../../project/stages.ts";
import { TERRAFORM_FILE } from "../../../terraform/inputs.ts";
import type { Json, JsonObject, TerraformResource } from "../../../terraform/types.ts";
import { rowFor } from "../resource-types.ts";
import { adapterWarnings } from "./adapters.ts";
import { conflictWarnings } from "./conflicts.ts";
import { chooseRoots, NoGcpResources, readSystem } from "./root.ts";
import { overlapWarnings, rootsLeftOut } from "./root-warnings.ts";
import { switchedOffWarning, unsetVariables } from "./switched-off.ts";
import { miscased, otherProviders, providerName, unreadTerragrunt, unusedVarFiles } from "./warnings.ts";

export interface Declared extends Pick<Inventory, "metadata" | "warnings"> {
  resources: TerraformResource[];
  /** What the helm, kubernetes and kubectl providers put on a cluster. */
  deployed: TerraformResource[];
  /** Every file that the result depends on. */
  files: string[];
  secrets: Set<string>;
}

export async function scanTerraform(project: string, choices: TerraformChoices, all: string[]): Promise<Declared> {
  const { roots, configuration } = await readSystem(project, await chooseRoots(project, choices, all), choices);
  const switchedOff = unsetVariables(configuration.switchedOff, Object.keys(choices.variables_set ?? {})).map(
    switchedOffWarning,
  );
  const resources = configuration.resources.filter(({ type }) => type.startsWith("google_"));
  if (resources.length === 0) {
    const [unread] = configuration.warnings.filter(({ code }) => code.startsWith("terragrunt-"));
    if (unread) throw new InputError(unread.message, unread);
    const causes = [...switchedOff, ...configuration.warnings].map(
      ({ file, line, message }) => ` ${file}:${line}: ${message}`,
    );
    throw new NoGcpResources(
      `This root module has no GCP resources (google_*) with its present variables.${causes.slice(0, 3).join("")}`,
      { file: roots.dirs[0] },
    );
  }
  const files = all.filter((file) => TERRAFORM_FILE.test(file) || /(^|\/)terragrunt\.hcl$/.test(file));
  const isExcluded = exclusion(choices);
  const [excluded, included] = [files.filter(isExcluded), files.filter((file) => !isExcluded(file))];
  const read = new Set(configuration.files);
  const foreign = configuration.resources.filter((resource) => providerName(resource) !== "google");
  // A doubt about another provider's resource says nothing of this inventory.
  const ofForeign = new Set(
    foreign.filter(({ source }) => source === "terraform").map(({ file, line }) => `${file}:${line}`),
  );
  return {
    metadata: {
      root: roots.dirs[0],
      roots: roots.dirs.length > 1 ? roots.dirs : undefined,
      root_chosen_by: roots.by,
      other_roots: roots.others.map(({ dir }) => dir),
      var_files: choices.var_files ?? [],
      variables_set: Object.keys(choices.vars ?? {}).sort(),
      state_files: choices.state_files ?? [],
      exclude: choices.exclude ?? [],
      excluded_files: excluded,
      other_providers: distinct(foreign.map(providerName)).sort(),
    },
    resources,
    deployed: foreign.filter(({ deployed }) => deployed),
    files: configuration.files,
    secrets: configuration.secrets,
    warnings: [
      ...excluded.map((file) => ({
        code: "excluded",
        file,
        line: 1,
        message: "The file was excluded, so what it declares is not in this inventory.",
      })),
      ...(choices.var_files?.length ? [] : unusedVarFiles(included, read)),
      ...configuration.warnings.filter(({ file, line }) => !ofForeign.has(`${file}:${line}`)),
      ...switchedOff,
      ...rootsLeftOut(roots, configuration.outsideLinks),
      ...overlapWarnings(roots.overlaps),
      ...conflictWarnings(configuration.conflicts, choices.state_files ?? []),
      ...adapterWarnings(configuration.adapterCalls, resources),
      ...unreadTerragrunt(
        all.filter((file) => !isExcluded(file) && !roots.dirs.some((dir) => areOtherEnvironments(dir, file))),
      ),
      ...miscased(included.filter((file) => !read.has(file))),
      ...otherProviders(foreign.filter((resource) => !/^(helm|kubernetes|kubectl)$/.test(providerName(resource)))),
    ],
  };
}

export function toInventory(resource: TerraformResource): InventoryResource {
  const { address, type, name, source, file, line, config, unknowns } = resource;
  const classification = rowFor(type).primary ? "PRIMARY" : "SECONDARY";
  return {
    address,
    type,
    name,
    classification,
    region: regionOf(resource),
    source,
    file,
    line,
    lines: resource.lines,
    config: withBooleans(config),
    unknowns,
  };
}

/** The provider takes "true" for true. A map's values, and a name or value in a block, are text whatever they say. */
function withBooleans(block: JsonObject): JsonObject {
  const convert = (key: string, value: Json): Json => {
    if (Array.isArray(value)) return value.map((item) => (isObject(item) ? withBooleans(item) : item));
    return (value === "true" || value === "false") && !/(name|value|description)$/.test(key) ? value === "true" : value;
  };
  return Object.fromEntries(Object.entries(block).map(([key, value]) => [key, convert(key, value)]));
}

/** Null for a global resource, and for one whose region is unknown. */
function regionOf({ type, config, provider }: TerraformResource): string | null {
  const own = ["region", "location", "zone", "location_id"].find((key) => key in config);
  const regional =
    ["compute", "database", "cache", "storage"].includes(rowFor(type).category) ||
    /subnetwork|router|_region_/.test(type);
  const place = own ? config[own] : regional ? (provider.region ?? provider.zone) : null;
  if (typeof place !== "string" || !/^[\w-]+$/.test(place)) return null;
  const region = place.toLowerCase().replace(/(?<=\d)-[a-z]$/, "");
  // App Engine names its two oldest regions without their number.
  return region === "us-central" || region === "europe-west" ? `${region}1` : region;
}
