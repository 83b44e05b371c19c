import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { distinct } from "../../../data/lists.ts";
import { withProgress } from "../../../exec/progress.ts";
import { failureOf, runShell } from "../../../exec/shell.ts";
import { guardOutbound } from "../../../parity/outbound/guard.ts";
import { openPool, type SandboxPool } from "../../../parity/sandbox/sandbox.ts";
import { readText } from "../../../project/text.ts";
import { isFile } from "../../../project/walk.ts";
import { listed } from "../../../report/text.ts";
import { listAppFiles } from "../../../sources/app/project/ignored.ts";
import type { ScanReport, Verification } from "../artifacts.ts";
import { PYTHON_INSTALL } from "../files/programs.ts";
import { hideAbsentPrograms } from "./absent-programs.ts";
import { backToProject, dockerIgnores } from "./dockerfile.ts";
import { type ContainerImage, containerImage, type Engine } from "./engine.ts";
import { RehearsalFault } from "./fault.ts";
import { HOST_RUNTIMES, hostVariables, linkVercelProject } from "./hosts.ts";
import { installTool, toolFolder } from "./tool-cache.ts";
import { appVariables, type Env, machineVariables, registryHosts, type Side } from "./variables.ts";

export const BUILD_SECONDS = 900;
const ABSENT_PROGRAMS = "absent-programs";
/** A .env that git would take may hold Replit's variables, and production's database. */
const DOT_ENV = /(^|\/)\.(env|dev\.vars)(\.(?!example$)[\w.]+)?$/;
/** Often committed although .gitignore names it, and a frozen install fails without it. */
const LOCKFILE = /(^|\/)(package-lock\.json|pnpm-lock\.yaml|(yarn|bun|uv|poetry)\.lock)$/;
/** Replit's own mirror of the npm registry, which answers nowhere else. */
const REPLIT_MIRROR = /https?:\/\/package-firewall\.replit\.local\/npm\//g;

/** One side of a rehearsal. */
export interface App extends Pick<Verification, "commands" | "tools" | "host" | "build_network"> {
  engine?: Engine;
  /** Only where the app ignores PORT. */
  port?: number;
  side: Side;
  folder: string;
  scan: ScanReport;
  /** The Dockerfile's variables, when the commands are the Dockerfile's. */
  image?: Env;
}

export interface BuiltApp extends App {
  /** Each start gets a fresh copy of what was built, as a container does. */
  copies: SandboxPool;
  container?: ContainerImage;
}

/** A copy of the project's own files, so that nothing ignored can prop the app up. */
export function copyApp(app: App): BuiltApp {
  const { files, leftOut } = listAppFiles(app.folder);
  const needed = leftOut.flatMap(({ path, as }) => (as === "minified" || LOCKFILE.test(path) ? [path] : []));
  const rules = join(app.folder, ".dockerignore");
  const isIgnored = dockerIgnores(app.image && isFile(rules) ? readText(rules) : undefined);
  const include = [...files, ...needed].filter((file) => !DOT_ENV.test(file) && !isIgnored(file));
  const copies = openPool({ project: app.folder, include });
  const lockfile = join(copies.origin.project, "package-lock.json");
  if (app.side === "old" && isFile(lockfile))
    writeFileSync(lockfile, readFileSync(lockfile, "utf8").replace(REPLIT_MIRROR, "https://registry.npmjs.org/"));
  const dockerfile = app.image ? readText(join(app.folder, "Dockerfile")) : "";
  if (!app.engine) {
    hideAbsentPrograms(dockerfile, app.scan, join(copies.origin.tmp, ABSENT_PROGRAMS));
    return { ...app, copies };
  }
  const image = containerImage(app.engine, appVariables(app.side, app.folder, app.scan));
  const prefix = backToProject(dockerfile);
  return { ...app, copies, container: { ...image, launch: (command, env) => image.launch(prefix + command, env) } };
}

