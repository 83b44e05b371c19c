import { posix } from "node:path";
import { listed } from "../report/text.ts";
import type { Location, TerraformResource, TerraformWarning } from "../terraform/types.ts";
import type { KubernetesPlatform } from "./contents.ts";
import { workloadNames } from "./custom.ts";
import {
  HELM_VALUES,
  hasManifestName,
  KUSTOMIZATION,
  MAX_MANIFEST_MB,
  manifestText,
  mayAskForCapacity,
  mayBeManifest,
} from "./detect.ts";
import { type KubernetesObject, parseManifest } from "./documents.ts";
import { chartPackage, type Package, packagesIn } from "./packages.ts";
import { byFolder, type Candidate, chooseSet } from "./sets.ts";
import { isSample, stageIn } from "./stages.ts";
import { chartFolders, type HelmRelease, objectsInResource, releaseIn } from "./terraform.ts";

const TEMPLATE = /^[ \t]*(\{\{|\{%|%\{|<%)|(replicas|cpu|memory|storage): *\{\{/m;

export interface ManifestSources {
  project: string;
  /** The files to search, or all those under the paths in `named`. */
  files: string[];
  named: string[];
  stage: string;
  /** Resources of the helm, kubernetes and kubectl providers, and the folder of their root module. */
  terraform: TerraformResource[];
  root: string;
  /** The folders that the Terraform names, as it does to apply them with a command or with Config Sync. */
  applied: string[];
  platform: KubernetesPlatform;
}

/** Something that runs, or may, and whose size is not known. */
export interface Unsized extends TerraformWarning {
  name: string;
}

/** What a cluster runs, before anything is rendered. */
export interface ManifestPlan {
  /** From files, and from the Terraform, which wins. */
  objects: KubernetesObject[];
  declared: KubernetesObject[];
  packages: Package[];
  releases: (HelmRelease & { package?: Package })[];
  /** The user said that these are the manifests. */
  wereNamed: boolean;
  unsized: Unsized[];
  warnings: TerraformWarning[];
  files: string[];
}

/** Chooses among the project's manifests, charts and overlays. It runs nothing. Files that were named are all taken. */
export function planManifests(sources: ManifestSources): ManifestPlan {
  const { project, files, named, stage, terraform, root } = sources;
  const plan: ManifestPlan = {
    objects: [],
    declared: [],
    packages: [],
    releases: [],
    wereNamed: named.length > 0,
    unsized: [],
    warnings: [],
    files: [],
  };
  const { candidates, holds } = packagesIn(
    project,
    files,
    stage,
    named.filter((path) => HELM_VALUES.test(path)),
  );
  const installed = new Set<string>();
  for (const resource of terraform) {
    if (resource.type === "helm_release") {
      const release = releaseIn(resource);
      const dir = chartFolders(release, root).find((each) => files.includes(posix.join(each, "Chart.yaml")));
      if (dir) installed.add(dir);
      plan.releases.push({ ...release, package: dir ? chartPackage(dir, release.name, files) : undefined });
      continue;
    }
    const objects = objectsInResource(resource);
    plan.declared.push(...(objects ?? []));
    if (!objects)
      plan.unsized.push(
        notRead(resource, resource.address, `The manifest of ${resource.address} holds an unknown or secret value`),
      );
  }

  const read = files
    .filter((file) => (hasManifestName(file) || named.includes(file)) && !holds(file))
    .flatMap((file) => readFile(sources, file) ?? []);
  const folders = byFolder(read, ({ names }) => names);
  const packages = candidates
    .filter(({ dir }) => !installed.has(dir))
    .map(({ package: whole, isPlain, ...candidate }) => {
      const parts = isPlain ? whole.inputs.filter((file) => !KUSTOMIZATION.test(file)) : undefined;
      return {
        ...candidate,
        ...(parts ? { items: parts.flatMap((file) => readFile(sources, file) ?? []) } : { package: whole }),
      };
    });
  const { chosen, passedOver, overlapping } = chooseSet<Candidate & { items?: typeof read; package?: Package }>(
    named.length > 0 ? packages : [...folders, ...packages],
    stage,
    sources.applied,
  );
  const taken = [...chosen.flatMap(({ items = [] }) => items), ...(named.length > 0 ? read : [])];
  // A policy that is kept apart from the workloads guards them all the same.
  const apart = read
    .filter(({ file, names }) => names.length === 0 && !isSample(file) && (stageIn(file) ?? stage) === stage)
    .flatMap(({ objects }) => objects.filter(({ body }) => sources.platform.ownApis.test(String(body.apiVersion))));
  plan.objects = [...apart, ...taken.flatMap(({ objects }) => objects)];
  plan.unsized.push(...taken.flatMap(({ unsized }) => unsized));
  plan.packages = chosen.flatMap((candidate) => candidate.package ?? []);
  const best = chosen.findLast(({ names }) => names.length > 0);
  if (best && passedOver.length > 0) plan.warnings.push(passedOverWarning(best.file, passedOver));
  for (const { file, names } of overlapping) {
    const message = `These manifests share a workload with others that were read, so ${listed(names)} is not counted. Choose with --manifests.`;
    plan.warnings.push({ code: "manifests-overlap", file, line: 1, message });
  }
  plan.files = [
    ...read.map(({ file }) => file),
    ...[...candidates, ...plan.releases].flatMap((each) => each.package?.inputs ?? []),
  ];
  return plan;
}

/** Undefined for a file that is no manifest. What cannot be read goes by its file's name among the workloads. */
function readFile({ project, named, platform }: ManifestSources, file: string) {
  const text = manifestText(project, file, named.length > 0);
  if (text !== undefined && !mayBeManifest(text)) return undefined;
  const apis = text?.match(/^apiVersion:.*/gm);
  if (apis?.every((line) => platform.foreignApis.test(line))) return undefined;
  const { documents, broken } = parseManifest(file, text ?? "");
  const isTemplate = broken.length > 0 && TEMPLATE.test(text ?? "");
  const fault = isTemplate ? "The file is a template" : broken.length > 0 && "This document is not valid YAML";
  const why =
    text === undefined ? `The file is over the limit of ${MAX_MANIFEST_MB} MB` : mayAskForCapacity(text) && fault;
  const objects = isTemplate ? [] : documents.filter(({ body }) => !platform.foreignApis.test(String(body.apiVersion)));
  return {
    file,
    objects,
    unsized: why ? [notRead({ file, line: broken[0] ?? 1 }, file, why)] : [],
    names: [...workloadNames(objects), ...(why ? [posix.basename(file)] : [])],
  };
}

function notRead({ file, line }: Location, name: string, why: string): Unsized {
  const message = `${why}, so what it declares is left out. Pass the manifests as they are applied with --manifests.`;
  return { code: "manifest-not-read", name, file, line, message };
}

function passedOverWarning(file: string, folders: string[]): TerraformWarning {
  const message = `Other manifests look like copies, samples or other stages, and are not counted: ${listed(folders, 5)}. Choose with --manifests.`;
  return { code: "manifests-passed-over", file, line: 1, message };
}
