import { isSecretKey, isSecretVariable } from "../../secrets/names.ts";
import { hasSecretShape } from "../../secrets/shapes.ts";
import { mapLeaves } from "../values/deep.ts";
import { isSecret, SECRET } from "../values/marks.ts";
import { SECRET_TOKEN } from "../values/partial.ts";
import { marked, primitive, type TfValue } from "../values/value.ts";
import { isHarmless } from "./patterns.ts";

/** Marks the strings that a secret-like name holds, so that they stay secret wherever they are used. */
export function markSecrets(name: string, value: TfValue, role: "key" | "variable"): TfValue {
  if (isSecretKey(name)) return role === "key" ? markText(value) : mapLeaves(value, markText);
  if (role === "key" || !isSecretVariable(name)) return value;
  // A list called `secrets` holds their names; a map of strings holds their values.
  if (value.kind !== "map") return markText(value);
  return { ...value, entries: new Map([...value.entries].map(([key, item]) => [key, markText(item)])) };
}

/** Marks the secrets under every key of a value that was decoded from text, and every string that has a secret's shape. */
export function markDecodedSecrets(value: TfValue): TfValue {
  if (value.kind === "list") return { ...value, items: value.items.map(markDecodedSecrets) };
  if (value.kind !== "map") return markSecretPattern(value);
  return {
    ...value,
    entries: new Map([...value.entries].map(([key, item]) => [key, markSecrets(key, markDecodedSecrets(item), "key")])),
  };
}

/** A function could hide the shape from the last pass over the result. */
export function markSecretPattern(value: TfValue): TfValue {
  return value.kind === "primitive" && typeof value.value === "string" && hasSecretShape(value.value)
    ? marked(value, SECRET)
    : value;
}

/** Adds the strings in a value that are marked as secrets to `found`. */
export function collectSecrets(value: TfValue, found: Set<string>, isInSecret = false): TfValue {
  const isHidden = isInSecret || isSecret(value.marks);
  if (value.kind === "primitive" && typeof value.value === "string" && isHidden) found.add(value.value);
  const members = value.kind === "list" ? value.items : value.kind === "map" ? value.entries.values() : [];
  for (const member of members) collectSecrets(member, found, isHidden);
  return value;
}

function markText(value: TfValue): TfValue {
  const isText = value.kind === "primitive" && typeof value.value === "string" && !isHarmless(value.value);
  if (value.kind !== "unknown") return isText ? marked(value, SECRET) : value;
  if (value.partial) return marked(value, SECRET);
  return { ...value, origin: undefined, secretOrigin: value.origin, partial: primitive(SECRET_TOKEN) };
}
