import { distinct, distinctBy, groupBy } from "../../../data/lists.ts";
import type { PortPlan } from "../../../generated/gcp/port-plan.ts";
import { matcher } from "../../../project/matcher.ts";
import { listed, shellWord } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { codeLanguageOf } from "../../../sources/gcp/code/module.ts";
import { languagesNotParsed } from "../../../sources/gcp/code/search.ts";
import { operationsByRequestType, operationsIn } from "../../../targets/aws/code/operations.ts";
import { originFinder, resourceArgumentsIn } from "../../../targets/aws/code/resources.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { PORT_PLAN, type PortChoices } from "../artifacts.ts";
import { openPortsIn } from "../generate/open-ports.ts";
import { resourceGraphOf } from "../model.ts";
import { gcpAddresses, unreachableAddresses } from "./addresses.ts";
import { deniedOperations, droppedCalls, type PortedWorkload, type PortFinding, unsetVariables } from "./findings.ts";
import { functionFaults, runtimeChangeOf } from "./functions.ts";
import { unportedHandlers } from "./handlers.ts";
import { unbuiltVariables, unseenBuildVariables } from "./inlined.ts";
import { machineFaults } from "./machines.ts";
import { isPackageFile, undeclaredPackages } from "./packages.ts";
import { type ProjectCode, readProject, variablesRead } from "./project.ts";
import { unknownResources } from "./resources.ts";
import { workloadsOf } from "./runtimes.ts";
import { plainConnections, unseenTls } from "./tls.ts";
import { gcpUses } from "./work.ts";
import { exportViolations, generatedRoot, otherHosts } from "./workloads.ts";

export async function codeIsPorted(context: CheckContext): Promise<Problem[]> {
  const edited = await context.compareWithStep(PORT_PLAN);
  if (edited.length > 0) return edited;
  if (!(await context.original()))
    context.notChecked("The work list was not compared with the original code, which is not here.");
  const plan = context.read<PortPlan>(PORT_PLAN);
  const code = await readProject(context, context.project);
  context.watch(code.files.filter(isPackageFile));
  context.watch([...code.files.filter(codeLanguageOf), ...code.tests, ...code.dockerfiles.map(({ file }) => file)]);
  const unlocated = unlocatedWorkloads(context, plan, code);
  if (unlocated.length > 0) return unlocated;
  const root = await generatedRoot(context);
  const findings = await findingsIn(context, root, plan, code);
  return [...(root ? await exportViolations(context, root) : []), ...unwaived(context, findings)];
}

