import { atPath } from "../../../data/paths.ts";
import { isObject } from "../../../data/values.ts";
import { holds } from "../../../infra/firewalls.ts";
import { urlsIn } from "../../../sources/gcp/code/urls.ts";
import { pathsOf, type ResourceGraph } from "../../../sources/gcp/resource-graph.ts";
import { textsIn } from "../../../targets/aws/terraform/checks/literals.ts";
import { assignedIn, blockFor } from "../../../targets/aws/terraform/checks/machines.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import type { Runtime } from "../../../targets/aws/terraform/checks/runtimes.ts";
import type { AstBody } from "../../../terraform/syntax/ast.ts";
import type { Json } from "../../../terraform/types.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";

/** Names that only GCP resolves, beside the addresses that code is searched for. */
const NAMES: [pattern: RegExp, what: string][] = [
  [/(^|[=@(])(\/|%2F)cloudsql\b/i, "a Cloud SQL socket"],
  [/(^|=)[a-z][\w.-]+:[a-z]+-[a-z]+\d+:[a-z][\w-]*($|&)/, "a Cloud SQL connection name"],
  [/(^|\/\/[\w.]+\/)projects\/[\w.:-]+\/(topics|subscriptions|secrets|locations|databases)\//, "a GCP resource's name"],
];

/** RFC 1918. */
const PRIVATE_RANGES = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"];
/** An address, and not a range. A number after the slash of a URL is its path, as Redis's database is. */
const IPV4 = /(?<=\/\/|@)\d{1,3}(\.\d{1,3}){3}(?![\w.-])|(?<![\w.-])\d{1,3}(\.\d{1,3}){3}(?![\w.-]|\/\d)/g;
const LOOPBACK = /(?<![\w.-])(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])(?![\w.-])/;

type NamedText = [name: string, text: string];

/** What a workload is given that still points at GCP. The message never has the value, which may be a secret. */
export function gcpAddresses(runtime: Runtime, root: ParsedRoot): PortFinding[] {
  const { name: workload, resource } = runtime;
  const found = textsGivenTo(runtime, root).flatMap(([name, text]) => {
    const what = NAMES.find(([pattern]) => pattern.test(text))?.[1] ?? urlsIn(text)[0]?.address;
    return what && name !== "description" ? [{ name, what }] : [];
  });
  return found
    .filter(({ name, what }) => name || !found.some((other) => other.name && other.what === what))
    .map(({ name, what }) => ({
      ...{ file: resource.file, line: resource.line, id: `${workload}:${name || "value"}` },
      message: `${name || "A value"} of ${workload} still points at GCP, with ${what}`,
      advice: "Refer to what takes its place in this Terraform, and pass the generate gate again.",
    }));
}

/** Addresses that lead nowhere on AWS: a private one outside the VPC, or the workload's own where it named another resource. */
export function unreachableAddresses(workload: PortedWorkload, root: ParsedRoot, graph: ResourceGraph): PortFinding[] {
  const ranges = root.ofType("aws_vpc", "aws_vpc_ipv4_cidr_block_association").map(({ config }) => config.cidr_block);
  const isInside = (address: string) => ranges.some((range) => typeof range !== "string" || holds(range, address));
  const links = linkedSettings(workload, graph);
  return textsGivenTo(workload, root).flatMap(([name, text]) => {
    const isOutside = (text.match(IPV4) ?? []).some(
      (address) => PRIVATE_RANGES.some((range) => holds(range, address)) && !isInside(address),
    );
    const target = links.get(name);
    if (!isOutside && !(target && LOOPBACK.test(text))) return [];
    const what = isOutside
      ? "a private address outside the VPC"
      : `the workload's own address, and on GCP it named ${target}`;
    return {
      ...{ file: workload.resource.file, line: workload.resource.line, id: `${workload.name}:${name || "value"}` },
      message: `${name || "A value"} of ${workload.name} holds ${what}`,
      advice: "Refer to the resource in this Terraform, and pass the generate gate again.",
    };
  });
}

/** By the name of each variable that named another resource on GCP, that resource. Those of a function's build count too. */
function linkedSettings({ source }: PortedWorkload, graph: ResourceGraph): Map<string, string> {
  const declared = graph.get(source?.id ?? "");
  const inMaps = (declared ? graph.edgesFrom(declared) : []).flatMap((edge) =>
    pathsOf(edge).map((path) => [/environment_variables\.(\w+)$/.exec(path)?.[1], edge.to]),
  );
  const inContainers = (source && "containers" in source ? (source.containers ?? []) : []).flatMap(
    ({ environment = [] }) => environment.map(({ value }) => [value?.name, value?.refersTo[0]]),
  );
  return new Map(
    [...inMaps, ...inContainers].flatMap(([name, to]) => (name && to && to !== source?.id ? [[name, to]] : [])),
  );
}

export function textsGivenTo({ resource, machine }: Runtime, root: ParsedRoot): NamedText[] {
  if (machine)
    return [
      ...machine.inputs,
      ...machine.script.split("\n").map((line): NamedText => [assignedIn(line)[0] ?? "", line]),
    ];
  const block = blockFor(root, resource);
  // Text beside a reference has no value until an apply. An image's old name is a key of image_digests.
  const written = (block ? writtenIn(block) : []).filter(([, text]) => !/pkg\.dev|gcr\.io/.test(text));
  return [...valuesIn(resource.config, ""), ...written];
}

function valuesIn(json: Json, under: string): NamedText[] {
  if (typeof json === "string") return [[under, json]];
  if (Array.isArray(json)) return json.flatMap((item) => valuesIn(item, under));
  return Object.entries(isObject(json) ? json : {}).flatMap(([key, member]) =>
    valuesIn(member as Json, /^value(From)?$/.test(key) ? String(atPath(json, "name")) : key),
  );
}

function writtenIn({ attributes, blocks }: AstBody): NamedText[] {
  return [...[...attributes].flatMap(([key, { value }]) => textsIn(value, key)), ...blocks.flatMap(writtenIn)];
}
