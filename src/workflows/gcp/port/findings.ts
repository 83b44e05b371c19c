import { instructionsIn, variablesOfInstruction } from "../../../code/dockerfile.ts";
import type { EnvRead } from "../../../code/source.ts";
import type { PortPlan } from "../../../generated/gcp/port-plan.ts";
import { isUnknown } from "../../../infra/field.ts";
import type { Resource } from "../../../infra/model.ts";
import type { FileLine } from "../../../project/location.ts";
import type { ImageBuild } from "../../../sources/gcp/code/builds.ts";
import { type AwsOperation, OPERATIONS } from "../../../targets/aws/code/operations.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { allows, keyOf, type Runtime } from "../../../targets/aws/terraform/checks/runtimes.ts";
import type { ProjectCode } from "./project.ts";

/** A server's address that is written into an image is the old one. */
const REMOTE_ADDRESS = /(^|["'@/])(?!127\.|0\.)\d+(\.\d+){3}($|["':/])/;

/** `id` is what `--set waive@ID=REASON` takes. */
export interface PortFinding extends FileLine {
  id: string;
  message: string;
  /** What to do about it. */
  advice: string;
}

export interface PortedWorkload extends Runtime {
  holds(file: string): boolean;
  /** What it was on GCP. */
  source: Resource | undefined;
  /** How its image is built, where the project shows that. */
  build: ImageBuild | undefined;
}

export function unsetVariables(
  workload: PortedWorkload,
  reads: EnvRead[],
  { dockerfiles }: ProjectCode,
  plan: PortPlan,
): PortFinding[] {
  const { name: who, variables, resource } = workload;
  const byPlatform = new RegExp(`^(${OPERATIONS.variables[workload.kind]})$`);
  const inImage = dockerfiles.filter(({ file }) =>
    workload.build ? file === workload.build.dockerfile : workload.kind !== "function" && workload.holds(file),
  );
  const fromImage = new Map(inImage.flatMap(({ text }) => dockerVariables(text)));
  const isStale = (name: string) => REMOTE_ADDRESS.test(fromImage.get(name) ?? "");
  const onGcp = new Set(variablesOf(workload.source));
  // A default that served on GCP still serves. One that comes with the port, or hides a value that was set, does not.
  const isDefaulted = ({ name, hasDefault }: EnvRead) =>
    hasDefault && plan.variables.includes(name) && !onGcp.has(name);
  const advice = workload.hasUnknownVariables
    ? "Some of its variables come from terraform/terraform.tfvars, so fill that in first."
    : `Set it in ${workload.machine ? "the user_data in " : ""}${resource.file}, and pass the generate gate again.`;
  return reads
    .filter(({ file, name }) => workload.holds(file) && !variables.has(name) && !byPlatform.test(name))
    .filter((read) => isStale(read.name) || !(fromImage.has(read.name) || isDefaulted(read)))
    .map(({ file, line, name }) => ({
      ...{ file, line, id: `${who}:${name}`, advice },
      message: `${name} is read here, and the Terraform ${workload.hasUnknownVariables ? "may" : "does"} not set it for ${who}${isStale(name) ? ", so it has the Dockerfile's fixed address" : ""}`,
    }));
}

export function deniedOperations(
  workload: PortedWorkload,
  operations: AwsOperation[],
  root: ParsedRoot,
): PortFinding[] {
  const role = workload.role?.address ?? "no role";
  return operations
    .filter(({ file }) => workload.holds(file))
    .flatMap(({ file, line, action, variable }) => {
      const targets = workload.variables.get(variable ?? "") ?? [];
      const target = targets.length === 1 ? targets[0] : undefined;
      const key = target && keyOf(root, target);
      const onKey = key ? (OPERATIONS.keys[action] ?? []).map((each) => ({ needed: each, on: key })) : [];
      return [{ needed: action, on: target }, ...onKey]
        .filter(({ needed, on }) => !allows(workload, needed, on))
        .map(({ needed, on }) => ({
          ...{ file, line, id: `${workload.name}:${needed}` },
          message: `${workload.name} needs ${needed}${on ? ` on ${on.address}` : ""} here, and runs as ${role}, which does not allow it`,
          advice: "If the call is right, add a statement in terraform/iam.tf, and pass the generate gate again.",
        }));
    });
}

/** Deleting a call, or leaving a stub for it, also leaves no GCP SDK. */
export function droppedCalls(plan: PortPlan, operations: AwsOperation[], workloads: PortedWorkload[]): PortFinding[] {
  return plan.work.flatMap(({ file, line, product, call, replacement, actions }) => {
    if (!actions) return [];
    const done = operations.filter(({ action }) => actions.includes(action));
    const owners = workloads.filter(({ holds }) => holds(file));
    if (done.length > 0 && owners.every(({ holds }) => done.some((each) => holds(each.file)))) return [];
    return {
      ...{ file, line, id: `${file}:${line}` },
      message: `${product}'s ${call} was called here, and the ported code has no ${actions.join(" or ")}`,
      advice: `Replace it with ${replacement}.`,
    };
  });
}

function variablesOf(source: Resource | undefined): string[] {
  const containers = source && "containers" in source ? (source.containers ?? []) : [];
  return containers.flatMap(({ environment = [] }) =>
    environment.flatMap((each) => (isUnknown(each) ? [] : each.value.name)),
  );
}

function dockerVariables(text: string): [name: string, value: string | undefined][] {
  return instructionsIn(text)
    .filter(({ keyword }) => keyword === "ENV")
    .flatMap(variablesOfInstruction);
}
