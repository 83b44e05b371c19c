import { isObject } from "../../data/values.ts";
import { isSecretKey } from "../../secrets/names.ts";
import { evaluateAttribute } from "../evaluate/expression.ts";
import { spend } from "../evaluate/scope.ts";
import { redact } from "../secrets/redact.ts";
import { type Json, type JsonObject, REDACTED, type Reference, type Resource, type Unknown } from "../types.ts";
import { deepMarks } from "../values/deep.ts";
import { addressesIn, isSecret, type Marks, NO_MARKS } from "../values/marks.ts";
import { entriesOf } from "../values/read.ts";
import { isNull, sizeOf, type Value } from "../values/value.ts";
import type { ResourceInstance } from "./instance.ts";
import { ignoredPaths } from "./lifecycle.ts";
import { providerOf } from "./provider.ts";

/** What is learnt while a resource's values are written out. */
interface Findings {
  instance: ResourceInstance;
  unknowns: Unknown[];
  references: Reference[];
  /** Where each variable from the command line ends up. */
  uses: { variable: string; path: string[] }[];
}

/** A reference may still name a module. */
export function describeResource(instance: ResourceInstance): Resource {
  const { address, owner, block, contents, doubts, scope } = instance;
  const [type, name] = block.labels as [string, string];
  const findings: Findings = { instance, unknowns: [...doubts], references: [], uses: [] };
  const config = redact(type, writeMembers(contents.members(), [], findings));
  for (const { variable, path } of findings.uses) {
    if (path.some(isSecretKey)) owner.evaluation.flows.named.add(variable);
    else if (isRedactedAt(config, path)) owner.evaluation.flows.redacted.add(variable);
  }
  const dependsOn = block.attributes.get("depends_on");
  for (const target of dependsOn ? targetsOf(evaluateAttribute(dependsOn, scope)) : [])
    findings.references.push({ path: "depends_on", address: target });
  const { file, line } = owner.standsFor ?? block;
  const { unknowns, references } = findings;
  const source = owner.standsFor ? "adapter" : "terraform";
  const [provider, ignored] = [providerOf(owner, block), ignoredPaths(block)];
  return { address, type, name, file, line, source, config, unknowns, references, provider, ignored };
}

function writeMembers(members: [string, Value][], path: string[], findings: Findings): JsonObject {
  const set = members.filter(([, value]) => !isNull(value));
  for (const [, value] of set) spend(findings.instance.scope.host, sizeOf(value));
  return Object.fromEntries(set.map(([key, value]) => [key, write(value, [...path, key], findings)]));
}

function write(value: Value, path: string[], findings: Findings): Json {
  if (value.kind !== "unknown" && !isNull(value) && isSecret(value.marks)) {
    note(deepMarks([value]), path, findings);
    return REDACTED;
  }
  note(value.marks, path, findings);
  if (value.kind === "primitive") return value.value;
  if (value.kind === "list") return value.items.map((item, at) => write(item, [...path, String(at)], findings));
  if (value.kind === "unknown") {
    if (!value.computed)
      findings.unknowns.push({ path: path.join("."), variables: value.variables, reason: value.reason });
    return null;
  }
  if (value.kind === "lazy" && value.members) return writeMembers(value.members(), path, findings);
  if (value.kind === "lazy" && !value.names) return null;
  return writeMembers(entriesOf(value.marks.size === 0 ? value : { ...value, marks: NO_MARKS }), path, findings);
}

function note(marks: Marks, path: string[], { references, uses }: Findings): void {
  if (marks.size === 0) return;
  for (const address of addressesIn(marks)) references.push({ path: path.join("."), address });
  for (const mark of marks) if (mark.startsWith("var.")) uses.push({ variable: mark, path });
}

function targetsOf(value: Value): string[] {
  if (value.kind === "lazy" && value.address) return [value.address];
  const parts = value.kind === "list" ? value.items : value.kind === "map" ? [...value.entries.values()] : [];
  return [...addressesIn(value.marks), ...parts.flatMap(targetsOf)];
}

function isRedactedAt(json: Json | undefined, path: string[]): boolean {
  if (typeof json !== "object" || json === null) return json === REDACTED;
  const [key, ...rest] = path;
  if (key === undefined) return Object.values(json).some((item) => isRedactedAt(item, []));
  return isRedactedAt(isObject(json) ? json[key] : json[Number(key)], rest);
}
