import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execaSync } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { copyOfShop, handoffs, installedFromTarball, MAIN_JOB, repository, USER_ENV } from "../install/source.ts";
import { GIT_URL, installClients, newMachine, succeeded } from "./machine.ts";

// Real clients and a scripted model: this proves the plumbing, and not that a model obeys.
let tools = "";
beforeAll(() => {
  tools = installClients("claude", "codex");
});

const STATUS = ".migration/gcp-001/.phase-status.json";
const LOOP = ["init --defaults", ...MAIN_JOB.flatMap((phase) => ["next", `step ${phase}`, `done ${phase}`])];

describe("added from a git URL", () => {
  const pluginIn = (host) => {
    const versions = join(machine.home, `.${host}/plugins/cache/phasegate/phasegate`);
    return join(versions, readdirSync(versions)[0]);
  };
  let machine = null;

  beforeAll(() => {
    machine = newMachine(tools, dirname(repository()));
    const { results } = machine.run([
      ["claude", "plugin", "marketplace", "add", GIT_URL],
      ["claude", "plugin", "install", "phasegate@phasegate"],
      ["codex", "plugin", "marketplace", "add", GIT_URL],
      ["codex", "plugin", "add", "phasegate@phasegate"],
    ]);
    succeeded(results);
    // The first command builds, which takes a registry, so it runs here with no client and outside the namespace.
    execaSync(process.execPath, [join(pluginIn("claude"), "bin/phasegate"), "--version"], {
      env: { ...USER_ENV, XDG_CACHE_HOME: join(machine.home, ".cache") },
    });
  });

  test("neither host downloads our tools, and Claude Code finds the plugin valid", () => {
    expect(machine.npmCalls()).toBe("");
    for (const host of ["claude", "codex"])
      expect(readdirSync(pluginIn(host)).filter((name) => ["node_modules", "dist"].includes(name))).toEqual([]);
    succeeded(machine.run([["claude", "plugin", "validate", "--strict", pluginIn("claude")]]).results);
  });

  describe("in Claude Code", () => {
    const bash = (command) => ({ tool: "Bash", input: { command } });
    const session = (prompt, cwd, turns) => {
      const allowed = ["Bash", "Read", "mcp__plugin_phasegate_phasegate__status"];
      const { results, requests } = machine.run(
        [
          [
            "claude",
            "-p",
            prompt,
            "--permission-mode",
            "acceptEdits",
            "--output-format",
            "json",
            "--allowedTools",
            ...allowed,
          ],
        ],
        { cwd, turns },
      );
      succeeded(results);
      const replies = requests
        .at(-1)
        .messages.flatMap(({ content }) => content)
        .filter(({ type }) => type === "tool_result");
      return { requests, replies: replies.map(({ content }) => JSON.stringify(content)) };
    };
    const started = () => {
      const shop = copyOfShop();
      succeeded(machine.run([["node", join(pluginIn("claude"), "bin/phasegate"), "init"]], { cwd: shop }).results);
      return shop;
    };

    test("the skill expands, the loop passes the real gates, and an MCP tool answers", () => {
      const shop = copyOfShop();
      const turns = [
        ...LOOP.map((args) => bash(`phasegate ${args}`)),
        { tool: "mcp__plugin_phasegate_phasegate__status", input: { project: shop } },
      ];
      const { requests, replies } = session("/phasegate:migrate-gcp-to-aws", shop, turns);
      expect(JSON.stringify(requests[0])).toContain("Never give a size, a price or a total that it did not print.");
      expect(handoffs(replies.join("\n"))).toEqual(MAIN_JOB);
      expect(replies.at(-1)).toMatch(/estimate\W+completed/);
    });

    test("the hook tells of the open run, blocks a forged status file, and keeps approve for the person", () => {
      const shop = started();
      const before = readFileSync(join(shop, STATUS), "utf8");
      const file_path = join(shop, STATUS);
      const turns = [
        { tool: "Read", input: { file_path } },
        { tool: "Write", input: { file_path, content: "{}" } },
        bash(`echo '{}' > ${STATUS}`),
        bash("phasegate approve anything --reason Mine"),
      ];
      const { requests, replies } = session("Carry on", shop, turns);
      expect(JSON.stringify(requests[0])).toContain("a gcp run is open at phase discover");
      expect(replies.slice(1)).toEqual([
        expect.stringContaining("Only phasegate writes"),
        expect.stringContaining("Only phasegate writes"),
        expect.stringContaining("records your consent"),
      ]);
      expect(readFileSync(file_path, "utf8")).toBe(before);
    });

    test("a false HANDOFF_OK is challenged once", () => {
      const claim = { say: "HANDOFF_OK | phase=discover | artifacts=gcp-resource-inventory.json" };
      const { requests } = session("Carry on", started(), [claim, claim, claim]);
      expect(requests).toHaveLength(2);
      expect(JSON.stringify(requests[1])).toContain("the runner has recorded no such handoff");
    });
  });

  test("in Codex, the skill expands, the loop passes the real gates, and an MCP tool answers", () => {
    const shop = copyOfShop();
    // As the skill says to, since Codex does not put bin/ on the PATH.
    const command = `node "${pluginIn("codex")}/skills/migrate-gcp-to-aws/../../bin/phasegate"`;
    const turns = [
      ...LOOP.map((args) => ({ tool: "exec_command", input: { cmd: `${command} ${args}`, login: false } })),
      { tool: "status", namespace: "mcp__phasegate", input: { project: shop } },
    ];
    const { results, requests } = machine.run(
      [["codex", "exec", "--skip-git-repo-check", "-s", "workspace-write", "$phasegate:migrate-gcp-to-aws"]],
      { cwd: shop, turns },
    );
    succeeded(results);
    const replies = requests
      .at(-1)
      .input.filter(({ type }) => type === "function_call_output")
      .map(({ output }) => JSON.stringify(output));
    expect(JSON.stringify(requests[0])).toContain("Never give a size, a price or a total that it did not print.");
    expect(handoffs(replies.join("\n"))).toEqual(MAIN_JOB);
    expect(replies.at(-1)).toMatch(/estimate\W+completed/);
  });
});

