import { isObject } from "../../data/values.ts";
import { isSecretKey } from "../../secrets/names.ts";
import { DEPLOYS } from "../modules/deployed.ts";
import { isHarmless } from "../secrets/patterns.ts";
import { mapText, redact } from "../secrets/redact.ts";
import { settingTextsOf } from "../secrets/settings.ts";
import { type Json, type JsonObject, REDACTED, type TerraformResource, type UnknownAttribute } from "../types.ts";
import type { AttributePath, RecordedInstance } from "./record.ts";

/** A recorded instance's config, free of secrets. `written` is the same resource as the code gives it. */
export function recordedConfig(
  instance: RecordedInstance,
  written: TerraformResource | undefined,
  holdsSecret: (text: string) => boolean,
): Pick<TerraformResource, "config" | "unknowns" | "deployed" | "settings"> {
  const values = mapText(withoutNulls(instance.values), (text) => (holdsSecret(text) ? REDACTED : text)) as JsonObject;
  // What the code hides as free text is where these have their sizes.
  const deployed = DEPLOYS.test(instance.type) ? (withoutNulls(instance.values) as JsonObject) : undefined;
  const hidden = [
    ...instance.sensitive,
    ...leavesOf(written?.config ?? {}).flatMap(([path, text]) => (text === REDACTED ? [path] : [])),
  ];
  for (const path of hidden)
    if (![undefined, ""].includes(valueAt(values, path) as string)) setAt(values, path, REDACTED);
  const unknowns: UnknownAttribute[] = [];
  for (const path of instance.pending) {
    const fallback = valueAt(written?.config, path);
    if (fallback !== undefined) setAt(values, path, fallback);
    const name = path.join(".");
    unknowns.push(
      ...(written?.unknowns ?? []).filter((each) => each.path === name || each.path.startsWith(`${name}.`)),
    );
  }
  const marked = { isSecret: true, isUncommitted: true, refers: false, variables: [] };
  const settings = settingTextsOf(values, new Map(instance.sensitive.map((path) => [path.join("."), marked]))).map(
    (each) => ({ ...each, isUncommitted: !each.path.startsWith("member") }),
  );
  return { config: redact(instance.type, values), unknowns, deployed, settings };
}

/** A state holds a generated password again in every attribute that was made from it, often with no mark. */
export function recordedSecrets({ type, values, sensitive }: RecordedInstance): string[] {
  const declared = sensitive.flatMap((path) => leavesOf(valueAt(values, path) ?? null));
  const named = leavesOf(values).filter(
    ([path]) => isSecretKey(path.at(-1) ?? "") || (type === "random_password" && path[0] === "result"),
  );
  return [...declared, ...named].map(([, text]) => text).filter((text) => text !== REDACTED && !isHarmless(text));
}

/** Every string in a value, with its path. */
export function leavesOf(
  json: Json,
  path: AttributePath = [],
  found: [AttributePath, string][] = [],
): [AttributePath, string][] {
  if (typeof json === "string") found.push([path, json]);
  else if (typeof json === "object" && json !== null)
    for (const [key, item] of Object.entries(json)) leavesOf(item, [...path, key], found);
  return found;
}

function withoutNulls(json: Json): Json {
  if (Array.isArray(json)) return json.map(withoutNulls);
  if (!isObject(json)) return json;
  return Object.fromEntries(
    Object.entries(json).flatMap(([key, item]) => (item === null ? [] : [[key, withoutNulls(item)]])),
  );
}

export function valueAt(json: Json | undefined, path: AttributePath): Json | undefined {
  return path.reduce<Json | undefined>(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined,
    json,
  );
}

function setAt(json: Json, path: AttributePath, value: Json): void {
  const [parent, key] = [valueAt(json, path.slice(0, -1)), path.at(-1)];
  if (
    typeof parent === "object" &&
    parent !== null &&
    key !== undefined &&
    !(Array.isArray(parent) && !/^\d+$/.test(key))
  )
    Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
}
