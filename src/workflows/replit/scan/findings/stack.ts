import { posix } from "node:path";
import { distinct, groupBy } from "../../../../data/lists.ts";
import { valueAt } from "../../../../data/values.ts";
import { shellWord } from "../../../../report/text.ts";
import { PACKAGES, type PackageGroup, SIGNALS } from "../../../../sources/app/catalogue.ts";
import { partsIn } from "../../../../sources/app/project/deployed-parts.ts";
import { type PackageManifest, stringList } from "../../../../sources/app/project/manifests.ts";
import type { AppProject } from "../../../../sources/app/project/project.ts";
import { replitCommand, workflowLines } from "../../../../sources/app/project/replit-config.ts";
import type { ScanReport } from "../../../../sources/app/report.ts";
import { settingsFile } from "../../../../sources/app/routes/django.ts";
import type { StartedApp } from "../../../../sources/app/routes/start.ts";
import type { ScanContext } from "./context.ts";
import { expoApp } from "./expo.ts";
import { packagePattern, packagesOf } from "./packages.ts";
import { withoutSecrets } from "./secrets.ts";
import { textsMatching } from "./texts.ts";

export function readStack(context: ScanContext, started: StartedApp): Pick<ScanReport, "stack" | "commands"> {
  const { project, used } = context;
  const { files, manifests } = project;
  const servers = serversOf(context, started);
  const frameworks = distinct(servers.map(({ name }) => name));
  const isPython = (path: string | undefined) => path?.endsWith(".py");
  // An app in both languages has an entry in each.
  const main = isPython(servers[0]?.file) === isPython(started.main?.path) ? started.main : undefined;
  const entry = (main ?? started.entries[0])?.path;
  const runtime = runtimeOf(project, servers[0]?.file ?? entry);
  const isUsed = { node: manifests.some((one) => one.runtime === "node"), python: [...used].some(isPython) };
  const runtimes = (["node", "python"] as const).filter((name) => name === runtime || isUsed[name]);
  const depth = ({ path }: PackageManifest) => (path === "." ? 0 : path.split("/").length);
  const [home] = manifests.filter((one) => one.runtime === runtime).sort((a, b) => depth(a) - depth(b));
  const has = (file: string) => files.all.includes(posix.join(home?.path ?? ".", file));
  const { name: manager = null, install = null } =
    SIGNALS.package_managers.find((row) => row.runtime === runtime && has(row.file)) ?? {};
  const first = (group: PackageGroup) => packagesOf(project, group)[0]?.name ?? null;
  const manage = files.all.find((path) => /(^|\/)manage\.py$/.test(path));
  const expo = expoApp(project);
  const stack: ScanReport["stack"] = {
    runtime,
    framework: frameworks[0] ?? "none",
    frontend: first("frontends") ?? (frameworks.includes("next") ? "react" : expo ? "expo" : null),
    ...(expo && { expo }),
    bundler: first("bundlers"),
    styling: first("styling") ?? (listsTailwind(project) ? "tailwind" : null),
    package_manager: manager,
    typescript: [...files.sources.keys()].some((path) => /\.[cm]?tsx?$/.test(path)),
    runtimes: runtimes.map((name) => ({ name, version: versionOf(project, name) })),
    frameworks,
    entry: frameworks[0] === "next" ? null : (entry ?? manage ?? null),
    app_object: runtime === "python" ? appObject(context, started, frameworks[0]) : null,
    workspaces: manifests.map(({ path, manifest, name, runtime: of, scripts, dependencies }) => ({
      path,
      manifest,
      name,
      runtime: of,
      dependencies,
      scripts: Object.fromEntries(Object.entries(scripts).map(([key, line]) => [key, withoutSecrets(line)])),
    })),
  };
  return { stack, commands: { install, ...commandsOf(project, home, manager ?? "npm") } };
}

