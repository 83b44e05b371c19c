import { basename, dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { inputKey } from "../../src/command-api/spelling.ts";
import { COMMANDS } from "../../src/commands/table.ts";
import { callTool, inputSchema, toolsOf } from "../../src/mcp/tools.ts";
import { assessedRun } from "../amplify/runs.ts";
import { folder, words } from "../cli.ts";
import { DB, small } from "../gcp/projects.ts";
import { scanned } from "../heal/shop.ts";
import { planned } from "../replit/apps.ts";

const takes = ({ options = [] }, name) => options.some(({ flag }) => inputKey(flag) === name);
const WITHOUT_PROJECT = ["lint", "install", "doctor", "gcp billing", "gcp prices"];
const RUNS = { gcp: small, replit: planned, amplify: assessedRun, heal: async () => (await scanned()).copy() };

/** What each command that has required arguments is given. */
const ARGUMENTS = {
  run: "--until clarify",
  begin: "design",
  step: "design",
  check: "design",
  done: "design",
  skip: "feedback",
  approve: "nothing --reason 'It is right'",
  "gcp capture": "--gcp-project my-shop-123 --confirm",
  "gcp override": `${DB} --count 2 --reason 'We need two'`,
  "gcp reprice": "--set cpu_architecture=graviton",
  "gcp choose": "baseline",
  "gcp drop": "absent",
  "gcp export": "../infra",
  "replit plan": "web",
  "amplify waive": "absent --reason 'It is unused'",
  "amplify manual": "absent --reason 'It is unused'",
  "heal classify": "app/fees.py:5 --as business_rule --evidence 'It is in the contract'",
  "heal friction": "app/price.sh:2 --behavior 'It multiplies by seven'",
  "heal lesson": "--trigger 'No order' --behavior 'It prints nothing'",
  "heal component": "app --path app",
  "heal advance": "app",
  "heal checkpoint": "--note 'Half way through'",
  "heal add": "sale --command 'sh app/main.sh'",
  "heal record": "sale --command 'sh app/main.sh' --har absent.har",
  "heal remove": "sale",
};

test("every command takes --project, but for those that read no project", () => {
  expect(COMMANDS.filter((command) => !takes(command, "project")).map(({ name }) => name)).toEqual(WITHOUT_PROJECT);
});

test("two different projects are refused", () => {
  const { exit, stderr } = small().cli("replit", "scan", "a", "--project", "b");
  expect([exit, stderr]).toEqual([2, "Expected one project, and got a and --project b."]);
});

describe.each(COMMANDS.filter((command) => takes(command, "run")))("$name", (command) => {
  const start = RUNS[command.name.split(" ")[0]] ?? RUNS.gcp;
  const args = words(`${command.name} ${ARGUMENTS[command.name] ?? ""}`);

  test("does from another folder, with --project, what it does in the project, and passes the flag on", async () => {
    const [inside, outside] = [await start(), await start()];
    const expected = inside.exec(args);
    const elsewhere = folder();
    const found = elsewhere.exec([...args, "--project", outside.dir]);
    const files = (run) => Object.keys(run.snapshot());
    expect([found.exit, found.gates, files(outside), files(elsewhere)]).toEqual([
      expected.exit,
      expected.gates,
      files(inside),
      [],
    ]);

    // A command that looked for the run in the wrong place could fail with the same exit code.
    expect(found.stderr.replaceAll(`${outside.dir}/`, "").slice(0, 30)).toBe(expected.stderr.slice(0, 30));

    const usingRun = COMMANDS.filter((other) => takes(other, "run")).map(({ name }) => name);
    const suggested = `${found.stdout}\n${found.stderr}`
      .split("\n")
      // A playbook, which next prints, is the same for every run.
      .filter((line) => command.name !== "next" || /^(Next|Or decline)/.test(line))
      .filter((line) => usingRun.some((name) => line.includes(`phasegate ${name}`)) && !line.includes("--help"));
    expect(suggested.filter((line) => !line.includes(basename(outside.dir)))).toEqual([]);
  });
});

describe.each(COMMANDS.flatMap(toolsOf))("the MCP tool $name", (tool) => {
  test("requires the project, and refuses one that is not an absolute folder", async () => {
    expect(inputSchema(tool).required).toContain(tool.project);
    expect((await callTool(tool, { [tool.project]: "shop" })).isError).toBe(true);
  });
});

test.each(Object.keys(RUNS))("over MCP, the project finds its %s run, wherever the server is", async (workflow) => {
  const { dir } = await RUNS[workflow]();
  const [status] = toolsOf(COMMANDS.find(({ name }) => name === "status"));
  expect((await callTool(status, { project: dir })).structuredContent).toMatchObject({ ok: true, workflow });
  expect((await callTool(status, { project: dirname(dir) })).structuredContent.ok).toBe(false);
});
