import { distinct, groupBy, remember } from "../data/lists.ts";
import { inNamespace, type Manifests, type PodService, type PodSet, unnamedTexts } from "./kubernetes.ts";
import type { ValueTemplate } from "./templates.ts";

/** What may be a Service's name in the cluster's DNS, with its namespace, domain and port. */
const HOST = /(?<![\w.-])([a-z][a-z\d-]*)(?:\.([a-z\d-]+)(\.svc(?:\.cluster\.local)?)?)?(?::(\d+))?(?![\w.@:-])/g;
const NAMES_HOST = /(^|_)(host(name)?s?|addr(ess)?(es)?|servers?|endpoints?)$/i;
/** A URL up to its host. One whose password is left out starts again at the at sign. */
const BEFORE_HOST = /(:\/\/([^\s/]*@)?|^@)$/;
const PORT_OF_SCHEME = { "http://": 80, "ws://": 80, "https://": 443, "wss://": 443 };

const indexes = new WeakMap<Manifests, Map<string, PodService[]>>();

/** Gives what takes the place of a Service's address, or nothing to leave it. */
type Replacer = (service: PodService, hasPort: boolean) => string | undefined;

/** A setting with each Service's address replaced. A bare word is a host only where a port, a URL or the variable's name says so. */
export function replaceServices(
  manifests: Manifests,
  pod: PodSet,
  { name: variable = "", value }: { name?: string; value?: ValueTemplate },
  replace: Replacer,
): ValueTemplate | undefined {
  const byName = remember(indexes, manifests, () => groupBy(manifests.services, ({ name }) => name));
  const own = inNamespace(pod.name).namespace;
  const inText = (text: string) =>
    text.replace(HOST, (written, name, namespace = own, domain, port, at: number) => {
      const ports = byName.get(`${namespace}/${name}`) ?? byName.get(name);
      if (!ports) return written;
      const before = text.slice(Math.max(0, at - 200), at);
      const isNamed = port || (written === text && NAMES_HOST.test(variable));
      const isHost = domain || BEFORE_HOST.test(before) || (!before.endsWith("/") && isNamed);
      // Without `.svc`, a second label may as well be a public domain's.
      if (!isHost || (namespace !== own && !domain && !byName.has(`${namespace}/${name}`))) return written;
      const wanted = Number(port ?? Object.entries(PORT_OF_SCHEME).find(([scheme]) => before.endsWith(scheme))?.[1]);
      const service = wanted ? ports.find((each) => each.port === wanted) : ports[0];
      return (service && replace(service, Boolean(wanted))) ?? written;
    });
  return value?.map((part) => (typeof part === "string" ? inText(part) : part));
}

/** The ports of Services that a pod's settings and files name. */
export function servicesCalledBy(manifests: Manifests, pod: PodSet): PodService[] {
  const called: PodService[] = [];
  const settings = pod.containers.flatMap((container) => [
    ...(container.environment ?? []).flatMap(({ value }) => value ?? []),
    ...unnamedTexts(container).map((value) => ({ value })),
  ]);
  for (const setting of settings) replaceServices(manifests, pod, setting, (service) => void called.push(service));
  return distinct(called);
}
