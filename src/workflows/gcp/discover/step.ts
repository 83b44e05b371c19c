import type { Context, Question } from "../../../runner/workflow.ts";
import { AI, BILLING, CLUSTERS, INVENTORY, type TerraformChoices } from "../artifacts.ts";
import { clustersOf } from "./clusters.ts";
import { chooseRoot, NoGcpResources } from "./read.ts";
import { scan } from "./scan.ts";

export async function discover(context: Context): Promise<Record<string, unknown>> {
  try {
    const { inventory, edges } = await scan(context.project, context.choice<TerraformChoices>("terraform") ?? {});
    return { [INVENTORY]: inventory, [CLUSTERS]: clustersOf(inventory.resources, edges) };
  } catch (error) {
    const otherRoute = context.has(BILLING) || context.has(AI);
    if (error instanceof NoGcpResources && otherRoute) return { [INVENTORY]: undefined, [CLUSTERS]: undefined };
    throw error;
  }
}

export async function rootQuestion(context: Context): Promise<Question[]> {
  if (context.choice("defaults")) return [];
  // Whatever stops a root from being chosen stops the step too, which reports it.
  const root = await chooseRoot(context.project, context.choice<TerraformChoices>("terraform") ?? {}).catch(
    () => undefined,
  );
  if (root?.by !== "default") return [];
  const prompt = "Which root module should be read?";
  const why = "Roots are never added together, since they may be environments of the same system. Make a run for each.";
  return [{ key: "root", prompt, why, options: [root.dir, ...root.others], default: root.dir }];
}
