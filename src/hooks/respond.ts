import { aOrAn, plain, shellWord, shownPath } from "../report/text.ts";
import { denialOf, givesConsent, type ToolCall } from "./guard.ts";
import { unrecordedHandoffs } from "./handoff-claims.ts";
import { type HookEvent, type HostId, PROTOCOLS, type Protocol, toolCallOf } from "./protocols.ts";
import { type KnownRun, runsNear } from "./runs.ts";

/** The reply to a host's event, if there is any. Claude Code and Codex share one file of hooks, which names no host. */
export function respond(
  event: HookEvent,
  env: NodeJS.ProcessEnv,
  host: HostId = event.turn_id === undefined ? "claude" : "codex",
): object | undefined {
  const cwd = event.cwd ?? process.cwd();
  const runs = runsNear(cwd, env.MIGRATION_DIR || undefined);
  switch (event.hook_event_name) {
    case "PreToolUse":
    case "BeforeTool":
      return beforeTool(toolCallOf(event, host, cwd, env), PROTOCOLS[host], runs);
    case "SessionStart":
      return atStart(cwd, PROTOCOLS[host], runs);
    case "Stop":
    case "AfterAgent":
      return runs.length > 0 ? atStop(event, runs) : undefined;
    default:
      return undefined;
  }
}

function beforeTool(call: ToolCall, { deny, consent }: Protocol, runs: KnownRun[]): object | undefined {
  const denial = denialOf(call, runs.length > 0);
  if (denial) return deny(denial);
  return consent && givesConsent(call) ? consent : undefined;
}

function atStart(cwd: string, { context }: Protocol, runs: KnownRun[]): object | undefined {
  const open = runs.filter(({ status }) => status.current_phase !== "complete");
  // A committed run is untrusted text, and this goes to the model: only plain names are passed on.
  const name = (value: unknown) => (typeof value === "string" && /^[\w-]{1,40}$/.test(value) ? value : "unknown");
  const described = open.slice(0, 3).map(({ dir, status }) => {
    const path = shownPath(cwd, dir);
    return `${aOrAn(name(status.workflow))} run is open at phase ${name(status.current_phase)}; to go on: phasegate next --run ${shellWord(path.slice(0, 200))}`;
  });
  return open.length > 0 ? context(plain(`phasegate: ${described.join(" | ")}`)) : undefined;
}

function atStop(event: HookEvent, runs: KnownRun[]): object | undefined {
  const message = event.last_assistant_message ?? event.prompt_response ?? "";
  const [phase] = event.stop_hook_active ? [] : unrecordedHandoffs(message, runs);
  if (phase === undefined) return undefined;
  const said = `The last message claims HANDOFF_OK for ${phase}, and the runner has recorded no such handoff.`;
  // An agent that is asking something gets to ask. The person is told instead.
  if (/\?[\s*_)"'`]*$/m.test(message)) return { systemMessage: `phasegate: ${said}` };
  return {
    decision: "block",
    reason: `${said} Run \`phasegate done ${phase}\` and report what it prints, or tell the person that the phase is not done.`,
  };
}
