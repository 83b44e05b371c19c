import { posix } from "node:path";
import { groupBy } from "../../../data/lists.ts";
import { counted } from "../../../report/text.ts";
import { isObject } from "../../../runner/disk.ts";
import type { Configuration, Json, JsonObject, Resource } from "../../../terraform/types.ts";
import type { Inventory, InventoryResource, InventoryWarning, TerraformChoices } from "../artifacts.ts";
import { rowFor } from "../tables/resource-types.ts";
import { exclusion } from "./exclusion.ts";
import { chooseRoot, NoGcpResources, readTerraform } from "./read.ts";

const TERRAFORM_FILE = /\.(tf|tofu|tfvars|tfstate)(\.json)?$/i;

export interface Declared extends Pick<Inventory, "metadata" | "warnings"> {
  resources: Resource[];
  /** Every file that the result depends on. */
  files: string[];
}

export async function scanTerraform(project: string, choices: TerraformChoices, all: string[]): Promise<Declared> {
  const root = await chooseRoot(project, choices);
  const configuration = await readTerraform(project, root.dir, choices);
  const resources = configuration.resources.filter(({ type }) => type.startsWith("google_"));
  if (resources.length === 0) {
    const unread = configuration.warnings.map(({ file, line, message }) => ` ${file}:${line}: ${message}`).slice(0, 3);
    throw new NoGcpResources(
      `This root module has no GCP resources (google_*) with its present variables.${unread.join("")}`,
      { file: root.dir },
    );
  }
  const files = all.filter((file) => TERRAFORM_FILE.test(file));
  const excluded = files.filter(exclusion(choices));
  // A doubt about another provider's resource says nothing of this inventory.
  const foreign = new Set(
    configuration.resources
      .filter(({ type, source }) => !type.startsWith("google_") && source === "terraform")
      .map(({ file, line }) => `${file}:${line}`),
  );
  return {
    metadata: {
      root: root.dir,
      root_chosen_by: root.by,
      other_roots: root.others,
      var_files: choices.var_files ?? [],
      variables_set: Object.keys(choices.vars ?? {}).sort(),
      state_files: choices.state_files ?? [],
      exclude: choices.exclude ?? [],
      excluded_files: excluded,
      other_providers: [...new Set(configuration.resources.map(({ type }) => type.split("_")[0] ?? ""))]
        .filter((name) => name !== "google")
        .sort(),
    },
    resources,
    files: configuration.files,
    warnings: [
      ...excluded.map((file) => ({
        code: "excluded",
        file,
        line: 1,
        message: "It was excluded, so what it declares is not in this inventory.",
      })),
      ...unusedVarFiles(
        files.filter((file) => !excluded.includes(file)),
        configuration,
        choices,
      ),
      ...configuration.warnings.filter(({ file, line }) => !foreign.has(`${file}:${line}`)),
      ...otherProviders(configuration.resources),
    ],
  };
}

export function toInventory(resource: Resource): InventoryResource {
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
function regionOf({ type, config, provider }: Resource): string | null {
  const own = ["region", "location", "zone", "location_id"].find((key) => key in config);
  const regional =
    ["compute", "database", "cache", "storage"].includes(rowFor(type).category) ||
    /subnetwork|router|_region_/.test(type);
  const place = own ? config[own] : regional ? (provider.region ?? provider.zone) : null;
  return typeof place === "string" && /^[\w-]+$/.test(place) ? place.toLowerCase().replace(/(?<=\d)-[a-z]$/, "") : null;
}

/** A folder such as `envs/` usually holds the real sizes. The reader itself reports such files beside the code. */
function unusedVarFiles(
  files: string[],
  { files: read }: Configuration,
  choices: TerraformChoices,
): InventoryWarning[] {
  if (choices.var_files?.length) return [];
  const isVarFile = (file: string) => /\.tfvars(\.json)?$/i.test(file);
  const withCode = new Set(files.filter((file) => !isVarFile(file)).map(posix.dirname));
  const message = "Terraform reads this file only if --var-file names it.";
  return files
    .filter(
      (file) =>
        isVarFile(file) && !withCode.has(posix.dirname(file)) && !read.includes(file) && !file.includes(".terraform/"),
    )
    .map((file) => ({ code: "var-file-not-read", file, line: 1, message }));
}

function otherProviders(resources: Resource[]): InventoryWarning[] {
  const local = /^(google|random|null|time|tls|local|terraform|archive|template)$/;
  return [...groupBy(resources, ({ type }) => type.split("_")[0] ?? "")].flatMap(([provider, [first, ...rest]]) => {
    if (!first || local.test(provider)) return [];
    const message = `The ${provider} provider has ${counted(rest.length + 1, "resource")} here. They are not GCP's, and are left out.`;
    return [{ code: "other-provider", file: first.file, line: first.line, message }];
  });
}
