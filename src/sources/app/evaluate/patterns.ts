import { RE2JS } from "re2js";
import { isCall } from "./terms.ts";
import { stringOf, type Value } from "./values.ts";

const PARAMETER = /[:<[{*]/;

/** Whether a regular expression of the app's matches part of a text. Undefined when unknown. */
export function regexFinds(pattern: Value, text: Value): boolean | undefined {
  const isPattern = isCall(pattern) && /^(RegExp|re\.compile)\(\)$/.test(pattern.name);
  const source = isPattern ? stringOf(pattern.call.args[0]) : undefined;
  if (source === undefined || typeof text !== "string" || source.length > 500) return undefined;
  try {
    const found = RE2JS.compile(source).matcher(text).find();
    // A route's parameter stands for any value, which `\d+` may well match.
    return found || (PARAMETER.test(text) && /\\[dw]|\[/.test(source) ? undefined : false);
  } catch {
    return undefined;
  }
}
