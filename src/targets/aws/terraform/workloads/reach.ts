import { distinct } from "../../../../data/lists.ts";
import { namedByPod } from "../../../../infra/kubernetes.ts";
import { isAurora, isPostgres, isSql, primaryOf } from "../builders/databases.ts";
import { allowHttpsOut, allowOut, connect, groupOf } from "../builders/security-groups.ts";
import { numberIn } from "../stack/config.ts";
import { type DesignItem, isService, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { containersOf, isKubernetes, isMachine, manifestsOf, podOf } from "./containers.ts";
import { grantsOf, usedBy } from "./roles.ts";

/** The port of a container that states none, which it is told in `PORT`. */
const DEFAULT_PORT = 8080;
const MAIL_SERVER = /SMTP|MAIL_?(HOST|SERVER)/i;
/** For submitting mail, with TLS from the start and with STARTTLS (RFC 8314, section 3.3). */
const MAIL_PORTS = [465, 587];

/** The workload's security group, with a rule for each thing in the network that it uses. */
export function joinNetwork(stack: Stack, item: DesignItem): Handle {
  allowHttpsOut(stack, item);
  allowMailOut(stack, item);
  for (const peer of peersOf(stack, item)) {
    const cluster = isAurora(peer) ? primaryOf(stack, peer) : undefined;
    connect(stack, item, cluster ?? peer, listensOn(peer));
    reachedItems(stack).add(peer);
    if (isPostgres(peer))
      stack.addTask(
        peer,
        "RDS takes only TLS from PostgreSQL 15 on, and no proxy adds it. Turn TLS on in each client, and give those that check certificates the CA bundle at https://truststore.pki.rds.amazonaws.com/global/global-bundle.pem.",
      );
  }
  return groupOf(stack, item);
}

function allowMailOut(stack: Stack, item: DesignItem): void {
  const names = containersOf(item).flatMap(({ environment = [] }) => environment.map(({ value }) => value?.name ?? ""));
  if (!names.some((name) => MAIL_SERVER.test(name))) return;
  for (const port of MAIL_PORTS) allowOut(stack, item, `mail-${port}`, port);
  stack.addTask(
    item,
    `The workload names a mail server, so it may also call out on ports ${MAIL_PORTS.join(" and ")}. Add a rule if the server has another port, and tell it the new address if it admits senders by that.`,
  );
}

/** Pods of one cluster may all call each other, so their tasks share a group that admits its own members. */
export function joinCluster(stack: Stack, item: DesignItem): Handle[] {
  const [cluster] = stack.design.itemsAt(item.address);
  if (!cluster || item.config.workload_kind === undefined) return [];
  const pods = partOf(cluster, "pods");
  const served = manifestsOf(item)?.services.filter(({ workload }) => workload === item.part) ?? [];
  if (item.config.port) connect(stack, pods, pods, listensOn(item));
  for (const { target_port } of served) connect(stack, pods, pods, target_port);
  return [groupOf(stack, pods)];
}

export function reachedItems(stack: Stack): Set<DesignItem> {
  return stack.once("reached", () => new Set());
}

/** The databases, caches and file systems that are reached over the network. */
export function networkStores(stack: Stack): DesignItem[] {
  return stack.once("stores", () => stack.design.items.filter(isStore));
}

/**
 * What it names; every SQL database, if it may connect to them and names none; and for a cluster or a machine, whose
 * settings are not in the model, the stores on its network.
 */
export function peersOf(stack: Stack, item: DesignItem): DesignItem[] {
  const { design } = stack;
  const pods = podOf(item) ? [] : (manifestsOf(item)?.workloads ?? []);
  const named = [...usedBy(stack, item), ...design.itemsAt(...pods.flatMap(namedByPod))];
  const direct = named.filter((peer) => peer !== item && (isStore(peer) || isServer(peer)));
  const mayUseSql = grantsOf(stack, item).some(({ allows }) => allows?.subject === "sql") && !direct.some(isSql);
  const ofCluster = design.linkedTo(item.resource, "runs-on").flatMap(({ resource }) => design.linkedTo(resource));
  const networks = isMachine(item) || isKubernetes(item) ? [...named, ...ofCluster].filter(isService("vpc")) : [];
  const beside = (networks.length > 0 ? networkStores(stack) : []).filter(({ resource }) =>
    design.linkedTo(resource).some((each) => networks.includes(each)),
  );
  const volumes = design.itemsAt(item.address).filter(isService("efs"));
  return distinct([...direct, ...volumes, ...(mayUseSql ? networkStores(stack).filter(isSql) : []), ...beside]);
}

/** A Fargate service that takes requests. */
export function isServer({ service, config }: DesignItem): boolean {
  return service.id === "fargate" && config.runs === "always" && (config.ingress ?? "none") !== "none";
}

export function listensOn(item: DesignItem): number {
  return (
    item.service.ports[0] ??
    numberIn(item.config.port) ??
    containersOf(item).find(({ port }) => port)?.port ??
    DEFAULT_PORT
  );
}

function isStore({ service }: DesignItem): boolean {
  return service.ports.length > 0;
}
