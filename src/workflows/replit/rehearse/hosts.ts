import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import table from "../../../../design-refs/replit/rehearsal.yaml";
import { toJson } from "../../../data/json.ts";
import { packagePath } from "../../../package-path.ts";
import type { Sandbox } from "../../../parity/sandbox/sandbox.ts";
import { savedJson } from "../../../project/saved-json.ts";
import { isFile } from "../../../project/walk.ts";
import type { ScanReport, Verification } from "../artifacts.ts";
import { toolFolder } from "./tool-cache.ts";
import { APP_HOST, type Env } from "./variables.ts";

export type RunnableHost = NonNullable<Verification["host"]>;

interface HostRuntime {
  tool: string;
  configs: string[];
  build: string;
  own_calls: string[];
  variables: Env;
}

export const HOST_RUNTIMES = (table as { hosts: Record<RunnableHost, HostRuntime> }).hosts;

export function hasHostConfig(folder: string, host: RunnableHost): boolean {
  return HOST_RUNTIMES[host].configs.some((file) => isFile(join(folder, file)));
}

/** The hosts download their runtimes for Python, and run Next.js through adapters of their own. */
export function runsOnHostRuntime({ stack }: ScanReport): boolean {
  return stack.runtime !== "python" && stack.framework !== "next";
}

export function launchCommand(host: RunnableHost): string {
  return `node "$PHASEGATE_LAUNCHERS/${host}.mjs"`;
}

/** For the host's tool and its launcher. */
export function hostVariables(host: RunnableHost, { tmp }: Sandbox): Env {
  return {
    ...HOST_RUNTIMES[host].variables,
    PHASEGATE_LAUNCHERS: packagePath("design-refs/replit/launchers"),
    PHASEGATE_TOOL: toolFolder(HOST_RUNTIMES[host].tool),
    PHASEGATE_BUILT: join(tmp, "built"),
    PHASEGATE_ORIGIN: `https://${APP_HOST}`,
  };
}

/** With settings on disk, `vercel build` needs no account. It runs the build command, and the install is done. */
export function linkVercelProject(copy: string, build: string | null): void {
  const config = savedJson(copy, "vercel.json");
  // One that cannot be read is left for Vercel to refuse.
  if (config)
    writeFileSync(
      join(copy, "vercel.json"),
      toJson({ ...config, installCommand: "", buildCommand: build ?? undefined }),
    );
  mkdirSync(join(copy, ".vercel"), { recursive: true });
  writeFileSync(join(copy, ".vercel/project.json"), toJson({ settings: {} }));
}
