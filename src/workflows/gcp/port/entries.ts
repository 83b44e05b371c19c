import { startCommandOf } from "../../../code/dockerfile.ts";
import { commandEntries, type EntryPoint } from "../../../sources/app/project/entries.ts";
import { type AppProject, openProject } from "../../../sources/app/project/project.ts";
import type { ImageBuild } from "../../../sources/gcp/code/builds.ts";
import { attributeAt } from "../../../targets/aws/terraform/checks/root.ts";
import type { Runtime } from "../../../targets/aws/terraform/checks/runtimes.ts";
import type { ProjectCode } from "./project.ts";

/** The files that an image starts, by its Dockerfile. */
export function entriesOf(app: AppProject, { dockerfiles }: ProjectCode, build: ImageBuild): EntryPoint[] {
  const text = dockerfiles.find(({ file }) => file === build.dockerfile)?.text ?? "";
  return commandEntries(app, build.context, startCommandOf(text));
}

/**
 * For each workload whose start is known, the files that only others' starts lead to. Images often copy one folder, and
 * each runs a part of it.
 */
export async function othersCode(
  workloads: Runtime[],
  builds: Map<string, ImageBuild>,
  code: ProjectCode,
): Promise<Map<string, (file: string) => boolean>> {
  const started = workloads.flatMap(({ name, resource }) => {
    const build = builds.get(name);
    const hasOwnCommand = ["entryPoint", "command"].some((key) =>
      attributeAt(resource.config, `container_definitions.0.${key}`),
    );
    return build && !hasOwnCommand ? { name, build } : [];
  });
  if (started.length < 2) return new Map();
  const app = await openProject(code.folder);
  const reached = started
    .map(({ name, build }) => ({ name, files: app.imports.reach(entriesOf(app, code, build).map(({ path }) => path)) }))
    .filter(({ files }) => files.size > 0);
  const all = new Set(reached.flatMap(({ files }) => [...files]));
  return new Map(reached.map(({ name, files }) => [name, (file: string) => all.has(file) && !files.has(file)]));
}
