import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { distinct } from "../../../data/lists.ts";
import { snakeCase } from "../../../data/strings.ts";
import { entryIn } from "../../../data/values.ts";
import type { Generation } from "../../../generated/gcp/generation-infra.ts";
import type { WorkloadCode } from "../../../generated/gcp/port-plan.ts";
import { isKind } from "../../../infra/model.ts";
import { InputError } from "../../../project/input-error.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { listed } from "../../../report/text.ts";
import { type Problem, UsageError } from "../../../runner/failure.ts";
import type { CheckContext, Context } from "../../../runner/workflow.ts";
import { locateBuilds } from "../../../sources/gcp/code/builds.ts";
import { codeLanguageOf } from "../../../sources/gcp/code/module.ts";
import { requiredKeys } from "../../../targets/aws/terraform/checks/filled.ts";
import { parseRoot } from "../../../targets/aws/terraform/checks/parse.ts";
import { policyViolations } from "../../../targets/aws/terraform/checks/policy.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { GENERATION_INDEX, type PortChoices, TERRAFORM_FOLDER } from "../artifacts.ts";
import { lostLinks } from "../checks/generate/links.ts";
import { isNone, itemsOf } from "../choices/later.ts";
import { openPortsIn } from "../generate/open-ports.ts";
import { EXPORT_POINTER, workingFolder } from "../generate/records.ts";
import { despiteSourceText } from "../generate/setting-texts.ts";
import { modelOf } from "../model.ts";
import { copiedFolders } from "./images.ts";
import type { ProjectCode } from "./project.ts";

const OTHER_HOSTS = /^aws_(elastic_beanstalk_environment|eks_cluster)\./;

/** The addresses of what also runs code, with an environment and a role that are not read from the Terraform. */
export function otherHosts(context: Context): string[] {
  const built = context.readIfThere<Generation>(GENERATION_INDEX)?.built ?? [];
  return built.map(({ address }) => address).filter((address) => OTHER_HOSTS.test(address));
}

/** The Terraform that is applied, in the run or its export. Undefined where there is none, or only a bill's skeleton. */
export async function generatedRoot(context: Context): Promise<ParsedRoot | undefined> {
  if (!context.has(GENERATION_INDEX)) return undefined;
  const folder = workingFolder(context.runDir);
  if (!existsSync(join(folder, TERRAFORM_FOLDER))) {
    const shown = relativePath(context.project, folder);
    throw new InputError(
      `This run was exported to ${shown}, which has no Terraform now. Restore it, or export again.`,
      {
        file: EXPORT_POINTER,
        remedy: 'gcp export "<folder>"',
      },
    );
  }
  return withRequiredKeys(folder);
}

/** The generate gate sees only the run's Terraform, so an export, where the port's edits go, is held to its policy and links here. */
export async function exportViolations(context: CheckContext, root: ParsedRoot): Promise<Problem[]> {
  const folder = workingFolder(context.runDir);
  if (folder === context.runDir) return [];
  const shown = relativePath(context.project, folder);
  context.note(`The Terraform was read from ${shown}, so make any change to it there.`);
  context.watch(distinct(root.resources.map(({ file }) => join(shown, file))));
  const violations = await despiteSourceText(context, (source) =>
    policyViolations(root, source, openPortsIn(context, root)),
  );
  return [...violations, ...lostLinks(context, root)].map((finding) => ({
    ...finding,
    file: join(shown, finding.file),
    fix: "done port",
  }));
}

/** Where each workload's code is: where the user says, the one folder that is named as it ends, or what its Dockerfile copies. */
export function locateCode(
  context: Context,
  names: string[],
  { folder, files, dockerfiles }: ProjectCode,
): WorkloadCode[] {
  const said = Object.entries(context.choice<PortChoices>("port")?.code ?? {});
  const given = Object.fromEntries(said.map(([name, paths]) => [snakeCase(name), paths]));
  const stray = said.find(([name]) => !names.includes(snakeCase(name)));
  if (stray)
    throw new UsageError(`The Terraform has no workload "${stray[0]}". It has ${listed(names, 20) || "none"}.`);
  const folders = distinct(files.filter(codeLanguageOf).flatMap(foldersOf));
  const isAlone = names.length === 1 && otherHosts(context).length === 0;
  const ofFunctions = functionFolders(context);
  const builds = locateBuilds(
    folder,
    files,
    names.filter((name) => !ofFunctions.has(name)).map((name) => ({ name })),
  );
  return names.map((name) => {
    const typed = entryIn(given, name);
    if (typed !== undefined) return { name, code: isNone(typed) ? [] : itemsOf(typed) };
    const named = folders.filter((folder) => `_${name}`.endsWith(`_${snakeCase(posix.basename(folder))}`));
    return {
      name,
      code: isAlone
        ? ["."]
        : named.length === 1
          ? named
          : (ofFunctions.get(name) ?? copiedFolders(builds.get(name)?.dockerfile, dockerfiles, folders)),
    };
  });
}

/** By each function's name in the Terraform, the package in which discover found its entry point. */
function functionFolders(context: Context): Map<string, string[]> {
  const found = (context.readIfThere<Generation>(GENERATION_INDEX)?.built ?? []).flatMap(({ subject, address }) => {
    const source = modelOf(context).get(subject);
    const folder = isKind(source, "function") && source.code?.folder?.replace(/\/src$/, "");
    return folder ? [[address.replace(/^\w+\./, ""), [folder]] as [string, string[]]] : [];
  });
  return new Map(found);
}

function foldersOf(file: string): string[] {
  const parts = file.split("/");
  return parts.slice(1).map((_, index) => parts.slice(0, index + 1).join("/"));
}

async function withRequiredKeys(folder: string): Promise<ParsedRoot> {
  const parse = (vars?: Record<string, string>) =>
    parseRoot(folder, "terraform", (file) => /\.tfstate/.test(file), vars);
  const root = await parse();
  const vars = requiredKeys(root);
  return Object.keys(vars).length > 0 ? parse(vars) : root;
}
