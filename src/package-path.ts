import { join } from "node:path";

/** A file that ships in the package. This module and the bundles in dist/ both lie one level below its root. */
export function packagePath(relative: string): string {
  return join(import.meta.dirname, "..", relative);
}
