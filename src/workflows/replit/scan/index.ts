import { distinctBy, groupBy, sortedBy } from "../../../data/lists.ts";
import { InputError } from "../../../project/input-error.ts";
import { newInterpreter } from "../../../sources/app/evaluate/interpreter.ts";
import type { AppFiles } from "../../../sources/app/project/files.ts";
import { type AppProject, openProject } from "../../../sources/app/project/project.ts";
import type { ScanReport, ScanWarning } from "../../../sources/app/report.ts";
import { listRoutes } from "../../../sources/app/routes/routes.ts";
import { startApp } from "../../../sources/app/routes/start.ts";
import { readAuth } from "./findings/auth.ts";
import type { ScanContext } from "./findings/context.ts";
import { dataFolders } from "./findings/data-folders.ts";
import { envReads, envVars } from "./findings/env.ts";
import { browserApis, pages } from "./findings/front-end.ts";
import { readHosting } from "./findings/hosting.ts";
import { replitLockIns, scored } from "./findings/lock-ins.ts";
import { packagesOf } from "./findings/packages.ts";
import { startedPrograms } from "./findings/programs.ts";
import { readReplit } from "./findings/replit-files.ts";
import { services } from "./findings/services.ts";
import { readStack } from "./findings/stack.ts";
import { otherCode } from "./findings/texts.ts";
import { readDatabase } from "./tables/database.ts";

const OTHER_LANGUAGE =
  /(^|\/)(go\.mod|Cargo\.toml|Gemfile|composer\.json|pom\.xml|pubspec\.yaml|index\.php|[^/]+\.csproj)$/;
const SERVES_PAGES_ALONE = /^(none|next|streamlit|gradio|dash)$/;

/** Reads the project, and runs and writes nothing. `deep` adds what each route takes and gives. */
export async function scan(folder: string, options: { deep?: boolean } = {}): Promise<ScanReport> {
  return (await scanWithFiles(folder, options)).report;
}

/** The report, and the files that it rests on. */
export async function scanWithFiles(
  folder: string,
  { deep = false },
): Promise<{ report: ScanReport } & Pick<AppProject, "files" | "imports">> {
  const project = await openProject(folder);
  const { files } = project;
  const markup = otherCode(files);
  if (files.sources.size + markup.length + project.manifests.length === 0 && !project.config.file)
    throw new InputError("The project holds no app: no JavaScript, TypeScript, Python or HTML, and no .replit.");
  const vm = newInterpreter(project);
  const started = startApp(vm);
  const used = started.reached.length > 0 ? project.imports.reach(started.reached) : new Set(files.sources.keys());
  const database = readDatabase(vm, used);
  const routes = listRoutes(vm, started.routers, deep ? database.tables : undefined);
  // With no entry known, any script may be the browser's.
  const isServer = (path: string) => (started.reached.length > 0 ? !/\.[jt]sx$/.test(path) : path.endsWith(".py"));
  const server = [...files.sources.values()].filter(({ path }) => used.has(path) && isServer(path));
  const context: ScanContext = {
    project,
    vm,
    used,
    server,
    markup,
    reads: envReads(project, markup),
    routes: routes.live,
    guardsReadSession: routes.guardsReadSession,
    database,
  };
  const { stack, commands } = readStack(context, started);
  const { needs, ports, hazards } = readHosting(context);
  const lockIns = replitLockIns(context).filter(
    ({ kind }) => kind !== "replit-postgres" || database.types.includes("postgres"),
  );
  const auth = readAuth(context, lockIns);
  const found = {
    name: project.manifests.find(({ path, name }) => path === "." && name)?.name ?? "app",
    stack,
    commands,
    ports,
    auth,
    database,
    api_routes: routes.live,
    unregistered_routes: routes.unregistered,
    env_vars: envVars(context.reads, auth.method === "replit-auth"),
    external_services: services(context),
    pages: pages(context),
    browser_apis: browserApis(context),
    needs,
    ...startedPrograms(context, stack),
    data_folders: dataFolders(context),
    replit: readReplit(context),
    lock_in: scored([...lockIns, ...hazards]),
  };
  const warnings = [
    ...overallWarnings(found, context),
    ...sortedBy(files.warnings, ({ file, code }) => `${file}\0${code}`),
  ];
  const report = {
    ...found,
    file_stats: fileStats(files),
    warnings: distinctBy(warnings, (one) => JSON.stringify(one)),
  };
  return { report, files, imports: project.imports };
}

function overallWarnings(
  { stack, api_routes, database }: Pick<ScanReport, "stack" | "api_routes" | "database">,
  { project, used }: ScanContext,
): ScanWarning[] {
  const silent = stack.frameworks.filter(
    (name) => !SERVES_PAGES_ALONE.test(name) && !api_routes.some(({ framework }) => framework === name),
  );
  const warnings: ScanWarning[] = silent.map((name) => ({
    code: "no-routes",
    message: `A server was found (${name}), and none of its routes. Either it has none, or the scan cannot follow how they are declared.`,
    ...(stack.entry && { file: stack.entry }),
  }));
  const warn = (code: ScanWarning["code"], message: string, file: string | undefined, line?: number) =>
    file && warnings.push({ code, message, file, ...(line && { line }) });
  if (database.type === "none")
    warn("no-connection", "This file declares tables, but the app connects to no database.", database.schema_files[0]);
  for (const { name, file, line } of packagesOf(project, "unread_orms", used))
    if (used.has(file)) warn("unread-schema", `Tables that are declared with ${name} are not read.`, file, line);
  const foreign = project.files.all.find((path) => OTHER_LANGUAGE.test(path));
  warn("other-language", "Only Node and Python code is read, and this belongs to another language.", foreign);
  return warnings;
}

function fileStats({ all, sources, leftOut }: AppFiles): ScanReport["file_stats"] {
  const left_out = sortedBy(
    groupBy(leftOut, ({ as }) => as),
    ([as]) => as,
  ).map(([as, group]) => {
    const paths = group.map(({ path }) => path).sort();
    return { as, count: paths.length, examples: paths.slice(0, 3) };
  });
  return { total_files: all.length, source_files: sources.size, left_out };
}
