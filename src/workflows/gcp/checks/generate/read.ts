import { groupBy } from "../../../../data/lists.ts";
import { InputError } from "../../../../project/input-error.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { inspectRoot } from "../../../../terraform/index.ts";
import type { Inspection } from "../../../../terraform/inspect.ts";
import type { Json, JsonObject, Location, Resource } from "../../../../terraform/types.ts";

export const FOLDER = "terraform/";

/** One root of the generated Terraform, as it evaluates with the values that a person has filled in. */
export interface Written extends Inspection {
  ofType(...types: string[]): Resource[];
  /** What an attribute, or anything below it, refers to. */
  targets(resource: Resource, path: string): Resource[];
  referrers(resource: Resource, type?: string): Resource[];
}

const readings = new WeakMap<CheckContext, Map<string, Promise<Written | InputError>>>();

/** An error is handed back, so that one check reports it and the others stay quiet. */
export function readWritten(context: CheckContext, root = "terraform"): Promise<Written | InputError> {
  const known = readings.get(context) ?? new Map();
  readings.set(context, known);
  if (!known.has(root))
    known.set(
      root,
      read(context, root).catch((error) => (error instanceof InputError ? error : Promise.reject(error))),
    );
  return known.get(root);
}

async function read(context: CheckContext, root: string): Promise<Written> {
  const hashed = new Set(context.read<string[]>(FOLDER).map((file) => FOLDER + file));
  const inspection = await inspectRoot({
    project: context.runDir,
    root,
    vars: {},
    varFiles: [],
    stateFiles: [],
    isExcluded: (file) => !hashed.has(file) && !/\.tfvars(\.json)?$/.test(file),
    adapter: () => undefined,
  });
  const { resources } = inspection;
  const byAddress = new Map(resources.map((resource) => [resource.address, resource]));
  const byType = groupBy(resources, ({ type }) => type);
  const pointing = groupBy(
    resources.flatMap((from) => from.references.map(({ address }) => ({ from, address }))),
    ({ address }) => address,
  );
  return {
    ...inspection,
    ofType: (...types) => types.flatMap((type) => byType.get(type) ?? []),
    targets: ({ references }, path) =>
      references
        .filter((reference) => `${reference.path}.`.startsWith(`${path}.`))
        .flatMap(({ address }) => byAddress.get(address) ?? []),
    referrers: ({ address }, type) =>
      [...new Set((pointing.get(address) ?? []).map(({ from }) => from))].filter((from) => !type || from.type === type),
  };
}

/** Undefined where nothing is set, and null where the value is not known. */
export function at(value: Json | undefined, path: string): Json | undefined {
  let found = value;
  for (const key of path.split("."))
    found =
      typeof found === "object" && found !== null ? (found as JsonObject)[key] : found === null ? null : undefined;
  return found;
}

export function listOf(value: Json | undefined): Json[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/** Terraform takes "true" for true. */
export function isOn(value: Json | undefined): boolean {
  return String(value) === "true";
}

export function isOff(value: Json | undefined): boolean {
  return value === undefined || String(value) === "false";
}

export function fault({ file, line }: Location, message: string): Problem {
  return { file, message: `Line ${line}: ${message}` };
}
