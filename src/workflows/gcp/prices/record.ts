import { digestOf } from "../../../data/digest.ts";
import type { PriceRecord } from "../../../generated/gcp/estimation-infra.ts";
import {
  type Cloud,
  editionOf,
  once,
  type PriceBook,
  type Rates,
  ratesAt,
  shippedEdition,
  shippedRates,
} from "../tables/price-book.ts";
import { cachedBook, soundCache } from "./cache.ts";

export type Books = Record<Cloud, Rates>;
type Refreshed = NonNullable<PriceRecord["refreshed"]>;

/** The rates that an estimate says it used: an edition of the shipped book, under any refreshed rates. */
export function booksOf({ edition = 1, refreshed }: PriceRecord): Books {
  const shipped = shippedRates("aws", edition);
  return {
    aws: refreshed ? over(shipped, ratesAt(refreshed, refreshed.through)) : shipped,
    gcp: shippedRates("gcp", edition),
  };
}

export function sealOf({ through, rates, sources }: Omit<Refreshed, "seal">): string {
  return digestOf([through, rates, sources]);
}

/** The refreshed rates of a record that this machine's cache does not bear out. */
export function unconfirmed({ rates, sources }: Refreshed): { key: string; known: boolean }[] {
  const cache = soundCache();
  return Object.entries(rates).flatMap(([key, { usd }]) =>
    Object.entries(usd).flatMap(([region, [price, id = ""]]) => {
      const history = cache?.rates[key]?.usd[region] ?? [];
      const at = history.indexOf(id);
      const same = history[at - 1] === price && cache?.sources[id]?.as_of === sources[id]?.as_of;
      return at > 0 && same ? [] : [{ key, known: at > 0 }];
    }),
  );
}

/**
 * The books for a new estimate, and the record of what it then took from them. Redoing an estimate keeps the rates of
 * the one before, so that a difference between the two is never a refresh.
 */
export function openBooks(before: PriceRecord | undefined): Books & { record(): PriceRecord } {
  const kept = before && isSound(before) ? before : undefined;
  const edition = kept ? (kept.edition ?? 1) : shippedEdition();
  const cache = kept ? kept.refreshed && soundCache() : cachedBook();
  const through = kept?.refreshed?.through ?? (cache ? editionOf(cache) : 0);
  const shipped = shippedRates("aws", edition);
  const layers = [cache, kept?.refreshed].flatMap((book) => (book ? [ratesAt(book, through)] : []));
  const aws = layers.reduce(over, shipped);
  const used: PriceBook = { rates: {}, sources: {} };
  const note: Rates["rate"] = (key) => {
    const entry = aws.rate(key);
    const fresh = Object.entries(entry?.usd ?? {}).filter(([, [, id]]) => !shipped.source(id));
    if (entry && fresh.length > 0) used.rates[key] = { unit: entry.unit, usd: Object.fromEntries(fresh) };
    for (const [, [, id]] of fresh) {
      const { as_of = "", url = "", edition: refresh } = aws.source(id) ?? {};
      used.sources[id] = { as_of, url, edition: refresh };
    }
    return entry;
  };
  return {
    aws: layers.length > 0 ? { source: aws.source, rate: once(note) } : shipped,
    gcp: shippedRates("gcp", edition),
    record() {
      const refreshed = { through, ...used } as Refreshed;
      return { edition, refreshed: layers.length > 0 ? { ...refreshed, seal: sealOf(refreshed) } : undefined };
    },
  };
}

/** Whether the shipped book or the cache has moved on since the record was made. */
export function isOutdated({ edition = 1, refreshed }: PriceRecord): boolean {
  const cache = soundCache();
  return edition < shippedEdition() || (cache ? editionOf(cache) : 0) > (refreshed?.through ?? 0);
}

/** The record is read from a file that may have been edited, and that no schema has seen yet. */
function isSound({ edition = 1, refreshed }: PriceRecord): boolean {
  if (!Number.isInteger(edition) || edition < 1 || edition > shippedEdition()) return false;
  return !refreshed || (refreshed.seal === sealOf(refreshed) && !unconfirmed(refreshed).some(({ known }) => known));
}

/** Of two prices for a region, the later one holds. A rate that the book lacks is never added. */
function over(below: Rates, above: Rates): Rates {
  const source = (id: string) => below.source(id) ?? above.source(id);
  const dated = (pair: [number, string] | undefined) => source(pair?.[1] ?? "")?.as_of ?? "";
  return {
    source,
    rate: once((key) => {
      const entry = below.rate(key);
      const newer = Object.entries(above.rate(key)?.usd ?? {}).filter(
        ([region, pair]) => dated(pair) >= dated(entry?.usd[region]),
      );
      return entry && { unit: entry.unit, usd: { ...entry.usd, ...Object.fromEntries(newer) } };
    }),
  };
}
