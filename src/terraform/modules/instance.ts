import { resolve } from "node:path";
import { isSecretVariable } from "../../secrets/names.ts";
import { evaluateAttribute } from "../evaluate/expression.ts";
import { projectPath } from "../paths.ts";
import type { AstBlock } from "../syntax/ast.ts";
import type { UnknownAttribute } from "../types.ts";
import { ABSOLUTE, NO_MARKS, referenceTo } from "../values/marks.ts";
import { EvalFailure, mapValue, primitive, type TfValue, unknownValue } from "../values/value.ts";
import { noteAdapterCall } from "./adapter-call.ts";
import { type BlockValues, computed, evaluateBlock, META_ARGUMENTS } from "./body.ts";
import { expandData, REMOTE_STATE, unknownDataSource } from "./data.ts";
import { type ModuleInstance, memoized, warn } from "./evaluation.ts";
import { type BlockInstance, expandBlock } from "./expand.ts";
import { printableSource, sourceOfCall } from "./source.ts";
import { isEmpty } from "./tree.ts";
import { asDeclared, isSensitive, moduleInput, noteSecretArguments } from "./variables.ts";

export interface ResourceInstance extends BlockInstance {
  owner: ModuleInstance;
  block: AstBlock;
  contents: BlockValues;
  unknownCounts: UnknownAttribute[];
}

export interface ExpandedModule {
  output: (name: string) => TfValue;
  /** Expands every block, and adds the resources of this module and those below it to `found`. */
  collect: (found: ResourceInstance[]) => void;
}

/** Nothing is evaluated until it is asked for, so two modules may each use an output of the other. */
export function instantiate(seed: Omit<ModuleInstance, "scope">): ExpandedModule {
  const { definition } = seed.module;
  const resources: ResourceInstance[] = [];
  const children: ExpandedModule[] = [];
  const lookup = memoized((name) => namespaces.get(name)?.() ?? namespace((label) => resource(`${name}.${label}`)));
  const instance: ModuleInstance = { ...seed, scope: { lookup, state: seed.evaluation.state } };
  const resource = declared(definition.resource, "resource", (block, name) =>
    expandResource(instance, block, name, resources),
  );
  const data = memoized((name) => expandData(instance, definition.data.get(name), `data.${name}`));
  const call = declared(definition.module, "module", (block, name) => expandCall(instance, block, name, children));
  const withOrigin = (input: TfValue, attribute: string): TfValue =>
    input.kind === "unknown" && !seed.caller && input.variables.join() === `var.${attribute}` && !input.partial
      ? { ...input, origin: { address: `${seed.prefix}var`, attribute } }
      : input;
  const variable = declared(definition.variable, "variable", (block, name) =>
    asDeclared(seed.evaluation, name, withOrigin(seed.input(name, block), name), block),
  );
  const local = declared(definition.locals, "local", (attribute, name) =>
    asDeclared(seed.evaluation, name, evaluateAttribute(attribute, instance.scope)),
  );
  const output = declared(definition.output, "output", (block, name) => {
    const value = block.attributes.get("value");
    return value
      ? asDeclared(seed.evaluation, name, evaluateAttribute(value, instance.scope), block)
      : unknownValue(`the output ${name} has no value`);
  });
  const namespaces = new Map<string, () => TfValue>([
    ["var", () => namespace(variable)],
    ["local", () => namespace(local)],
    ["module", () => namespace(call)],
    ["path", () => pathsOf(instance)],
    ["data", () => byTypeAndName(data)],
    ["ephemeral", () => byTypeAndName((name) => unknownDataSource(`ephemeral.${name}`))],
    ...["terraform", "tofu"].map((kind) => [kind, () => namespace((name) => workspace(instance, name))] as const),
  ]);
  const collect = (found: ResourceInstance[]) => {
    for (const name of definition.resource.keys()) resource(name);
    for (const name of definition.module.keys()) call(name);
    for (const [name, { labels }] of definition.data) if (labels[0] === REMOTE_STATE) data(name);
    for (const each of resources) found.push(each);
    for (const child of children) child.collect(found);
    for (const block of definition.provider.values()) noteSecretArguments(instance, block, instance.scope);
    if (seed.caller) noteSecretArguments(instance, seed.caller.call, seed.caller.scope);
    // A secret that nothing uses may still have been copied into a setting.
    for (const [blocks, evaluate] of seed.caller
      ? []
      : ([
          [definition.variable, variable],
          [definition.output, output],
        ] as const))
      for (const [name, block] of blocks) if (isSensitive(block) || isSecretVariable(name)) evaluate(name);
    if (seed.module.isAdapter) noteAdapterCall(instance);
  };
  return { output, collect };
}

