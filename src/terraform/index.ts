import { compareText, distinctBy, sortedBy } from "../data/lists.ts";
import { secretVariables } from "./secrets/variables.ts";
import { mergeStateAndPlan, relink } from "./state/merge.ts";
import { loadHclParser } from "./syntax/tree.ts";
import { evaluateSystem } from "./system/evaluate.ts";
import { loadSystem, type System } from "./system/load.ts";
import { switchedOff } from "./system/switched-off.ts";
import type { Configuration, SettingText, SystemOptions, TerraformWarning } from "./types.ts";

export { inspectRoot } from "./inspect.ts";
export { findRoots } from "./roots.ts";

/** One root, or several as one system. */
export async function readRoots(options: SystemOptions): Promise<Configuration> {
  await loadHclParser();
  const system = loadSystem(options);
  const evaluated = evaluateSystem(system);
  const merged = evaluated.map(mergeStateAndPlan);
  const secretVars = secretVariables(options.vars, evaluated, (vars) => evaluateSystem(system, { vars }));
  const shown = (setting: SettingText) =>
    setting.variables?.some((name) => secretVars.includes(name))
      ? { ...setting, parts: setting.name ? [{ secret: true as const }] : undefined, variables: [], digest: undefined }
      : setting;
  const resources = merged
    .flatMap((root) => root.resources)
    .map((resource) => ({ ...resource, settings: resource.settings?.map(shown) }));
  const warnings = [...merged.flatMap((root) => root.warnings), ...undeclaredVariables(system, options)];
  return {
    resources: sortedBy(
      merged.some(({ files }) => files.length > 0) ? relink(resources) : resources,
      ({ address }) => address,
    ),
    warnings: distinctBy(warnings, (warning) => JSON.stringify(warning)).sort(
      (a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(a.message, b.message),
    ),
    // A state or plan shows what is really on.
    switchedOff: switchedOff(
      system,
      evaluated.filter((_, at) => merged[at]?.files.length === 0),
    ),
    conflicts: merged.flatMap(({ conflicts }) => conflicts),
    adapterCalls: evaluated.flatMap(({ evaluation }) => evaluation.adapterCalls),
    outsideLinks: evaluated.flatMap(({ evaluation }) => evaluation.outsideLinks),
    secretVars,
    secrets: new Set(evaluated.flatMap(({ evaluation }) => [...evaluation.secrets])),
    files: [...new Set([...system.files, ...merged.flatMap(({ files }) => files)])].sort(),
  };
}

/** Terragrunt may read any name from the environment. */
function undeclaredVariables({ roots }: System, { vars }: SystemOptions): TerraformWarning[] {
  const where = { code: "variable-not-declared", file: roots[0]?.dir ?? ".", line: 1 };
  return Object.keys(vars)
    .filter(
      (name) => !roots.some(({ tree, unit }) => tree.definition.variable.has(name) || (unit && /^[A-Z]/.test(name))),
    )
    .map((name) => ({ ...where, message: `The root has no variable "${name}".` }));
}
