import { entryIn } from "../../../data/values.ts";
import type { Line } from "../artifacts.ts";
import type { Rates } from "../tables/price-book.ts";

type Rate = Pick<Line, "rate" | "rate_region" | "approximate" | "unit" | "unit_price" | "price_as_of" | "price_source">;

const BEST_COVERED = ["eu-west-1", "us-east-1", "us-central1", "europe-west1", "edge:united-states"];

/** The region's own rate, or else one borrowed from the same part of the world if the book has that. */
export function findRate(book: Rates, key: string, region: string): Rate | undefined {
  const entry = book.rate(key);
  if (!entry) return undefined;
  const exact = [region, "global"].find((name) => entryIn(entry.usd, name));
  const from = exact ?? lenderTo(region, Object.keys(entry.usd));
  const [unit_price, source] = entry.usd[from] ?? [];
  if (unit_price === undefined || source === undefined) return undefined;
  return {
    unit: entry.unit,
    rate: key,
    rate_region: from,
    approximate: !exact,
    unit_price,
    price_as_of: book.source(source)?.as_of ?? "",
    price_source: source,
  };
}

function lenderTo(region: string, priced: string[]): string {
  const lenders = [...BEST_COVERED.filter((name) => priced.includes(name)), ...priced];
  const sameArea = lenders.find((name) => name.split("-")[0] === region.split("-")[0]);
  return sameArea ?? lenders.find((name) => name.startsWith("us-")) ?? lenders[0] ?? "";
}
