import { distinctBy } from "../data/lists.ts";
import { atPath, listAtPath } from "../data/paths.ts";
import { entriesAt } from "../data/values.ts";
import { hasUrlToken } from "../terraform/secrets/patterns.ts";
import { type KubernetesObject, qualified } from "./documents.ts";
import type { servicesIn } from "./services.ts";

/** A route as it is written. With no host or paths, it takes any. Undefined stands for one that cannot be followed. */
type Written = { service: string; port: unknown; host?: string; paths?: string[] } | undefined;

const WEB_PORTS = [80, 443];

/** Where an Ingress, a Gateway or a Service sends requests, the most particular first. Undefined unless all of it can be followed. */
export function routesOf(entry: KubernetesObject, services: ReturnType<typeof servicesIn>, all: KubernetesObject[]) {
  const { kind, name, body } = entry;
  const ofPorts = () =>
    listAtPath(body, "spec.ports").map((each): Written => ({ service: name, port: atPath(each, "port") }));
  const written = kind === "Service" ? ofPorts() : kind === "Gateway" ? ofGateway(entry, all) : ofIngress(entry);
  const routes = written.map((route) => {
    const { service, port, host, paths } = route ?? {};
    const found = services.find(
      (each) => each.name === service && (each.port === Number(port) || each.port_name === port),
    );
    const isPlain = /^(\*\.)?[a-z\d.-]+$/.test(host ?? "any") && (paths ?? []).every(isPlainPath);
    return found && isPlain ? { service: found.name, port: found.port, host, paths } : undefined;
  });
  if (routes.length === 0 || !routes.every((each) => each !== undefined)) return undefined;
  // An exact path comes before a prefix of the same length.
  const rank = ({ host, paths = [] }: (typeof routes)[number]) =>
    (host ? (host.startsWith("*") ? 1e4 : 2e4) : 0) + (paths[0]?.length ?? 0) + (paths.length === 1 ? 0.5 : 0);
  const ranked = routes.sort((a, b) => rank(b) - rank(a));
  return kind === "Service" ? ranked : distinctBy(ranked, ({ host, paths }) => `${host} ${paths}`);
}

function ofIngress({ namespace, body }: KubernetesObject): Written[] {
  if (entriesAt(atPath(body, "metadata.annotations")).some(([key]) => /rewrite|regex|snippet/.test(key))) return [];
  const to = (backend: unknown) => ({
    service: qualified(namespace, atPath(backend, "service.name")),
    port: atPath(backend, "service.port.number") ?? atPath(backend, "service.port.name") ?? null,
  });
  const ofRules = listAtPath(body, "spec.rules").flatMap((rule) =>
    listAtPath(rule, "http.paths").map((each) => ({
      ...to(atPath(each, "backend")),
      host: hostIn(rule, "host"),
      paths: patternsOf(atPath(each, "path"), atPath(each, "pathType")),
    })),
  );
  const fallback = atPath(body, "spec.defaultBackend");
  return [...ofRules, ...(fallback ? [to(fallback)] : [])];
}

/** The rules of each route that names the Gateway, under each host that it shares with a listener that admits it. */
function ofGateway(gateway: KubernetesObject, all: KubernetesObject[]): Written[] {
  const listeners = listAtPath(gateway.body, "spec.listeners");
  const isWeb = (each: unknown) =>
    /^HTTPS?$/.test(String(atPath(each, "protocol"))) && WEB_PORTS.includes(Number(atPath(each, "port")));
  if (!listeners.every(isWeb)) return [];
  return all
    .filter(({ kind }) => kind.endsWith("Route"))
    .flatMap((route) => {
      const parents = listAtPath(route.body, "spec.parentRefs").filter(
        (parent) =>
          (atPath(parent, "kind") ?? "Gateway") === "Gateway" &&
          qualified(String(atPath(parent, "namespace") ?? route.namespace), atPath(parent, "name")) === gateway.name,
      );
      const isNamed = (listener: unknown) =>
        parents.some(
          (parent) =>
            [undefined, atPath(listener, "name")].includes(atPath(parent, "sectionName")) &&
            [undefined, atPath(listener, "port")].includes(atPath(parent, "port")),
        );
      return listeners.filter(isNamed).flatMap((listener) => {
        const from = atPath(listener, "allowedRoutes.namespaces.from") ?? "Same";
        if (from === "Same" && route.namespace !== gateway.namespace) return [];
        if (from === "Selector" || route.kind !== "HTTPRoute") return [undefined];
        const rules = listAtPath(route.body, "spec.rules").flatMap((rule) => ofRule(rule, route.namespace));
        return sharedHosts(listener, route).flatMap((host) => rules.map((rule) => rule && { ...rule, host }));
      });
    });
}

function ofRule(rule: unknown, namespace: string): Written[] {
  const [backend, ...others] = listAtPath(rule, "backendRefs");
  const filters = [...listAtPath(rule, "filters"), ...listAtPath(backend, "filters")];
  // The load balancer takes only HTTPS, so there is nothing to send there.
  const isToHttps = (filter: unknown) =>
    atPath(filter, "requestRedirect.scheme") === "https" &&
    !atPath(filter, "requestRedirect.hostname") &&
    !atPath(filter, "requestRedirect.path");
  if (!backend && filters.some(isToHttps)) return [];
  const isOwnService =
    (atPath(backend, "kind") ?? "Service") === "Service" && (atPath(backend, "namespace") ?? namespace) === namespace;
  if (!backend || !isOwnService || others.length + filters.length > 0) return [undefined];
  const matches = listAtPath(rule, "matches");
  return (matches.length > 0 ? matches : [{}]).map((match) => {
    const type = atPath(match, "path.type");
    if (type === "RegularExpression" || entriesAt(match).some(([key]) => key !== "path")) return undefined;
    const service = qualified(namespace, atPath(backend, "name"));
    return { service, port: atPath(backend, "port") ?? null, paths: patternsOf(atPath(match, "path.value"), type) };
  });
}

function sharedHosts(listener: unknown, { body }: KubernetesObject): (string | undefined)[] {
  const [own, hosts] = [hostIn(listener, "hostname"), listAtPath(body, "spec.hostnames").map(String)];
  if (hosts.length === 0) return [own];
  const covers = (wide: string, host: string) =>
    wide === host || (wide.startsWith("*.") && host.endsWith(wide.slice(1)));
  return hosts.flatMap((host) => (!own || covers(own, host) ? host : covers(host, own) ? own : []));
}

function hostIn(holder: unknown, key: string): string | undefined {
  return String(atPath(holder, key) ?? "") || undefined;
}

/** Undefined for every path. */
function patternsOf(written: unknown, type: unknown): string[] | undefined {
  const path = String(written ?? "/");
  if (type === "Exact") return [path];
  const prefix = path.replace(/\/\*?$/, "");
  return prefix === "" ? undefined : [...(path.endsWith("*") ? [] : [prefix]), `${prefix}/*`];
}

function isPlainPath(path: string): boolean {
  return /^\/[\w./~-]{0,120}\*?$/.test(path) && !hasUrlToken(path);
}
