import { groupBy } from "../../data/lists.ts";
import { SHORTEST_ANYWHERE, secretFinder } from "../../secrets/known.ts";
import { checkReferences } from "../limits.ts";
import { type Evaluated, resolveReferences } from "../modules/evaluate-root.ts";
import { WHOLE_ROOT } from "../modules/evaluation.ts";
import type { Module } from "../modules/tree.ts";
import type { SettingText, StateConflict, TerraformResource, TerraformWarning } from "../types.ts";
import { blockAddress, withoutSecretKeys } from "./address.ts";
import { chooseStateAndPlan } from "./choose.ts";
import { stateConflicts } from "./conflicts.ts";
import { withWrittenVariables } from "./environment.ts";
import { renamer } from "./moves.ts";
import type { RecordedInstance, StateOrPlan } from "./record.ts";
import { referenceFinder } from "./references.ts";
import { narrowSensitive, publicNames } from "./sensitive.ts";
import { recordedConfig, recordedSecrets } from "./values.ts";
import { withWrittenBlocks } from "./written-blocks.ts";

interface Applied {
  resources: TerraformResource[];
  warnings: TerraformWarning[];
  files: string[];
  conflicts: StateConflict[];
}

type EffectiveInstance = RecordedInstance & { kind: StateOrPlan["kind"] };

/** Block by block, a plan wins over a state, and a state over the code. The references still need `relink`. */
export function mergeStateAndPlan({ evaluation, resources: written, warnings: pending }: Evaluated): Applied {
  const { options, module: root, prefix } = evaluation;
  const { records, warnings } = chooseStateAndPlan(options);
  if (records.length === 0)
    return {
      resources: written,
      warnings: [...warnings, ...pending.map(({ warning }) => warning)],
      files: [],
      conflicts: [],
    };
  const { winners: effective, settled } = effectiveInstances(records, root, prefix);
  const byAddress = new Map(written.map((resource) => [resource.address, resource]));
  const byBlock = groupBy(written, ({ address }) => blockAddress(address));
  const all = records.flatMap((record) => record.instances);
  const names = publicNames(all);
  const narrowed = <T extends RecordedInstance>(instance: T, address: string): T => ({
    ...instance,
    sensitive: narrowSensitive(instance, byAddress.get(address), names),
  });
  const winners = effective.map((instance) => {
    const config = byAddress.get(instance.address)?.config;
    return withWrittenVariables(withWrittenBlocks(narrowed(instance, instance.address), config), config);
  });
  const rename = renamer(root);
  const secrets = all.flatMap((instance) => recordedSecrets(narrowed(instance, prefix + rename(instance.address))));
  for (const secret of secrets) evaluation.secrets.add(secret);
  const holdsSecret = secretFinder(secrets.filter(({ length }) => length >= SHORTEST_ANYWHERE));
  const referencesOf = referenceFinder(winners);
  const recorded = winners.map((instance): TerraformResource => {
    const { address, type, name, kind } = instance;
    const same = byAddress.get(address);
    const model = same ?? byBlock.get(instance.block)?.[0];
    const { file, line } = model ?? instance;
    // An adapter's references are approximate, and another instance's may be to other instances.
    const found = same?.source === "terraform" ? [] : referencesOf(instance);
    const references = same ? [...same.references, ...found] : found.length > 0 ? found : (model?.references ?? []);
    const values = recordedConfig(instance, model, holdsSecret);
    const { lines, provider = {} } = model ?? {};
    return {
      address,
      type,
      name,
      file,
      line,
      lines,
      variables: same?.variables,
      source: kind,
      ...values,
      // Only the code shows which part of a setting names another resource.
      settings: same?.settings ? withUnwritten(same.settings, values.settings) : values.settings,
      references,
      provider,
    };
  });
  // An adapter only guesses the names in a module, so the module's real resources replace all of its own.
  const modules = new Set(winners.flatMap(({ block }) => modulesAround(block)));
  const calls = adapterCalls(root, prefix);
  const isReplaced = (block: string) =>
    root.isAdapter || settled.has(block) || modulesAround(block).some((each) => calls.has(each) && modules.has(each));
  const unrecorded = [...byBlock].flatMap(([block, resources]) => (isReplaced(block) ? [] : resources));
  const unwritten = winners.filter(({ block }) => !isDeclared(root, block.slice(prefix.length).split(".")));
  const hasCode = root.definition.resource.size + root.definition.module.size > 0;
  const files = records.map((record) => record.file);
  return {
    resources: [...recorded, ...unrecorded],
    conflicts: stateConflicts(written, recorded, records),
    files,
    warnings: [
      ...warnings,
      ...pending
        .filter(
          ({ about = "" }) =>
            about !== WHOLE_ROOT && !settled.has(blockAddress(about)) && !modules.has(blockAddress(about)),
        )
        .map(({ warning }) => warning),
      ...mismatch("source-only", unrecorded, `in the code but not in ${files.join(" or ")}`),
      ...mismatch("state-only", hasCode ? unwritten : [], `in ${files.join(" or ")} but not in the code`),
    ],
  };
}