/** A name that nothing declares is an unknown and no EvalFailure: Terraform refuses it even inside `try`. */
function declared<Item>(items: Map<string, Item>, kind: string, compute: (item: Item, name: string) => TfValue) {
  return memoized((name) => {
    const item = items.get(name);
    return item ? compute(item, name) : unknownValue(`the ${kind} ${name} is not declared`);
  });
}

function namespace(get: (name: string) => TfValue): TfValue {
  return { kind: "lazy", marks: NO_MARKS, get };
}

function expandResource(owner: ModuleInstance, block: AstBlock, name: string, found: ResourceInstance[]): TfValue {
  const { instances, unknownCount, combine } = expandBlock(owner, block, name);
  const unknownCounts = unknownCount ? [...owner.unknownCounts, unknownCount] : owner.unknownCounts;
  return combine(
    instances.map(({ address, scope }): TfValue => {
      const contents = evaluateBlock(block, scope, META_ARGUMENTS);
      found.push({ address, scope, owner, block, contents, unknownCounts });
      return { kind: "lazy", marks: referenceTo(address), get: contents.get };
    }),
  );
}

function expandCall(owner: ModuleInstance, call: AstBlock, name: string, children: ExpandedModule[]): TfValue {
  const { evaluation } = owner;
  const { instances, unknownCount, combine } = expandBlock(owner, call, `module.${name}`);
  const module = owner.module.children.get(name);
  const where = owner.adapterCall ?? call;
  if (!module || (!module.isAdapter && isEmpty(module))) {
    const source = printableSource(sourceOfCall(call));
    const remedy = module
      ? "The module's folder holds no Terraform file that is read."
      : "Run `terraform init` to download it.";
    for (const { scope } of instances) noteSecretArguments(owner, call, scope);
    if (instances.length > 0)
      warn(
        evaluation,
        "module-not-read",
        where,
        `The resources of module "${name}" (${source}) are missing. ${remedy}`,
        `${owner.prefix}module.${name}`,
      );
    return combine(instances.map(() => unknownValue(`the module ${source} was not read`)));
  }
  const { output: outputs } = module.definition;
  return combine(
    instances.map(({ address, scope }): TfValue => {
      const caller = { instance: owner, call, scope };
      const child = instantiate({
        evaluation,
        module,
        caller,
        prefix: `${address}.`,
        adapterCall: module.isAdapter ? where : undefined,
        unknownCounts: unknownCount ? [...owner.unknownCounts, unknownCount] : owner.unknownCounts,
        input: (variable, declaration) => moduleInput(variable, declaration, caller),
      });
      children.push(child);
      const get = (output: string) => {
        if (outputs.has(output)) return child.output(output);
        if (module.isAdapter) return computed(output, referenceTo(address));
        throw new EvalFailure(`the module "${name}" has no such output`);
      };
      return { kind: "lazy", marks: NO_MARKS, get, address, names: module.isAdapter ? undefined : [...outputs.keys()] };
    }),
  );
}

function byTypeAndName(get: (name: string) => TfValue): TfValue {
  return namespace((type) => namespace((name) => get(`${type}.${name}`)));
}

function pathsOf({ evaluation: { options }, module }: ModuleInstance): TfValue {
  const root = resolve(options.project, options.root);
  const path = module.isAdapter ? "." : projectPath(root, resolve(options.project, module.dir));
  return mapValue(Object.entries({ module: primitive(path), root: primitive("."), cwd: primitive(".", ABSOLUTE) }));
}

function workspace({ evaluation }: ModuleInstance, name: string): TfValue {
  if (name !== "workspace") return unknownValue(`terraform.${name} is known only to Terraform`);
  const where = { file: evaluation.options.root, line: 1 };
  warn(evaluation, "workspace-assumed", where, 'The code uses terraform.workspace, which is taken to be "default".');
  return primitive("default");
}
