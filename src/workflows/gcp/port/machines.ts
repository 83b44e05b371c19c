import { posix } from "node:path";
import { includesTraffic } from "../../../infra/firewalls.ts";
import { linkedTo, ofKind } from "../../../infra/model.ts";
import { readSource } from "../../../project/own-files.ts";
import type { ResourceGraph } from "../../../sources/gcp/resource-graph.ts";
import { type OpenPorts, openedTo } from "../../../targets/aws/terraform/checks/exposure.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { allows } from "../../../targets/aws/terraform/checks/runtimes.ts";
import { describePorts } from "../../../targets/aws/terraform/workloads/open-ports.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";
import type { ProjectCode } from "./project.ts";

/** The keys of `metadata` by which Compute Engine starts something. */
const STARTS = /startup-script|^(user-data|gce-container-declaration)$/;
const SCRIPT_IN_TERRAFORM = /\b(?:templatefile|file)\(\s*"([^"\n]+\.(?:sh|bash|ps1|tpl|tmpl|tftpl))"/g;
const GOOGLE_TOOL = /(?<![\w-])(gcloud|gsutil|cloud[_-]sql[_-]proxy)(?![\w-])/;
/** The AWS CLI's calls with which a script gets its image and its secrets. */
const CLI_CALLS: [call: RegExp, action: string][] = [
  [/\becr get-login-password\b/, "ecr:GetAuthorizationToken"],
  [/\bsecretsmanager get-secret-value\b/, "secretsmanager:GetSecretValue"],
];

/** What a machine did on GCP, and would not do on AWS: start its application, and take requests on its open ports. */
export function machineFaults(
  workload: PortedWorkload,
  root: ParsedRoot,
  graph: ResourceGraph,
  openPorts: OpenPorts,
): PortFinding[] {
  const { name, machine, resource, role } = workload;
  if (!machine) return [];
  const { script, launch } = machine;
  const [tool] = GOOGLE_TOOL.exec(script) ?? [];
  const opened = openedTo(root, launch);
  const faults: [id: string, message: string, advice: string][] = [];
  if (!script && hadStartupScript(workload, graph))
    faults.push([
      "startup",
      `${name} ran a startup script on GCP, and has no user data that can be read`,
      "Put what the script did in user_data, or waive this if the AMI does it all.",
    ]);
  if (tool) faults.push([tool, `The user data of ${name} still runs ${tool}`, "Use the AWS CLI in its place."]);
  for (const [call, action] of CLI_CALLS)
    if (call.test(script) && !allows(workload, action))
      faults.push([
        action,
        `The user data of ${name} needs ${action}, and runs as ${role?.address ?? "no role"}, which does not allow it`,
        "Add a statement in terraform/iam.tf.",
      ]);
  for (const was of openPorts(resource))
    if (!opened.some((now) => includesTraffic(now, was)))
      faults.push([
        describePorts(was),
        `${name} was open to the internet on ${describePorts(was)}, and is not now`,
        "Restore the rule in its security group, or waive this if its callers have another way in.",
      ]);
  return faults.map(([id, message, advice]) => ({
    ...{ file: resource.file, line: resource.line, id: `${name}:${id}`, message },
    advice: `${advice} After an edit, pass the generate gate again.`,
  }));
}

/** A test of whether a file is a script that the GCP Terraform reads, and so stays as it is with that. */
export function readByTerraform({ folder, files }: ProjectCode): (file: string) => boolean {
  const names = files
    .filter((file) => file.endsWith(".tf"))
    .map((file) => readSource(folder, file))
    .flatMap((read) =>
      "text" in read && read.text.includes('"google_') ? [...read.text.matchAll(SCRIPT_IN_TERRAFORM)] : [],
    )
    // The start of a path depends on the root and on variables.
    .map(([, path = ""]) => posix.join("/", path.replace(/^.*\}/, "")));
  return (file) => names.some((name) => `/${file}`.endsWith(name));
}

function hadStartupScript({ source }: PortedWorkload, graph: ResourceGraph): boolean {
  return (source ? [source, ...ofKind(linkedTo(source), "machine-template")] : []).some(({ id }) => {
    const { metadata_startup_script: script, metadata } = graph.get(id)?.config ?? {};
    // Metadata that could not be worked out may hold one.
    return (
      (script !== undefined && script !== "") ||
      metadata === null ||
      Object.keys(metadata ?? {}).some((key) => STARTS.test(key))
    );
  });
}
