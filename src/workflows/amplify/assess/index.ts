import type { AssessedResource, Assessment } from "../../../generated/amplify/assessment.ts";
import { readApp } from "../gen1/app.ts";
import type { Repository } from "../gen1/locate.ts";
import { idOf, SUPPORT } from "../tables.ts";
import { findingsFrom, PROJECT, tasksFrom } from "./findings.ts";
import { assessGenerate } from "./generate.ts";
import { partsOf } from "./parts.ts";
import { assessRefactor, dataOf } from "./refactor.ts";
import { type Signal, signal } from "./signal.ts";
import { clientSignals } from "./signals/client.ts";
import { cycleSignals } from "./signals/cycles.ts";
import { dependenciesOf, dependencySignals, graphOf } from "./signals/dependencies.ts";
import { resourceSignals } from "./signals/index.ts";
import { packageSignals } from "./signals/packages.ts";
import { hostingOf, projectSignals } from "./signals/project.ts";

/** Asks each step what it can do with each resource, and adds what neither step would notice. */
export async function assess(repository: Repository, folder: string, env?: string): Promise<Assessment> {
  const app = await readApp(repository, folder, env);
  const answers = app.resources.map((resource) => ({
    resource,
    generate: assessGenerate(app, resource),
    refactor: assessRefactor(resource),
  }));
  const skipped = answers.filter(({ generate }) => !generate.supported).map(({ resource }) => resource);
  const graph = graphOf(app, skipped);
  const acrossFunctions = [cycleSignals(app), packageSignals(app)];
  const hosting = app.hosting.map(hostingOf);
  const findings = findingsFrom([
    ...answers.map(({ resource, generate, refactor }): [string, Signal[]] => [
      resource.id,
      [
        ...refactor.signals,
        ...generate.signals,
        ...resourceSignals(resource, app),
        ...dependencySignals(resource, graph),
        ...acrossFunctions.flatMap((signals) => signals.get(resource) ?? []),
      ],
    ]),
    ...hosting.map((host): [string, Signal[]] => [
      idOf({ category: "hosting", ...host }),
      signal("unsupported-hosting", !host.supported && host, host.kind),
    ]),
    [PROJECT, [...projectSignals(app), ...clientSignals(app.client, app)]],
  ]);
  const resources = answers.map(
    ({ resource, generate, refactor }): AssessedResource => ({
      category: resource.category,
      resourceName: resource.resourceName,
      service: resource.service,
      ...resource.place(),
      generate: { supported: generate.supported, notes: generate.notes },
      refactor: { supported: refactor.supported, notes: refactor.notes },
      imported: resource.imported,
      data: dataOf(resource),
      depends_on: dependenciesOf(resource, graph).map(({ id }) => id),
      parts: partsOf(resource),
    }),
  );
  const { cli, as_of, gen1_end_of_life } = SUPPORT;
  return {
    app: app.name,
    env: app.env,
    environments: app.environments,
    folder: app.folder,
    other_projects: repository.projects.filter((other) => other !== folder),
    source: app.listing.file,
    rules: { cli, as_of, gen1_end_of_life },
    blocked: resources.some(({ refactor }) => !refactor.supported),
    resources,
    hosting,
    findings,
    todo: tasksFrom(findings),
    warnings: app.warnings,
  };
}
