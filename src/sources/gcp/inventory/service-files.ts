import { distinct } from "../../../data/lists.ts";
import { atPath } from "../../../data/paths.ts";
import { snakeCase } from "../../../data/strings.ts";
import { entriesAt, isObject, textAt } from "../../../data/values.ts";
import type { InventoryWarning } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { type KubernetesObject, parseManifest, parseSettings } from "../../../kubernetes/documents.ts";
import { chooseSet } from "../../../kubernetes/sets.ts";
import { redact, redactText } from "../../../terraform/secrets/redact.ts";
import { plainVariablesOf, settingTextsOf } from "../../../terraform/secrets/settings.ts";
import { leavesOf } from "../../../terraform/state/values.ts";
import { type JsonObject, type Location, REDACTED, type TerraformResource } from "../../../terraform/types.ts";
import type { DeploymentFile } from "./deployment-files.ts";

/** A service as its YAML gives it, in the attributes of the Terraform resource for the same thing. */
interface Service extends Location {
  type: string;
  name: string;
  config: Record<string, unknown>;
}

/** Keys that hold a map in Terraform too. Any other object is a block there. */
const MAPS = /^(annotations|labels|limits|requests|node_selector|env_variables|build_env_variables|beta_settings)$/;
/** Other annotations are a tool's own, and one of kubectl's repeats the whole file. */
const SETTING =
  /^(autoscaling\.knative\.dev|run\.googleapis\.com)\/(?!client-|operation-id|ingress-status|urls|creator|lastModifier)/;
const SIZE = /^(cpu|memory|memory_gb|instance_class)$/;

/**
 * The Cloud Run services and jobs and the App Engine services that YAML files declare, for the stage. One that the
 * Terraform declares too is not counted twice.
 */
export function readServiceFiles(files: DeploymentFile[], declared: TerraformResource[], stage: string) {
  const warnings: InventoryWarning[] = [];
  const candidates = files.flatMap((found) => {
    const services = found.row?.read === "app-engine" ? [appEngineService(found)] : cloudRunServices(found);
    const { file, line, row } = found;
    const names = services.map((service) => (service ? `${productOf(service.type)} ${service.name}` : file));
    return [{ dir: file, file, line, what: row?.what, names, services }];
  });
  const { chosen, passedOver } = chooseSet(candidates, stage);
  for (const file of passedOver)
    warnings.push({
      code: "manifests-passed-over",
      file,
      line: 1,
      message: "The file is a copy or another stage of a service, and is not counted.",
    });

  const addresses = new Set(declared.map(({ address }) => address));
  const resources = chosen.reverse().flatMap(({ services, what, ...at }) =>
    services.flatMap((service): TerraformResource[] => {
      if (!service) {
        const message = `The ${what} is a template, invalid or of a kind that is not read, so it is not counted. Save it as it is deployed, or capture the live project with \`gcp capture\`.`;
        warnings.push({ code: "deployment-not-read", file: at.file, line: at.line, message });
        return [];
      }
      const resource = asResource(service, declared, addresses);
      const twin = declared.find(
        (each) => productOf(each.type) === productOf(service.type) && nameOf(each) === service.name,
      );
      if (twin) warnings.push(declaredTwice(resource, twin));
      return twin ? [] : [resource];
    }),
  );
  return { resources, warnings };
}

function cloudRunServices({ file, text }: DeploymentFile): (Service | undefined)[] {
  const { documents, broken } = parseManifest(file, text);
  const ofCloudRun = documents.filter(
    ({ body, kind }) => /knative|run\.googleapis/.test(String(body.apiVersion)) && kind !== "DomainMapping",
  );
  return [...ofCloudRun.map(cloudRunService), ...broken.slice(0, 1).map(() => undefined)];
}

function cloudRunService({ kind, body, file, line }: KubernetesObject): Service | undefined {
  const name = textAt(body, "metadata", "name") ?? "service";
  const location = textAt(body, "metadata", "labels", "cloud.googleapis.com/location");
  const annotation = (key: string) => atPath(body, "metadata.annotations", `run.googleapis.com/${key}`);
  const settingsAt = (path: string) => ({
    annotations: Object.fromEntries(entriesAt(atPath(body, path), "annotations").filter(([key]) => SETTING.test(key))),
  });
  if (kind === "Service") {
    const template = { metadata: settingsAt("spec.template.metadata"), spec: atPath(body, "spec.template.spec") };
    const least = annotation("minScale");
    const config = {
      name,
      location,
      metadata: settingsAt("metadata"),
      template,
      scaling: least === undefined ? undefined : { min_instance_count: least },
      invoker_iam_disabled: annotation("invoker-iam-disabled"),
    };
    return { type: "google_cloud_run_service", name, config, file, line };
  }
  const [execution, task] = [atPath(body, "spec.template.spec"), atPath(body, "spec.template.spec.template.spec")];
  if (kind !== "Job" || !isObject(execution) || !isObject(task)) return undefined;
  const { timeoutSeconds, serviceAccountName, ...rest } = task;
  const template = { ...rest, timeout: timeoutSeconds && `${timeoutSeconds}s`, service_account: serviceAccountName };
  return {
    type: "google_cloud_run_v2_job",
    name,
    config: { name, location, template: { ...execution, template } },
    file,
    line,
  };
}

