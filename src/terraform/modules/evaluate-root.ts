import { append } from "../../data/lists.ts";
import { newState } from "../evaluate/scope.ts";
import { checkReferences, withLocation } from "../limits.ts";
import type { Reference, TerraformResource } from "../types.ts";
import type { Evaluation, ModuleInstance, PendingWarning, RootSeed } from "./evaluation.ts";
import { type ExpandedModule, instantiate, type ResourceInstance } from "./instance.ts";
import { describeResource } from "./resource.ts";
import { rootInputs } from "./variables.ts";

export interface Evaluated {
  evaluation: Evaluation;
  resources: TerraformResource[];
  warnings: PendingWarning[];
}

/** A root whose outputs can be asked for. */
export interface StartedRoot {
  evaluation: Evaluation;
  expanded: ExpandedModule;
}

export function startRoot(seed: RootSeed): StartedRoot {
  const { options, module, prefix, unit } = seed;
  const evaluation: Evaluation = {
    ...seed,
    state: newState(options),
    warnings: new Map(),
    instances: 0,
    flows: { named: new Set(), redacted: new Set() },
    secrets: new Set(),
    unset: new Set(),
    empty: new Map(),
    undecided: new Map(),
    adapterCalls: [],
    outsideLinks: [],
  };
  const input = rootInputs(evaluation);
  const adapterCall = module.isAdapter ? unit?.source.remote : undefined;
  return { evaluation, expanded: instantiate({ evaluation, module, prefix, adapterCall, unknownCounts: [], input }) };
}

/** The resources of each root. Their references may be to those of any of them. */
export function describeRoots(roots: StartedRoot[]): Evaluated[] {
  const collected = roots.map(({ evaluation, expanded }) => {
    const instances: ResourceInstance[] = [];
    expanded.collect(instances);
    return { evaluation, instances };
  });
  const targets = targetsByAddress(collected.flatMap(({ instances }) => instances));
  let referenceCount = 0;
  const describe = (instance: ResourceInstance) => {
    try {
      const resource = describeResource(instance);
      const references = resolveReferences(resource, (named) => targets.get(named) ?? []);
      referenceCount += references.length;
      checkReferences(referenceCount);
      return { ...resource, references };
    } catch (error) {
      throw withLocation(error, instance.owner.adapterCall ?? instance.block);
    }
  };
  return collected
    .map(({ evaluation, instances }) => ({ evaluation, resources: instances.map(describe) }))
    .map((root) => ({ ...root, warnings: [...root.evaluation.warnings.values()] }));
}

/** A resource's address stands for itself, and a module's for every resource in it. */
function targetsByAddress(instances: ResourceInstance[]): Map<string, string[]> {
  const targets = new Map<string, string[]>();
  for (const { address, owner } of instances) {
    targets.set(address, [address]);
    for (let module: ModuleInstance | undefined = owner; module?.prefix; module = module.caller?.instance)
      append(targets, module.prefix.slice(0, -1), address);
  }
  return targets;
}

/** A reference for each instance that a name stands for, once. */
export function resolveReferences(resource: TerraformResource, targetsOf: (named: string) => string[]): Reference[] {
  const references = new Map<string, Reference>();
  for (const { path, address: named } of resource.references)
    for (const address of targetsOf(named))
      if (address !== resource.address) references.set(`${path} ${address}`, { path, address });
  return [...references.values()];
}
