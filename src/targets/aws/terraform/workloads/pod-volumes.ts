import { posix } from "node:path";
import { remember } from "../../../../data/lists.ts";
import { snakeCase } from "../../../../data/strings.ts";
import type { EnvironmentVariable } from "../../../../infra/containers.ts";
import {
  inNamespace,
  type MountedFile,
  type MountedFolder,
  type PodContainerFacts,
  type PodSet,
} from "../../../../infra/kubernetes.ts";
import { type HclObject, hclCall } from "../hcl/tree.ts";
import type { DesignItem } from "../stack/design-index.ts";
import { slugOf } from "../stack/names.ts";
import type { Stack } from "../stack/stack.ts";

// Fargate mounts only folders, which start empty and are root's, and gives a secret only as a variable. So a first
// container writes each file to a volume, from a variable of its own. From awsdocs/amazon-ecs-developer-guide at 49232cf,
// bind-mounts.md and secrets-envvar-secrets-manager.md, read on 2026-12-31.

/** Where a container that prepares a volume has it. */
export const STAGING = "/volumes";

export interface Mount {
  volume: string;
  path: string;
}

export interface PodVolumes {
  mounts: Map<PodContainerFacts, Mount[]>;
  /** Those that must first get what the container's image has at their path. */
  seeded: Map<PodContainerFacts, Mount[]>;
  /** The variables that design-refs/aws/write-files.mjs takes the files from, and its list of them. */
  variables: EnvironmentVariable[];
  list: HclObject;
}

export function planVolumes(stack: Stack, item: DesignItem, pod: PodSet, containers: PodContainerFacts[]): PodVolumes {
  const all = containers.flatMap(({ folders }) => folders);
  const [files, scratch] = [[] as HclObject[], new Set<string>()];
  const variables = new Map<string, EnvironmentVariable>();
  const plan = { mounts: new Map<PodContainerFacts, Mount[]>(), seeded: new Map<PodContainerFacts, Mount[]>() };
  for (const [at, container] of containers.entries()) {
    const [mounts, seeded] = [new Map<string, Mount>(), new Set<Mount>()];
    const owner = container.user && Number.parseInt(container.user, 10);
    // Whole folders come first, so that a single file can go into one of them.
    for (const folder of container.folders.toSorted(
      (a, b) => Number(a.keeps_folder ?? 0) - Number(b.keeps_folder ?? 0),
    )) {
      const { path, keeps_folder } = folder;
      if (!isMountable(folder, all)) {
        const where = keeps_folder ? posix.join(path, folder.files?.[0]?.path ?? "") : path;
        stack.addTask(
          item,
          `Nothing is mounted at ${where} in ${container.name}. Give it a volume, or put the files in its image.`,
        );
        continue;
      }
      if (isOwnTemporary(folder, all)) continue;
      const mount = remember(mounts, path, () => {
        const made = {
          path,
          volume: folder.scratch ? slugOf(`empty-${folder.scratch}`) : `files-${at}-${mounts.size}`,
        };
        if (keeps_folder) seeded.add(made);
        return made;
      });
      const staged = posix.join(STAGING, mount.volume);
      if (folder.scratch) scratch.add(staged);
      for (const file of folder.files ?? []) {
        const variable = remember(variables, `${file.source} ${file.key}`, () =>
          variableFor(stack, item, pod, file, variables),
        );
        const format = file.key === undefined ? "json" : file.is_binary ? "base64" : undefined;
        files.push({
          path: posix.join(staged, file.path),
          variable: variable.name,
          format,
          mode: file.mode.toString(8),
          owner,
        });
      }
    }
    plan.mounts.set(container, [...mounts.values()]);
    plan.seeded.set(container, [...seeded]);
  }
  return {
    ...plan,
    variables: [...variables.values()],
    list: { FILES: hclCall("jsonencode", { files, scratch: [...scratch] }) },
  };
}

/** ECS cannot mount a part of a volume that is also mounted whole, nor anything over the root. */
function isMountable({ path, scratch, files }: MountedFolder, all: MountedFolder[]): boolean {
  if (path === "/") return false;
  return scratch ? !all.some((each) => scratch.startsWith(`${each.scratch}/`)) : files !== undefined;
}

/** Kubernetes needs a volume for it only because the image is read-only there. */
function isOwnTemporary(folder: MountedFolder, all: MountedFolder[]): boolean {
  const isShared = all.some((each) => each !== folder && each.scratch?.split("/")[0] === folder.scratch);
  return folder.path === "/tmp" && folder.scratch !== undefined && !isShared;
}

function variableFor(
  stack: Stack,
  item: DesignItem,
  pod: PodSet,
  file: MountedFile,
  others: Map<string, EnvironmentVariable>,
): EnvironmentVariable {
  const { source, key, text, is_binary } = file;
  if (text) return { name: `FILE_${others.size + 1}`, value: text, refersTo: [] };
  const stem = snakeCase(`file_${source.replace(/^\w+ /, "")}_${key ?? "all"}`).toUpperCase();
  const name = [...others.values()].some((each) => each.name === stem) ? `${stem}_${others.size + 1}` : stem;
  const content = key
    ? `the key ${key} of the ${source}, ${is_binary ? "in base64" : "as text"}`
    : `the ${source}, as a JSON object with the text of each key`;
  stack.addTask(
    item,
    `The secret for ${name} becomes ${key ? "a file" : "files"} when the task starts. Give it ${content}.`,
  );
  const sameAs = `${item.address} ${inNamespace(pod.name).namespace} ${source} ${key}`;
  return { name, isSecret: true, sameAs, refersTo: [] };
}
