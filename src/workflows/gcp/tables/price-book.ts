import { readFileSync } from "node:fs";
import { remember } from "../../../data/lists.ts";
import { entryIn } from "../../../data/values.ts";
import { packagePath } from "../../../package-path.ts";

export type Cloud = "aws" | "gcp";

export interface Source {
  as_of: string;
  url: string;
  /** The edition that brought it. The first has none. */
  edition?: number;
}

/** By region: a price and its source, and then each earlier pair. Nothing is ever taken out of a book. */
export type Prices = Record<string, (number | string)[]>;

export interface PriceBook {
  sources: Record<string, Source>;
  rates: Record<string, { unit: string; usd: Prices }>;
}

/** One rate as it stood in one edition. */
export interface RateEntry {
  unit: string;
  usd: Record<string, [usd: number, source: string]>;
}

export interface Rates {
  rate(key: string): RateEntry | undefined;
  source(id: string): Source | undefined;
}

const RATES_START = '\n"rates": {';
const files = new Map<Cloud, Buffer>();

export function priceBook(cloud: Cloud): PriceBook {
  return JSON.parse(fileOf(cloud).toString());
}

export function editionOf(...all: Pick<PriceBook, "sources">[]): number {
  return Math.max(1, ...all.flatMap(({ sources }) => Object.values(sources).map(({ edition = 1 }) => edition)));
}

/** The two shipped books share one run of edition numbers. */
export function shippedEdition(): number {
  return editionOf(headOf("aws"), headOf("gcp"));
}

export function ratesAt({ sources, rates }: PriceBook, edition: number): Rates {
  return ratesIn(sources, (key) => entryIn(rates, key), edition);
}

/** A shipped book has its sources first and then a line for each rate. An estimate parses only the few that it needs. */
export function shippedRates(cloud: Cloud, edition: number): Rates {
  const file = fileOf(cloud);
  const find = (key: string) => {
    const start = file.indexOf(`\n${JSON.stringify(key)}: {"unit"`);
    if (start < 0) return undefined;
    const line = file.toString("utf8", start, file.indexOf("\n", start + 1));
    return JSON.parse(line.slice(line.indexOf(": {") + 1, line.lastIndexOf("}") + 1));
  };
  return ratesIn(headOf(cloud).sources, find, edition);
}

function fileOf(cloud: Cloud): Buffer {
  return remember(files, cloud, () => readFileSync(packagePath(`design-refs/gcp/prices/${cloud}.json`)));
}

function headOf(cloud: Cloud): Pick<PriceBook, "sources"> {
  const file = fileOf(cloud);
  return JSON.parse(`${file.toString("utf8", 0, file.indexOf(RATES_START))}"rates": {}}`);
}

function ratesIn(
  sources: PriceBook["sources"],
  find: (key: string) => PriceBook["rates"][string] | undefined,
  edition: number,
): Rates {
  const source = (id: string) => entryIn(sources, id);
  const current = (history: Prices[string]) => {
    const at = history.findIndex((id, index) => index % 2 === 1 && (source(String(id))?.edition ?? 1) <= edition);
    return at < 0 ? [] : [history.slice(at - 1, at + 1) as [number, string]];
  };
  return {
    source,
    rate: once((key) => {
      const { unit = "", usd = {} } = find(key) ?? {};
      const regions = Object.entries(usd).flatMap(([region, history]) =>
        current(history).map((pair) => [region, pair]),
      );
      return regions.length > 0 ? { unit, usd: Object.fromEntries(regions) } : undefined;
    }),
  };
}

export function once(find: Rates["rate"]): Rates["rate"] {
  const found = new Map<string, RateEntry | undefined>();
  return (key) => remember(found, key, () => find(key));
}
