import { resolve } from "node:path";
import { textAt } from "../data/values.ts";
import type { ToolCall } from "./guard.ts";

export interface HookEvent {
  hook_event_name?: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: unknown;
  stop_hook_active?: boolean;
  last_assistant_message?: string | null;
  /** Gemini CLI's name for the last message. */
  prompt_response?: string;
  /** Only Codex sends this. */
  turn_id?: string;
}

/** How a host wants its replies. One has no key beyond those shown here: Codex ignores one that does. */
export interface Protocol {
  deny(reason: string): object;
  /** The reply to a command that records consent. */
  consent?: object;
  context(line: string): object;
}

const permission = (permissionDecision: string) => (permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});
const context = (additionalContext: string) => ({
  hookSpecificOutput: { hookEventName: "SessionStart", additionalContext },
});

const deny = permission("deny");
const denyInGemini = (reason: string) => ({ decision: "deny", reason });

const ASK = permission("ask")(
  "This command records your consent in phasegate. Allow it only if you agree with what it approves.",
);
const LEAVE_TO_PERSON =
  "This command records a person's consent. Tell them what it approves, and ask them to run it in a terminal.";

export const PROTOCOLS = {
  claude: { deny, consent: ASK, context },
  // Codex takes "ask" as a fault in the hook.
  codex: { deny, context },
  copilot: { deny, consent: ASK, context: (line) => ({ additionalContext: line }) },
  // Gemini CLI has an "ask", but `gemini -p` waits for its answer for ever, and a hook cannot tell the two modes apart.
  gemini: { deny: denyInGemini, consent: denyInGemini(LEAVE_TO_PERSON), context },
  // hooks/opencode.mjs reads these.
  opencode: { deny, consent: deny(LEAVE_TO_PERSON), context },
} satisfies Record<string, Protocol>;

export type HostId = keyof typeof PROTOCOLS;

/** Each host has its own names for a tool's arguments. */
export function toolCallOf(event: HookEvent, host: HostId, cwd: string, env: NodeJS.ProcessEnv): ToolCall {
  const { tool_name: tool, tool_input: input } = event;
  const texts = (...keys: string[]) => keys.flatMap((key) => textAt(input, key) ?? []);
  const [command = ""] = texts("command");
  // Copilot's str_replace_editor also reads.
  const paths = command === "view" ? [] : texts("file_path", "notebook_path", "path", "filePath");
  // These hosts have one shell tool, which on Windows is PowerShell.
  const isPowerShell = tool === "PowerShell" || (process.platform === "win32" && /^(copilot|gemini)$/.test(host));
  return {
    paths,
    patches: typeof input === "string" ? [input] : texts("command", "patchText", "input"),
    command: tool === "apply_patch" ? "" : command,
    dialect: isPowerShell ? "powershell" : "posix",
    cwd: texts("dir_path", "workdir").reduce((from, folder) => resolve(from, folder), cwd),
    env,
  };
}
