import { appendFileSync, chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaSync } from "execa";
import { expect } from "vitest";
import { newFolder, npm } from "../install/source.ts";

const SYSTEM = `${process.platform}-${process.arch}`;
/** Each client's package, and its program within node_modules. */
const CLIENTS = {
  claude: ["@anthropic-ai/claude-code@2.1.358", `@anthropic-ai/claude-code-${SYSTEM}/claude`],
  codex: ["@openai/codex@0.177.3", "@openai/codex/bin/codex.js"],
  copilot: ["@github/copilot@1.0.102", `@github/copilot-${SYSTEM}/copilot`],
  gemini: ["@google/gemini-cli@0.72.0", "@google/gemini-cli/bundle/gemini.js"],
  opencode: ["opencode-ai@1.19.5", `opencode-${SYSTEM}/bin/opencode`],
};
const PORT = 8787;
export const MOCK_URL = `http://127.0.0.1:${PORT}`;
export const GIT_URL = `${MOCK_URL}/git/phasegate.git`;

const CODEX_CONFIG = `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
[analytics]
enabled = false
[feedback]
enabled = false
[otel]
exporter = "none"
metrics_exporter = "none"
[model_providers.mock]
name = "mock"
base_url = "${MOCK_URL}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`;

/** A folder for the PATH with Node and new copies of these clients, so that none on this machine is ever started. */
export function installClients(...names) {
  const [clients, tools] = [newFolder("clients"), newFolder("tools")];
  writeFileSync(join(clients, "package.json"), "{}");
  npm(["install", "--ignore-scripts", ...names.map((name) => CLIENTS[name][0])], clients);
  const links = names.map((name) => [name, join(clients, "node_modules", CLIENTS[name][1])]);
  for (const [name, target] of [["node", process.execPath], ...links]) {
    if (!existsSync(target)) throw new Error(`npm did not install ${name} for this system.`);
    symlinkSync(target, join(tools, name));
  }
  // In place of npm, something that notes any attempt by a host to download our tools.
  writeFileSync(join(tools, "npm"), '#!/bin/sh\necho "$*" >> "$HOME/npm-calls"\nexit 1\n');
  chmodSync(join(tools, "npm"), 0o755);
  return tools;
}

export const succeeded = (results) => expect(results.filter(({ exitCode }) => exitCode !== 0)).toEqual([]);

/** A new home, an empty environment, a dummy key and only loopback. */
export function newMachine(tools, gitRoot = undefined, settings = {}) {
  const home = newFolder("home");
  mkdirSync(join(home, ".codex"));
  writeFileSync(join(home, ".codex/config.toml"), CODEX_CONFIG);
  const env = {
    HOME: home,
    PATH: `${tools}:/usr/bin:/bin`,
    LANG: "C.UTF-8",
    TERM: "dumb",
    SHELL: "/bin/bash",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_ERROR_REPORTING: "1",
    DISABLE_AUTOUPDATER: "1",
    DO_NOT_TRACK: "1",
    ANTHROPIC_BASE_URL: MOCK_URL,
    ANTHROPIC_API_KEY: "dummy",
    MOCK_KEY: "dummy",
    ...settings,
  };
  const ip = ["/usr/sbin/ip", "/sbin/ip", "/usr/bin/ip"].find(existsSync);
  if (!ip) throw new Error("This suite needs Linux, with unshare and ip (util-linux and iproute2).");
  const isolate = process.getuid() === 0 ? ["--net"] : ["--net", "--map-root-user"];
  const machine = {
    home,
    /** Writes what Codex writes when a person trusts the hooks at its prompt. */
    trustCodexHooks() {
      const messages = [
        { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
        { method: "initialized" },
        { id: 2, method: "hooks/list", params: { cwds: [home] } },
      ];
      const ask = `
        const server = require("node:child_process").spawn("codex", ["app-server"]);
        server.stdin.write(process.argv[1]);
        require("node:readline").createInterface({ input: server.stdout }).on("line", (line) => {
          if (JSON.parse(line).id === 2) server.stdin.end(() => console.log(line));
        });`;
      const [{ stdout }] = machine.run([
        ["node", "-e", ask, messages.map((message) => `${JSON.stringify(message)}\n`).join("")],
      ]).results;
      for (const { key, currentHash } of JSON.parse(stdout).result.data[0].hooks) {
        const [hook, content] = currentHash.split("/");
        appendFileSync(
          join(home, ".codex/config.toml"),
          `[hooks.state."${key}"]\ntrusted_hash = "${hook}"\ntrusted_content_hash = "${content}"\n`,
        );
      }
    },
    /** What doctor says of the hosts that are on the PATH. */
    doctor: (command) =>
      JSON.parse(machine.run([[command, "doctor", "--json"]]).results[0].stdout)
        .findings.filter(({ message }) => /plugin|hooks/.test(message))
        .map(({ subject, state, message }) => `${state} ${subject}: ${message}`),
    npmCalls: () => (existsSync(join(home, "npm-calls")) ? readFileSync(join(home, "npm-calls"), "utf8") : ""),
    run(commands, { turns = [], cwd = home } = {}) {
      const input = JSON.stringify({ commands, turns, cwd, gitRoot, ip, port: PORT });
      const inside = fileURLToPath(new URL("inside.mjs", import.meta.url));
      return JSON.parse(
        execaSync("unshare", [...isolate, process.execPath, inside], { input, env, extendEnv: false, maxBuffer: 5e8 })
          .stdout,
      );
    },
  };
  return machine;
}
