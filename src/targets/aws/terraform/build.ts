import type { AwsDesign } from "../aws-design.ts";
import { buildAlarms } from "./builders/alarms.ts";
import * as builders from "./builders/index.ts";
import { codeIn } from "./hcl/tree.ts";
import { type DesignLink, designLinks, unbuiltLinks } from "./links.ts";
import { indexDesign, type WithTerraform } from "./stack/design-index.ts";
import { type Deployment, newStack, type Stack } from "./stack/stack.ts";
import { networkStores, reachedItems } from "./workloads/reach.ts";

/** Builds each resource of the design, or leaves a task for it. More may be added before the files are printed. */
export function buildStack(design: AwsDesign, deployment: Deployment): Stack {
  const stack = newStack(indexDesign(design, withTerraform(design)), design.region, deployment);
  for (const item of stack.design.items) {
    const { service, terraform } = item;
    if (terraform.build) stack.handles.set(item, terraform.build(stack, item));
    else if (terraform.task) stack.addTask(item, `${service.name} is not built. ${terraform.task}`);
  }
  for (const store of networkStores(stack))
    if (!reachedItems(stack).has(store))
      stack.addTask(
        store,
        "No workload in the Terraform names this store, so none may reach it. Add a security-group rule for each that should.",
      );
  for (const { from, sentence } of linksOfStack(stack).unbuilt)
    stack.addTask(from, `${sentence}, and the Terraform does not connect them. Connect them if it still must.`);
  buildAlarms(stack, design);
  return stack;
}

export function linksOfStack(stack: Stack): { all: DesignLink[]; unbuilt: DesignLink[] } {
  return stack.once("links", () => {
    const resources = stack.finish().resources.map(({ address, type, body }) => ({
      address,
      type,
      refersTo: codeIn({ ...body, depends_on: undefined }).flatMap((code) => code.match(/\baws_\w+\.\w+/g) ?? []),
    }));
    const all = designLinks(stack.design);
    const addresses = new Map([...stack.handles].map(([{ key }, { address }]) => [key, address]));
    return { all, unbuilt: unbuiltLinks(all, resources, addresses) };
  });
}

export function withTerraform({ resources }: AwsDesign): WithTerraform[] {
  return resources.map((resource) => ({ ...resource, terraform: resource.service.terraform(builders) }));
}
