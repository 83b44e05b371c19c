import { located, loopbackOnly } from "../app.ts";
import { commandsOf } from "../app-commands.ts";
import type { ScanReport } from "../artifacts.ts";
import { imageHas, PYTHON_INSTALL, programsOf } from "../files/programs.ts";
import { dockerIgnores, recipeOf } from "../rehearse/dockerfile.ts";
import type { Checkout } from "./checkout.ts";

const DEVELOPMENT =
  /\b(NODE|FLASK)_ENV=["']?dev\w*|\bFLASK_DEBUG=["']?(1|true)|\b(next|nuxt|astro|fastapi) dev\b|\bnodemon\b|\btsx watch\b|\bts-node-dev\b|\brunserver\b|\bflask\b[^;&|]* --debug\b|(?<![\w./-])vite(?= (dev|serve)\b| --| *($|[;&|]))/im;
const RUNS_SCRIPT = /\b(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)? ([\w:.-]+)/g;
const RUNS_FILE = /\b(?:node|tsx|python3?) (?:\.\/)?(\w[\w./-]*\.(?:[cm]?[jt]s|py))\b/g;

/** What is wrong with how the Dockerfile starts the app. What the app did on Replit too is no fault of the move. */
export function startFaults(before: ScanReport, { scan, text }: Checkout): string[] {
  const recipe = recipeOf(text("Dockerfile") ?? "");
  if (!recipe) return [];
  const start = withScripts(recipe.commands.start, scan);
  const settings = Object.entries(recipe.env).map((pair) => pair.join("="));
  // The command's own NODE_ENV replaces the image's.
  const [development] = DEVELOPMENT.exec(/\bNODE_ENV=/.test(start) ? start : [start, ...settings].join("\n")) ?? [];
  const wasDevelopment = DEVELOPMENT.test(withScripts(commandsOf(before).start, before));
  const isIgnored = dockerIgnores(text(".dockerignore"));
  // A build makes its output again, whatever was copied.
  const isBuilt = (file: string) =>
    recipe.commands.build !== null && /^(dist|build|out)\/|\/(dist|build|out)\//.test(file);
  const leftOut = [...start.matchAll(RUNS_FILE)]
    .map(([, file = ""]) => file)
    .filter((file) => isIgnored(file) && !isBuilt(file) && text(file) !== undefined);
  return [
    ...(development && !wasDevelopment
      ? [
          `The Dockerfile starts the app in development mode (${development}), and Replit's deployment did not. Start the production server.`,
        ]
      : []),
    ...leftOut.map((file) => `The Dockerfile starts ${file}, and .dockerignore keeps that out of the image.`),
    // One that was there at the scan has a task of its own.
    ...(loopbackOnly(before).length === 0 ? loopbackOnly(scan) : []).map(
      (place) =>
        `The server listens only on ${located(place)}, which nothing outside its container can reach. Listen on 0.0.0.0.`,
    ),
  ];
}

/** The original says what Replit installed, and today's code what the server starts. */
export function programFaults(before: ScanReport, { scan, text }: Checkout): string[] {
  const dockerfile = text("Dockerfile") ?? "";
  const has = imageHas(dockerfile);
  const lacking = programsOf({ ...scan, replit: before.replit }).filter(({ name }) => !has(name));
  const install = scan.programs?.python_install;
  return [
    ...lacking.map(({ name, reason }) => `The Dockerfile does not install ${name}, and ${reason}.`),
    ...(install && !PYTHON_INSTALL.test(dockerfile)
      ? [`The server starts Python, and the Dockerfile does not install its packages. Add "${install}".`]
      : []),
  ];
}

/** The command, and a line for each package script that it leads to. */
function withScripts(command: string | null, { stack }: ScanReport): string {
  const scripts = stack.workspaces.find(({ path }) => path === ".")?.scripts ?? {};
  const lines = new Set([command ?? ""]);
  for (const line of lines)
    for (const [, name = ""] of line.matchAll(RUNS_SCRIPT))
      if (Object.hasOwn(scripts, name)) lines.add(scripts[name] as string);
  return [...lines].join("\n");
}
