import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { AI, BILLING, CLUSTERS, INVENTORY } from "../../artifacts.ts";

export function somethingDiscovered({ has }: CheckContext): Problem[] {
  if (has(INVENTORY) !== has(CLUSTERS)) {
    const file = has(INVENTORY) ? CLUSTERS : INVENTORY;
    return [{ file, reason: "missing", message: "The inventory and its clusters come as a pair." }];
  }
  if ([INVENTORY, BILLING, AI].some(has)) return [];
  return [{ file: INVENTORY, reason: "missing", message: "Nothing has been discovered." }];
}

/** A glob that matches only this path, for watching what lies under it. */
export function literalGlob(path: string): string {
  return path.replace(/[^\w/.-]/g, "\\$&");
}
