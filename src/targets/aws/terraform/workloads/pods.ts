import { groupBy } from "../../../../data/lists.ts";
import type { Container } from "../../../../infra/containers.ts";
import { mapField } from "../../../../infra/field.ts";
import { inNamespace, type Manifests, type PodService } from "../../../../infra/kubernetes.ts";
import { hasSecretPart, type ValueTemplate } from "../../../../infra/templates.ts";
import type { DesignItem } from "../stack/design-index.ts";
import type { Stack } from "../stack/stack.ts";
import { privateHostOf } from "./addresses.ts";
import { manifestsOf, podOf } from "./containers.ts";
import { shownForm } from "./values.ts";

/** What may be a Service's name in the cluster's DNS, with its namespace, domain and port. */
const HOST = /(?<![\w.-])([a-z][a-z\d-]*)(?:\.([a-z\d-]+)(\.svc(?:\.cluster\.local)?)?)?(?::(\d+))?(?![\w.@:-])/g;
const NAMES_HOST = /(^|_)(host(name)?s?|addr(ess)?(es)?|servers?|endpoints?)$/i;
const PORT_OF_SCHEME = { "http://": 80, "ws://": 80, "https://": 443, "wss://": 443 };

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
    const parts = template?.map((part) =>
      typeof part === "string"
        ? rewrite(stack, item, manifests, inNamespace(pod.name).namespace, part, variable)
        : part,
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

/** A bare word is a host only where a port, a URL or the variable's name says so. ECS has no port but the container's. */
function rewrite(stack: Stack, item: DesignItem, manifests: Manifests, own: string, text: string, variable: string) {
  const byName = stack.once(`services ${item.address}`, () => groupBy(manifests.services, ({ name }) => name));
  return text.replace(HOST, (written, name, namespace = own, domain, port, at: number) => {
    const ports: PodService[] = byName.get(`${namespace}/${name}`) ?? byName.get(name) ?? [];
    const before = text.slice(Math.max(0, at - 12), at);
    const isInUrl = /(\/\/|@)$/.test(before);
    const isHost =
      domain || isInUrl || (!before.endsWith("/") && (port || (written === text && NAMES_HOST.test(variable))));
    // Without `.svc`, a second label may as well be a public domain's.
    if (!isHost || (namespace !== own && !domain && !byName.has(`${namespace}/${name}`))) return written;
    const wanted = Number(port ?? Object.entries(PORT_OF_SCHEME).find(([scheme]) => before.endsWith(scheme))?.[1]);
    const service = wanted ? ports.find((each) => each.port === wanted) : ports[0];
    const task = service && taskOf(stack, item, service.workload);
    if (!service || !task) return written;
    if (!wanted && service.port !== service.target_port)
      stack.addTask(
        item,
        `${variable || "An argument"} names ${name}, whose port is now ${service.target_port} and not ${service.port}. Change the port that goes with it.`,
      );
    return privateHostOf(stack, task) + (wanted ? `:${service.target_port}` : "");
  });
}
