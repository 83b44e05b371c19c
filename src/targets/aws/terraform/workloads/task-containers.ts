import { posix } from "node:path";
import { distinct } from "../../../../data/lists.ts";
import type { Container } from "../../../../infra/containers.ts";
import { known } from "../../../../infra/field.ts";
import type { PodContainerFacts, PodSet } from "../../../../infra/kubernetes.ts";
import type { HclObject } from "../hcl/tree.ts";
import type { DesignItem } from "../stack/design-index.ts";
import type { Stack } from "../stack/stack.ts";
import { containersOf, podOf } from "./containers.ts";
import { type Mount, planVolumes, STAGING } from "./pod-volumes.ts";
import { runsScript } from "./scripts.ts";

export const MAIN_CONTAINER = "app";
const ROOT = "0";
/** Copies each folder of an image, where it has one, to the volume after it. */
const COPY_FOLDERS = 'while [ $# -gt 0 ]; do [ ! -d "$1" ] || cp -a "$1/." "$2" || exit 1; shift 2; done';

export interface TaskContainer {
  name: string;
  container: Container;
  /** Variables that the generator sets. */
  fixed?: HclObject;
  /** What its definition has beyond what any container's does. */
  extra?: HclObject;
}

/** The containers of a task, the main one first, with the empty volumes that a pod's need. */
export function taskContainers(stack: Stack, item: DesignItem): { containers: TaskContainer[]; scratch: string[] } {
  const pod = podOf(item);
  if (pod?.containers.some(({ isInit, proxies }) => !isInit && !proxies)) return ofPod(stack, item, pod);
  return { containers: containersOf(item).map((container, at) => ({ name: nameAt(at), container })), scratch: [] };
}

function nameAt(index: number, kind = "sidecar"): string {
  return index === 0 ? MAIN_CONTAINER : `${kind}-${index}`;
}

/**
 * Each of those that come first waits for the one before, and the rest for the last of them. SUCCESS may be asked only of
 * a container that is not essential (awsdocs/amazon-ecs-developer-guide at 49232cf, task_definition_parameters.md, read
 * on 2026-12-31).
 */
function ofPod(stack: Stack, item: DesignItem, pod: PodSet) {
  const own = pod.containers.filter(({ proxies }) => !proxies);
  const { mounts, seeded, variables, list } = planVolumes(stack, item, pod, own);
  const origin = { resource: item.address };
  const scratch = distinct([...mounts.values()].flat().map(({ volume }) => volume));
  const described = (container: PodContainerFacts, at: number): TaskContainer => ({
    name: nameAt(at, container.runsToEnd ? "init" : undefined),
    container: { ...container, mounts: modelled(item, mounts.get(container) ?? []) },
    extra: { essential: !container.runsToEnd, user: container.user },
  });
  const writer = (): TaskContainer => ({
    name: "write-files",
    container: {
      environment: variables.map((variable) => known(variable, origin)),
      mounts: modelled(item, scratch.map(staged)),
    },
    fixed: list,
    extra: { essential: false, ...runsScript(stack, "write-files.mjs") },
  });
  const first = [
    ...own.flatMap((container, at) => copier(stack, item, container, at, seeded.get(container) ?? [])),
    ...(scratch.length > 0 ? [writer()] : []),
    ...own.flatMap((container, at) => (container.isInit ? described(container, at) : [])),
  ];
  const after = (before: TaskContainer | undefined, each: TaskContainer): TaskContainer => {
    const dependsOn = before && [
      { containerName: before.name, condition: before.extra?.essential ? "START" : "SUCCESS" },
    ];
    return { ...each, extra: { ...each.extra, dependsOn } };
  };
  const rest = own.flatMap((container, at) => (container.isInit ? [] : after(first.at(-1), described(container, at))));
  return { containers: [...rest, ...first.map((each, at) => after(first[at - 1], each))], scratch };
}

/** A volume hides the image's folder, so one that is only to add a file starts as a copy of that. */
function copier(
  stack: Stack,
  item: DesignItem,
  { name, image }: PodContainerFacts,
  at: number,
  folders: Mount[],
): TaskContainer[] {
  if (folders.length === 0) return [];
  stack.addTask(
    item,
    `ECS mounts only folders, so the image of ${name} first copies ${folders.map(({ path }) => path).join(", ")} to a volume. Check that it has sh and cp.`,
  );
  const words = folders.flatMap(({ path, volume }) => [path, staged(volume).path]);
  const container = {
    image,
    mounts: modelled(
      item,
      folders.map(({ volume }) => staged(volume)),
    ),
  };
  const extra = { essential: false, user: ROOT, entryPoint: ["sh", "-c", COPY_FOLDERS, "sh"], command: words };
  return [{ name: `copy-folders-${at}`, container, extra }];
}

function staged(volume: string): Mount {
  return { volume, path: posix.join(STAGING, volume) };
}

function modelled({ address }: DesignItem, mounts: Mount[]): Container["mounts"] {
  return mounts.map(({ volume, path }) => ({ volume, path: known(path, { resource: address }) }));
}
