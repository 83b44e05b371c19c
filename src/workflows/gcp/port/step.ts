import { distinct, groupBy } from "../../../data/lists.ts";
import type { PortPlan, WorkloadCode } from "../../../generated/gcp/port-plan.ts";
import { InputError } from "../../../project/input-error.ts";
import { codeSpan, counted } from "../../../report/text.ts";
import type { Context } from "../../../runner/workflow.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { runtimesIn } from "../../../targets/aws/terraform/checks/runtimes.ts";
import { PORT_GUIDE, PORT_PLAN } from "../artifacts.ts";
import { modelWithTexts, readSettingTexts } from "../generate/setting-texts.ts";
import { handlerWork } from "./handlers.ts";
import { inlinedWork } from "./inlined.ts";
import { impliedPackages } from "./packages.ts";
import { readProject, variablesRead } from "./project.ts";
import { workloadsOf } from "./runtimes.ts";
import { tlsWork } from "./tls.ts";
import { gcpUses, workList } from "./work.ts";
import { generatedRoot, locateCode } from "./workloads.ts";

/** The list is of the code as it was, so taking the step again changes only where the workloads' code and handlers are. */
export async function port(context: Context): Promise<Record<string, unknown>> {
  const root = await generatedRoot(context);
  const names = root ? distinct(runtimesIn(root).map(({ name }) => name)) : [];
  const workloads = locateCode(context, names, await readProject(context, context.project));
  const original = await context.original();
  const before = original
    ? await describeOriginal(context, original, root, workloads)
    : context.readIfThere<PortPlan>(PORT_PLAN);
  if (!before)
    throw new InputError("The code as it was before the port is not here.", {
      file: PORT_PLAN,
      remedy: 'step port --old "<folder or revision>"',
    });
  const plan = { ...before, workloads };
  return { [PORT_PLAN]: plan, [PORT_GUIDE]: guideOf(plan) };
}

async function describeOriginal(
  context: Context,
  folder: string,
  root: ParsedRoot | undefined,
  located: WorkloadCode[],
): Promise<Omit<PortPlan, "workloads">> {
  const code = await readProject(context, folder);
  const reads = variablesRead(code);
  // A handler is found by the path that is requested, which the inventory does not have.
  const model = root && modelWithTexts(context, await readSettingTexts(context));
  const ofWorkloads = root
    ? (await workloadsOf(context, root, located, code, model)).flatMap((workload) => [
        ...handlerWork(workload, code, root),
        ...inlinedWork(workload, reads, code),
        ...tlsWork(workload, code, root),
      ])
    : [];
  return {
    work: workList(code, [...(await gcpUses(code, reads)).ties, ...ofWorkloads]),
    variables: distinct(reads.map(({ name }) => name)).sort(),
    implied_packages: impliedPackages(code),
    tests: code.tests,
  };
}

function guideOf({ work }: PortPlan): string {
  const files = [...groupBy(work, ({ file }) => file)].map(([file, items]) => {
    const lines = items.map(
      ({ line, product, call, replacement, difference }) =>
        `- Line ${line}, ${product} ${codeSpan(call)}. Use: ${replacement}. ${difference}`,
    );
    return `## ${codeSpan(file)}\n\n${lines.join("\n")}`;
  });
  const summary = `${counted(work.length, "place")} in ${counted(files.length, "file")}. Line numbers are those of the code before the port.`;
  return `${["# The code to port", summary, ...files].join("\n\n")}\n`;
}
