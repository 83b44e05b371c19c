import { groupBy } from "../../../../data/lists.ts";
import type { Container } from "../../../../infra/containers.ts";
import { mapField } from "../../../../infra/field.ts";
import type { PodService } from "../../../../infra/kubernetes.ts";
import { replaceServices } from "../../../../infra/pod-calls.ts";
import { hasSecretPart, type ValueTemplate } from "../../../../infra/templates.ts";
import type { DesignItem } from "../stack/design-index.ts";
import type { Stack } from "../stack/stack.ts";
import { privateHostOf } from "./addresses.ts";
import { manifestsOf, podOf } from "./containers.ts";
import { shownForm } from "./values.ts";

/** The task of the design that runs a workload of this item's cluster. */
export function taskOf(stack: Stack, item: DesignItem, workload: string): DesignItem | undefined {
  const tasks = stack.once(`tasks ${item.address}`, () =>
    groupBy(stack.design.itemsAt(item.address), ({ part }) => part),
  );
  return tasks.get(workload)?.find(({ service }) => service.id === "fargate");
}

/** A pod's container, with the address on ECS of each Service that it names. Any other container is left as it is. */
export function withServiceAddresses(stack: Stack, item: DesignItem, container: Container): Container {
  const [pod, manifests] = [podOf(item), manifestsOf(item)];
  if (!pod || !manifests) return container;
  const rewritten = (template: ValueTemplate | undefined, variable = "") => {
    const parts = replaceServices(manifests, pod, { name: variable, value: template }, (service, hasPort) =>
      addressOn(stack, item, variable, service, hasPort),
    );
    if (variable && hasSecretPart(parts) && String(parts) !== String(template)) {
      const form = parts?.map((part) => (typeof part === "string" ? part : "SECRET")).join("");
      stack.addTask(item, `Make a secret for ${variable} with the value ${shownForm(form ?? "")}.`);
    }
    return parts;
  };
  return {
    ...container,
    command: container.command?.map((word) => rewritten(word)),
    args: container.args?.map((word) => rewritten(word)),
    environment: container.environment?.map((field) =>
      mapField(field, (variable) => ({ ...variable, value: rewritten(variable.value, variable.name) })),
    ),
  };
}

/** ECS has no port but the container's. */
function addressOn(stack: Stack, item: DesignItem, variable: string, service: PodService, hasPort: boolean) {
  const { name, port, target_port, workload } = service;
  const task = taskOf(stack, item, workload);
  const named = `${variable || "An argument"} names ${name}`;
  if (!task)
    return void stack.addTask(item, `${named}, whose ${workload} does not run on ECS. Give it another address.`);
  if (!hasPort && port !== target_port)
    stack.addTask(
      item,
      `${named}, whose port is now ${target_port} and not ${port}. Change the port that goes with it.`,
    );
  return privateHostOf(stack, task) + (hasPort ? `:${target_port}` : "");
}
