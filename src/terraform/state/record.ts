import { isObject } from "../../data/values.ts";
import { InputError } from "../../project/input-error.ts";
import { overLimit, TERRAFORM_LIMITS } from "../limits.ts";
import { keyText } from "../modules/expand.ts";
import { type JsonDocument, objectsIn } from "../syntax/json.ts";
import type { Json, JsonObject, Location } from "../types.ts";
import { blockAddress } from "./address.ts";

/** A state or a plan: what Terraform itself has written down about the resources. */
export interface StateOrPlan {
  kind: "state" | "plan";
  file: string;
  instances: RecordedInstance[];
  /** The addresses that a plan deletes or moves away from. */
  removed: string[];
  /** The day on which a plan was made. */
  date?: string;
}

export interface RecordedInstance extends Location {
  address: string;
  block: string;
  type: string;
  name: string;
  /** Still with its secrets. */
  values: JsonObject;
  sensitive: AttributePath[];
  /** Known only after apply. */
  pending: AttributePath[];
  /** Addresses of blocks. */
  dependencies: string[];
  /** Its creation failed, so its values may be partial, and the next apply makes it again from the code. */
  isTainted?: boolean;
}

export type AttributePath = string[];

/** Undefined when the document is neither a state nor the output of `terraform show -json`. */
export function readStateOrPlan(document: JsonDocument, file: string): StateOrPlan | undefined {
  const top = document.value;
  if (!isObject(top)) return undefined;
  let record: StateOrPlan;
  if ("format_version" in top && ("planned_values" in top || "resource_changes" in top))
    record = readPlan(top, document, file);
  else if ("format_version" in top && ("values" in top || Object.keys(top).length === 1))
    record = { kind: "state", file, instances: shownInstances(top.values, document), removed: [] };
  else if (typeof top.version === "number" && ("terraform_version" in top || "lineage" in top || "resources" in top))
    record = { kind: "state", file, instances: stateInstances(top, document), removed: [] };
  else return undefined;
  if (record.instances.length > TERRAFORM_LIMITS.instances)
    throw overLimit(`The ${record.kind} holds ${record.instances.length} resources`, TERRAFORM_LIMITS.instances, {
      file,
      line: 1,
    });
  return record;
}

function stateInstances(state: JsonObject, document: JsonDocument): RecordedInstance[] {
  if (state.version !== 4)
    throw new InputError(
      `The state has format version ${state.version}; only version 4 (Terraform 0.12 and later) is read.`,
      document.at(state),
    );
  return managed(state.resources, state, document).flatMap((resource) => {
    const prefix = typeof resource.module === "string" ? `${resource.module}.` : "";
    return listed(resource.instances, resource, document)
      .filter((instance) => !instance.deposed)
      .map((instance) => {
        const key = instance.index_key;
        const suffix = typeof key === "string" || typeof key === "number" ? keyText(key) : "";
        const steps = Array.isArray(instance.sensitive_attributes) ? instance.sensitive_attributes : [];
        return {
          ...identify(`${prefix}${resource.type}.${resource.name}${suffix}`, resource, document.at(instance)),
          values: isObject(instance.attributes) ? instance.attributes : {},
          sensitive: steps.map((path) =>
            objectsIn(path).map(({ value }) => String(isObject(value) ? value.value : value)),
          ),
          pending: [],
          dependencies: textsIn(instance.dependencies).map(blockAddress),
          isTainted: instance.status === "tainted",
        };
      });
  });
}

function readPlan(plan: JsonObject, document: JsonDocument, file: string): StateOrPlan {
  const changes = managed(plan.resource_changes, plan, document).filter((each) => !each.deposed);
  const changeAt = new Map(changes.map(({ address, change }) => [address, isObject(change) ? change : {}]));
  const instances = shownInstances(plan.planned_values, document).map((instance) => {
    const change = changeAt.get(instance.address);
    const sensitive = [...instance.sensitive, ...truePaths(change?.after_sensitive)];
    return { ...instance, sensitive, pending: truePaths(change?.after_unknown) };
  });
  const deleted = changes.filter(({ address }) => textsIn(changeAt.get(address)?.actions).join() === "delete");
  const removed = [...deleted.map(({ address }) => address), ...changes.map((each) => each.previous_address)];
  const date = /^\d{4}-\d\d-\d\d/.exec(String(plan.timestamp))?.[0];
  return { kind: "plan", file, date, instances, removed: removed.filter((address) => typeof address === "string") };
}

function shownInstances(values: Json | undefined, document: JsonDocument): RecordedInstance[] {
  const inModule = (module: JsonObject): RecordedInstance[] => [
    ...managed(module.resources, module, document)
      .filter((resource) => !resource.deposed_key)
      .map((resource) => ({
        ...identify(resource.address, resource, document.at(resource)),
        values: isObject(resource.values) ? resource.values : {},
        sensitive: truePaths(resource.sensitive_values),
        pending: [],
        dependencies: textsIn(resource.depends_on).map(blockAddress),
        isTainted: resource.tainted === true,
      })),
    ...listed(module.child_modules, module, document).flatMap(inModule),
  ];
  return objectsIn(isObject(values) ? values.root_module : undefined).flatMap(inModule);
}

function identify(address: Json | undefined, { type, name }: JsonObject, where: Location) {
  if (typeof address !== "string" || typeof type !== "string" || typeof name !== "string")
    throw new InputError("The resource lacks its type, name or address.", where);
  return { address, block: blockAddress(address), type, name, ...where };
}

function managed(resources: Json | undefined, parent: JsonObject, document: JsonDocument): JsonObject[] {
  return listed(resources, parent, document).filter((resource) => {
    const { mode = "managed" } = resource;
    if (mode === "managed" || mode === "data" || mode === "ephemeral") return mode === "managed";
    throw new InputError('The mode of the resource is neither "managed" nor "data".', document.at(resource));
  });
}

function listed(json: Json | undefined, parent: JsonObject, document: JsonDocument): JsonObject[] {
  if (json === undefined || json === null) return [];
  if (Array.isArray(json) && json.every(isObject)) return objectsIn(json);
  throw new InputError("The resources are not a list of objects, as Terraform writes them.", document.at(parent));
}

/** The paths at which a mask, shaped like the values, holds `true`. */
function truePaths(mask: Json | undefined, path: AttributePath = []): AttributePath[] {
  if (typeof mask !== "object" || mask === null) return mask === true ? [path] : [];
  return Object.entries(mask).flatMap(([key, inner]) => truePaths(inner, [...path, key]));
}

function textsIn(json: Json | undefined): string[] {
  return Array.isArray(json) ? json.filter((item) => typeof item === "string") : [];
}
