import { groupBy } from "../data/lists.ts";
import { atPath, listAtPath } from "../data/paths.ts";
import { entriesAt, entryIn } from "../data/values.ts";
import { POD_PATHS } from "./detect.ts";
import { hasContainers, type KubernetesObject } from "./documents.ts";

/** Each port of each Service that selects one workload. */
export function servicesIn(objects: KubernetesObject[]) {
  const podOf = ({ kind, body }: KubernetesObject, path: string) =>
    atPath(body, entryIn(POD_PATHS, kind)?.replace(/spec$/, path) ?? "");
  const byLabel = groupBy(
    objects
      .filter(
        (object) =>
          hasContainers(object) && !/Job$/.test(object.kind) && !atPath(object.body, "metadata.ownerReferences"),
      )
      .flatMap((workload) => entriesAt(podOf(workload, "metadata.labels")).map((label) => ({ workload, label }))),
    ({ workload, label }) => `${workload.namespace} ${label}`,
  );
  return objects
    .filter(({ kind }) => kind === "Service")
    .flatMap(({ name, namespace, body }) => {
      const [fewest = [], ...others] = entriesAt(atPath(body, "spec.selector"))
        .map((label) => byLabel.get(`${namespace} ${label}`) ?? [])
        .sort((a, b) => a.length - b.length);
      const [only, rival] = fewest.filter(({ workload }) =>
        others.every((labelled) => labelled.some((each) => each.workload === workload)),
      );
      if (!only || rival) return [];
      const named = [podOf(only.workload, "spec.containers")].flat().flatMap((each) => listAtPath(each, "ports"));
      return listAtPath(body, "spec.ports").flatMap((each) => {
        const given = atPath(each, "targetPort") ?? atPath(each, "port");
        const declared = named.find((port) => atPath(port, "name") === given);
        const [port, target_port] = [Number(atPath(each, "port")), Number(atPath(declared, "containerPort") ?? given)];
        const isTcp = (atPath(each, "protocol") ?? "TCP") === "TCP";
        const workload = `${only.workload.kind}/${only.workload.name}`;
        return isTcp && isPort(port) && isPort(target_port)
          ? { name, port, target_port, workload, port_name: atPath(each, "name") }
          : [];
      });
    });
}

function isPort(port: number): boolean {
  return Number.isInteger(port) && port > 0 && port < 65_536;
}
