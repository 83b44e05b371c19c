import { type DockerInstruction, instructionsIn, variablesOfInstruction } from "../../../code/dockerfile.ts";
import { INLINED_VARIABLE } from "../../../code/environment.ts";
import type { EnvRead } from "../../../code/source.ts";
import { distinctBy } from "../../../data/lists.ts";
import type { WorkItem } from "../../../generated/gcp/port-plan.ts";
import type { FileLine } from "../../../project/location.ts";
import { attributeAt, listOf } from "../../../targets/aws/terraform/checks/root.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";
import type { ProjectCode } from "./project.ts";

// A bundler writes some variables into its output as the image is built, so the task's own values come too late. The
// generated builds pass each variable of the task that the Dockerfile declares as an ARG.

const BUNDLER_CONFIG =
  /(^|\/)(next|vite|webpack|rollup|rsbuild|rspack|astro|svelte|vue|craco|gatsby)[.-]config\.[\w.]+$/;
const NOT_FOR_A_BUILD = /^(NODE_ENV|PORT|HOST(NAME)?)$/;
const BUILD_STEP =
  /\b(npm|npx|yarn|pnpm|bun|turbo|nx|next|vite|react-scripts|ng|gatsby|astro)\b[^&;|]*\sbuild\b|\bexpo export\b|(^|&& *|npx )webpack\b/;

/** Where a variable's value comes from in one stage: from a build argument, or else from the Dockerfile. */
type Origin = { argument?: string; hasValue: boolean };

interface Bundling extends FileLine {
  variables: Map<string, Origin>;
}

export function inlinedWork(workload: PortedWorkload, reads: EnvRead[], code: ProjectCode): WorkItem[] {
  return inlinedVariables(workload, reads, code).map(({ name, file, line }) => ({
    ...{ file, line, product: "Build-time variable", call: name },
    replacement: "An ARG in the Dockerfile, before the build, and a new image",
    difference: `The bundler writes its value into the image, so a copied image keeps GCP's, and one that is built without it has none. scripts/build-images.sh and the deploy workflow pass the value that the Terraform gives ${workload.name}.`,
  }));
}

export function unbuiltVariables(workload: PortedWorkload, reads: EnvRead[], code: ProjectCode): PortFinding[] {
  const { name: who, resource, variables } = workload;
  const environment = listOf(attributeAt(resource.config, "container_definitions.0.environment"));
  const isPassed = (name?: string) => environment.some((each) => name && attributeAt(each, "name") === name);
  return inlinedVariables(workload, reads, code).flatMap(({ name, steps }) => {
    if (steps.some(({ variables }) => isPassed(variables.get(name)?.argument))) return [];
    const step = steps.find(({ variables }) => variables.has(name)) ?? (steps.at(-1) as Bundling);
    const origin = step.variables.get(name);
    const declare = origin
      ? `Replace its fixed value with ARG ${name}.`
      : `Put ARG ${name} before this line, in the same stage.`;
    const set = `Set ${origin?.argument ?? name} in the environment of ${who} in ${resource.file}${variables.has(name) ? ", and not as a secret" : ""}, and pass the generate gate again.`;
    return {
      ...{ file: step.file, line: step.line, id: `${who}:${name}` },
      message: `This build writes ${name} into the code of ${who}, and does not get its value from the Terraform`,
      advice: origin?.argument ? set : declare,
    };
  });
}

/** What the Terraform sets too late, if the image is built in a way that is not seen. */
export function unseenBuildVariables(workload: PortedWorkload, code: ProjectCode): string[] {
  const isSeen = workload.kind !== "container" || bundlingSteps(workload, code).length > 0;
  return isSeen ? [] : [...workload.variables.keys()].filter((name) => INLINED_VARIABLE.test(name));
}

/** Those that the Terraform sets, or that the build expects to be given. */
function inlinedVariables(workload: PortedWorkload, reads: EnvRead[], code: ProjectCode) {
  const steps = workload.kind === "container" ? bundlingSteps(workload, code) : [];
  const last = steps.at(-1);
  if (!last) return [];
  const texts = new Map(code.sources.filter(({ python }) => !python).map(({ file, text }) => [file, text]));
  const read = reads.filter(
    ({ name, file }) =>
      workload.holds(file) &&
      !NOT_FOR_A_BUILD.test(name) &&
      (INLINED_VARIABLE.test(name) || BUNDLER_CONFIG.test(file) || texts.get(file)?.includes(`meta.env.${name}`)),
  );
  // Vue's and Svelte's files are not parsed, so a name alone counts too.
  const named = [...workload.variables.keys(), ...steps.flatMap(({ variables }) => [...variables.keys()])]
    .filter((name) => INLINED_VARIABLE.test(name))
    .map((name) => ({ name, file: last.file, line: last.line }));
  const isExpected = (name: string) => steps.some(({ variables }) => variables.get(name)?.hasValue === false);
  return distinctBy([...read, ...named], ({ name }) => name)
    .filter(({ name }) => workload.variables.has(name) || isExpected(name))
    .map(({ name, file, line }) => ({ name, file, line, steps }));
}

function bundlingSteps({ build, holds }: PortedWorkload, { dockerfiles }: ProjectCode): Bundling[] {
  return dockerfiles
    .filter(({ file }) => (build ? file === build.dockerfile : holds(file)))
    .flatMap(({ file, text }) => {
      const stages = new Map<string | undefined, Map<string, Origin>>();
      let variables = new Map<string, Origin>();
      const global = variables;
      return instructionsIn(text).flatMap((instruction) => {
        const { keyword, text, line } = instruction;
        if (keyword === "FROM") {
          const [base, , alias] = text.replace(/--\S+\s+/g, "").split(/\s+/);
          variables = new Map(stages.get(base));
          stages.set(alias, variables);
        }
        if (keyword === "ARG" || keyword === "ENV") declare(instruction, variables, global);
        return keyword === "RUN" && BUILD_STEP.test(text) ? { file, line, variables: new Map(variables) } : [];
      });
    });
}

/** An ARG before the first FROM gives only a default, and an ENV hides an ARG of its name. */
function declare(instruction: DockerInstruction, variables: Map<string, Origin>, global: Map<string, Origin>): void {
  for (const [name, value] of variablesOfInstruction(instruction)) {
    const argument = { argument: name, hasValue: Boolean(value || global.get(name)?.hasValue) };
    const passedOn = variables.get(/\$\{?(\w+)/.exec(value ?? "")?.[1] ?? "");
    if (instruction.keyword === "ENV") variables.set(name, passedOn ?? { hasValue: true });
    else if (!variables.has(name)) variables.set(name, argument);
  }
}
