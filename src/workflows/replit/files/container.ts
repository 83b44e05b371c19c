import { stringify } from "yaml";
import { distinct } from "../../../data/lists.ts";
import { plain } from "../../../report/text.ts";
import { lockIns, needsPostgres, ownVariables, placesNeeding, serves } from "../app.ts";
import { commandsOf, MANAGERS } from "../app-commands.ts";
import type { ScanReport } from "../artifacts.ts";
import { readExactly } from "../patch/patch.ts";
import { programsOf, startsPython } from "./programs.ts";
import { pagesFolder } from "./serverless.ts";
import { portOf, postgresVersion, runtimeVersion, systemPackages } from "./system.ts";

const NOT_IN_IMAGE = [
  ".git",
  ".migration",
  "**/.env",
  "**/.env.*",
  "**/node_modules",
  ".venv",
  ".pythonlibs",
  ".cache",
  ".local",
];
export const X64_PLATFORM = "linux/amd64";
export const X64_ONLY =
  "The image is pinned to linux/amd64, since pnpm's overrides keep only that platform's binaries. An ARM machine must emulate it, and a build outside a container fails on macOS and Windows. To lift that, delete each override whose value is `-`, run `pnpm install`, and remove the pin.";
const STATIC_PORT = 80;

export function containerFiles(scan: ScanReport, project: string, migrate?: string): Record<string, string> {
  return {
    Dockerfile: `${dockerfile(scan, project, migrate).flat().filter(Boolean).join("\n")}\n`,
    ".dockerignore": `${NOT_IN_IMAGE.join("\n")}\n`,
    "compose.yaml": compose(scan),
  };
}

/** The lockfile has no other platform's esbuild or Rollup, and only an install with the network can add them. */
export function isX64Only(scan: ScanReport): boolean {
  return lockIns(scan, "pnpm-platform-overrides").length > 0;
}

/** Pages, and no server of its own. */
export function isSite({ stack }: ScanReport): boolean {
  return (
    stack.runtime === "static" || (stack.framework === "none" && stack.bundler !== null && stack.frontend !== null)
  );
}

/** The folders that get a volume. Where the scan saw none being made, the app has one to move its files to. */
export function keptFolders({ data_folders }: ScanReport): string[] {
  return data_folders.length > 0 ? data_folders : ["data"];
}

/** A command as one JSON string, so that nothing in it can begin another instruction. */
const shell = (command: string) => JSON.stringify(["sh", "-c", plain(command)]).replaceAll('","', '", "');
const buildVariables = (scan: ScanReport) => ownVariables(scan).flatMap(({ name, client }) => (client ? [name] : []));

function dockerfile(scan: ScanReport, project: string, migrate?: string): (string | false | null | string[])[] {
  const { install, build, start } = commandsOf(scan);
  const site = (from: string) => [
    "FROM nginx:stable",
    `COPY ${from}${JSON.stringify([`${from ? "/app/" : ""}${pagesFolder(scan, project)}`, "/usr/share/nginx/html"])}`,
    "RUN sed -i '0,/index  *index.html index.htm;/s//try_files $uri $uri\\/ \\/index.html;/' /etc/nginx/conf.d/default.conf",
    'CMD ["nginx", "-g", "daemon off;"]',
  ];
  if (scan.stack.runtime === "static") return [site("")];

  const python = scan.stack.runtime === "python";
  const programs = isSite(scan) ? [] : programsOf(scan);
  const unmapped = programs.flatMap(({ name, apt }) => (apt ? [] : name));
  const apt = distinct([
    ...systemPackages(scan).apt,
    ...programs.flatMap(({ apt }) => apt ?? []),
    ...(startsPython(scan) ? ["python3-venv"] : []),
  ]).sort();
  const user = python ? "app" : "node";
  const platform = isX64Only(scan) ? `--platform=${X64_PLATFORM} ` : "";
  const built = [
    python
      ? `FROM ${platform}python:${runtimeVersion(scan, "python")}-slim-bookworm`
      : `FROM ${platform}node:${runtimeVersion(scan, "node")}-bookworm-slim${isSite(scan) ? " AS build" : ""}`,
    unmapped.length > 0 && `# No Debian package is known for these: ${JSON.stringify(unmapped)}`,
    apt.length > 0 &&
      `RUN apt-get update \\\n  && apt-get install -y --no-install-recommends ${apt.join(" ")} \\\n  && rm -rf /var/lib/apt/lists/*`,
    toolsFor(scan, project),
    "WORKDIR /app",
    `RUN mkdir -p ${keptFolders(scan).join(" ")} && chown -R ${user} .`,
    `USER ${user}`,
    (python || startsPython(scan)) && [
      `RUN python${python ? "" : "3"} -m venv .venv`,
      "ENV VIRTUAL_ENV=/app/.venv PATH=/app/.venv/bin:$PATH PYTHONUNBUFFERED=1",
    ],
    `COPY --chown=${user} . .`,
    install && `RUN ${shell(install)}`,
    `ENV HOST=0.0.0.0 PORT=${portOf(scan)}${python ? "" : " NODE_ENV=production"}`,
    scan.env_vars.some(({ name }) => name === "BASE_PATH") && "ENV BASE_PATH=/",
    buildVariables(scan).map((name) => `ARG ${name}`),
    build && `RUN ${shell(build)}`,
  ];
  if (isSite(scan)) return [...built, site("--from=build ")];
  return [
    ...built,
    serves(scan) && `EXPOSE ${portOf(scan)}`,
    start && `CMD ${shell(migrate ? `${migrate} && ${start}` : start)}`,
  ];
}

