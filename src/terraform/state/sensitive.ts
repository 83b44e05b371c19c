import { groupBy } from "../../data/lists.ts";
import { isObject } from "../../data/values.ts";
import { ENVIRONMENT } from "../secrets/settings.ts";
import type { Json, TerraformResource } from "../types.ts";
import { variableName } from "./environment.ts";
import type { AttributePath, RecordedInstance } from "./record.ts";
import { leavesOf, valueAt } from "./values.ts";

/** What a resource is known by, which is no secret where the resource itself does not mark it. */
const PUBLIC_ATTRIBUTES = ["name", "project", "region", "location", "uri", "url", "connection_name"];

export function publicNames(instances: RecordedInstance[]): Set<Json | undefined> {
  return new Set(
    instances.flatMap(({ values, sensitive }) =>
      PUBLIC_ATTRIBUTES.filter((key) => !sensitive.some(([marked]) => marked === key)).map((key) => values[key]),
    ),
  );
}

/**
 * Terraform marks a whole set of blocks as sensitive when one value in it is. These are the paths in it that may be that
 * value: not a variable's name, a resource's name, or what the code shows to be plain.
 */
export function narrowSensitive(
  { values, sensitive }: RecordedInstance,
  written: TerraformResource | undefined,
  names: Set<Json | undefined>,
): AttributePath[] {
  if (sensitive.length === 0) return [];
  const placeOf = (path: AttributePath) => path.filter((key) => !/^\d+$/.test(key)).join();
  const spelt = new Set(leavesOf(written?.config ?? {}).map(([path, text]) => `${placeOf(path)} ${text}`));
  const settings = groupBy(written?.settings ?? [], ({ name }) => name);
  const isPlain = (name: string | undefined) =>
    name !== undefined &&
    settings.get(name)?.every(({ parts }) => parts?.every((part) => typeof part === "string" || "address" in part));
  const narrow = (path: AttributePath, isInside: boolean): AttributePath[] => {
    const value = valueAt(values, path);
    const unlessPlain = (name: string | undefined, at: AttributePath) =>
      isPlain(name) || names.has(valueAt(values, at)) ? [] : [at];
    const isEnvironment = ENVIRONMENT.test(path.at(-1) ?? "");
    if (isEnvironment && isObject(value))
      return Object.keys(value).flatMap((name) => unlessPlain(name, [...path, name]));
    if (Array.isArray(value) && value.every(isObject))
      return value.flatMap((item, at) =>
        isEnvironment
          ? unlessPlain(variableName(item), [...path, String(at), "value"])
          : Object.keys(item ?? {}).flatMap((key) => narrow([...path, String(at), key], true)),
      );
    const isKnown = !value || value === valueAt(written?.config, path) || spelt.has(`${placeOf(path)} ${value}`);
    return isInside && isKnown ? [] : [path];
  };
  return sensitive.flatMap((path) => narrow(path, false));
}
