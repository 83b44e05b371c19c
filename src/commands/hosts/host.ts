import { textAt, valueAt } from "../../data/values.ts";
import { runProgram } from "../../exec/program.ts";
import { withProgress } from "../../exec/progress.ts";

export const PLUGIN = "phasegate@phasegate";

/** Runs the host's program, prints the command, and throws if it fails. */
export type RunHost = (...args: string[]) => Promise<void>;

export interface Installed {
  version?: string;
  enabled: boolean;
  lacksHooks?: boolean;
}

export interface Host {
  name: string;
  /** Adds the package in this folder, whatever an earlier install left. Returns the files that it wrote itself. */
  install(folder: string, run: RunHost): Promise<string[] | undefined>;
  /** What the host has of the plugin. */
  installed(cwd: string): Promise<Installed | "absent" | "unreadable">;
  /** What a person should know about this host's hooks. */
  caveat?: string;
}

export function runHost(program: string, args: string[], cwd: string): ReturnType<typeof runProgram> {
  return withProgress(`Waiting for ${program}`, () => runProgram([program, ...args], cwd, 120));
}

/** The JSON that a host's command prints, after any lines of warnings. Undefined if it fails or prints none. */
export async function hostJson([program = "", ...args]: string[], cwd: string): Promise<unknown> {
  const { fault, stdout, stderr } = await runHost(program, args, cwd);
  try {
    // Gemini CLI prints its lists to standard error.
    return fault ? undefined : JSON.parse(/^(\[\s*[{\]]|\{).*/ms.exec(stdout || stderr)?.[0] ?? "");
  } catch {
    return undefined;
  }
}

/** For a host with `plugin list --json`, in whose output `find` finds our entry. */
export function listedBy(program: string, find: (list: unknown) => unknown): Host["installed"] {
  return async (cwd) => {
    const list = await hostJson([program, "plugin", "list", "--json"], cwd);
    if (!list) return "unreadable";
    const plugin = find(list);
    return plugin ? { version: textAt(plugin, "version"), enabled: valueAt(plugin, "enabled") !== false } : "absent";
  };
}