/** The main one first. */
function serversOf(
  { project, routes, used, vm }: ScanContext,
  { routers }: StartedApp,
): { name: string; file: string }[] {
  const served = groupBy(routes, ({ framework }) => framework);
  const count = (name: string) => served.get(name)?.length ?? 0;
  const running = routers
    .filter(({ isApp, live }) => isApp && live)
    .map(({ framework, file }) => ({ name: framework.name, file }))
    .sort((a, b) => count(b.name) - count(a.name));
  const imported = packagesOf(project, "frameworks", used).filter(({ file }) => used.has(file));
  const dashboards = imported.filter(({ name }) => /^(streamlit|gradio|dash)$/.test(name) && routes.length <= 3);
  if (running.length > 0) return [...dashboards, ...running];
  const bare = vm.calls.find(({ name, call }) => call.live && /^https?\.createServer\(\)$/.test(name));
  return [...dashboards, ...imported, ...(bare ? [{ name: "http", file: bare.call.source.path }] : [])];
}

/** That of the file that starts the app, or else of what the project holds. */
function runtimeOf({ files, manifests }: AppProject, entryFile: string | undefined): ScanReport["stack"]["runtime"] {
  if (entryFile) return entryFile.endsWith(".py") ? "python" : "node";
  if (manifests.some(({ runtime }) => runtime === "node")) return "node";
  if ([...files.sources.values()].some(({ python }) => python)) return "python";
  if (files.all.some((path) => path.endsWith(".html"))) return "static";
  return files.sources.size > 0 ? "node" : "unknown";
}

function commandsOf({ config }: AppProject, home: PackageManifest | undefined, manager: string) {
  const script = (name: string) =>
    home?.scripts[name] && `${home.path === "." ? "" : `cd ${shellWord(home.path)} && `}${manager} run ${name}`;
  const deployed = (key: string) => replitCommand(valueAt(config.data, "deployment", key));
  const shown = (line: string | undefined) => (line ? withoutSecrets(line) : null);
  // A workspace's own build also checks types and builds what is never deployed. Replit runs neither.
  const builds = config.artifacts.flatMap(({ data }) => partsIn(data)).map(({ build }) => build);
  const ofParts = builds.length > 0 && builds.every(Boolean) ? builds.join(" && ") : undefined;
  return {
    build: shown(ofParts ?? deployed("build") ?? script("build")),
    start: shown(deployed("run") ?? script("start")),
    dev: shown(replitCommand(config.data.run) ?? workflowLines(config)[0] ?? script("dev")),
  };
}

/** Tailwind is named in a style sheet or PostCSS's config, and need never be imported. */
function listsTailwind({ files, manifests }: AppProject): boolean {
  const pattern = packagePattern(PACKAGES.styling.tailwind ?? []);
  return (
    manifests.some(({ dependencies }) => dependencies.some((name) => pattern.test(name))) &&
    files.named(/\.css$/).some(({ text }) => text.includes("tailwind"))
  );
}

function versionOf({ config, manifests }: AppProject, name: "node" | "python"): string | null {
  const stated = [
    ...stringList(config.data.modules).filter((module) => module.startsWith(name)),
    ...config.nixPackages
      .map((one) => one.name.replace(/^python3(?=\d)/, "python3."))
      .filter((one) => one.startsWith(name)),
    ...manifests.flatMap(({ data }) =>
      stringList(
        name === "node"
          ? valueAt(data, "engines", "node")
          : (valueAt(data, "project", "requires-python") ?? valueAt(data, "tool", "poetry", "dependencies", "python")),
      ),
    ),
  ];
  return stated.map((text) => (name === "node" ? /\d+/ : /3\.\d+/).exec(text)?.[0]).find(Boolean) ?? null;
}

function appObject({ vm }: ScanContext, { main, routers }: StartedApp, framework: string | undefined): string | null {
  const dotted = (path: string) => path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".");
  const settings = framework === "django" ? settingsFile(vm) : undefined;
  const wsgi = settings && textsMatching([settings], /^[\w.]+\.wsgi\.application$/, /wsgi/)[0]?.found;
  if (wsgi) return wsgi.replace(/\.application$/, ":application");
  if (main?.object) return `${dotted(main.path)}:${main.object}`;
  const app = routers.find(({ isApp, live, file }) => isApp && live && file.endsWith(".py"));
  const holds = (path: string) =>
    new RegExp(`^(${app?.label}\\s*[=:]|from .* import .*\\b${app?.label}\\b)`, "m").test(
      vm.project.files.sources.get(path)?.text ?? "",
    );
  const holder = app?.label && [main?.path, app.file].find((path) => path && holds(path));
  return holder ? `${dotted(holder)}:${app?.label}` : null;
}
