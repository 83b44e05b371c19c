import table from "../../../../design-refs/aws/operations.yaml";
import { accessPath, type CallNode, calleeName, nodesOfKind, type Property, stringValue } from "../../../code/ast.ts";
import { type ClientRules, clientCalls } from "../../../code/clients.ts";
import type { CodeSource } from "../../../code/source.ts";
import { distinctBy } from "../../../data/lists.ts";
import { lineFinder } from "../../../data/strings.ts";
import { entryIn } from "../../../data/values.ts";
import type { FileLine } from "../../../project/location.ts";
import { originFinder, RESOURCE_KEY } from "./resources.ts";

export const OPERATIONS = table as {
  services: Record<string, string>;
  actions: Record<string, Record<string, string[]>>;
  words: Record<string, string>;
  keys: Record<string, string[]>;
  variables: Record<"container" | "function" | "machine", string>;
};

export interface AwsOperation extends FileLine {
  /** As IAM names it. */
  action: string;
  /** The environment variable that may name the resource. */
  variable?: string;
}

/** The tag of an SDK as a whole, before a service is chosen. */
const SDK = "*";
const NO_OPERATION = /^(send|promise|destroy|close|from|client|resource|get_?waiter|wait.*|can_paginate|call|bind)$/i;
const OF_THE_CLIENT = /\.(config|middlewareStack|events|exceptions)\./;
/** These take the operation's name as their first argument. */
const BY_NAME = /^(get_paginator|generate_presigned_url|getSignedUrl(Promise)?)$/;
const LISTED = Object.entries(OPERATIONS.actions).flatMap(([service, actions]) =>
  Object.entries(actions).flatMap(([action, names]) => names.map((name) => ({ service, action, name }))),
);

const RULES: ClientRules = {
  hint: /aws-sdk|boto/,
  tagOfModule(module) {
    const [, service] =
      /^(?:@aws-sdk\/(?:client-|lib-|(?=s3-presigned-post))|aws-sdk\/clients\/)([\w-]+)/.exec(module) ?? [];
    return service ? prefixOf(service) : /^(aws-sdk$|(aio)?boto3(\.|$))/.test(module) ? SDK : undefined;
  },
  tagOfResult(tag, call) {
    const name = calleeName(call);
    if (tag !== SDK) return call.isNew || /^([A-Z]|from$)/.test(name) ? tag : undefined;
    if (name === "Session") return SDK;
    // As in boto3.client("s3") and new AWS.DynamoDB.DocumentClient().
    const made = call.isNew ? (accessPath(call.callee).split(".")[1] ?? name) : undefined;
    const service = /^(client|resource)$/.test(name) ? stringValue(call.args[0] ?? call.named[0]?.value) : made;
    return service && prefixOf(service);
  },
};

/** The operations in JavaScript, TypeScript and Python. */
export function operationsIn(sources: CodeSource[], originOf = originFinder(sources)): AwsOperation[] {
  const located = (source: CodeSource, node: CallNode, service: string, operation?: string): AwsOperation[] => {
    if (!operation) return [];
    const resource = parametersOf(node).find(({ key }) => RESOURCE_KEY.test(stringValue(key) ?? ""));
    const variable = resource && originOf(source, resource.value).variable;
    return actionsOf(service, operation, source.text).map((action, at) => ({
      ...source.locationAt(node.at),
      action,
      variable: at === 0 ? variable : undefined,
    }));
  };
  const onClients = clientCalls(sources, RULES).flatMap(({ source, node, tag, method }) => {
    const name =
      tag === SDK || OF_THE_CLIENT.test(accessPath(node.callee)) ? undefined : operationOf(tag, node, method);
    return located(source, node, tag, name);
  });
  // A client that is passed as an argument cannot be followed, but AWS's parameters are named as few others are.
  const byParameters = sources
    .filter(({ text }) => /\b(Bucket|TopicArn|QueueUrl|TableName|SecretId)\b/.test(text))
    .flatMap((source) =>
      nodesOfKind(source.tree(), "call").flatMap((node) => {
        const isAws = parametersOf(node).some(({ key }) => RESOURCE_KEY.test(stringValue(key) ?? ""));
        const rows = isAws ? LISTED.filter(({ name }) => name === pascalCase(calleeName(node))) : [];
        const [only] =
          distinctBy(rows, ({ service }) => service).length === 1 && node.callee.kind === "member" ? rows : [];
        return only ? located(source, node, only.service, only.name) : [];
      }),
    );
  return distinctBy([...onClients, ...byParameters], ({ file, line, action }) => `${file}:${line} ${action}`);
}

/** Go and Java, by the type of each request. */
export function operationsByRequestType(file: string, text: string): AwsOperation[] {
  const lineAt = lineFinder(text);
  const found = (pattern: RegExp, service: string): AwsOperation[] =>
    [...text.matchAll(pattern)].flatMap(({ 1: name = "", index }) =>
      actionsOf(prefixOf(service), name, text).map((action) => ({ file, line: lineAt(index), action })),
    );
  const inGo = [...text.matchAll(/(\w+ +)?"github\.com\/aws\/aws-sdk-go(?:-v2)?\/service\/(\w+)"/g)].flatMap(
    ({ 1: alias, 2: service = "" }) =>
      found(
        new RegExp(`\\b${alias && alias.trim() !== "import" ? alias.trim() : service}\\.(\\w+)Input\\b`, "g"),
        service,
      ),
  );
  const inJava = [...text.matchAll(/\b(?:awssdk|amazonaws)\.services\.(\w+)\.model\.(?:(\w+)Request\b|\*)/g)].flatMap(
    ({ 1: service = "", 2: name }) =>
      found(new RegExp(`\\b(${name ?? "[A-Z]\\w+"})Request(?:\\.builder)?\\(`, "g"), service),
  );
  return [...inGo, ...inJava];
}

function operationOf(service: string, node: CallNode, method: string): string | undefined {
  if (BY_NAME.test(method)) return pascalCase(stringValue(node.args[0] ?? node.named[0]?.value) ?? "");
  const named = /^(\w+)Command$|^paginate([A-Z]\w*)$/.exec(method);
  if (named) return named[1] ?? named[2];
  if (!node.isNew && /^[a-z]/.test(method)) return NO_OPERATION.test(method) ? undefined : pascalCase(method);
  return service === "s3" && method === "Upload" ? method : undefined;
}

/** `text` is that of the call's file. Where it has the word of no action, all are needed. */
function actionsOf(service: string, operation: string, text: string): string[] {
  const listed = LISTED.filter((row) => row.service === service && row.name === operation).map(({ action }) => action);
  const isNamed = (action: string) =>
    action in OPERATIONS.words && new RegExp(`\\b${OPERATIONS.words[action]}\\b`).test(text);
  const named = listed.length > 1 ? listed.filter(isNamed) : [];
  const actions = [named, listed].find((some) => some.length > 0) ?? [operation];
  return actions.filter((action) => action !== "none").map((action) => `${service}:${action}`);
}

function parametersOf({ args, named }: CallNode): Property[] {
  return [...named, ...args.flatMap((arg) => (arg.kind === "object" ? arg.entries : []))];
}

function prefixOf(name: string): string {
  const word = name.toLowerCase().replaceAll("-", "");
  return entryIn(OPERATIONS.services, word) ?? word;
}

function pascalCase(name: string): string {
  return name.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
}
