import { BlockList, isIP } from "node:net";
import { remember } from "../data/lists.ts";
import { type Model, ofKind, type Resource } from "./model.ts";

/** Where a workload sends and takes traffic in a private network. */
export interface Attachment {
  /** The id or the name of the network, if it is known. */
  network?: string;
  /** The range from which its addresses come. */
  range?: string;
  /** The tags and the identity by which a firewall may pick it. */
  selectors: string[];
}

export interface PortRule {
  protocol: string;
  /** One port, or the first and the last with a hyphen. */
  ports: string;
}

export interface Firewall {
  action: "allow" | "deny";
  direction: string;
  isDisabled: boolean;
  network?: string;
  /** The lowest that matches decides, and a deny wins a tie. */
  priority: number;
  ranges: string[];
  /** What it allows or denies. */
  traffic: PortRule[];
  /** It matches workloads with one of these selectors, besides its ranges. */
  sources: string[];
  /** It covers only workloads with one of these selectors. Absent when it covers its whole network. */
  targets?: string[];
}

type Rule = Resource<"firewall">;

/** SSH, HTTPS and RDP. */
const NOT_HTTP = [22, 443, 3389];

const hasOneNetwork = new WeakMap<Model, boolean>();

export function overlaps(a: string, b: string): boolean {
  return holds(a, b) || holds(b, a);
}

/** Whether all of the inner range is in the outer. */
export function holds(outer: string, inner: string): boolean {
  const [wide, narrow] = [parse(outer), parse(inner)];
  if (!wide || !narrow || wide.family !== narrow.family || wide.length > narrow.length) return false;
  const list = new BlockList();
  list.addSubnet(wide.address, wide.length, wide.family);
  return list.check(narrow.address, narrow.family);
}

export function isCoveredBy(workload: Resource, rule: Rule, model: Model): boolean {
  const { attachment } = workload;
  if (!attachment || !isSameNetwork(attachment.network, rule.network, model)) return false;
  return !rule.targets || rule.targets.some((selector) => attachment.selectors.includes(selector));
}

/** The workloads whose every address the rule matches, or that it picks by a selector. */
export function admittedBy(rule: Rule, model: Model): Resource[] {
  return model.resources.filter(({ attachment }) => {
    if (!attachment || !isSameNetwork(attachment.network, rule.network, model)) return false;
    const { range, selectors } = attachment;
    return (
      rule.sources.some((selector) => selectors.includes(selector)) ||
      (range !== undefined && rule.ranges.some((each) => holds(each, range)))
    );
  });
}

/** What an allow rule lets through for all of its sources and targets: its traffic, less any that a deny may stop first. */
export function undeniedTraffic(rule: Rule, model: Model): PortRule[] {
  const denies = ofKind(model.resources, "firewall").filter(
    (deny) =>
      deny.action === "deny" &&
      !deny.isDisabled &&
      deny.direction === rule.direction &&
      deny.priority <= rule.priority &&
      (deny.network === undefined || rule.network === undefined || deny.network === rule.network) &&
      shareTargets(deny, rule, model) &&
      shareSources(deny, rule, model),
  );
  return denies
    .flatMap(({ traffic }) => traffic)
    .reduce((left, denied) => left.flatMap((each) => without(each, denied)), rule.traffic);
}

/** The ranges from which all of these workloads take traffic on a port. */
export function rangesReaching(workloads: Resource[], { protocol, ports }: PortRule, model: Model): string[] {
  const rules = ofKind(model.resources, "firewall").filter(
    (rule) =>
      rule.action === "allow" &&
      rule.direction === "ingress" &&
      !rule.isDisabled &&
      workloads.every((workload) => isCoveredBy(workload, rule, model)) &&
      undeniedTraffic(rule, model).some((allowed) => without({ protocol, ports }, allowed).length === 0),
  );
  return rules.flatMap(({ ranges }) => ranges);
}

/** What anyone may send to a machine's own public address, with the rule that lets it in. */
export function openTraffic(machine: Resource, model: Model): (PortRule & { rule: Rule })[] {
  if (!machine.specs[0]?.public_ip) return [];
  return ofKind(model.resources, "firewall")
    .filter(({ action, direction, isDisabled }) => action === "allow" && direction === "ingress" && !isDisabled)
    .filter((rule) => rule.ranges.includes("0.0.0.0/0") && isCoveredBy(machine, rule, model))
    .flatMap((rule) => undeniedTraffic(rule, model).map((traffic) => ({ ...traffic, rule })));
}

/** The port on which a machine most likely serves anyone HTTP: 80 if that is open, or else its lowest other open port. */
export function servedPort(machine: Resource, model: Model): number | undefined {
  const open = openTraffic(machine, model)
    .flatMap(({ protocol, ports }) =>
      protocol === "tcp" && /^(\d+)(-\1)?$/.test(ports) ? Number.parseInt(ports, 10) : [],
    )
    .filter((port) => !NOT_HTTP.includes(port));
  return open.includes(80) ? 80 : open.sort((a, b) => a - b)[0];
}

/** Whether all of the inner traffic is in the outer. */
export function includesTraffic(outer: PortRule, inner: PortRule): boolean {
  return outer.protocol === "all" || (inner.protocol !== "all" && without(inner, outer).length === 0);
}

function shareTargets(deny: Rule, allow: Rule, model: Model): boolean {
  if (!deny.targets?.length || !allow.targets || deny.targets.some((each) => allow.targets?.includes(each)))
    return true;
  return model.resources.some((each) => isCoveredBy(each, deny, model) && isCoveredBy(each, allow, model));
}

function shareSources(deny: Rule, allow: Rule, model: Model): boolean {
  if (deny.ranges.some((denied) => allow.ranges.some((allowed) => overlaps(denied, allowed)))) return true;
  return admittedBy(allow, model).some(
    ({ attachment }) =>
      deny.sources.some((selector) => attachment?.selectors.includes(selector)) ||
      deny.ranges.some((denied) => !attachment?.range || overlaps(denied, attachment.range)),
  );
}

/** What is left of some traffic. A rule for every protocol cannot have a hole, so none of it is left. */
function without(rule: PortRule, other: PortRule): PortRule[] {
  if (other.protocol === "all" || rule.protocol === "all") return [];
  if (other.protocol !== rule.protocol) return [rule];
  const [from = 0, to = from] = rule.ports.split("-").map(Number);
  const [start = 0, end = start] = other.ports.split("-").map(Number);
  if (end < from || start > to) return [rule];
  return [
    [from, start - 1],
    [end + 1, to],
  ].flatMap(([first = 0, last = 0]) => (first <= last ? { ...rule, ports: `${first}-${last}` } : []));
}

/** A network that is not known can only be taken for the other where the system has no more than one. */
function isSameNetwork(a: string | undefined, b: string | undefined, model: Model): boolean {
  if (a !== undefined && b !== undefined) return a === b;
  return remember(hasOneNetwork, model, () => {
    const named = model.resources.map((each) => (each.kind === "firewall" ? each.network : each.attachment?.network));
    return new Set(named.filter(Boolean)).size <= 1;
  });
}

function parse(range: string) {
  const [address = "", prefix] = range.split("/");
  const bits = isIP(address) === 4 ? 32 : 128;
  const length = Number(prefix ?? bits);
  const family = bits === 32 ? "ipv4" : "ipv6";
  return isIP(address) && Number.isInteger(length) && length >= 0 && length <= bits
    ? ({ address, length, family } as const)
    : undefined;
}
