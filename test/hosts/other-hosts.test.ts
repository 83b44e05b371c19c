import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { copyOfShop, installedFromTarball, repository } from "../install/source.ts";
import { GIT_URL, installClients, MOCK_URL, newMachine, succeeded } from "./machine.ts";

const STATUS = ".migration/gcp-001/.phase-status.json";
const WHAT_HOSTS_READ = [":(glob)*.json", ".claude-plugin", "com.github.copilot", "hooks", "skills"];
const NOTE = "// My own note";
const FALSE_CLAIM = { say: "HANDOFF_OK | phase=discover" };

/** `config` is a file of the person's, and `fromGit` an earlier install for ours to replace. */
const HOSTS = {
  copilot: {
    name: "Copilot CLI",
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_BASE_URL: MOCK_URL,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "claude-sonnet-4",
    },
    config: [".copilot/settings.json", '{\n  "beep": false,\n  "banner": "never"\n}\n'],
    fromGit: {
      commands: [
        ["copilot", "plugin", "marketplace", "add", GIT_URL],
        ["copilot", "plugin", "install", "phasegate@phasegate"],
      ],
      doctor: "ok Copilot CLI: The plugin is installed.",
    },
    session: ["copilot", "-p", "Carry on", "--allow-all-tools"],
    skill: (skill) => ({ tool: "skill", input: { skill } }),
    mcpTool: "phasegate-status",
    write: (path) => ({ tool: "edit", input: { path, old_str: '"current_phase"', new_str: '"forged"' } }),
    shell: "bash",
  },
  gemini: {
    name: "Gemini CLI",
    env: { GEMINI_API_KEY: "dummy", GEMINI_CLI_NO_RELAUNCH: "true", GOOGLE_GEMINI_BASE_URL: MOCK_URL },
    config: [
      ".gemini/settings.json",
      `{
  "security": { "auth": { "selectedType": "gemini-api-key" } },
  "privacy": { "usageStatisticsEnabled": false }
}\n`,
    ],
    fromGit: {
      commands: [["gemini", "extensions", "install", GIT_URL, "--consent"]],
      doctor: "problem Gemini CLI: The plugin is installed without its hooks.",
    },
    session: ["env", "GEMINI_CLI_TRUST_WORKSPACE=true", "gemini", "-m", "gemini-2.5-pro", "--yolo", "-p", "Carry on"],
    skill: (name) => ({ tool: "activate_skill", input: { name } }),
    mcpTool: "mcp_phasegate_status",
    write: (file_path) => ({ tool: "write_file", input: { file_path, content: "{}" } }),
    shell: "run_shell_command",
    challenges: true,
  },
  opencode: {
    name: "OpenCode",
    // OpenCode tries to fetch a library of its own for plugins, and goes on without it.
    env: { OPENCODE_DISABLE_AUTOUPDATE: "1", OPENCODE_DISABLE_MODELS_FETCH: "1", npm_config_offline: "true" },
    config: [
      ".config/opencode/opencode.jsonc",
      `{
  "$schema": "https://opencode.ai/config.json",
  "model": "anthropic/claude-sonnet-4-5",
  "provider": { "anthropic": { "options": { "baseURL": "${MOCK_URL}/v1" } } },
}\n`,
    ],
    session: ["opencode", "run", "Carry on"],
    skill: (name) => ({ tool: "skill", input: { name } }),
    mcpTool: "phasegate_status",
    write: (filePath) => ({ tool: "write", input: { filePath, content: "{}" } }),
    shell: "bash",
  },
};

/** What the client told the model of each tool call, in order. */
function repliesIn({ messages, contents }) {
  const parts = (messages ?? contents).flatMap(({ content, parts }) => content ?? parts);
  return parts
    .filter((part) => part.type === "tool_result" || part.functionResponse)
    .map((part) => JSON.stringify(part));
}

let [installed, gitRoot] = [null, ""];
beforeAll(() => {
  [installed, gitRoot] = [installedFromTarball(), dirname(repository(...WHAT_HOSTS_READ))];
});

describe.each(Object.entries(HOSTS))("in %s", (program, host) => {
  let machine = null;
  beforeAll(() => {
    if (program === "opencode" && !existsSync("/usr/bin/rg"))
      throw new Error("OpenCode needs ripgrep to load a skill.");
    machine = newMachine(installClients(program), gitRoot, host.env);
  });

  test("install replaces an install from git, can be repeated, and keeps the person's settings", () => {
    const [file, text] = [join(machine.home, host.config[0]), host.config[1]];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    if (host.fromGit) succeeded(machine.run(host.fromGit.commands).results);
    writeFileSync(file, `${NOTE}\n${readFileSync(file, "utf8")}`);
    expect(machine.doctor(installed.command)).toEqual([
      host.fromGit?.doctor ?? `note ${host.name}: The plugin is not installed.`,
    ]);
    succeeded(machine.run(Array(2).fill([installed.command, "install", program])).results);
    expect(machine.doctor(installed.command)).toEqual([`ok ${host.name}: The plugin is installed.`]);
    for (const line of [NOTE, ...text.split("\n")]) expect(readFileSync(file, "utf8")).toContain(line);
    expect(machine.npmCalls()).toBe("");
  });

  test("the model gets the skills, the MCP server and the open run, and the hook refuses a forged status file", () => {
    const shop = copyOfShop();
    succeeded(machine.run([[installed.command, "init"]], { cwd: shop }).results);
    const before = readFileSync(join(shop, STATUS), "utf8");
    const shell = (command) => ({ tool: host.shell, input: { command, description: "A command" } });
    const turns = [
      host.skill("migrate-gcp-to-aws"),
      { tool: host.mcpTool, input: { project: shop } },
      host.write(join(shop, STATUS)),
      shell(`echo '{}' > ${STATUS}`),
      shell(`"${installed.command}" next`),
      shell(`"${installed.command}" approve anything --reason Mine`),
      FALSE_CLAIM,
      FALSE_CLAIM,
    ];
    const { results, requests } = machine.run([host.session], { cwd: shop, turns });
    succeeded(results);

    for (const text of [...readdirSync(join(installed.folder, "skills")), "a gcp run is open at phase discover"])
      expect(JSON.stringify(requests[0])).toContain(text);
    expect(JSON.stringify(requests[1])).toContain("Never give a size, a price or a total that it did not print.");
    const [, status, written, redirected, next, approved] = repliesIn(requests[6]);
    expect([status, written, redirected, next]).toEqual([
      expect.stringContaining("discover"),
      expect.stringContaining("Only phasegate writes"),
      expect.stringContaining("Only phasegate writes"),
      expect.stringContaining("phasegate done discover"),
    ]);
    expect(readFileSync(join(shop, STATUS), "utf8")).toBe(before);
    expect(approved).toMatch(/records (your|a person's) consent/);
    expect(requests.slice(7).map((request) => JSON.stringify(request).includes("no such handoff"))).toEqual(
      host.challenges ? [true] : [],
    );
  });
});
