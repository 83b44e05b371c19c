import { INLINED_VARIABLE } from "../../../code/environment.ts";
import { distinctBy } from "../../../data/lists.ts";
import { exclusion } from "../../../project/exclusion.ts";
import { listOwnFiles } from "../../../project/own-files.ts";
import { listed } from "../../../report/text.ts";
import type { Context } from "../../../runner/workflow.ts";
import { type ImageBuild, locateBuilds } from "../../../sources/gcp/code/builds.ts";
import { mainImagesOf } from "../../../targets/aws/terraform/builders/registries.ts";
import type { Stack } from "../../../targets/aws/terraform/stack/stack.ts";
import { containersOf } from "../../../targets/aws/terraform/workloads/containers.ts";
import type { TerraformChoices } from "../artifacts.ts";

/** By each task definition's label, how its image is built. It is read from the original code, so that a port changes no output. */
export async function imageBuilds(context: Context, stack: Stack): Promise<Map<string, ImageBuild>> {
  const workloads = [...mainImagesOf(stack)].map(([item, { source }]) => ({
    name: stack.at("aws_ecs_task_definition", item).label,
    image: source,
  }));
  if (workloads.length === 0) return new Map();
  const folder = (await context.original()) ?? context.project;
  const isExcluded = exclusion(context.choice<TerraformChoices>("terraform"));
  const files = listOwnFiles(folder).files.filter((file) => !isExcluded(file));
  return locateBuilds(folder, files, workloads);
}

export const BUILD_SCRIPT = "build-images.sh";

/** What build-images.sh works on: a row for each image. Also leaves a task where a copy of the image cannot work. */
export function buildRows(stack: Stack, builds: Map<string, ImageBuild>): string[][] {
  const rows = [...mainImagesOf(stack)].map(([item, { source, output = "", architecture }]) => {
    const { label, body } = stack.at("aws_ecs_task_definition", item);
    const { dockerfile = "", context = "" } = builds.get(label) ?? {};
    const names = (containersOf(item)[0].environment ?? []).map(({ value }) => value?.name ?? "");
    const inlined = names.filter((name) => INLINED_VARIABLE.test(name));
    if (inlined.length > 0)
      stack.addTask(
        item,
        `A bundler writes ${listed(inlined, 20)} into the image, so a copy keeps GCP's values. Declare each as an ARG in the Dockerfile, before its build, and run scripts/${BUILD_SCRIPT}.`,
      );
    const [name, prefix] = [label.replaceAll("_", "-"), label.toUpperCase()];
    return [name, prefix, String(body?.family), source, output, architecture, dockerfile, context, label];
  });
  return distinctBy(rows, ([, , , source]) => source);
}
