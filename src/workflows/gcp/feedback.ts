import type { Feedback } from "../../generated/gcp/feedback.ts";
import type { Context } from "../../runner/workflow.ts";
import { groupBy, INVENTORY, type Inventory } from "./artifacts.ts";

/** Counts by resource type and warning code. Those are the provider's words and ours, never the user's. */
export function summarise(context: Context): { "feedback.json": Feedback } {
  const { resources, warnings } = context.has(INVENTORY)
    ? context.read<Inventory>(INVENTORY)
    : { resources: [], warnings: [] };
  const tally = (names: string[]) =>
    Object.fromEntries([...groupBy(names.sort(), String)].map(([name, all]) => [name, all.length]));
  return {
    "feedback.json": {
      resources: resources.length,
      unknown_values: resources.flatMap(({ unknowns }) => unknowns).length,
      resource_types: tally(resources.map(({ type }) => type)),
      warnings: tally(warnings.map(({ code = "other" }) => code)),
    },
  };
}
