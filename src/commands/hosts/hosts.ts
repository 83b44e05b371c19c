import { listAt, textAt } from "../../data/values.ts";
import { runProgram } from "../../exec/program.ts";
import { withProgress } from "../../exec/progress.ts";

export const PLUGIN = "phasegate@phasegate";

export interface Host {
  name: string;
  /** The host's own commands that register this folder as a marketplace and install from it. */
  install(folder: string): string[][];
  /** Our entry in the output of `plugin list --json`. */
  installed(list: unknown): unknown;
}

export const HOSTS: Record<string, Host> = {
  claude: {
    name: "Claude Code",
    install: (folder) => [
      ["plugin", "marketplace", "add", folder],
      ["plugin", "install", PLUGIN],
      ["plugin", "update", PLUGIN],
    ],
    installed: (list) => listAt(list).find((plugin) => textAt(plugin, "id") === PLUGIN),
  },
  codex: {
    name: "Codex",
    install: (folder) => [
      ["plugin", "marketplace", "add", folder],
      ["plugin", "add", PLUGIN],
    ],
    installed: (list) => listAt(list, "installed").find((plugin) => textAt(plugin, "pluginId") === PLUGIN),
  },
};

export function runHost(program: string, args: string[], cwd: string): ReturnType<typeof runProgram> {
  return withProgress(`Waiting for ${program}`, () => runProgram([program, ...args], cwd, 120));
}
