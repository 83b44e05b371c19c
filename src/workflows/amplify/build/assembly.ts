import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { DocumentNode } from "graphql/language/ast.js";
import { parse } from "graphql/language/parser.js";
import { remember } from "../../../data/lists.ts";
import { entriesAt, isObject, listAt, textAt, valueAt } from "../../../data/values.ts";
import { readText } from "../../../project/text.ts";

const ASSET_HASH = /[\da-f]{64}/;

/** Templates, with every nested stack's resources in one list. */
export interface Stacks {
  resources: TemplateResource[];
  /** Each template's resources, as written. */
  templates: Record<string, unknown>[];
}

/** What synthesis wrote. */
export interface Assembly extends Stacks {
  /** The path of the asset that a value names by its hash. */
  assetPath(value: unknown): string | undefined;
}

export interface TemplateResource {
  /** Stands in `properties` for a Ref to it. An attribute is `<<id>>.Arn`. */
  ref: string;
  logicalId: string;
  type: string;
  /** With parameters, conditions, joins and other stacks' outputs worked out. */
  properties: unknown;
}

interface Stack {
  id: string;
  template: unknown;
  parameter(name: string): unknown;
  nested: Map<string, Stack>;
}

export function readAssembly(folder: string): Assembly {
  const names = readdirSync(folder);
  const json = (path: string): unknown => JSON.parse(readText(path));
  const assets = new Map(
    names
      .filter((name) => name.endsWith(".assets.json"))
      .flatMap((name) => entriesAt(json(join(folder, name)), "files"))
      .map(([hash, asset]) => [hash, join(folder, textAt(asset, "source", "path") ?? "")]),
  );
  const assetPath = (value: unknown) => assets.get(ASSET_HASH.exec(JSON.stringify(value ?? ""))?.[0] ?? "");
  const roots = names.filter((name) => /(?<!\.nested)\.template\.json$/.test(name));
  const nestedTemplate = (url: unknown) => {
    const path = assetPath(url);
    return path && json(path);
  };
  const templates = roots.map((name) => json(join(folder, name)));
  return { ...flattenStacks(templates, nestedTemplate), assetPath };
}

export function flattenStacks(roots: unknown[], nestedTemplate: (url: unknown) => unknown): Stacks {
  const stacks: Stack[] = [];
  const open = (id: string, template: unknown, given: (name: string) => unknown): Stack => {
    const known = new Map<string, unknown>();
    const parameter = (name: string) =>
      remember(known, name, () => {
        // Stacks in a cycle may pass a value round for ever.
        known.set(name, "<<cycle>>");
        return given(name) ?? valueAt(template, "Parameters", name, "Default") ?? `<<${name}>>`;
      });
    const stack: Stack = { id, template, parameter, nested: new Map() };
    stacks.push(stack);
    for (const [name, body] of entriesAt(template, "Resources")) {
      if (textAt(body, "Type") !== "AWS::CloudFormation::Stack") continue;
      const passed = (key: string) => evaluate(stack, valueAt(body, "Properties", "Parameters", key));
      stack.nested.set(name, open(`${id}/${name}`, nestedTemplate(valueAt(body, "Properties", "TemplateURL")), passed));
    }
    return stack;
  };
  for (const [index, template] of roots.entries()) open(String(index), template, () => undefined);
  return {
    templates: stacks.map(({ template }) => Object.fromEntries(entriesAt(template, "Resources"))),
    resources: stacks.flatMap((stack) =>
      entriesAt(stack.template, "Resources").map(([logicalId, body]) => ({
        ref: `<<${stack.id}/${logicalId}>>`,
        logicalId,
        type: textAt(body, "Type") ?? "",
        properties: evaluate(stack, valueAt(body, "Properties")),
      })),
    ),
  };
}

export function resourcesOfType({ resources }: Stacks, ...types: string[]): TemplateResource[] {
  return resources.filter(({ type }) => types.includes(type));
}

export function importedTableOf(model: string, assembly: Assembly): TemplateResource | undefined {
  return resourcesOfType(assembly, "Custom::ImportedAmplifyDynamoDBTable").find(
    ({ logicalId }) => logicalId === `${model.replaceAll("_", "")}Table`,
  );
}

/** The schema that AppSync is given, with all that the transformer adds. */
export function builtSchemaOf(assembly: Assembly): DocumentNode | undefined {
  const properties = resourcesOfType(assembly, "AWS::AppSync::GraphQLSchema")[0]?.properties;
  const asset = assembly.assetPath(valueAt(properties, "DefinitionS3Location"));
  const text = asset ? readText(asset) : textAt(properties, "Definition");
  return text ? parse(text, { noLocation: true }) : undefined;
}

const FUNCTIONS: Record<string, (stack: Stack, argument: unknown) => unknown> = {
  Ref: (stack, name) => reference(stack, String(name)),
  "Fn::GetAtt": (stack, path) => reference(stack, [path].flat().join(".")),
  "Fn::Join"(stack, argument) {
    const [separator, parts] = listAt(evaluate(stack, argument));
    return [parts].flat().map(asText).join(String(separator));
  },
  "Fn::Sub"(stack, argument) {
    const [text, values] = [evaluate(stack, argument)].flat();
    return String(text).replace(/\$\{([\w:.]+)\}/g, (_, name) =>
      asText(valueAt(values, name) ?? reference(stack, name)),
    );
  },
  "Fn::If"(stack, argument) {
    const [condition, yes, no] = listAt(argument);
    return evaluate(stack, holds(stack, condition) ? yes : no);
  },
  "Fn::Equals": (stack, argument) => new Set(listAt(evaluate(stack, argument)).map(asText)).size === 1,
  "Fn::Not": (stack, argument) => listAt(evaluate(stack, argument))[0] !== true,
  "Fn::And": (stack, argument) => listAt(evaluate(stack, argument)).every((value) => value === true),
  "Fn::Or": (stack, argument) => listAt(evaluate(stack, argument)).includes(true),
};

function evaluate(stack: Stack, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => evaluate(stack, item));
  if (!isObject(value)) return value;
  const entries = Object.entries(value);
  const [name = "", argument] = entries.length === 1 ? (entries[0] ?? []) : [];
  if (Object.hasOwn(FUNCTIONS, name)) return FUNCTIONS[name]?.(stack, argument);
  if (name === "Condition" && typeof argument === "string") return holds(stack, argument);
  return Object.fromEntries(entries.map(([key, item]) => [key, evaluate(stack, item)]));
}

function holds(stack: Stack, condition: unknown): boolean {
  return evaluate(stack, valueAt(stack.template, "Conditions", String(condition))) === true;
}

function reference(stack: Stack, path: string): unknown {
  if (path === "AWS::NoValue") return undefined;
  const [name = "", ...attribute] = path.split(".");
  if (valueAt(stack.template, "Resources", name) === undefined) return stack.parameter(name);
  const nested = attribute[0] === "Outputs" && stack.nested.get(name);
  if (nested) return evaluate(nested, valueAt(nested.template, "Outputs", attribute[1] ?? "", "Value"));
  return [`<<${stack.id}/${name}>>`, ...attribute].join(".");
}

function asText(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
