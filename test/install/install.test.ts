import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { describe, expect, test } from "vitest";
import {
  copyOfShop,
  handoffs,
  installedFromGit,
  installedFromTarball,
  MAIN_JOB,
  newFolder,
  npm,
  repository,
  USER_ENV,
} from "./source.ts";

const mainJob = (command, ...args) =>
  handoffs(
    execaSync(command, [...args, "run", copyOfShop(), "--defaults"], { cwd: newFolder("elsewhere"), env: USER_ENV })
      .stdout,
  );

describe("with npm", () => {
  test("the tarball installs globally with no network, and carries the licences of what it bundles", () => {
    const { command, folder } = installedFromTarball();
    expect(mainJob(command)).toEqual(MAIN_JOB);
    const notices = readFileSync(join(folder, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
    for (const name of [
      "commander",
      "web-tree-sitter",
      "@tree-sitter-grammars/tree-sitter-hcl",
      "@modelcontextprotocol/server",
      "zod",
    ])
      expect(notices).toContain(`\n${name} `);
    expect(["LICENSE", "node_modules", "src", "test"].filter((name) => existsSync(join(folder, name)))).toEqual([
      "LICENSE",
    ]);
  });

  test("npx runs it from a git URL", () => {
    expect(mainJob("npx", "--yes", `git+file://${repository()}`)).toEqual(MAIN_JOB);
  });

  test("a project installs it from a git URL", () => {
    const project = newFolder("project");
    writeFileSync(join(project, "package.json"), "{}");
    npm(["install", `git+file://${repository()}`], project);
    expect(mainJob(join(project, "node_modules/.bin/phasegate"))).toEqual(MAIN_JOB);
  });

  test("it installs globally from a git URL", () => {
    expect(mainJob(installedFromGit().command)).toEqual(MAIN_JOB);
  });
});

describe("as a host leaves it, with no build", () => {
  const unbuilt = () => {
    const [plugin, cache] = [newFolder("plugin"), newFolder("cache")];
    execaSync("git", ["clone", repository(), plugin]);
    const start = (file, args, options = {}) =>
      execa(process.execPath, [join(plugin, "bin", file), ...args], {
        reject: false,
        ...options,
        env: { ...USER_ENV, XDG_CACHE_HOME: cache, ...options.env },
      });
    return {
      plugin,
      start,
      builds: () => (existsSync(join(cache, "phasegate")) ? readdirSync(join(cache, "phasegate")) : []),
    };
  };

  test("two first commands at once build once, into the cache, and then the hooks work", async () => {
    const { plugin, start, builds } = unbuilt();
    const shops = [copyOfShop(), copyOfShop()];
    const results = await Promise.all(shops.map((shop) => start("phasegate", ["run", shop, "--defaults"])));
    expect(results.map(({ stdout }) => handoffs(stdout))).toEqual([MAIN_JOB, MAIN_JOB]);
    expect(results.filter(({ stderr }) => stderr.includes("building once"))).toHaveLength(1);
    expect([builds().length, execaSync("git", ["status", "--short", "--ignored"], { cwd: plugin }).stdout]).toEqual([
      1,
      "",
    ]);
    expect(await start("phasegate", ["verify", "--project", shops[0]])).toMatchObject({ exitCode: 0, stderr: "" });
    const event = {
      hook_event_name: "PreToolUse",
      cwd: shops[0],
      tool_name: "Write",
      tool_input: { file_path: ".migration/gcp-001/.phase-status.json" },
    };
    expect((await start("hook.js", [], { input: JSON.stringify(event) })).stdout).toContain('"deny"');
  });

  test("when it cannot build, it gives the one command to run, and leaves nothing", async () => {
    const { plugin, start, builds } = unbuilt();
    const { exitCode, stderr } = await start("phasegate", ["status"], {
      env: { npm_config_offline: "true", npm_config_cache: newFolder("empty") },
    });
    expect([exitCode, builds()]).toEqual([2, []]);
    expect(stderr.split("\n").at(-1)).toMatch(/^phasegate is not built yet \(.+\)\. In a terminal/);
    expect(stderr.endsWith(`run: node "${join(plugin, "bin/phasegate")}" doctor`)).toBe(true);
  });

  test("neither a hook nor the MCP server builds, and the hook blocks nothing", async () => {
    const { start, builds } = unbuilt();
    const event = {
      hook_event_name: "PreToolUse",
      cwd: copyOfShop(),
      tool_name: "Write",
      tool_input: { file_path: ".migration/x/.phase-status.json" },
    };
    expect(await start("hook.js", [], { input: JSON.stringify(event) })).toMatchObject({
      exitCode: 0,
      stdout: "",
      stderr: "",
    });
    expect([(await start("phasegate", ["mcp"], { input: "" })).exitCode, builds()]).toEqual([2, []]);
  });
});
