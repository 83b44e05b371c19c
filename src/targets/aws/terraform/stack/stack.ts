import { remember } from "../../../../data/lists.ts";

import {
  type HclBody,
  type HclCode,
  type HclDeclaration,
  type HclValue,
  hclCode,
  hclDeclaration,
} from "../hcl/tree.ts";
import type { DesignIndex, DesignItem, Labeled } from "./design-index.ts";
import { acceptable, uniqueNamer } from "./names.ts";
import type { RequiredInput, VariableKind } from "./variables.ts";

const LONGEST_LABEL = 100;

/** A resource, which may be referred to before it is defined. */
export interface Handle {
  type: string;
  label: string;
  address: string;
  who: Labeled;
  body?: HclBody;
  /**
   * Its name on AWS, which is valid and which no other of its type has. Each caller's length is within the limit in
   * the service's API model (boto/botocore at 0e6e240, 2026-08-07).
   */
  name(longest: number): string;
  get(attribute: string): HclCode;
  reference(): HclCode;
  /** The first definition holds, so that whoever needs a shared resource can ask for it. */
  define(body: HclBody): Handle;
}

/** What keeps one stack apart from every other in an AWS account. */
export interface Deployment {
  /** The account's id is added to it. */
  state_bucket: string;
  state_key: string;
  /** For a VPC whose source gives no range. */
  vpc_range: string;
}

/** The Terraform as it is being built. */
export interface Stack {
  design: DesignIndex;
  region: string;
  deployment: Deployment;
  partition: string;
  /** The resource that stands for each item that was built. */
  handles: Map<DesignItem, Handle>;
  at(type: string, who: Labeled): Handle;
  add(type: string, who: Labeled, body: HclBody): Handle;
  /** A variable with no default, for what only the user knows. */
  requireInput(who: Labeled, what: string, kind: VariableKind, description: string, keys?: string[]): HclCode;
  /** A text that the user may replace. */
  optionalInput(who: Labeled, what: string, fallback: string, description: string): HclCode;
  /** A variable that has a default, or a data source. */
  declare(type: "variable" | "data", labels: string[], body: HclBody): HclCode;
  output(who: Labeled, what: string, value: HclValue, description: string): string;
  addTask(who: Labeled, task: string): void;
  /** A file that the Terraform reads, by its path in the root. */
  addFile(path: string, content: string): void;
  /** A charge that can grow past what the estimate has. */
  beyondEstimate(what: string): void;
  /** Works something out once for this stack. */
  once<T>(key: string, make: () => T): T;
  finish(): Built;
}

export interface Built {
  resources: Handle[];
  variables: RequiredInput[];
  declarations: HclDeclaration[];
  byHand: { subject: string; task: string }[];
  beyondEstimate: string[];
  files: Record<string, string>;
}

export function newStack(design: DesignIndex, region: string, deployment: Deployment): Stack {
  const unique = uniqueNamer();
  const memory = new Map<string, unknown>();
  const used = new Set<Handle>();
  const built: Built = { resources: [], variables: [], declarations: [], byHand: [], beyondEstimate: [], files: {} };
  const once = <T>(key: string, make: () => T) => remember(memory, key, make) as T;
  const labelFor = (space: string, { key, slug }: Labeled, what = "") =>
    unique(space, what ? `${slug}-${what}` : slug, key, LONGEST_LABEL).replaceAll("-", "_");

  const newHandle = (type: string, who: Labeled): Handle => {
    const label = labelFor(`label ${type}`, who);
    const address = `${type}.${label}`;
    const refer = (source: string) => {
      used.add(handle);
      return hclCode(source);
    };
    const handle: Handle = {
      type,
      label,
      address,
      who,
      name: (longest) => once(`name ${address}`, () => unique(type, acceptable(who.slug), who.key, longest)),
      get: (attribute) => refer(attribute.startsWith("[") ? address + attribute : `${address}.${attribute}`),
      reference: () => refer(address),
      define(body) {
        if (!handle.body) built.resources.push(handle);
        handle.body ??= body;
        return handle;
      },
    };
    return handle;
  };
  const at = (type: string, who: Labeled) => once(`at ${type} ${who.key}`, () => newHandle(type, who));

  return {
    design,
    region,
    deployment,
    partition: partitionOf(region),
    handles: new Map(),
    at,
    once,
    add: (type, who, body) => at(type, who).define(body),
    requireInput: (who, what, kind, description, keys) =>
      once(`ask ${what} ${who.key}`, () => {
        const name = labelFor("variable", who, what);
        built.variables.push({ name, kind, description, keys });
        return hclCode(`var.${name}`);
      }),
    optionalInput: (who, what, fallback, description) =>
      once(`offer ${what} ${who.key}`, () => {
        const name = labelFor("variable", who, what);
        const body = { description, type: hclCode("string"), default: fallback };
        built.declarations.push(hclDeclaration("variable", [name], body));
        return hclCode(`var.${name}`);
      }),
    declare: (type, labels, body) =>
      once(`${type} ${labels}`, () => {
        built.declarations.push(hclDeclaration(type, labels, body));
        return hclCode([type === "data" ? type : "var", ...labels].join("."));
      }),
    output: (who, what, value, description) =>
      once(`output ${what} ${who.key}`, () => {
        const name = labelFor("output", who, what);
        built.declarations.push(hclDeclaration("output", [name], { description, value }));
        return name;
      }),
    addTask: ({ key }, task) => void once(`task ${key} ${task}`, () => built.byHand.push({ subject: key, task })),
    addFile: (path, content) => void Object.assign(built.files, { [path]: content }),
    beyondEstimate: (what) => void once(`beyond ${what}`, () => built.beyondEstimate.push(what)),
    finish() {
      const missing = [...used].find(({ body }) => !body);
      if (missing) throw new Error(`${missing.address} is referred to, and was never written`);
      return built;
    },
  };
}

function partitionOf(region: string): string {
  if (region.startsWith("us-gov-")) return "aws-us-gov";
  return region.startsWith("cn-") ? "aws-cn" : "aws";
}

export function accountId(stack: Stack): HclCode {
  return hclCode(`${stack.declare("data", ["aws_caller_identity", "current"], {}).source}.account_id`);
}

export const KEEP: HclBody = { prevent_destroy: true };
