// Writes every host's manifests from package.json. They are committed, since hosts that install from git run no build.
// `npm version` runs this: Claude Code updates a plugin only when its version changes.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const { name, version, description, license, keywords } = JSON.parse(readFileSync("package.json", "utf8"));
const about = { name, version, description, author: { name }, license, keywords };
const SPEC = "https://agent-plugins.org/schemas/1.0.0";
const HOOK_SECONDS = 15;
// Not hooks/hooks.json: Claude Code and Gemini CLI both read that path, and each warns of the other's events.
const HOOKS = "./hooks/claude-codex.json";
const EDITS_AND_SHELLS = "Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell";

const servers = (root, more) => ({ [name]: { command: "node", args: [`${root}/bin/phasegate`, "mcp"], ...more } });

/** `events` gives each event's matcher of tool names, if it has one. */
function hooks(command, timeout, events) {
  const entry = (matcher) => [{ ...(matcher && { matcher }), hooks: [{ type: "command", command, timeout }] }];
  return { hooks: Object.fromEntries(Object.entries(events).map(([event, matcher]) => [event, entry(matcher)])) };
}

const MANIFESTS = {
  // Agent Plugins. Codex and Copilot CLI prefer this form to their own, and then find hooks only under their namespaces.
  "plugin.json": { $schema: `${SPEC}/plugin.schema.json`, ...about, extensions: { "com.openai": { hooks: HOOKS } } },
  "mcp.json": { $schema: `${SPEC}/mcp.schema.json`, mcpServers: servers("${PLUGIN_ROOT}", { type: "stdio" }) },
  "com.github.copilot/hooks/hooks.json": hooks('node "${PLUGIN_ROOT}/bin/hook.js" copilot', HOOK_SECONDS, {
    PreToolUse: EDITS_AND_SHELLS,
    SessionStart: null,
  }),

  ".claude-plugin/plugin.json": { ...about, hooks: HOOKS, mcpServers: servers("${CLAUDE_PLUGIN_ROOT}") },
  ".claude-plugin/marketplace.json": {
    name,
    description: `The ${name} plugin.`,
    owner: { name },
    plugins: [{ name, source: "./", description }],
  },
  [HOOKS]: hooks('node "${CLAUDE_PLUGIN_ROOT}/bin/hook.js"', HOOK_SECONDS, {
    PreToolUse: EDITS_AND_SHELLS,
    SessionStart: null,
    Stop: null,
  }),

  // Codex gives a server no variable that these do not name.
  ".codex-plugin/plugin.json": { ...about, skills: "./skills/", hooks: HOOKS, mcpServers: "./.codex-plugin/mcp.json" },
  ".codex-plugin/mcp.json": { mcpServers: servers(".", { cwd: ".", env_vars: ["XDG_CACHE_HOME", "XDG_STATE_HOME"] }) },

  // Gemini CLI reads an extension's hooks from hooks/hooks.json alone, so they are an extension of their own.
  "gemini-extension.json": { name, version, description, mcpServers: servers("${extensionPath}") },
  "hooks/gemini/gemini-extension.json": { name: `${name}-hooks`, version, description: `The hooks of ${name}.` },
  "hooks/gemini/hooks/hooks.json": hooks('node "${extensionPath}/../../bin/hook.js" gemini', HOOK_SECONDS * 1000, {
    BeforeTool: "^(write_file|replace|run_shell_command)$",
    SessionStart: null,
    AfterAgent: null,
  }),
};

for (const [file, manifest] of Object.entries(MANIFESTS)) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
}
