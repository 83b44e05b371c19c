import type { CheckContext } from "../../../runner/workflow.ts";
import { AI, type AiProfile, CODE, INVENTORY, type Inventory } from "../artifacts.ts";

/** A search that comes to find other things needs a new word here, so that finished runs are not held to it. */
export const LOOKED_FOR = ["terraform", "capture", "kubernetes", "code", "billing", "data-sources"];

/**
 * False only for a finished discovery whose artifacts say that it did not search for this. A run that an earlier release
 * finished is judged on what that release read, and one that is being finished now on everything.
 */
export function wasLookedFor(context: CheckContext, what: string): boolean {
  if (!context.isRecheck) return true;
  const stated = [
    context.has(INVENTORY) ? context.read<Inventory>(INVENTORY).metadata?.looked_for : [],
    context.has(AI) ? context.read<AiProfile>(AI).looked_for : [],
    context.has(CODE) ? ["code"] : [],
  ];
  return stated.flat().includes(what);
}
