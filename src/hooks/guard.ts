import { basename, resolve } from "node:path";
import { type KnownRun, runAt } from "./runs.ts";
import { simpleCommands, writtenByShell } from "./shell.ts";

const BY_THE_GATE =
  "To complete a phase, run `phasegate done PHASE`; to redo one, `phasegate begin PHASE`. `phasegate next` says which.";

/** What only the runner writes, within a run folder, and what to do instead. Most disks of Macs and Windows ignore case. */
const PROTECTED: [RegExp, string][] = [
  [/(^|\/)(\.phase-status\.json|\.receipts\.json|\.journal\.jsonl|\.handed-over(\/.*)?)$/i, BY_THE_GATE],
  [
    /(^|\/)\.approvals\.json$/i,
    "Tell the person what needs their consent. They give it with `phasegate approve ID --reason TEXT`.",
  ],
  [
    /(^|\/)(archaeology|stabilize|isolate|modernize|validate)\/measurement\.json$/i,
    "A gate writes it, from the commands that it runs. Run `phasegate done PHASE`.",
  ],
  [
    /(^|\/)behavioral-baseline(\/(?!intentional-changes\.json$).*)?$/i,
    "A baseline is sealed when it is captured. `phasegate next` says how to go on.",
  ],
];

const ONLY_MENTIONS = /^(echo|printf|grep|rg|git)$/;

export interface ToolInput {
  file_path?: unknown;
  notebook_path?: unknown;
  command?: unknown;
}

/** Why the tool call is refused, if it is. */
export function refusal(tool: string, input: ToolInput, cwd: string, runs: KnownRun[]): string | undefined {
  const command = commandOf(input);
  // Codex's edits are a patch, whether they come as its own tool or through the shell.
  const patched = [...command.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$/gm)].map(
    ([, path = ""]) => path,
  );
  const edited = [input.file_path, input.notebook_path, ...patched].filter((path) => typeof path === "string");
  const candidates = [
    ...edited.map((path) => ({ path, exact: true })),
    ...(tool === "apply_patch" ? [] : writtenByShell(command)).map((path) => ({ path, exact: false })),
  ];
  for (const { path, exact } of candidates) {
    const slashed = path.replaceAll("\\", "/").replace(/\/$/, "");
    const [pattern, instead] = PROTECTED.find(([name]) => name.test(slashed)) ?? [];
    if (!pattern) continue;
    // After a `cd`, a glob or a variable, a shell's path cannot be resolved, and then the name is enough.
    const unresolved =
      !exact && runs.length > 0 && (/[$*?]/.test(slashed) || /(^|[\s;&|(])(cd|pushd|find)\s/.test(command));
    if (unresolved || runAt(resolve(cwd, slashed.replace(pattern, "") || "."))) {
      return `Only phasegate writes ${basename(slashed)}. ${instead}`;
    }
  }
  return undefined;
}

/** Whether the call gives a person's consent: `approve`, or `--trust-commands`, which stands in for it. */
export function givesConsent(input: ToolInput): boolean {
  return simpleCommands(commandOf(input)).some(({ words }) => {
    const at = words.findIndex((word) => /^phasegate(@.*|\.cmd)?$/.test(basename(word)));
    if (at < 0 || ONLY_MENTIONS.test(basename(words[0] ?? ""))) return false;
    const args = words.slice(at + 1);
    return args.find((arg) => !arg.startsWith("-")) === "approve" || args.includes("--trust-commands");
  });
}

/** The call may reach a run that is not near its folder. */
export function leadsElsewhere(input: ToolInput): boolean {
  return /--run\b|--project\b|\b(cd|pushd)\s|MIGRATION_DIR=/.test(commandOf(input));
}

function commandOf({ command }: ToolInput): string {
  return typeof command === "string" ? command : "";
}
