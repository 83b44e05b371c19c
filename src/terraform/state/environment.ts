import { atPath } from "../../data/paths.ts";
import { isObject } from "../../data/values.ts";
import { ENVIRONMENT } from "../secrets/settings.ts";
import type { Json, JsonObject } from "../types.ts";
import type { AttributePath, RecordedInstance } from "./record.ts";

/**
 * The instance with the environment variables of both the record and the code. A record sorts them, so they are put
 * back in the code's order, by which the code's references and settings find them.
 */
export function withWrittenVariables<T extends RecordedInstance>(instance: T, written: JsonObject | undefined): T {
  const moved = new Map<string, string>();
  const visit = (json: Json, path: AttributePath): Json => {
    if (typeof json !== "object" || json === null) return json;
    if (!ENVIRONMENT.test(path.at(-1) ?? ""))
      return Array.isArray(json)
        ? json.map((item, at) => visit(item, [...path, String(at)]))
        : Object.fromEntries(Object.entries(json).map(([key, item]) => [key, visit(item, [...path, key])]));
    const inCode = atPath(written, path.join(".")) as Json | undefined;
    if (!Array.isArray(json)) return isObject(inCode) ? { ...inCode, ...json } : json;
    if (!Array.isArray(inCode) || ![...inCode, ...json].every(variableName)) return json;
    const byName = new Map([...inCode, ...json].map((variable) => [variableName(variable), variable]));
    const places = new Map([...byName.keys()].map((name, at) => [name, String(at)]));
    for (const [at, variable] of json.entries())
      moved.set([...path, at].join(), places.get(variableName(variable)) ?? "");
    return [...byName.values()];
  };
  const values = visit(instance.values, []) as JsonObject;
  const follow = (path: AttributePath) => path.map((key, at) => moved.get(path.slice(0, at + 1).join()) ?? key);
  return { ...instance, values, sensitive: instance.sensitive.map(follow), pending: instance.pending.map(follow) };
}

export function variableName(variable: Json | undefined): string | undefined {
  const name = isObject(variable) ? (variable.name ?? variable.key) : undefined;
  return typeof name === "string" ? name : undefined;
}
