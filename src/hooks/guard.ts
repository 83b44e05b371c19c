import { posix } from "node:path";
import { COMMANDS } from "../commands/table.ts";
import { protectionOf } from "./protected-files.ts";
import { type Invocation, invocationsOf, programName } from "./shell/commands.ts";
import { writtenBy } from "./shell/writes.ts";

export interface ToolCall {
  /** The files that an editing tool names. */
  paths: string[];
  /** Text that may hold a patch, which comes as a tool's input or through the shell. */
  patches: string[];
  command: string;
  dialect: "posix" | "powershell";
  cwd: string;
  env: NodeJS.ProcessEnv;
}

const ONLY_MENTIONS = /^(echo|printf|grep|rg|git|write-(host|output)|select-string)$/;
const CHANGES_FOLDER = /^(cd|chdir|pushd|sl|set-location|push-location)$/;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$/gm;
const MAX_FOLDERS = 20;

/** Why the tool call is denied, if it is. */
export function denialOf(call: ToolCall, isRunNear: boolean): string | undefined {
  const { paths, patches, cwd, env } = call;
  const patched = [...patches.join("\n").matchAll(PATCHED_FILE)].map(([, path = ""]) => path);
  const denials = [...paths, ...patched].map((path) => protectionOf(path, [cwd], false));

  // A `cd` may fail, or end with its subshell, so the earlier folders stay possible.
  const folders = [cwd];
  const fromHome = (path: string) => path.replace(/^~(?=[/\\]|$)/, env.HOME ?? "~").replaceAll("\\", "/");
  for (const invocation of invocationsIn(call)) {
    for (const path of writtenBy(invocation))
      denials.push(protectionOf(fromHome(path), folders.slice(-MAX_FOLDERS), isRunNear));
    if (!CHANGES_FOLDER.test(invocation.program)) continue;
    const folder = fromHome(invocation.args.at(-1) ?? "~");
    folders.push(/^(\/|\w:|\$)/.test(folder) ? folder : posix.join(folders.at(-1) ?? cwd, folder));
  }
  return denials.find(Boolean);
}

/** Whether the call runs a command, or passes a flag, that stands for a person's consent. */
export function givesConsent(call: ToolCall): boolean {
  return invocationsIn(call).some(({ program, args }) => {
    const words = [program, ...args];
    const at = words.findIndex((word) => /^phasegate(@.*)?$/.test(programName(word)));
    if (at < 0 || ONLY_MENTIONS.test(program)) return false;
    const given = words.slice(at + 1);
    // A package runner may name the package before the command.
    const [verb] = given.filter((word) => !word.startsWith("-") && programName(word) !== "phasegate");
    return COMMANDS.some(({ name, consent, options = [] }) => {
      const [first, second = first] = name.split(" ");
      const flags = options.filter(({ personOnly }) => personOnly).map(({ flag }) => flag.split(" ")[0]);
      const isCalled = verb === first && given.some((word) => word === second);
      return (consent && isCalled) || given.some((word) => flags.includes(word.split("=")[0]));
    });
  });
}

function invocationsIn({ command, dialect, cwd, env }: ToolCall): Invocation[] {
  return invocationsOf(command, dialect, { ...env, PWD: cwd });
}
