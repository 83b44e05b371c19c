import { join, posix } from "node:path";
import { toJson } from "../../../data/json.ts";
import { distinct } from "../../../data/lists.ts";
import { readInputText } from "../../../project/text.ts";
import { isFile } from "../../../project/walk.ts";
import { shellWord } from "../../../report/text.ts";
import { needsPostgres } from "../app.ts";
import type { ScanReport } from "../artifacts.ts";
import { type DeployTarget, WEB_HOSTS } from "../hosting.ts";
import { portOf, slug } from "./system.ts";
import { templateFile } from "./templates.ts";

const NO_PAGES = "deploy/static/empty.txt";
const HYPERDRIVE_MODULE = "deploy/hyperdrive.mjs";
/** Only the user's Cloudflare account can give the real one. */
export const HYPERDRIVE_PLACEHOLDER = "YOUR_HYPERDRIVE_ID";
export const HYPERDRIVE_STEP =
  "Run `npx wrangler hyperdrive create app --caching-disabled --connection-string=URL` with the new database's address, and put the id that it prints in wrangler.jsonc. With caching on, a read can miss a write that came before it.";
const WORKER = { node: "worker.mjs", python: "worker.py" };

/** The file through which the host calls the app's own server. Next.js and plain sites need none. */
export function functionEntry({ stack }: ScanReport, target: DeployTarget): string | undefined {
  if (target === "standalone" || ["none", "next"].includes(stack.framework)) return undefined;
  if (stack.runtime === "python")
    return stack.app_object ? (target === "vercel" ? "api/index.py" : WORKER.python) : undefined;
  return target === "vercel" ? "api/index.mjs" : WORKER.node;
}

export function vercelFiles(scan: ScanReport, project: string): Record<string, string> {
  const $schema = "https://openapi.vercel.sh/vercel.json";
  if (scan.stack.framework === "next") return { "vercel.json": toJson({ $schema, framework: "nextjs" }) };
  const entry = functionEntry(scan, "vercel");
  const pages = hasPages(scan);
  const server = entry?.endsWith(".mjs") ? loadableServer(scan) : undefined;
  // Vercel would add a named parameter, such as :path*, to the query that the app sees.
  const sources = !entry ? [] : pages ? serverPrefixes(scan).map((prefix) => `${prefix}(/.*)?`) : ["/(.*)"];
  const config = {
    $schema,
    framework: null,
    buildCommand: [(pages || server) && scan.commands.build, server?.bundle].filter(Boolean).join(" && ") || undefined,
    // With no folder named, Vercel would publish the project's own files.
    outputDirectory: pages ? pagesFolder(scan, project) : entry && posix.dirname(NO_PAGES),
    functions: entry && server?.built ? { [entry]: { includeFiles: `${posix.dirname(server.file)}/**` } } : undefined,
    rewrites: [
      ...sources.map((source) => ({ source, destination: "/api" })),
      ...(pages ? [{ source: "/(.*)", destination: "/index.html" }] : []),
    ],
  };
  const loading = (file: string) =>
    templateFile("vercel-function.mjs").replace('"../dist/index.js"', () => JSON.stringify(`../${file}`));
  return {
    "vercel.json": toJson(config),
    ...(entry && { [entry]: server ? loading(server.file) : importApp(scan) }),
    ...(entry && !pages && { [NO_PAGES]: "Vercel needs a folder of static files, and this app has none.\n" }),
  };
}

/** The server as a file that Node can load. Vercel follows no `paths` alias and adds no ending, so TypeScript is bundled. */
function loadableServer(scan: ScanReport): { file: string; built: boolean; bundle?: string } {
  const { entry, workspaces } = scan.stack;
  const source = entry ?? "index.js";
  const home = workspaces.findLast(({ path }) => path === "." || source.startsWith(`${path}/`));
  const script = (line = "") => /\bnode\s+(?:--\S+\s+)*([\w./-]+\.[cm]?js)\b/.exec(line)?.[1];
  const own = script(home?.scripts.start);
  const started = own ? posix.join(home?.path ?? ".", own) : script(scan.commands.start ?? "");
  if (started && posix.normalize(started) !== source) return { file: posix.normalize(started), built: true };
  if (/\.[cm]?js$/.test(source)) return { file: source, built: false };
  const file = posix.join(home?.path ?? ".", "dist/server.mjs");
  const flags = `--bundle --platform=node --format=esm --packages=external --outfile=${shellWord(file)}`;
  return { file, built: false, bundle: `npx --yes esbuild ${shellWord(source)} ${flags}` };
}

