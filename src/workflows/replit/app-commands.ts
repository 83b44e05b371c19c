import { shellWord } from "../../report/text.ts";
import type { ScanReport, Verification } from "./artifacts.ts";

/** Later versions of pnpm refuse the build settings that Replit's workspaces have. */
export const MANAGERS: Record<string, string> = { pnpm: "pnpm@10", bun: "bun@1", uv: "uv<1", poetry: "poetry<3" };
const FIXED_BIND = /((?:--bind|-b)[ =]|runserver )(?:[\d.]+|localhost|\[::\])?:\d+/;
const FIXED_PORT = /((?:--port|--server\.port|-p)[ =])\d+/;
const FIXED_HOST = /((?:--host|--hostname|--server\.address|-H)[ =])(?:[\d.]+|localhost)/;

/** The project's commands, with a port or an address that Replit fixed taken from PORT and HOST. */
export function commandsOf(scan: ScanReport): Verification["commands"] {
  const { build, start: stated } = scan.commands;
  // Replit's run command may build first, which here is a step of its own.
  const own = build && stated?.startsWith(`${build} && `) ? stated.slice(build.length + 4) : stated;
  const start = (own ?? usualStart(scan))
    ?.replace(FIXED_BIND, "$1$$HOST:$$PORT")
    .replace(FIXED_PORT, "$1$$PORT")
    .replace(FIXED_HOST, "$1$$HOST")
    .replace(/ --(reuse-port|reload)\b/g, "");
  return { install: installFor(scan, start ?? ""), build, start: start ?? null };
}

function installFor({ commands, stack, programs }: ScanReport, start: string): string | null {
  const server = /^(gunicorn|uvicorn)\b/.exec(start)?.[1];
  const isListed = stack.workspaces.some(({ dependencies }) => dependencies.includes(server ?? ""));
  const python = programs?.python_install;
  const manager = MANAGERS[python?.replace(/ .*/, "") ?? ""];
  const steps = [
    commands.install,
    manager && `pip install "${manager}"`,
    python,
    server && !isListed && `python -m pip install ${server}`,
  ];
  // Poetry would also install the app itself as a package, and fail unless it is laid out as one.
  return steps.flatMap((step) => (step ? step.replace(/^poetry install$/, "$& --no-root") : [])).join(" && ") || null;
}

function usualStart({ stack, needs }: ScanReport): string | undefined {
  const { app_object, framework, entry, workspaces, package_manager } = stack;
  // A bot's web server is a side line: serving that alone would never start the bot.
  const isWorker =
    framework !== "django" &&
    needs.background_work.length > 0 &&
    entry !== null &&
    !app_object?.startsWith(`${entry.replace(/\.py$/, "").replaceAll("/", ".")}:`);
  if (app_object && !isWorker)
    return framework === "fastapi"
      ? `uvicorn ${shellWord(app_object)} --host $HOST --port $PORT`
      : `gunicorn --bind $HOST:$PORT ${shellWord(app_object)}`;
  if (!entry) return undefined;
  const owner = workspaces.findLast(({ path, scripts }) => entry.startsWith(`${path}/`) && scripts.start);
  if (owner) return `cd ${shellWord(owner.path)} && ${package_manager ?? "npm"} run start`;
  if (entry.endsWith(".py")) return `python ${shellWord(entry)}`;
  return /\.[cm]?js$/.test(entry) ? `node ${shellWord(entry)}` : undefined;
}