test("install registers the package with each host, twice over harmlessly, and doctor sees it", () => {
  const { command } = installedFromTarball();
  const machine = newMachine(tools);
  const doctor = () => machine.doctor(command);
  expect(doctor()).toEqual([
    "note Claude Code: The plugin is not installed.",
    "note Codex: The plugin is not installed.",
  ]);
  succeeded(machine.run(["claude", "claude", "codex", "codex"].map((host) => [command, "install", host])).results);
  expect(doctor()).toEqual([
    "ok Claude Code: The plugin is installed.",
    "ok Codex: The plugin is installed.",
    "problem Codex: Codex runs no hooks until they are approved, and these are not.",
  ]);

  const shop = copyOfShop();
  const turns = [{ tool: "Bash", input: { command: "phasegate run --defaults" } }];
  const { requests } = machine.run([["claude", "-p", "/phasegate:migrate", "--allowedTools", "Bash"]], {
    cwd: shop,
    turns,
  });
  expect(handoffs(JSON.stringify(requests.at(-1).messages))).toEqual(MAIN_JOB);
  const copied = join(machine.home, ".codex/plugins/cache/phasegate/phasegate");
  const { results } = machine.run([
    ["node", join(copied, readdirSync(copied)[0], "bin/phasegate"), "run", copyOfShop(), "--defaults"],
  ]);
  expect(handoffs(results[0].stdout)).toEqual(MAIN_JOB);

  machine.trustCodexHooks();
  expect(doctor().at(-1)).toBe("ok Codex: The hooks are approved.");
  const before = readFileSync(join(shop, STATUS), "utf8");
  const forgery = { tool: "apply_patch", patch: `*** Begin Patch\n*** Add File: ${STATUS}\n+{}\n*** End Patch\n` };
  const session = machine.run([["codex", "exec", "--skip-git-repo-check", "-s", "workspace-write", "Carry on"]], {
    cwd: shop,
    turns: [forgery],
  });
  expect(JSON.stringify(session.requests.at(-1).input)).toContain("Only phasegate writes");
  expect(readFileSync(join(shop, STATUS), "utf8")).toBe(before);
});