export function cloudflareFiles(scan: ScanReport, project: string): Record<string, string> {
  const python = scan.stack.runtime === "python";
  const next = scan.stack.framework === "next";
  const entry = functionEntry(scan, "cloudflare");
  const assets = {
    directory: pagesFolder(scan, project),
    not_found_handling: "single-page-application",
    run_worker_first: entry && serverPrefixes(scan).flatMap((prefix) => [prefix, `${prefix}/*`]),
  };
  const hyperdrive = usesHyperdrive(scan);
  const config = {
    name: slug(scan),
    main: next ? ".open-next/worker.js" : entry,
    compatibility_date: WEB_HOSTS.cloudflare.compatibility_date,
    compatibility_flags: [python ? "python_workers" : "nodejs_compat"],
    vars: entry && !python ? { PORT: String(portOf(scan)) } : undefined,
    hyperdrive: hyperdrive ? [{ binding: "HYPERDRIVE", id: HYPERDRIVE_PLACEHOLDER }] : undefined,
    assets: next ? { directory: ".open-next/assets", binding: "ASSETS" } : hasPages(scan) ? assets : undefined,
  };
  return {
    "wrangler.jsonc": toJson(config),
    ...(entry && { [entry]: python ? pythonWorker(scan) : nodeWorker(scan) }),
    ...(hyperdrive && { [HYPERDRIVE_MODULE]: templateFile("hyperdrive.mjs") }),
  };
}

export function usesHyperdrive(scan: ScanReport): boolean {
  return functionEntry(scan, "cloudflare") === WORKER.node && needsPostgres(scan);
}

/** Where the built pages lie: as Replit is told, else as Vite's config says, else where Vite puts them. */
export function pagesFolder({ replit, stack }: ScanReport, project: string): string {
  if (replit.public_dir) return posix.normalize(replit.public_dir).replace(/^\/+|\/$/g, "") || ".";
  if (stack.runtime === "static") return ".";
  const configs = stack.workspaces.flatMap(({ path }) =>
    ["ts", "js", "mts", "mjs"].map((ending) => posix.join(path, `vite.config.${ending}`)),
  );
  const config = configs.find((file) => !file.includes("mockup") && isFile(join(project, file)));
  if (!config) return "dist";
  const text = readInputText(project, config, 5);
  const setting = (key: string) => {
    const written = new RegExp(`\\b${key}:\\s*([\\w.]+\\([^)]*\\)|["'][^"']*["'])`).exec(text)?.[1] ?? "";
    return {
      path: [...written.matchAll(/["']([\w./-]*)["']/g)].map(([, part]) => part).join("/"),
      whole: written.includes("("),
    };
  };
  const outDir = setting("outDir");
  return posix.join(posix.dirname(config), outDir.whole ? "" : setting("root").path, outDir.path || "dist");
}

function hasPages({ stack }: ScanReport): boolean {
  return stack.runtime === "static" || (stack.bundler !== null && stack.frontend !== null);
}

/** The first segment of each route, so that the rest can fall through to the pages. */
function serverPrefixes({ api_routes }: ScanReport): string[] {
  const prefixes = api_routes.flatMap(({ path }) => /^\/[\w.-]+(?=\/|$)/.exec(path) ?? []);
  return distinct(prefixes.length > 0 ? prefixes : ["/api"]).sort();
}

function importApp({ stack }: ScanReport): string {
  const [, module = "main", name = "app", call] = /^([\w.]+):(\w+)(\(\))?$/.exec(stack.app_object ?? "") ?? [];
  return `from ${module} import ${name}\n${name === "app" && !call ? "" : `\napp = ${name}${call ?? ""}\n`}`;
}

function pythonWorker(scan: ScanReport): string {
  const adapter = scan.stack.framework === "fastapi" ? "asgi" : "wsgi";
  return `from workers import ${adapter}\n\n${importApp(scan)}\nDefault = ${adapter}.entrypoint(app)\n`;
}

function nodeWorker(scan: ScanReport): string {
  return `import { httpServerHandler } from "cloudflare:node";
${usesHyperdrive(scan) ? `import "./${HYPERDRIVE_MODULE}";\n` : ""}import ${JSON.stringify(`./${scan.stack.entry ?? "index.js"}`)};

// Here a port only names the server that the app starts.
export default httpServerHandler({ port: ${portOf(scan)} });
`;
}
