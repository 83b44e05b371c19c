// The plugin for OpenCode, which has no manifest. It adds to the configuration in memory, and never to the user's file.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const WRITES = /^(bash|edit|multiedit|write|apply_patch)$/;

export async function phasegate({ directory }) {
  /** OpenCode is not Node, so the hook gets a process of its own. A fault in it never blocks work. */
  const hook = (event) =>
    new Promise((resolve) => {
      const child = execFile("node", [join(root, "bin/hook.js"), "opencode"], { timeout: 15_000 }, (_, stdout) =>
        resolve(stdout),
      );
      child.stdin.on("error", () => {}).end(JSON.stringify({ cwd: directory, ...event }));
    })
      .then((stdout) => JSON.parse(stdout).hookSpecificOutput)
      .catch(() => undefined);
  // Once for a session, since a system prompt that changes cannot be cached.
  const openings = new Map();

  return {
    async config(config) {
      config.skills = { ...config.skills, paths: [...(config.skills?.paths ?? []), join(root, "skills")] };
      const server = { type: "local", command: ["node", join(root, "bin/phasegate"), "mcp"] };
      config.mcp = { ...config.mcp, phasegate: { ...server, ...config.mcp?.phasegate } };
    },
    async "tool.execute.before"({ tool }, { args }) {
      if (!WRITES.test(tool)) return;
      const reply = await hook({ hook_event_name: "PreToolUse", tool_name: tool, tool_input: args });
      if (reply?.permissionDecision === "deny") throw new Error(reply.permissionDecisionReason);
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      if (!openings.has(sessionID)) openings.set(sessionID, hook({ hook_event_name: "SessionStart" }));
      const line = (await openings.get(sessionID))?.additionalContext;
      if (line) system.push(line);
    },
  };
}