async function findingsIn(
  context: CheckContext,
  root: ParsedRoot | undefined,
  plan: PortPlan,
  code: ProjectCode,
): Promise<PortFinding[]> {
  const workloads = root ? await workloadsOf(context, root, plan.workloads, code) : [];
  const reads = variablesRead(code);
  const uses = await gcpUses(code, reads);
  const originOf = originFinder(code.sources);
  const operations = [
    ...operationsIn(code.sources, originOf),
    ...code.compiled.flatMap(({ file, text }) => operationsByRequestType(file, text)),
  ];
  const callers = new Set(operations.map(({ file }) => file));
  const resources = resourceArgumentsIn(
    code.sources.filter(({ file }) => callers.has(file)),
    originOf,
  );
  if (uses.kept.length > 0) context.notChecked(`The credentials of what stays on Google: ${listed(uses.kept)}.`);
  if (uses.languagesNotParsed.length > 0)
    context.notChecked(`Imports, variables and AWS calls in ${listed(uses.languagesNotParsed)}.`);
  const others = otherHosts(context);
  const graph = resourceGraphOf(context);
  const openPorts = root ? openPortsIn(context, root) : () => [];
  const machines = workloads.filter(({ machine }) => machine).map(({ name }) => name);
  if (machines.length > 0) context.notChecked(`That the AMI and user data start the code of ${listed(machines)}.`);
  const upgraded = workloads
    .filter(runtimeChangeOf)
    .map(({ name, resource }) => `${name} (${resource.config.runtime})`);
  if (upgraded.length > 0) context.notChecked(`That the tests ran on the newer runtime of ${listed(upgraded)}.`);
  if (!root || others.length > 0)
    context.notChecked(`The variables and permissions of ${listed(others) || "the code"}.`);

  const inlined = workloads.flatMap((workload) => unseenBuildVariables(workload, code));
  if (inlined.length > 0) context.notChecked(`That the image's build gets ${listed(distinct(inlined))}.`);
  const clients = workloads.flatMap((workload) => unseenTls(workload, code, root as ParsedRoot));
  if (clients.length > 0) context.notChecked(`That TLS is used from ${listed(clients)}.`);

  // Code that the port added outside every workload's folders is most likely shared by them.
  const added = [
    ...operations.map((each) => ({ ...each, what: `${each.action} is used` })),
    ...reads
      .filter(({ name }) => !plan.variables.includes(name))
      .map((each) => ({ ...each, what: `${each.name} is read` })),
  ];
  const unowned =
    !root || others.length > 0 ? [] : added.filter(({ file }) => !workloads.some(({ holds }) => holds(file)));
  const tied = new Set(uses.ties.map(({ file, product }) => `${product} ${file}`));
  const replaced = { ...plan, work: plan.work.filter(({ file, product }) => !tied.has(`${product} ${file}`)) };
  const ofFile = (file: string, line: number, message: string, advice: string) => ({
    id: file,
    file,
    line,
    message,
    advice,
  });
  const variableFindings = (workload: PortedWorkload) => {
    const unset = unsetVariables(workload, reads, code, plan);
    const unknown = unknownResources(workload, resources, reads, root as ParsedRoot);
    return [...unset, ...unknown.filter(({ id }) => !unset.some((each) => each.id === id))];
  };
  return [
    ...uses.ties.map(({ file, line, product, call, replacement }) =>
      ofFile(file, line, `${call} (${product}) is still used here`, `Its replacement is: ${replacement}.`),
    ),
    ...uses.unread.map(({ file, line, message }) => ofFile(file, line, "The file may still use GCP", message)),
    ...droppedCalls(replaced, operations, workloads),
    ...workloads.flatMap((workload) => [
      ...variableFindings(workload),
      ...unbuiltVariables(workload, reads, code),
      ...plainConnections(workload, code, root as ParsedRoot),
      ...deniedOperations(workload, operations, root as ParsedRoot),
      ...unportedHandlers(workload, code, root as ParsedRoot),
      ...functionFaults(workload, code),
      ...gcpAddresses(workload, root as ParsedRoot),
      ...unreachableAddresses(workload, root as ParsedRoot, graph),
      ...machineFaults(workload, root as ParsedRoot, graph, openPorts),
    ]),
    ...undeclaredPackages(code, plan.implied_packages, others.length > 0 ? [] : workloads),
    ...unowned.map(({ file, line, what }) =>
      ofFile(
        file,
        line,
        `${what} here, in no workload's code`,
        "Add its folder to code@WORKLOAD of each that runs it.",
      ),
    ),
    ...plan.tests
      .filter((file) => !code.tests.includes(file))
      .map((file) => ofFile(file, 1, "This file of tests was removed", "Port its tests.")),
  ];
}

function unlocatedWorkloads(context: CheckContext, { workloads }: PortPlan, { files }: ProjectCode): Problem[] {
  return workloads.flatMap(({ name, code }, index): Problem[] => {
    const own = files.filter(matcher(code));
    if (code?.length === 0) context.notChecked(`The code of ${name}, which is not in the project.`);
    if (code?.length === 0 || own.some(codeLanguageOf) || languagesNotParsed(own).length > 0) return [];
    const found = code ? `${listed(code)} holds no code of ${name}` : `No folder is known to hold the code of ${name}`;
    const message = `${found}. Name its folders, or give none if its image is built elsewhere.`;
    const fix = `step port --set ${shellWord(`code@${name}=<folders>`)}`;
    return [{ file: PORT_PLAN, path: ["workloads", index], reason: "missing", message, fix }];
  });
}

/** What has a waiver needs a person's approval, and the rest fails. A waiver for a folder covers all that is in it. */
function unwaived(context: CheckContext, all: PortFinding[]): Problem[] {
  const waivers = Object.entries(context.choice<PortChoices>("port")?.waive ?? {}).map(([id, reason]) => ({
    covers: matcher([id]),
    reason,
  }));
  const reasonFor = ({ id }: PortFinding) => waivers.find(({ covers }) => covers(id))?.reason;
  const findings = distinctBy(all, ({ file, message }) => `${file} ${message}`);
  const waived = [...groupBy(findings.filter(reasonFor), reasonFor)].map(
    ([reason, same]) => `${same.map(({ file, message }) => `${file}: ${message}`).join("; ")} (${reason})`,
  );
  if (waived.length > 0)
    context.requireApproval("port-waivers", waived, `leaving these as they are: ${waived.join("; ")}`);
  return findings
    .filter((finding) => !reasonFor(finding))
    .map(({ id, file, line, message, advice }) => ({
      file,
      message: `Line ${line}: ${message}. ${advice} Its id for a waiver is ${id}.`,
      fix: "done port",
    }));
}
