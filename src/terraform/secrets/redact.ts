import { isObject } from "../../data/values.ts";
import { isSecretKey } from "../../secrets/names.ts";
import { hasSecretShape } from "../../secrets/shapes.ts";
import { type Json, type JsonObject, REDACTED } from "../types.ts";
import { isFreeText, isHarmless } from "./patterns.ts";

/** Resources that exist to make or hold a secret. Every string of theirs is one, in state even the id. */
const SECRET_TYPE =
  /^(random_(password|string|bytes)|tls_private_key|local_sensitive_file|vault_(generic|kv)_secret\w*)$/;

/** Maps whose keys the user chose, so that `env` there is no list of variables. */
const LABELS = /(^|_)(labels|tags|annotations)$/;

/** The blocks of a load balancer's rule whose `values` are only hosts and paths. */
const ROUTE_MATCH = /^(host_header|path_pattern)$/;

/** The last pass over a resource's attributes, from source or state. It needs no provider schema. */
export function redact(type: string, config: JsonObject): JsonObject {
  return SECRET_TYPE.test(type) ? (mapText(config, () => REDACTED) as JsonObject) : redactObject(config, "");
}

export function redactText(text: string): string {
  return text.includes("\n") || hasSecretShape(text) ? REDACTED : text;
}

export function mapText(json: Json, change: (text: string) => Json): Json {
  return mapPrimitives(json, (value) => (typeof value === "string" ? change(value) : value));
}

function redactObject(object: JsonObject, parent: string): JsonObject {
  if (ROUTE_MATCH.test(parent)) return mapText(object, redactText) as JsonObject;
  const label = object.name ?? object.key ?? object.header_name;
  const holdsValue = (isFreeText(parent) && parent !== "metadata") || (typeof label === "string" && isSecretKey(label));
  return Object.fromEntries(
    Object.entries(object).map(([key, value]) => [
      hasSecretShape(key) ? REDACTED : key,
      holdsValue && /^(header_|string_|secret_)?values?$/.test(key) ? hide(value) : redactMember(key, value, parent),
    ]),
  );
}

function redactMember(key: string, value: Json, parent: string): Json {
  const isBlock = Array.isArray(value) && value.some(isObject);
  if (isBlock) return value.map((item) => (isObject(item) ? redactObject(item, key) : redactMember(key, item, parent)));
  if (isSecretKey(key)) return mapText(value, (text) => (isHarmless(text) ? text : REDACTED));
  const namesStage = typeof value === "string" && /(^|_)env(ironment)?$/.test(key);
  if (isFreeText(key) && !LABELS.test(parent) && !namesStage && typeof value !== "boolean" && typeof value !== "number")
    return hide(value);
  if (Array.isArray(value)) return value.map((item) => redactMember("", item, key));
  if (isObject(value)) return redactObject(value, key);
  return typeof value === "string" ? redactText(value) : value;
}

function hide(json: Json): Json {
  return mapPrimitives(json, (value) => (value === "" ? value : REDACTED));
}

function mapPrimitives(json: Json, change: (value: string | number | boolean) => Json): Json {
  if (Array.isArray(json)) return json.map((item) => mapPrimitives(item, change));
  if (!isObject(json)) return json === null ? null : change(json);
  return Object.fromEntries(Object.entries(json).map(([key, item]) => [key, mapPrimitives(item, change)]));
}
