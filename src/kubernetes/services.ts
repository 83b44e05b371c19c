import { groupBy } from "../data/lists.ts";
import { atPath, listAtPath } from "../data/paths.ts";
import { entriesAt, entryIn } from "../data/values.ts";
import { hasUrlToken } from "../terraform/secrets/patterns.ts";
import { POD_PATHS } from "./detect.ts";
import { hasContainers, type KubernetesObject, qualified } from "./documents.ts";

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

/** Where an Ingress or a Service sends requests, the most particular first. Undefined unless all of it can be followed. */
export function routesOf({ kind, name, namespace, body }: KubernetesObject, services: ReturnType<typeof servicesIn>) {
  const route = (service: unknown, port: unknown, host?: unknown, paths?: string[]) => {
    const found = services.find(
      (each) => each.name === service && (each.port === Number(port) || each.port_name === port),
    );
    const isPlain = /^(\*\.)?[a-z\d.-]+$/.test(String(host)) && (paths ?? []).every(isPlainPath);
    return found && isPlain
      ? { service: found.name, port: found.port, host: host as string | undefined, paths }
      : undefined;
  };
  const to = (backend: unknown, host?: unknown, paths?: string[]) => {
    const port = atPath(backend, "service.port.number") ?? atPath(backend, "service.port.name") ?? null;
    return route(qualified(namespace, atPath(backend, "service.name")), port, host, paths);
  };
  const ofRules = listAtPath(body, "spec.rules").flatMap((rule) =>
    listAtPath(rule, "http.paths").map((each) =>
      to(atPath(each, "backend"), atPath(rule, "host") ?? undefined, patternsOf(each)),
    ),
  );
  const rank = (each: ReturnType<typeof route>) =>
    (each?.host ? (each.host.startsWith("*") ? 1e4 : 2e4) : 0) + (each?.paths?.[0]?.length ?? 0);
  const fallback = atPath(body, "spec.defaultBackend");
  const routes =
    kind === "Service"
      ? listAtPath(body, "spec.ports").map((each) => route(name, atPath(each, "port")))
      : [...ofRules.sort((a, b) => rank(b) - rank(a)), ...(fallback ? [to(fallback)] : [])];
  const rewrites = entriesAt(atPath(body, "metadata.annotations")).some(([key]) => /rewrite|regex|snippet/.test(key));
  return routes.length > 0 && !rewrites && routes.every((each) => each !== undefined) ? routes : undefined;
}

/** Undefined for every path. */
function patternsOf(rule: unknown): string[] | undefined {
  const path = String(atPath(rule, "path") ?? "/");
  if (atPath(rule, "pathType") === "Exact") return [path];
  const prefix = path.replace(/\/\*?$/, "");
  return prefix === "" ? undefined : [...(path.endsWith("*") ? [] : [prefix]), `${prefix}/*`];
}

function isPlainPath(path: string): boolean {
  return /^\/[\w./~-]{0,120}\*?$/.test(path) && !hasUrlToken(path);
}

function isPort(port: number): boolean {
  return Number.isInteger(port) && port > 0 && port < 65_536;
}
