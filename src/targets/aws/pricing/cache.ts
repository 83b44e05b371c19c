import { readFileSync } from "node:fs";
import { digestOf } from "../../../data/digest.ts";
import type { PriceBook } from "../../../infra/pricing/price-book.ts";
import { InputError } from "../../../project/input-error.ts";
import { userCachePath } from "../../../project/user-cache.ts";

export function cachePath(): string {
  return userCachePath("aws-prices.json");
}

/** What `gcp prices refresh` has fetched: a book whose editions are the refreshes. */
export function cachedBook(): PriceBook | undefined {
  try {
    const { seal: checksum, ...book } = JSON.parse(readFileSync(cachePath(), "utf8"));
    if (checksum === digestOf(book)) return book;
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(String((error as NodeJS.ErrnoException).code))) return undefined;
  }
  throw new InputError(
    "The refreshed prices in your cache (phasegate/aws-prices.json) are damaged or were edited. Delete the file, or refresh again.",
  );
}

/** For what does not need the cache, and must not stop on a damaged one. */
export function cachedBookIfValid(): PriceBook | undefined {
  try {
    return cachedBook();
  } catch {
    return undefined;
  }
}
