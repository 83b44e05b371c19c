import { entryIn } from "../../../data/values.ts";
import { UsageError } from "../../../runner/failure.ts";

const SCALES: Record<string, number> = { "": 1, gb: 1, gib: 1, tb: 1024, tib: 1024, k: 1e3, m: 1e6, b: 1e9, "%": 0.01 };
const MAX = 1e13;

/** A number as people type it: 1200, 1,200, $1.2k, 2 TB, 20%. */
export function readNumber(key: string, typed: string): number {
  const text = typed.toLowerCase().replace(/^(?:us)?\$|usd$|[\s_]/g, "");
  const [, digits = "", suffix = ""] = /^([\d.,]+(?:e\d+)?)([a-z%]*)$/.exec(text) ?? [];
  if (digits.includes(",") && !/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits)) {
    throw new UsageError(`${key}: the comma in "${typed}" could be a decimal point. Write decimals with a full stop.`);
  }
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(digits)) {
    throw new UsageError(
      `${key}: "${typed}" could be thousands or a fraction. Write ${digits.replace(".", "")} or ${digits}0.`,
    );
  }
  const value =
    digits === "" ? Number.NaN : Number(digits.replaceAll(",", "")) * (entryIn(SCALES, suffix) ?? Number.NaN);
  if (!(value <= MAX))
    throw new UsageError(`${key} takes a number from 0 to ${MAX.toExponential()}, and was given "${typed}".`);
  return Number(value.toPrecision(12));
}

/** A figure or a band of dollars, as its two ends. Undefined for `unknown`. */
export function readSpend(key: string, typed: string): [low: number, high: number] | undefined {
  const text = typed.trim().toLowerCase();
  if (text === "unknown") return undefined;
  const [, below, above, rest = ""] = /^(?:(<|under-?)|(>|over-?))?(.*?)\+?$/s.exec(text) ?? [];
  const ends = rest.split(/-|\u2013|\bto\b/).map((end) => readNumber(key, end));
  const [low = 0, high = low] = ends;
  if (ends.length > 2 || high < low)
    throw new UsageError(`${key} takes a figure, or a band from low to high such as 1k-5k.`);
  // In "1-5k" the k belongs to both ends.
  const scaledLow = /^[^k]*(-|\u2013|to).*k$/.test(rest) && low * 1e3 <= high ? low * 1e3 : low;
  if (below) return [0, low];
  return above || text.endsWith("+") ? [low, Number.POSITIVE_INFINITY] : [scaledLow, high];
}
