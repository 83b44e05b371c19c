import { isObject } from "../../data/values.ts";
import type { Json, JsonObject } from "../types.ts";
import type { RecordedInstance } from "./record.ts";

const PROBE = /_probe$/;

/**
 * A state with what it has empty taken from the code. For a tainted instance that is anything, since its creation stopped
 * part of the way. For another it is the probes, which no size shows to be out of date.
 */
export function withWrittenBlocks<T extends RecordedInstance & { kind: string }>(
  instance: T,
  written: JsonObject | undefined,
): T {
  const fill = (recorded: Json, code: Json | undefined, key: string): Json => {
    if (code === undefined || code === null) return recorded;
    const isEmpty = Array.isArray(recorded) ? recorded.length === 0 : [null, "", 0].some((each) => each === recorded);
    if (isEmpty) return instance.isTainted || PROBE.test(key) ? code : recorded;
    // A record sorts some lists, so only a lone block is surely the code's.
    if (Array.isArray(recorded))
      return Array.isArray(code) && code.length === recorded.length && (code.length === 1 || key === "containers")
        ? recorded.map((item, at) => fill(item, code[at], key))
        : recorded;
    if (!isObject(recorded) || !isObject(code)) return recorded;
    return Object.fromEntries(Object.entries(recorded).map(([name, item]) => [name, fill(item, code[name], name)]));
  };
  return instance.kind === "state"
    ? { ...instance, values: fill(instance.values, written, "") as JsonObject }
    : instance;
}
