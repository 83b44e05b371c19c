import { isObject } from "../../data/values.ts";
import { isSecretKey } from "../../secrets/names.ts";
import { evaluateAttribute } from "../evaluate/expression.ts";
import { countSteps } from "../evaluate/scope.ts";
import { collectSecrets } from "../secrets/mark.ts";
import { isProviderSecret } from "../secrets/patterns.ts";
import { redact } from "../secrets/redact.ts";
import { plainVariablesOf, settingTextsOf, type TextOrigin } from "../secrets/settings.ts";
import {
  type Json,
  type JsonObject,
  REDACTED,
  type Reference,
  type TerraformResource,
  type UnknownAttribute,
} from "../types.ts";
import { deepMarks } from "../values/deep.ts";
import { addressesIn, isSecret, NO_MARKS, union, type ValueMarks, withoutReferences } from "../values/marks.ts";
import { partialText, SECRET_TOKEN } from "../values/partial.ts";
import { asEntries } from "../values/read.ts";
import { isNull, sizeOf, type TfValue } from "../values/value.ts";
import { DEPLOYS, unencodedMembers } from "./deployed.ts";
import type { ResourceInstance } from "./instance.ts";
import { ignoredPaths } from "./lifecycle.ts";
import { attributeLines } from "./lines.ts";
import { providerOf } from "./provider.ts";

/** What is learnt while a resource's values are written out. */
interface Findings {
  instance: ResourceInstance;
  unknowns: UnknownAttribute[];
  references: Reference[];
  /** Where each variable from the command line ends up. */
  uses: { variable: string; path: string[] }[];
  origins: Map<string, TextOrigin>;
}

/** A reference may still name a module. */
export function describeResource(instance: ResourceInstance): TerraformResource {
  const { address, owner, block, contents, unknownCounts, scope } = instance;
  const [type, name] = block.labels as [string, string];
  const findings: Findings = { instance, unknowns: [...unknownCounts], references: [], uses: [], origins: new Map() };
  const written = writeMembers(contents.members(), [], findings);
  const config = redact(type, written);
  for (const { variable, path } of findings.uses) {
    if (path.some(isSecretKey)) owner.evaluation.flows.named.add(variable);
    else if (isRedactedAt(config, path)) owner.evaluation.flows.redacted.add(variable);
  }
  const dependsOn = block.attributes.get("depends_on");
  for (const target of dependsOn ? targetsOf(evaluateAttribute(dependsOn, scope)) : [])
    findings.references.push({ path: "depends_on", address: target });
  const { file, line } = owner.adapterCall ?? block;
  const { unknowns, references } = findings;
  const source = owner.adapterCall ? "adapter" : "terraform";
  const deployed = DEPLOYS.test(type)
    ? writeMembers([...contents.members(), ...unencodedMembers(instance)], [], {
        instance,
        unknowns: [],
        references: [],
        uses: [],
        origins: new Map(),
      })
    : undefined;
  const [provider, ignored] = [providerOf(owner, block), ignoredPaths(block)];
  const lines = owner.adapterCall ? undefined : attributeLines(block);
  const variables = new Set(plainVariablesOf(written));
  return {
    address,
    type,
    name,
    file,
    line,
    lines,
    variables,
    settings: settingTextsOf(written, findings.origins),
    partialArns: /^aws_iam_/.test(type) ? partialsIn(findings.origins) : undefined,
    source,
    config,
    unknowns,
    references,
    provider,
    ignored,
    deployed,
  };
}

function partialsIn(origins: Map<string, TextOrigin>): Map<string, string> {
  return new Map([...origins].flatMap(([path, { partial }]) => (partial ? [[path, partial]] : [])));
}

function writeMembers(members: [string, TfValue][], path: string[], findings: Findings, outer = NO_MARKS): JsonObject {
  const set = members.filter(([, value]) => !isNull(value));
  for (const [, value] of set) countSteps(findings.instance.scope.state, sizeOf(value));
  return Object.fromEntries(set.map(([key, value]) => [key, write(value, [...path, key], findings, outer)]));
}

/** `outer` has the marks of the lists and maps that hold the value. */
function write(value: TfValue, path: string[], findings: Findings, outer: ValueMarks): Json {
  const marks = union(outer, withoutReferences(value.marks));
  if (marks.size + value.marks.size > 0 || value.kind === "unknown")
    findings.origins.set(path.join("."), originOf(value, marks));
  if (isSecret(value.marks) || isProviderSecret(path))
    collectSecrets(value, findings.instance.owner.evaluation.secrets, true);
  if (value.kind !== "unknown" && !isNull(value) && isSecret(value.marks)) {
    note(deepMarks([value]), path, findings);
    return REDACTED;
  }
  note(value.marks, path, findings);
  if (value.kind === "primitive") return value.value;
  if (value.kind === "list") return value.items.map((item, at) => write(item, [...path, String(at)], findings, marks));
  if (value.kind === "unknown") {
    if (!value.computed)
      findings.unknowns.push({ path: path.join("."), variables: value.variables, reason: value.reason });
    return null;
  }
  if (value.kind === "lazy" && value.members) return writeMembers(value.members(), path, findings, marks);
  if (value.kind === "lazy" && !value.names) return null;
  return writeMembers(asEntries(value.marks.size === 0 ? value : { ...value, marks: NO_MARKS }), path, findings, marks);
}

function originOf(value: TfValue, marks: ValueMarks): TextOrigin {
  const partial = value.kind === "unknown" ? partialText(value) : undefined;
  const ofUnknown = partial?.includes(SECRET_TOKEN) && value.kind === "unknown" ? value.secretOrigin : partial;
  return {
    partial,
    identity: value.kind === "primitive" ? value.value : ofUnknown,
    isUncommitted: marks.has("uncommitted"),
    isSecret: isSecret(value.marks),
    refers: addressesIn(value.marks).length > 0,
    variables: [...marks].flatMap((mark) => (mark.startsWith("var.") ? mark.slice("var.".length) : [])),
  };
}

function note(marks: ValueMarks, path: string[], { references, uses }: Findings): void {
  if (marks.size === 0) return;
  for (const address of addressesIn(marks)) references.push({ path: path.join("."), address });
  for (const mark of marks) if (mark.startsWith("var.")) uses.push({ variable: mark, path });
}

function targetsOf(value: TfValue): string[] {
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