/** Installs with the network, and builds with only the package registries. `refused` gets what a build called. */
export async function buildApp(app: BuiltApp, refused?: Set<string>): Promise<void> {
  const { host, commands } = app;
  const { project: cwd } = app.copies.origin;
  const variables = appVariables(app.side, app.folder, app.scan);
  const envWith = (image?: Env) => ({
    ...machineVariables(true),
    ...variables,
    ...image,
    ...toolsOf(app),
    PORT: "5000",
  });
  const run = (command: string, env: NodeJS.ProcessEnv, verb = "Building") =>
    withProgress(`${verb} the ${app.side} app`, () => runShell(command, { cwd, env, timeoutSeconds: BUILD_SECONDS }));

  if (app.container) {
    const result = await run(app.container.build.command, app.container.build.env);
    const fault = failureOf(result);
    if (!fault) return;
    const advice = "Fix the Dockerfile, or run its commands on this machine with --set engine=none.";
    throw new RehearsalFault("engine", `The build of the image by ${app.engine} ${fault}.`, advice, result);
  }
  if (commands.install) {
    // Without a virtual environment, pip would install into the user's own Python.
    const prefix = hasVirtualEnv(app) ? "python3 -m venv .venv && " : "";
    const result = await run(prefix + commands.install, envWith(), "Installing");
    const fault = failureOf(result);
    if (fault) throw commandFault(app, "install", fault, result);
  }
  if (host && !(host === "cloudflare" && existsSync(join(cwd, "node_modules/wrangler"))))
    await installTool(HOST_RUNTIMES[host].tool);
  if (host === "vercel") linkVercelProject(cwd, commands.build);

  for (const command of [host !== "vercel" && commands.build, host && HOST_RUNTIMES[host].build]) {
    if (!command) continue;
    const env = envWith(app.image);
    const guard = app.build_network ? undefined : await guardOutbound(env, undefined, registryHosts(cwd));
    const result = await run(command, guard?.env ?? env);
    const called = [...(guard?.close() ?? "").matchAll(/^connect (.*):\d+$/gm)]
      .map(([, name = ""]) => name)
      .filter((name) => !(host && HOST_RUNTIMES[host].own_calls.includes(name)));
    for (const name of called) refused?.add(name);
    const fault = failureOf(result);
    if (!fault) continue;
    if (called.length === 0) throw commandFault(app, "build", fault, result);
    const cause = `${fault}, after its calls to ${listed(distinct(called))} were refused: a build may reach only package registries`;
    const advice = "Keep what it downloads in the project, or let it out with --set build_network=yes.";
    throw commandFault(app, "build", cause, result, advice);
  }
}

function hasVirtualEnv({ scan, commands }: App): boolean {
  return scan.stack.runtime === "python" || PYTHON_INSTALL.test(`${commands.install} ${commands.build}`);
}

/** An install may use this machine's tools, and the running app only what its image would have. */
export function toolsOf(app: BuiltApp, isRunning = false): Env {
  const { copies, tools = [], host } = app;
  const { project, tmp } = copies.origin;
  const python = hasVirtualEnv(app);
  const cached = [...tools, ...(host ? [HOST_RUNTIMES[host].tool] : [])].map(toolFolder);
  const folders = [
    ...(python ? [join(project, ".venv/bin")] : []),
    ...[project, ...cached].map((folder) => join(folder, "node_modules/.bin")),
    ...(isRunning ? [join(tmp, ABSENT_PROGRAMS)] : []),
  ];
  return {
    PATH: [...folders, process.env.PATH ?? ""].join(delimiter),
    ...(python && { VIRTUAL_ENV: join(project, ".venv") }),
    ...(host && hostVariables(host, copies.origin)),
  };
}

export function commandFault(
  { side }: App,
  name: string,
  fault: string,
  output?: ConstructorParameters<typeof RehearsalFault>[3],
  ownAdvice?: string,
): RehearsalFault {
  const setting = side === "old" ? `old_${name}` : name;
  const advice =
    side === "old"
      ? `Choose another with --set ${setting}=COMMAND, or compare nothing with --set old_start=none.`
      : `Fix the app, or choose another with --set ${setting}=COMMAND.`;
  return new RehearsalFault(
    setting,
    `The ${side === "old" ? "original app's " : ""}${name} command ${fault}.`,
    ownAdvice ?? advice,
    output,
  );
}
