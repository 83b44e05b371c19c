import { readFileSync } from "node:fs";
import { packagePath } from "../../../package-path.ts";

export interface PriceBook {
  sources: Record<string, { as_of: string; url: string }>;
  rates: Record<string, { unit: string; usd: Record<string, [usd: number, source: string]> }>;
}

const books = new Map<string, PriceBook>();

export function priceBook(cloud: "aws" | "gcp"): PriceBook {
  const book: PriceBook =
    books.get(cloud) ?? JSON.parse(readFileSync(packagePath(`design-refs/gcp/prices/${cloud}.json`), "utf8"));
  books.set(cloud, book);
  return book;
}
