import { posix } from "node:path";
import { compareText, distinct, distinctBy, sumOf } from "../../../data/lists.ts";
import type { TerraformChoices } from "../../../generated/gcp/choices.ts";
import { exclusion } from "../../../project/exclusion.ts";
import { InputError } from "../../../project/input-error.ts";
import { areOtherEnvironments, environmentOf, isProduction } from "../../../project/stages.ts";
import { listFiles } from "../../../project/walk.ts";
import { findRoots, readRoots } from "../../../terraform/index.ts";
import { TERRAFORM_FILE } from "../../../terraform/inputs.ts";
import { type Configuration, REDACTED, type Root, type TerraformWarning } from "../../../terraform/types.ts";
import { refuseIfGone } from "../named-files.ts";
import { adapterFor } from "./adapters.ts";
import { isAlternative, isCopy, systemAround } from "./grouping.ts";
import { type Overlap, sharedResources, sharedStates } from "./overlaps.ts";
import { miscased, unreadTerragrunt } from "./warnings.ts";

export interface ChosenRoots {
  /** One system. */
  dirs: string[];
  /** Those of `dirs` that were found as roots. */
  system: Root[];
  by: "user" | "extracted" | "default";
  /** The other roots with GCP resources, which are not counted. */
  others: Root[];
  /** Those of them that nothing shows to be another environment, and that the user has not chosen to leave out. */
  undecided: Root[];
  /** Every root of the project that is not among `dirs`. */
  rest: Root[];
  overlaps: Overlap[];
}

