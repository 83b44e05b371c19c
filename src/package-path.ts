import { fileURLToPath } from "node:url";

/** A file that ships in the package. This module and the bundles in dist/ both lie one level below its root. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}