function appEngineService({ file, line, text }: DeploymentFile): Service | undefined {
  const { env, vm, service, module, entrypoint, automatic_scaling, ...settings } = parseSettings(text);
  if (!settings.runtime) return undefined;
  const isFlexible = /^flex/.test(String(env)) || vm === true;
  const { min_instances, max_instances, min_num_instances, max_num_instances, ...scaling } = Object.fromEntries(
    entriesAt(automatic_scaling),
  );
  const range = isFlexible
    ? { min_total_instances: min_num_instances, max_total_instances: max_num_instances }
    : { standard_scheduler_settings: { min_instances, max_instances } };
  const name = String(service ?? module ?? "default");
  const config = {
    ...settings,
    service: name,
    entrypoint: entrypoint && { shell: REDACTED },
    automatic_scaling: automatic_scaling && { ...scaling, ...range },
  };
  return { type: `google_app_engine_${isFlexible ? "flexible" : "standard"}_app_version`, name, config, file, line };
}

function asResource(
  { type, name, config, file, line }: Service,
  declared: TerraformResource[],
  taken: Set<string>,
): TerraformResource {
  let label = snakeCase(redactText(name));
  while (taken.has(`${type}.${label}`)) label += "_yaml";
  taken.add(`${type}.${label}`);
  const application = declared.find(
    (each) => each.type === "google_app_engine_application" && type.includes("app_engine"),
  );
  const region =
    textAt(application?.config, "location_id") ?? declared.find(({ provider }) => provider.region)?.provider.region;
  const written = JSON.parse(JSON.stringify(asBlock(config)));
  return {
    address: `${type}.${label}`,
    type,
    name: label,
    source: "yaml",
    file,
    line,
    config: redact(type, written),
    variables: new Set(plainVariablesOf(written)),
    // A pipeline fills in ${NAME} before it deploys the file.
    settings: settingTextsOf(written).filter(({ parts = [] }) => !/\$\{?[A-Z_]|\{\{/.test(parts.join(""))),
    unknowns: [],
    references: [],
    provider: { region },
  };
}

function asBlock(object: Record<string, unknown>): Record<string, unknown> {
  const members = Object.entries(object).flatMap(([written, value]) => {
    const key = snakeCase(written);
    if (value === null) return [];
    const isBlocks = !MAPS.test(key) && [value].flat().some(isObject);
    return [[key, isBlocks ? [value].flat().filter(isObject).map(asBlock) : value]];
  });
  return Object.fromEntries(members);
}

/** A pipeline often deploys the YAML over a service that Terraform only created. */
function declaredTwice(resource: TerraformResource, twin: TerraformResource): InventoryWarning {
  const [own, other] = [sizesIn(resource.config), sizesIn(twin.config)];
  const { file, line } = resource;
  if (own.every((size) => other.includes(size)) || twin.source === "state")
    return {
      code: "deployment-to-rewrite",
      file,
      line,
      message: `The file deploys ${twin.address}, which is counted once, and must be rewritten for AWS.`,
    };
  const message = `The file gives ${twin.address} ${own.join(", ")}, and the Terraform, which is used, does not. Settle it with --state or \`gcp capture\`, or pass --exclude if the file is out of date.`;
  return { code: "declared-twice", file, line, message };
}

function sizesIn(config: JsonObject): string[] {
  const asTexts = JSON.parse(JSON.stringify(config, (_, value) => (typeof value === "number" ? String(value) : value)));
  const sizes = leavesOf(asTexts).flatMap(([path, text]) => {
    const key = String(path.at(-1));
    if (/minScale$|^min_(total_)?instance(s|_count)$/.test(key))
      return text === "0" ? [] : [`at least ${text} instances`];
    return SIZE.test(key) ? [`${key} ${text.replace(/^(\d+)000m$/, "$1")}`] : [];
  });
  return distinct(sizes);
}

function productOf(type: string): string | undefined {
  return /cloud_run_v2_job$|cloud_run(?=(_v2)?_service$)|app_version$/.exec(type)?.[0];
}

function nameOf({ type, name, config }: TerraformResource): unknown {
  return (type.endsWith("app_version") ? config.service : config.name) ?? name;
}