/** The user's roots, or else the best system by the rule that docs/terraform.md gives. */
export async function chooseRoots(
  project: string,
  choices: TerraformChoices,
  files = listFiles(project),
): Promise<ChosenRoots> {
  const all = await findRoots(project, files, exclusion(choices));
  const ofGcp = all.filter(mayHaveGcp);
  const hasStack = files.some((file) => file.endsWith("terragrunt.stack.hcl"));
  const isStackTemplate = ({ dir }: Root) => hasStack && /(^|\/)(catalog|units)\//.test(dir);
  const isUnusedModule = (root: Root) =>
    isStackTemplate(root) || (!root.deployable && /(^|[/_-])modules?\//.test(root.dir));
  // A hidden folder, such as .github, holds what builds the project and not what runs it.
  const real = preferred(ofGcp, (root) => !root.sample && !/(^|\/)\.(?!terragrunt-stack)\w/.test(root.dir));
  const candidates = preferred(real, (root) => !isUnusedModule(root));
  const outside = (dirs: string[]) => ({
    dirs: dirs.toSorted(compareText),
    system: all.filter(({ dir }) => dirs.includes(dir)),
    others: candidates.filter(({ dir }) => !dirs.includes(dir)),
    rest: all.filter(({ dir }) => !dirs.includes(dir)),
    overlaps: [],
  });
  if (choices.root !== undefined)
    return { ...outside(namedRoots([choices.root].flat(), all, files)), by: "user", undecided: [] };

  // A file that cannot be read might be the very one that would have decided.
  const [broken] = candidates.flatMap((root) => root.broken);
  if (broken) throw unreadable(new InputError(broken.message, broken));
  const best = bestOf(candidates);
  if (!best) {
    const passedOver = [...miscased(files), ...unreadTerragrunt(files)].map(
      ({ file, message }) => ` ${file}: ${message}`,
    );
    const none =
      all.length > 0 ? "The Terraform here declares no GCP resources (google_*)." : "There is no Terraform here.";
    throw new NoGcpResources(none + (passedOver[0] ?? ""));
  }
  // Samples are alternatives to each other, whatever they share.
  const system = best.sample ? [best] : systemAround(best, [...candidates, ...supporting(all)]);
  const chosen = outside(system.map(({ dir }) => dir));
  return {
    ...chosen,
    by: chosen.others.length > 0 || system.length > 1 ? "default" : "extracted",
    undecided: chosen.others.filter((root) => !best.sample && !isAlternative(root, system)),
  };
}

/** The groupings to choose from. The first is the proposal: the system, with the undecided roots that copy no other. */
export function proposedSystems({ dirs, system: chosen, others, undecided, overlaps }: ChosenRoots): string[][] {
  const proposal = [...chosen];
  for (const root of undecided) if (!isCopy(root, proposal) && !isAlternative(root, proposal)) proposal.push(root);
  const proposed = proposal.map(({ dir }) => dir).sort();
  const swapped = proposed.map((dir) => overlaps.find(({ first }) => first === dir)?.second ?? dir).sort();
  const systems = [proposed, swapped, dirs];
  const apart = others.filter(({ dir }) => !overlaps.some(({ second }) => second === dir));
  for (let left = apart, best = bestOf(left); best; best = bestOf(left)) {
    const system = best.sample ? [best] : systemAround(best, left);
    systems.push(system.map(({ dir }) => dir).sort());
    left = left.filter((root) => !system.includes(root));
  }
  return distinctBy(systems, String);
}

/** Roots with nothing of GCP's that are parts of a system all the same: they deploy to a cluster, or pass values on. */
function supporting(all: Root[]): Root[] {
  const used = new Set(all.flatMap(({ uses }) => uses));
  const deploys = ({ resourceTypes }: Root) =>
    Object.keys(resourceTypes).some((type) => /^(helm|kube\w+?)_/.test(type));
  return all.filter(
    (root) => !mayHaveGcp(root) && !root.sample && root.deployable && (used.has(root.dir) || deploys(root)),
  );
}

function bestOf(roots: Root[]): Root | undefined {
  const named = preferred(roots, ({ dir }) => environmentOf(dir).names.includes("prod"));
  const production = preferred(named, ({ dir }) => isProduction(dir));
  return preferred(production, (root) => root.deployable).sort(
    (a, b) => gcpBlocks(b) - gcpBlocks(a) || compareText(a.dir, b.dir),
  )[0];
}

/** A folder that holds no Terraform of its own stands for the roots below it. */
function namedRoots(named: string[], all: Root[], files: string[]): string[] {
  const withCode = new Set([
    ...all.map(({ dir }) => dir),
    ...files.filter((file) => TERRAFORM_FILE.test(file) && !/\.tfvars/i.test(file)).map(posix.dirname),
  ]);
  const parts = [...all.filter(mayHaveGcp), ...supporting(all)];
  const dirs = distinct(
    named.flatMap((dir) => {
      const below = parts.filter((root) => dir === "." || root.dir.startsWith(`${dir}/`));
      return withCode.has(dir) || below.length === 0
        ? [dir]
        : preferred(below, (root) => root.deployable && !root.sample).map((root) => root.dir);
    }),
  );
  for (const dir of dirs) {
    const other = dirs.find((each) => areOtherEnvironments(dir, each));
    if (other)
      throw new InputError(
        `${dir} and ${other} are different environments, which are never added up. Name the roots of one, and make a run for each.`,
        { file: other, remedy: `step discover --root '' --root "<dir>"` },
      );
  }
  return dirs;
}

/** Reads the system. Of two roots in it that are alternatives, the second is left out, unless the user named both. */
export async function readSystem(
  project: string,
  chosen: ChosenRoots,
  choices: TerraformChoices,
): Promise<{ roots: ChosenRoots; configuration: Configuration }> {
  const roots = chosen.by === "user" ? chosen : withoutSeconds(chosen, sharedStates(chosen.system));
  const configuration = await readTerraform(project, roots, choices);
  const found = sharedResources(roots.dirs, configuration.resources);
  if (roots.by !== "user" && found.length > 0) return readSystem(project, withoutSeconds(roots, found), choices);
  const named = [...sharedStates(roots.system), ...found].map((overlap) => ({ ...overlap, isCounted: true }));
  const overlaps = distinctBy([...roots.overlaps, ...named], ({ second }) => second);
  return { roots: { ...roots, overlaps }, configuration };
}

function withoutSeconds(roots: ChosenRoots, overlaps: Overlap[]): ChosenRoots {
  const dropped = roots.system.filter(({ dir }) => overlaps.some(({ second }) => second === dir));
  const system = roots.system.filter((root) => !dropped.includes(root));
  return {
    ...roots,
    dirs: roots.dirs.filter((dir) => !dropped.some((root) => root.dir === dir)),
    system,
    others: [...roots.others, ...dropped],
    rest: [...roots.rest, ...dropped],
    overlaps: [...roots.overlaps, ...overlaps],
  };
}

export async function readTerraform(
  project: string,
  roots: ChosenRoots,
  choices: TerraformChoices,
): Promise<Configuration> {
  const { vars, variables_set = {}, var_files: varFiles = [], state_files: stateFiles = [] } = choices;
  for (const [flag, paths] of Object.entries({ "--root": roots.dirs, "--var-file": varFiles, "--state": stateFiles }))
    for (const path of paths) refuseIfGone(project, flag, path);
  const placeholders = Object.keys(variables_set).flatMap((name) => (variables_set[name] ? [[name, REDACTED]] : []));
  return readRoots({
    project,
    roots: roots.dirs,
    otherRoots: roots.rest,
    vars: { ...Object.fromEntries(placeholders), ...vars },
    varFiles,
    stateFiles,
    isExcluded: exclusion(choices),
    adapter: adapterFor,
  }).catch((error) => {
    throw error instanceof InputError ? unreadable(error) : error;
  });
}

/** A unit that shows no block may have a remote source, or a fault. */
export function mayHaveGcp(root: Root): boolean {
  const isOpaque = root.isUnit && Object.keys(root.resourceTypes).length === 0;
  return (
    gcpBlocks(root) > 0 ||
    root.broken.length > 0 ||
    (isOpaque === true && !/aws|azure/i.test(Object.keys(root.remoteModules).join()))
  );
}

export class NoGcpResources extends InputError {
  /** The files of other kinds that say what is deployed. */
  unread: TerraformWarning[] = [];
}

function unreadable(error: InputError): InputError {
  if (!error.file || error.remedy || error.message.includes("--exclude")) return error;
  return new InputError(`${error.message} Fix the file, or leave it out with --exclude.`, error);
}

function gcpBlocks({ resourceTypes, remoteModules }: Root): number {
  const counts = [
    ...Object.entries(resourceTypes).filter(([type]) => type.startsWith("google_")),
    ...Object.entries(remoteModules).filter(([source]) => /google|gcp/i.test(source)),
  ];
  return sumOf(counts, ([, count]) => count);
}

function preferred(roots: Root[], test: (root: Root) => boolean): Root[] {
  return roots.some(test) ? roots.filter(test) : [...roots];
}
