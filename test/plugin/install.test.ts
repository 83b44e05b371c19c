import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { folder, ROOT } from "../cli.ts";

/** A home whose PATH has only these shell scripts. */
function machine(programs, files = {}) {
  const scripts = Object.entries(programs).map(([name, body]) => [`programs/${name}`, `#!/bin/sh\n${body}\n`]);
  const home = folder({ ...files, ...Object.fromEntries(scripts) });
  for (const [file] of scripts) chmodSync(home.at(file), 0o755);
  const env = { PATH: home.at("programs"), HOME: home.dir, XDG_CONFIG_HOME: "", GEMINI_CLI_HOME: "", COPILOT_HOME: "" };
  return { home, cli: (...args) => home.exec(args, { env }) };
}

test("with no host on the PATH, doctor says so and passes, and install says so and fails", () => {
  const { exit, stdout } = folder().cli("doctor");
  expect([exit, stdout.split("\n").slice(2, 7)]).toEqual([
    0,
    [
      "note     Claude Code: There is no claude on the PATH. The command works without it.",
      "note     Codex: There is no codex on the PATH. The command works without it.",
      "note     Copilot CLI: There is no copilot on the PATH. The command works without it.",
      "note     Gemini CLI: There is no gemini on the PATH. The command works without it.",
      "note     OpenCode: There is no opencode on the PATH. The command works without it.",
    ],
  ]);
  expect(folder().cli("install", "codex")).toMatchObject({
    exit: 1,
    stderr: "Codex is not installed: there is no codex on the PATH.",
  });
  expect(folder().cli("install", "vim")).toMatchObject({
    exit: 2,
    stderr: 'There is no host "vim". The hosts are claude, codex, copilot, gemini, opencode.',
  });
});

test.each([
  ["claude", "[WARN] An update is ready", "problem  Claude Code: Claude Code could not list its plugins."],
  ["claude", "{}", "note     Claude Code: The plugin is not installed."],
  [
    "claude",
    '[{"id":"phasegate@phasegate","version":"0.0.1"}]',
    "problem  Claude Code: The plugin is at version 0.0.1, and this command at ",
  ],
  [
    "copilot",
    '[{"name":"phasegate","enabled":false}]',
    "problem  Copilot CLI: The plugin is installed, and turned off.",
  ],
  [
    "gemini",
    '[ExtensionManager] Skipping another\n[{"name":"phasegate"},{"name":"phasegate-hooks","isActive":false}]',
    "problem  Gemini CLI: The plugin is installed, and turned off.",
  ],
])("doctor reads %s listing its plugins as %s", (program, listing, expected) => {
  expect(machine({ [program]: `echo '${listing}'` }).cli("doctor").stdout).toContain(expected);
});

test("doctor finds an optional tool under any of its names, and passes without the others", () => {
  const { home, cli } = machine({ podman: "exit 1" });
  const { exit, stdout } = cli("doctor");
  expect([exit, ...stdout.split("\n").filter((line) => /Container engine|Helm:/.test(line))]).toEqual([
    0,
    `ok       Container engine: ${home.at("programs/podman")}, for rehearsing an app in its container image.`,
    "note     Helm: Not found. Needed only for reading Helm charts. To fix it: install Helm.",
  ]);
});

test("install gemini clears a link to a package that has moved, and no folder that holds more", () => {
  const files = [
    "phasegate/.gemini-extension-install.json",
    "phasegate-hooks/.gemini-extension-install.json",
    "phasegate-hooks/.env",
  ].map((file) => `.gemini/extensions/${file}`);
  const { home, cli } = machine({ gemini: "echo [] >&2" }, Object.fromEntries(files.map((file) => [file, "{}"])));
  expect(cli("install", "gemini").exit).toBe(0);
  expect(files.map((file) => existsSync(home.at(file)))).toEqual([false, true, true]);
});

test.each([0, 1])("install copilot keeps the comments that Copilot drops, when Copilot exits %i", (exit) => {
  const saved = { beep: false, enabledPlugins: { "mine@mine": true, "phasegate@phasegate": true } };
  const { home, cli } = machine(
    { copilot: `echo '${JSON.stringify(saved)}' > "$HOME/.copilot/settings.json"; exit ${exit}` },
    {
      ".copilot/settings.json":
        '// Top\n{\n  "beep": false, // Quiet\n  "enabledPlugins": {\n    /* Mine */\n    "mine@mine": true, // Last\n  },\n}\n',
    },
  );
  expect(cli("install", "copilot").exit).toBe(exit);
  const text = home.text(".copilot/settings.json");
  expect([parse(text), text.match(/Top|Quiet|Mine|Last/g)]).toEqual([saved, ["Top", "Quiet", "Mine", "Last"]]);
});

describe("install opencode", () => {
  const LOADER = ".config/opencode/plugins/phasegate.js";

  test("takes over from a package that has moved", () => {
    const { cli } = machine(
      { opencode: "" },
      { [LOADER]: '// Ours\nexport * from "file:///gone/hooks/opencode.mjs";\n' },
    );
    expect(cli("doctor").stdout).toContain("note     OpenCode: The plugin is not installed.");
    expect(cli("install", "opencode").exit).toBe(0);
    expect(cli("doctor").stdout).toContain("ok       OpenCode: The plugin is installed.");
  });

  test("leaves a file of the person's that has its name", () => {
    const { home, cli } = machine({ opencode: "" }, { [LOADER]: "export const mine = 1;\n" });
    expect(cli("install", "opencode")).toMatchObject({ exit: 1, stderr: expect.stringContaining("did not write") });
    expect(home.text(LOADER)).toBe("export const mine = 1;\n");
  });

  test("the plugin keeps the person's skills, servers and settings for its own server", async () => {
    const { phasegate } = await import("../../hooks/opencode.mjs");
    const config = { skills: { paths: ["mine"], urls: ["u"] }, mcp: { other: {}, phasegate: { enabled: false } } };
    await (await phasegate({ directory: ROOT })).config(config);
    expect(config).toEqual({
      skills: { paths: ["mine", join(ROOT, "skills")], urls: ["u"] },
      mcp: {
        other: {},
        phasegate: { type: "local", command: ["node", join(ROOT, "bin/phasegate"), "mcp"], enabled: false },
      },
    });
  });
});