/** What Replit has on its PATH, and the base image has not. The version is the project's own, if it names one. */
function toolsFor({ stack }: ScanReport, project: string): string[] {
  const manager = stack.package_manager ?? "";
  const pinned = MANAGERS[manager];
  if (stack.runtime === "python")
    return ["RUN useradd --create-home app", ...(pinned ? [`RUN pip install --no-cache-dir "${pinned}"`] : [])];
  const own = /"packageManager"\s*:\s*"(\w+@[\d.]+)/.exec(readExactly(project, "package.json") ?? "")?.[1];
  if (manager === "yarn") return own ? ["RUN corepack enable"] : [];
  const tool = own?.startsWith(`${manager}@`) ? own : pinned;
  return tool ? [`RUN npm install --global ${tool}`] : [];
}

function compose(scan: ScanReport): string {
  const database = needsPostgres(scan);
  const folders = placesNeeding(scan, "local_files").length > 0 ? keptFolders(scan) : [];
  const mounts = folders.map((folder, index) => ({ volume: index === 0 ? "files" : `files-${index + 1}`, folder }));
  const port = portOf(scan);
  const password = "${POSTGRES_PASSWORD:?set it in .env}";
  const args = buildVariables(scan);
  const version = postgresVersion(scan);
  const app = {
    build: args.length > 0 ? { context: ".", args } : ".",
    platform: isX64Only(scan) ? X64_PLATFORM : undefined,
    init: true,
    restart: "unless-stopped",
    env_file: isSite(scan) ? undefined : [{ path: ".env", required: false }],
    // SQLAlchemy refuses the shorter postgres://.
    environment: database ? { DATABASE_URL: `postgresql://app:${password}@db:5432/app` } : undefined,
    // On loopback, for a proxy with HTTPS to reach. Not 5000, which AirPlay holds on macOS.
    ports: serves(scan) ? [`127.0.0.1:8080:${isSite(scan) ? STATIC_PORT : port}`] : undefined,
    volumes: mounts.length > 0 ? mounts.map(({ volume, folder }) => `${volume}:/app/${folder}`) : undefined,
    depends_on: database ? { db: { condition: "service_healthy" } } : undefined,
  };
  const db = {
    image: `postgres:${version}`,
    restart: "unless-stopped",
    environment: { POSTGRES_USER: "app", POSTGRES_DB: "app", POSTGRES_PASSWORD: password },
    ports: ["127.0.0.1:5432:5432"],
    // From version 18 the image keeps its data one folder higher.
    volumes: [`database:/var/lib/postgresql${Number(version) < 18 ? "/data" : ""}`],
    healthcheck: {
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "app"],
      interval: "5s",
      retries: 12,
    },
  };
  const volumes = {
    ...(database && { database: {} }),
    ...Object.fromEntries(mounts.map(({ volume }) => [volume, {}])),
  };
  const services = { app, db: database ? db : undefined };
  return stringify({ services, volumes: database || mounts.length > 0 ? volumes : undefined }, { version: "1.1" });
}
