import { resolve } from "node:path";
import { evaluateAttribute } from "../evaluate/expression.ts";
import { projectPath } from "../paths.ts";
import { guard } from "../secrets/guard.ts";
import type { Block } from "../syntax/ast.ts";
import type { Unknown } from "../types.ts";
import { ABSOLUTE, NO_MARKS, referenceTo } from "../values/marks.ts";
import { dictionary, Failure, primitive, unknown, type Value } from "../values/value.ts";
import { type Contents, computed, contentsOf, META_ARGUMENTS } from "./body.ts";
import { expandData, unread } from "./data.ts";
import { lazily, type ModuleInstance, warn } from "./evaluation.ts";
import { type Copy, repeat } from "./repeat.ts";
import { printableSource, sourceOfCall } from "./source.ts";
import { isEmpty } from "./tree.ts";
import { asDeclared, moduleInput, noteSecretArguments } from "./variables.ts";

export interface ResourceInstance extends Copy {
  owner: ModuleInstance;
  block: Block;
  contents: Contents;
  doubts: Unknown[];
}

interface Live {
  output: (name: string) => Value;
  /** Expands every block, and adds the resources of this module and those below it to `found`. */
  collect: (found: ResourceInstance[]) => void;
}

/** Nothing is evaluated until it is asked for, so two modules may each use an output of the other. */
export function instantiate(seed: Omit<ModuleInstance, "scope">): Live {
  const { definition } = seed.module;
  const resources: ResourceInstance[] = [];
  const children: Live[] = [];
  const lookup = lazily((name) => namespaces.get(name)?.() ?? space((label) => resource(`${name}.${label}`)));
  const instance: ModuleInstance = { ...seed, scope: { lookup, host: seed.evaluation.host } };
  const resource = declared(definition.resource, "resource", (block, name) =>
    expandResource(instance, block, name, resources),
  );
  const data = lazily((name) => expandData(instance, definition.data.get(name), `data.${name}`));
  const call = declared(definition.module, "module", (block, name) => expandCall(instance, block, name, children));
  const variable = declared(definition.variable, "variable", (block, name) =>
    asDeclared(name, seed.input(name, block), block),
  );
  const local = declared(definition.locals, "local", (attribute, name) =>
    guard(name, evaluateAttribute(attribute, instance.scope), "variable"),
  );
  const output = declared(definition.output, "output", (block, name) => {
    const value = block.attributes.get("value");
    return value
      ? asDeclared(name, evaluateAttribute(value, instance.scope), block)
      : unknown(`the output ${name} has no value`);
  });
  const namespaces = new Map<string, () => Value>([
    ["var", () => space(variable)],
    ["local", () => space(local)],
    ["module", () => space(call)],
    ["path", () => pathsOf(instance)],
    ["data", () => byTypeAndName(data)],
    ["ephemeral", () => byTypeAndName((name) => unread(`ephemeral.${name}`))],
    ...["terraform", "tofu"].map((kind) => [kind, () => space((name) => workspace(instance, name))] as const),
  ]);
  const collect = (found: ResourceInstance[]) => {
    for (const name of definition.resource.keys()) resource(name);
    for (const name of definition.module.keys()) call(name);
    for (const each of resources) found.push(each);
    for (const child of children) child.collect(found);
    for (const block of definition.provider.values()) noteSecretArguments(instance, block, instance.scope);
    if (seed.caller) noteSecretArguments(instance, seed.caller.call, seed.caller.scope);
  };
  return { output, collect };
}

/** A name that nothing declares is an unknown and no Failure: Terraform refuses it even inside `try`. */
function declared<Item>(items: Map<string, Item>, kind: string, compute: (item: Item, name: string) => Value) {
  return lazily((name) => {
    const item = items.get(name);
    return item ? compute(item, name) : unknown(`the ${kind} ${name} is not declared`);
  });
}

function space(get: (name: string) => Value): Value {
  return { kind: "lazy", marks: NO_MARKS, get };
}

function expandResource(owner: ModuleInstance, block: Block, name: string, found: ResourceInstance[]): Value {
  const { copies, doubt, gather } = repeat(owner, block, name);
  const doubts = doubt ? [...owner.doubts, doubt] : owner.doubts;
  return gather(
    copies.map(({ address, scope }): Value => {
      const contents = contentsOf(block, scope, META_ARGUMENTS);
      found.push({ address, scope, owner, block, contents, doubts });
      return { kind: "lazy", marks: referenceTo(address), get: contents.get };
    }),
  );
}

function expandCall(owner: ModuleInstance, call: Block, name: string, children: Live[]): Value {
  const { evaluation } = owner;
  const { copies, doubt, gather } = repeat(owner, call, `module.${name}`);
  const module = owner.module.children.get(name);
  const where = owner.standsFor ?? call;
  if (!module || (!module.isAdapter && isEmpty(module))) {
    const source = printableSource(sourceOfCall(call));
    const remedy = module ? "Its folder holds no Terraform file that is read." : "Run `terraform init` to download it.";
    for (const { scope } of copies) noteSecretArguments(owner, call, scope);
    if (copies.length > 0)
      warn(
        evaluation,
        "module-not-read",
        where,
        `The resources of module "${name}" (${source}) are missing. ${remedy}`,
        `${owner.prefix}module.${name}`,
      );
    return gather(copies.map(() => unknown(`the module ${source} was not read`)));
  }
  const { output: outputs } = module.definition;
  return gather(
    copies.map(({ address, scope }): Value => {
      const caller = { instance: owner, call, scope };
      const child = instantiate({
        evaluation,
        module,
        caller,
        prefix: `${address}.`,
        standsFor: module.isAdapter ? where : undefined,
        doubts: doubt ? [...owner.doubts, doubt] : owner.doubts,
        input: (variable, declaration) => moduleInput(variable, declaration, caller),
      });
      children.push(child);
      const get = (output: string) => {
        if (outputs.has(output)) return child.output(output);
        if (module.isAdapter) return computed(output, referenceTo(address));
        throw new Failure(`the module "${name}" has no such output`);
      };
      return { kind: "lazy", marks: NO_MARKS, get, address, names: module.isAdapter ? undefined : [...outputs.keys()] };
    }),
  );
}

function byTypeAndName(get: (name: string) => Value): Value {
  return space((type) => space((name) => get(`${type}.${name}`)));
}

function pathsOf({ evaluation: { options }, module }: ModuleInstance): Value {
  const root = resolve(options.project, options.root);
  const path = module.isAdapter ? "." : projectPath(root, resolve(options.project, module.dir));
  return dictionary(Object.entries({ module: primitive(path), root: primitive("."), cwd: primitive(".", ABSOLUTE) }));
}

function workspace({ evaluation }: ModuleInstance, name: string): Value {
  if (name !== "workspace") return unknown(`terraform.${name} is known only to Terraform`);
  const where = { file: evaluation.options.root, line: 1 };
  warn(evaluation, "workspace-assumed", where, 'The code uses terraform.workspace, which is taken to be "default".');
  return primitive("default");
}
