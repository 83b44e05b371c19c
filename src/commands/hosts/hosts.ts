import { runProgram } from "../../exec/program.ts";

export const PLUGIN = "phasegate@phasegate";

export interface Host {
  name: string;
  /** The host's own commands that register this folder as a marketplace and install from it. */
  install(folder: string): string[][];
  /** From the output of `plugin list --json`. */
  installed(list: unknown): { version?: string; enabled?: boolean } | undefined;
}

type Listed = { id?: string; pluginId?: string; version?: string; enabled?: boolean };

export const HOSTS: Record<string, Host> = {
  claude: {
    name: "Claude Code",
    install: (folder) => [
      ["plugin", "marketplace", "add", folder],
      ["plugin", "install", PLUGIN],
      ["plugin", "update", PLUGIN],
    ],
    installed: (list) => (list as Listed[]).find(({ id }) => id === PLUGIN),
  },
  codex: {
    name: "Codex",
    install: (folder) => [
      ["plugin", "marketplace", "add", folder],
      ["plugin", "add", PLUGIN],
    ],
    installed: (list) => (list as { installed?: Listed[] }).installed?.find(({ pluginId }) => pluginId === PLUGIN),
  },
};

export function runHost(program: string, args: string[], cwd: string): ReturnType<typeof runProgram> {
  return runProgram([program, ...args], cwd, 120);
}
