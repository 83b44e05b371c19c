import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { engines, version } from "../../../package.json";
import type { Handler } from "../../command-api/command.ts";
import { findOnPath } from "../../exec/platform.ts";
import { packagePath } from "../../package-path.ts";
import { codexHookTrust } from "./codex-hooks.ts";
import type { Finding } from "./finding.ts";
import type { Host } from "./host.ts";
import { HOSTS } from "./hosts.ts";
import { optionalTools } from "./tools.ts";

const NEEDED = [
  "dist/hook.js",
  "dist/grammars/tree-sitter-hcl.wasm",
  "design-refs/aws/prices/aws.json",
  "phases/gcp/discover.md",
  "skills/migrate/SKILL.md",
  "hooks/claude-codex.json",
  "com.github.copilot/hooks/hooks.json",
  "plugin.json",
  "gemini-extension.json",
  ".claude-plugin/plugin.json",
  ".codex-plugin/plugin.json",
];

export const doctor: Handler = async (_, io) => {
  const hosts = await Promise.all(Object.entries(HOSTS).map(([program, host]) => inHost(program, host, io.cwd)));
  const findings = [node(), files(), ...hosts.flat(), ...optionalTools()];
  for (const { subject, state, message, fix } of findings)
    io.say(`${state.padEnd(7)}  ${subject}: ${message}${fix ? ` To fix it: ${fix}` : ""}`);
  const ok = findings.every(({ state }) => state !== "problem");
  return { exit: ok ? 0 : 1, data: { ok, version, findings } };
};

function node(): Finding {
  const least = engines.node.replace(">=", "");
  const old = process.versions.node.localeCompare(least, "en", { numeric: true }) < 0;
  return {
    subject: "Node",
    state: old ? "problem" : "ok",
    message: `${process.version}.`,
    fix: old ? `install Node ${least} or later.` : undefined,
  };
}

function files(): Finding {
  const missing = NEEDED.filter((file) => !existsSync(packagePath(file)));
  if (missing.length === 0)
    return { subject: "phasegate", state: "ok", message: `${version}, built, in ${resolve(packagePath("."))}.` };
  return {
    subject: "phasegate",
    state: "problem",
    message: `The package lacks ${missing.join(", ")}.`,
    fix: "install the package again.",
  };
}

async function inHost(program: string, host: Host, cwd: string): Promise<Finding[]> {
  const finding = (state: Finding["state"], message: string, fix?: string): Finding => ({
    subject: host.name,
    state,
    message,
    fix,
  });
  if (!findOnPath(program))
    return [finding("note", `There is no ${program} on the PATH. The command works without it.`)];
  const plugin = await host.installed(cwd);
  const again = `phasegate install ${program}`;
  if (plugin === "unreadable")
    return [finding("problem", `${host.name} could not list its plugins.`, `upgrade ${host.name}.`)];
  if (plugin === "absent") return [finding("note", "The plugin is not installed.", again)];
  if (!plugin.enabled)
    return [
      finding("problem", "The plugin is installed, and turned off.", `turn it on in ${host.name}'s plugin settings.`),
    ];
  if (plugin.lacksHooks) return [finding("problem", "The plugin is installed without its hooks.", again)];
  const itsVersion = plugin.version ?? "unknown";
  const installed =
    itsVersion === version
      ? finding("ok", "The plugin is installed.")
      : finding("problem", `The plugin is at version ${itsVersion}, and this command at ${version}.`, again);
  return program === "codex" ? [installed, { subject: host.name, ...(await hookTrust(cwd)) }] : [installed];
}

async function hookTrust(cwd: string): Promise<Omit<Finding, "subject">> {
  const trust = await codexHookTrust(cwd);
  const fix = 'start codex and, under "Hooks need review", trust them. It asks again after each update.';
  const rule = "Codex runs no hooks until they are approved";
  if (!trust) return { state: "note", message: `${rule}, and did not say whether these are.`, fix };
  if (trust.length === 0)
    return {
      state: "problem",
      message: "Codex finds none of the plugin's hooks.",
      fix: "upgrade Codex, with its hooks feature on.",
    };
  if (trust.every((status) => status === "trusted")) return { state: "ok", message: "The hooks are approved." };
  return { state: "problem", message: `${rule}, and these are not.`, fix };
}