/** The code's settings, and the variables that only a record has. */
function withUnwritten(written: SettingText[], recorded: SettingText[] = []): SettingText[] {
  const names = new Set(written.map(({ name }) => name));
  return [...written, ...recorded.filter(({ name }) => name !== undefined && !names.has(name))];
}

/** `settled` holds the blocks whose instances the records decide, even if that leaves none. */
function effectiveInstances(
  records: StateOrPlan[],
  root: Module,
  prefix: string,
): { winners: EffectiveInstance[]; settled: Set<string> } {
  const rename = renamer(root);
  const settled = new Set<string>();
  const winners = new Map<string, EffectiveInstance>();
  for (const { kind, instances, removed } of records.toReversed()) {
    const taken = new Set(settled);
    for (const [at, instance] of instances.entries()) {
      const address =
        prefix + withoutSecretKeys(kind === "state" ? rename(instance.address) : instance.address, at + 1);
      const block = blockAddress(address);
      const dependencies = instance.dependencies.map((each) => prefix + each);
      if (!taken.has(block)) winners.set(address, { ...instance, address, block, dependencies, kind });
      settled.add(block);
    }
    for (const address of removed) settled.add(prefix + blockAddress(address));
  }
  return { winners: [...winners.values()], settled };
}

/** Points a reference to an instance that the records do not have at the instances that took its place. */
export function relink(resources: TerraformResource[]): TerraformResource[] {
  const present = new Set(resources.map(({ address }) => address));
  const byBlock = groupBy(present, blockAddress);
  const targetsOf = (named: string) => (present.has(named) ? [named] : (byBlock.get(blockAddress(named)) ?? []));
  let count = 0;
  return resources.map((resource) => {
    const references = resolveReferences(resource, targetsOf);
    count += references.length;
    checkReferences(count, resource);
    return { ...resource, references };
  });
}

function modulesAround(block: string): string[] {
  const parts = block.split(".").slice(0, -2);
  return parts.flatMap((_, at) => (at % 2 === 1 ? [parts.slice(0, at + 1).join(".")] : []));
}

function adapterCalls({ children }: Module, prefix: string, found = new Set<string>()): Set<string> {
  for (const [name, child] of children) {
    if (child.isAdapter) found.add(`${prefix}module.${name}`);
    else adapterCalls(child, `${prefix}module.${name}.`, found);
  }
  return found;
}

/** Whatever lies in a module that is called but was not read counts as declared. */
function isDeclared({ definition, children, isAdapter }: Module, parts: string[]): boolean {
  const [first, name = "", ...rest] = parts;
  if (isAdapter) return true;
  if (first !== "module") return definition.resource.has(`${first}.${name}`);
  const child = children.get(name);
  return child ? isDeclared(child, rest) : definition.module.has(name);
}

function mismatch(
  code: string,
  resources: Pick<TerraformResource, "address" | "file" | "line">[],
  where: string,
): TerraformWarning[] {
  const [first] = resources;
  if (!first) return [];
  const names = resources.slice(0, 5).map(({ address }) => address);
  const more = resources.length > names.length ? ` and ${resources.length - names.length} more` : "";
  return [
    { code, file: first.file, line: first.line, message: `Counted, though ${where}: ${names.join(", ")}${more}.` },
  ];
}
