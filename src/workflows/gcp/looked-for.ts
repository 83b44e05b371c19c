import type { CheckContext } from "../../runner/workflow.ts";
import { AI, type AiProfile, CODE, INVENTORY, type Inventory } from "./artifacts.ts";

/** A reader that comes to find other things needs a new word here, so that finished runs are not held to it. */
export const LOOKED_FOR = ["terraform", "capture", "kubernetes", "code", "billing", "data-sources"];

/**
 * False only for a discovery that a gate has passed as it stands, and whose artifacts say that it did not search for
 * this. Without a receipt, a missing word could as well be an edit.
 */
export function wasLookedFor(context: CheckContext, what: string): boolean {
  const stated = [
    context.readIfThere<Inventory>(INVENTORY)?.metadata?.looked_for,
    context.readIfThere<AiProfile>(AI)?.looked_for,
    context.has(CODE) ? ["code"] : [],
  ];
  return stated.flat().includes(what) || !context.isVouchedFor();
}
