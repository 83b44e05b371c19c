import { join, posix } from "node:path";
import { accessPath, boundNames, nodesOfKind, stringValue } from "../../../code/ast.ts";
import { distinctBy, remember } from "../../../data/lists.ts";
import { lineAt } from "../../../data/strings.ts";
import type { Gen2Code } from "../../../generated/amplify/generate.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import type { Difference } from "../compare/gen1.ts";
import { findNamed } from "../compare/names.ts";
import { sourceDifferences } from "../compare/source.ts";
import { type Gen1App, readApp } from "../gen1/app.ts";
import { tableSettings } from "../gen1/flags.ts";
import { isGen1 } from "../gen1/locate.ts";
import { modelTables } from "../gen1/model-tables.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { type ParsedBackend, parseBackend } from "../gen2/backend.ts";
import { definitionOptions } from "../gen2/definitions.ts";
import { modelLookups } from "../gen2/edits.ts";
import type { BackendModule } from "../gen2/modules.ts";
import { declaredPackages, installedIn, packagesImportedBy } from "../gen2/packages.ts";
import { writtenModels } from "../gen2/schema.ts";
import { withBranch } from "../git.ts";
import { NO_GEN1_FILES } from "../not-checked.ts";
import { backendOf } from "./checkout.ts";
import { clientSources } from "./client.ts";
import { problemAt } from "./gen2-code.ts";
import { lockfileFaults } from "./lockfile.ts";
import { builtNameFaults, movedNames } from "./moved-names.ts";

const BUILD_STEPS = [
  "synthesis with tsx and esbuild",
  "tsc",
  "an import of each bundled handler",
  "Amplify's table validator",
];

const gen1Apps = new WeakMap<CheckContext, Promise<Gen1App | undefined>>();

/** What is wrong with the code in `root` that shows with nothing installed. */
export async function sourceFaults(context: CheckContext, code: Gen2Code, root: string): Promise<Problem[]> {
  const backend = await parseBackend(root, read(context, "assessment.json"));
  const app = await lockedApp(context);
  if (!app) context.notChecked(NO_GEN1_FILES);
  return [
    ...backend.modules.flatMap(undefinedResources),
    ...unknownModels(backend),
    ...(await missingPackages(context, backend)),
    ...(await lockfileFaults(root, read(context, "assessment.json").folder)),
    ...(app ? differenceFaults(context, code, app, (resource) => sourceDifferences(resource, backend, app)) : []),
  ];
}

/** Builds the code that is checked out, and compares its templates with Gen1. Undefined when it may not be run. */
export async function buildFaults(context: CheckContext, code: Gen2Code): Promise<Problem[] | undefined> {
  const description = `building the Gen2 backend with the project's own packages (${BUILD_STEPS.join(", ")}), which runs its code, with no credentials and no network`;
  if (!(await context.requireCommands("commands", { steps: BUILD_STEPS }, description))) return undefined;
  const [{ BUILD_LOG, buildBackend }, { templateDifferences }, { refusedOperations }] = await Promise.all([
    import("../build/run.ts"),
    import("../compare/templates.ts"),
    import("./operations.ts"),
  ]);
  const assessment = read(context, "assessment.json");
  const { folder, resources } = assessment;
  const { handlers } = await parseBackend(context.project, assessment);
  const callers = [...(await clientSources(context.project, assessment)), ...[...handlers.values()].flat()];
  const [app, branch, manual] = [await lockedApp(context), code.deploys_as ?? "", reasons(context, "manual_code")];
  const tables = app?.resources.flatMap((api) => modelTables(api.schema, tableSettings(app, api))) ?? [];
  const names = context.phase === "refactor" ? await movedNames(context, app) : [];
  const request = { folder: join(context.project, folder), branch, tables };
  return buildBackend(request, ({ failures, assembly, refusedImports = new Map() }) => [
    ...failures.flatMap(({ step, message, lambda }): Problem[] => {
      const owner =
        lambda &&
        resources.find(
          ({ category, resourceName }) => category === "function" && findNamed([lambda], [resourceName], branch),
        );
      const field = owner ? `function/${owner.resourceName}/load` : step;
      const log = step === "packages" || step === "cycle" ? "" : ` The log is ${posix.join(folder, BUILD_LOG)}.`;
      const fix = `check ${context.phase}`;
      return manual.has(field)
        ? []
        : [{ file: backendOf(context), path: [field], reason: "command_failed", message: message + log, fix }];
    }),
    ...(app && assembly
      ? differenceFaults(context, code, app, (resource) =>
          templateDifferences(resource, { assembly, app, branch, refusedImports }),
        )
      : []),
    ...(assembly ? refusedOperations(context, assembly, callers) : []),
    ...(app && assembly ? builtNameFaults(context, names, { assembly, app, branch }) : []),
  ]);
}

