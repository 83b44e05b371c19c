import { atPath } from "../../../data/paths.ts";
import { isObject } from "../../../data/values.ts";
import { urlsIn } from "../../../sources/gcp/code/urls.ts";
import { blockOf } from "../../../targets/aws/terraform/checks/design.ts";
import { textsIn } from "../../../targets/aws/terraform/checks/literals.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import type { Runtime } from "../../../targets/aws/terraform/checks/runtimes.ts";
import type { AstBody } from "../../../terraform/syntax/ast.ts";
import type { Json } from "../../../terraform/types.ts";
import type { PortFinding } from "./findings.ts";

/** Names that only GCP resolves, beside the addresses that code is searched for. */
const NAMES: [pattern: RegExp, what: string][] = [
  [/(^|[=@(])(\/|%2F)cloudsql\b/i, "a Cloud SQL socket"],
  [/(^|=)[a-z][\w.-]+:[a-z]+-[a-z]+\d+:[a-z][\w-]*($|&)/, "a Cloud SQL connection name"],
  [/(^|\/\/[\w.]+\/)projects\/[\w.:-]+\/(topics|subscriptions|secrets|locations|databases)\//, "a GCP resource's name"],
];

type NamedText = [name: string, text: string];

/** What a workload is given that still points at GCP. The message never has the value, which may be a secret. */
export function gcpAddresses({ name: workload, resource }: Runtime, root: ParsedRoot): PortFinding[] {
  const block = root.blocks.find(
    ({ type, labels }) => type === "resource" && labels.join(".") === blockOf(resource.address),
  );
  // Text beside a reference has no value until an apply. An image's old name is a key of image_digests.
  const written = (block ? writtenIn(block) : []).filter(([, text]) => !/pkg\.dev|gcr\.io/.test(text));
  const found = [...valuesIn(resource.config, ""), ...written].flatMap(([name, text]) => {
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
