import {
  type AstNode,
  accessPath,
  type CallNode,
  calleeName,
  nodesOfKind,
  type Property,
  propertiesIn,
  stringValue,
  templateText,
} from "../../../code/ast.ts";
import { importsIn } from "../../../code/imports.ts";
import type { CodeSource } from "../../../code/source.ts";
import { groupBy, remember } from "../../../data/lists.ts";
import { entryIn } from "../../../data/values.ts";
import type { FileLine } from "../../../project/location.ts";

export const RESOURCE_KEY = /^(Bucket|TopicArn|TargetArn|QueueUrl|QueueName|TableName|SecretId|FunctionName)$/;
/** boto3's calls that take their resource by position. */
const POSITIONS: Record<string, [parameter: string, at: number]> = {
  upload_file: ["Bucket", 1],
  upload_fileobj: ["Bucket", 1],
  download_file: ["Bucket", 0],
  download_fileobj: ["Bucket", 0],
};
const RESOURCE_CLASSES: Record<string, string> = {
  Bucket: "Bucket",
  Table: "TableName",
  Topic: "TopicArn",
  Queue: "QueueUrl",
};
const MAX_HOPS = 6;

/** Where a value comes from. Neither is known for one that is computed, or passed in. */
export interface ValueOrigin {
  /** What may be an environment variable. */
  variable?: string;
  /** Text in the code, with `…` for what is computed in it. */
  literal?: string;
}

export interface ResourceArgument extends FileLine, ValueOrigin {
  parameter: string;
}

/** Each argument that names an AWS resource, in files that call AWS. */
export function resourceArgumentsIn(callers: CodeSource[], originOf: OriginFinder): ResourceArgument[] {
  return callers.flatMap((source) => {
    const calls = nodesOfKind(source.tree(), "call");
    const named = [...propertiesIn(source.tree()), ...calls.flatMap(({ named }) => named)].map(
      ({ key, value }): [string, AstNode | undefined] => [stringValue(key) ?? "", value],
    );
    return [...named, ...(source.python ? calls.map(byPosition) : [])].flatMap(([parameter, value]) =>
      value && RESOURCE_KEY.test(parameter)
        ? { ...source.locationAt(value.start), parameter, ...originOf(source, value) }
        : [],
    );
  });
}

function byPosition(call: CallNode): [parameter: string, value: AstNode | undefined] {
  const [parameter, at] = entryIn(POSITIONS, calleeName(call)) ?? [];
  // With two arguments, the call is on a bucket.
  if (parameter) return [parameter, call.args.length > 2 ? call.args[at ?? 0] : undefined];
  const isOfBoto = /(s3|dynamo|ddb|sns|sqs|resource)[\w()]*\.\w+$/i.test(accessPath(call.callee));
  return [(isOfBoto && entryIn(RESOURCE_CLASSES, calleeName(call))) || "", call.args[0]];
}

export type OriginFinder = (source: CodeSource, node: AstNode) => ValueOrigin;

/** Follows constants and fields by name: in the same file, or for what is imported, in the one file that sets that name. */
export function originFinder(sources: CodeSource[]): OriginFinder {
  const definitions = new Map<CodeSource, Map<string, Property[]>>();
  const definedIn = (source: CodeSource, name: string) =>
    remember(definitions, source, () => definitionsOf(source)).get(name) ?? [];
  const everywhere = new Map<string, { source: CodeSource; value: AstNode }[]>();
  const follow = (source: CodeSource, node: AstNode, hops: number): ValueOrigin => {
    if (node.kind === "binary" && node.operator !== "+") return follow(source, node.left, hops);
    if (node.kind === "string" || node.kind === "template") return { literal: templateText(node, "…") };
    if (node.kind === "call") return { variable: stringValue(node.args[0]) };
    if (node.kind !== "name" && node.kind !== "member") return {};
    const [root = "", ...rest] = accessPath(node).split(".");
    const name = rest.at(-1) ?? root;
    if (hops === MAX_HOPS || /^(env|environ)$/.test([root, ...rest].at(-2) ?? "")) return { variable: name };
    const isImported = importsIn(source.tree()).some(
      ({ from, bindings }) => from === root || bindings.some(({ local }) => local === root),
    );
    const isOwn =
      /^(self|this)$/.test(root) || (definedIn(source, root).length > 0 && !isParameter(source, node, root));
    const valuesIn = (each: CodeSource) => definedIn(each, name).map(({ value }) => ({ source: each, value }));
    const found = isImported
      ? remember(everywhere, name, () => sources.filter(({ text }) => text.includes(name)).flatMap(valuesIn))
      : valuesIn(source).filter(() => isOwn);
    const [only] = found.length === 1 ? found : [];
    // In Pydantic's settings, the text is a default for the variable of the field's name.
    if (only?.value.kind === "string" && only.source.text.includes("BaseSettings"))
      return { variable: name.toUpperCase() };
    return only ? follow(only.source, only.value, hops + 1) : { variable: name };
  };
  return (source, node) => follow(source, node, 0);
}

function isParameter(source: CodeSource, { start }: AstNode, name: string): boolean {
  return nodesOfKind(source.tree(), "function").some(
    (each) => each.start <= start && start < each.end && each.params.some(({ target }) => accessPath(target) === name),
  );
}

/** By name, what is assigned to a variable, a field or a key. `{ name }` only passes a value on. */
function definitionsOf(source: CodeSource): Map<string, Property[]> {
  const assigned = nodesOfKind(source.tree(), "assign").map(({ target, value }) => ({ key: target, value }));
  const nameOf = ({ key }: Pick<Property, "key">) =>
    (key && (stringValue(key) ?? accessPath(key).split(".").at(-1))) ?? "";
  const all = [...assigned, ...propertiesIn(source.tree()).filter(({ key }) => !RESOURCE_KEY.test(nameOf({ key })))];
  return groupBy(
    all.filter((each) => accessPath(each.value) !== nameOf(each)),
    nameOf,
  );
}
