import { distinctBy } from "../../../data/lists.ts";
import type { AwsDesign } from "../aws-design.ts";
import { buildAlarms } from "./builders/alarms.ts";
import { buildPodSchedules } from "./builders/events.ts";
import * as builders from "./builders/index.ts";
import { codeIn } from "./hcl/tree.ts";
import type { DesignLink } from "./links.ts";
import { indexDesign, type WithTerraform } from "./stack/design-index.ts";
import { type Deployment, newStack, type Stack } from "./stack/stack.ts";
import { designLinks, literalsIn, unbuiltLinks, type WiredResource } from "./wiring.ts";
import { networkStores, reachedItems } from "./workloads/reach.ts";

/** Builds each resource of the design, or leaves a task for it. More may be added before the files are printed. */
export function buildStack(design: AwsDesign, deployment: Deployment): Stack {
  const stack = newStack(indexDesign(design, withTerraform(design)), design.region, deployment);
  for (const item of stack.design.items) {
    const { service, terraform } = item;
    if (terraform.build) stack.handles.set(item, terraform.build(stack, item));
    else if (terraform.task) stack.addTask(item, `${service.name} is not built. ${terraform.task}`);
  }
  buildPodSchedules(stack);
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
    const { resources, declarations } = stack.finish();
    const addressesIn = (value: unknown) => codeIn(value).flatMap((code) => code.match(/\baws_\w+\.\w+/g) ?? []);
    const outputs = declarations.flatMap(({ type, block }) =>
      type === "output" ? { type, address: `output.${block.labels}`, body: block.body } : [],
    );
    const wired = [...resources, ...outputs].map(
      ({ address, type, body = {} }): WiredResource => ({
        address,
        type,
        refersTo: addressesIn({ ...body, depends_on: undefined }),
        refersToBy: (attribute) => addressesIn(body[attribute]),
        valuesOf: (attribute) => literalsIn(body[attribute]),
      }),
    );
    const all = designLinks(stack.design);
    const addresses = new Map([...stack.handles].map(([{ key }, { address }]) => [key, address]));
    return { all: distinctBy(all, ({ sentence }) => sentence), unbuilt: unbuiltLinks(all, wired, addresses) };
  });
}

export function withTerraform({ resources }: AwsDesign): WithTerraform[] {
  return resources.map((resource) => ({ ...resource, terraform: resource.service.terraform(builders) }));
}