/** Gen1 as it was locked: on its branch or, once that is gone, as it was assessed. */
export function lockedApp(context: CheckContext): Promise<Gen1App | undefined> {
  const { folder, env } = read(context, "assessment.json");
  const appIn = async (root: string | undefined) =>
    root && isGen1(root, folder)
      ? readApp({ root, files: [], projects: [folder] }, folder, env ?? undefined)
      : undefined;
  return remember(gen1Apps, context, async () => {
    const { branch } = read(context, "lock.json");
    return (branch && (await withBranch(context.project, branch, appIn))) || appIn(await context.original());
  });
}

function differenceFaults(
  context: CheckContext,
  code: Gen2Code,
  app: Gen1App,
  differencesOf: (resource: Gen1Resource) => Difference[],
): Problem[] {
  const manual = reasons(context, "manual_code");
  return app.resources.flatMap((resource) => {
    const place = code.defined.find(({ item }) => item === resource.id);
    if (!place || manual.has(resource.id)) return [];
    // A model that is left out takes its table, its owner and its fields with it.
    const isExcused = (part: string) =>
      [part, part.replace(/^(import|owner|schema):/, "")].some((name) => manual.has(`${resource.id}/${name}`));
    return differencesOf(resource)
      .filter(({ part }) => !isExcused(part))
      .map(({ part, message }) => problemAt(place, message, `${resource.id}/${part}`));
  });
}

/** `x.resources`, where nothing in the file gives `x` a value. */
function undefinedResources({ statements, placeOf }: BackendModule): Problem[] {
  const bound = new Set([
    ...nodesOfKind(statements, "import").flatMap(({ bindings }) => bindings.map(({ local }) => local)),
    ...[
      ...nodesOfKind(statements, "assign"),
      ...nodesOfKind(statements, "loop"),
      ...nodesOfKind(statements, "function").flatMap(({ params }) => params),
    ].flatMap(({ target }) => boundNames(target)),
    "this",
  ]);
  return nodesOfKind(statements, "member")
    .filter(({ object, key }) => stringValue(key) === "resources" && object.kind === "name" && !bound.has(object.name))
    .map(({ object }) =>
      problemAt(placeOf(object), `${accessPath(object)} is not defined, so the backend would not build.`),
    );
}

function unknownModels({ modules, deployed }: ParsedBackend): Problem[] {
  const models = deployed.definitions.filter(({ callee }) => callee === "defineData").flatMap(writtenModels);
  return modules.flatMap((module) =>
    modelLookups(module)
      .filter(({ value }) => models.length > 0 && !models.includes(value))
      .map((key) =>
        problemAt(
          module.placeOf(key),
          `The schema has no model ${key.value}, so it has no such table. Its models are ${models.join(", ")}.`,
        ),
      ),
  );
}

/** Gen1 took the AWS SDK from the Lambda runtime, and Gen2 bundles all that a handler imports. */
async function missingPackages(context: CheckContext, { root, handlers }: ParsedBackend): Promise<Problem[]> {
  const faults: Problem[] = [];
  for (const [definition, files] of handlers) {
    if (definitionOptions(definition).has("layers")) continue;
    for (const source of files) {
      const folder = posix.dirname(source.file);
      const declared = await declaredPackages(root, folder);
      for (const { name, at } of distinctBy(packagesImportedBy(source), ({ name }) => name)) {
        if (declared.has(name) || installedIn(join(context.project, folder), name)) continue;
        const place = { file: source.file, line: lineAt(source.text, at) };
        faults.push(problemAt(place, `No package.json lists ${name}, so the handler cannot be bundled. Add it.`));
      }
    }
  }
  return faults;
}
