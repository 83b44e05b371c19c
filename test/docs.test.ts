import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { argumentParser } from "../src/cli/parser.ts";
import { COMMANDS } from "../src/commands/table.ts";
import { WORKFLOWS } from "../src/commands/workflows.ts";
import { FRONT_MATTER } from "../src/runner/definition/schemas.ts";
import { REASONS } from "../src/runner/failure.ts";
import { folder, ROOT, words } from "./cli.ts";
import { database, project, resource, SMALL, service } from "./gcp/projects.ts";
import { harness } from "./runner/harness.ts";
import { exampleOf, linesNotPrinted, tutorialOf } from "./tutorials.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const markdownIn = (dir) =>
  readdirSync(join(ROOT, dir), { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `${dir}/${file}`);
const PAGES = ["README.md", "CHANGELOG.md", ...["docs", "phases", "design-refs", "skills"].flatMap(markdownIn)];
const commandsIn = (text) =>
  [
    ...text
      .replace(/```sh\n(.*?)```/gs, (_, block) => block.replace(/^/gm, "    "))
      .matchAll(/^ {4}(phasegate .+)$|`(phasegate [^`]+)`/gm),
  ].map(([, alone, inline]) => alone ?? inline);

describe("every command that is written down", () => {
  // Parsed and not run: some would use the network, or change a host's settings.
  test.each([...new Set(PAGES.flatMap((page) => commandsIn(read(page))))])("%s is parsed", async (line) => {
    const args = words(line.replace(/ \[[A-Z]+\]| --help$/, "")).slice(1);
    const name = args.join(" ");
    // A bare name in a sentence needs only to exist.
    const isName = name === "mcp" || COMMANDS.some((command) => `${command.name} `.startsWith(`${name} `));
    const reached = [];
    if (!isName)
      await argumentParser(COMMANDS, {}, (command) => void reached.push(command)).parseAsync(args, { from: "user" });
    expect(reached).toHaveLength(isName ? 0 : 1);
  });

  test("in the four playbooks runs, in order, to the decision", () => {
    const terraform =
      SMALL + service("thumbs") + database("dev", { tier: "db-f1-micro" }) + resource("storage_bucket", "media");
    const run = project({ "main.tf": terraform, "envs/prod.tfvars": "" }).must("init");
    const lines = ["discover", "clarify", "design", "estimate", "workshop", "feedback"].flatMap((phase) =>
      commandsIn(read(`phases/gcp/${phase}.md`)),
    );
    // Before its example has answered them, clarify's step stops with its questions.
    expect(lines.filter((line) => run.follow(line).exit !== 0)).toEqual(["phasegate step clarify"]);
    expect(run.read("@.phase-status.json").current_phase).toBe("complete");
  });
});

test("an agent reads at most 5,000 words from discover to estimate, with the rubrics that it may open", () => {
  const run = project(SMALL).must("init --defaults");
  const printed = ["discover", "clarify", "design", "estimate"].map((phase) => {
    const { playbook } = run.json("next");
    run.must(`step ${phase}`, `done ${phase}`);
    return playbook;
  });
  const count = (texts) => texts.join(" ").split(/\s+/).length;
  expect(printed.map((text) => text.split("\n")[0])).toEqual(["# Discover", "# Clarify", "# Design", "# Estimate"]);
  expect(count([...printed, ...markdownIn("design-refs/gcp").map(read)])).toBeLessThanOrEqual(5000);
});

test("no playbook is over 120 lines", () => {
  expect(markdownIn("phases").filter((file) => read(file).split("\n").length > 120)).toEqual([]);
});

test("the manual has every command and flag", () => {
  const flags = COMMANDS.flatMap(({ options = [] }) => options.map(({ flag }) => `\`${flag.split(" ")[0]}`));
  const manual = markdownIn("docs").map(read).join("\n");
  const wanted = [...COMMANDS.map(({ name }) => `phasegate ${name}`), ...flags];
  expect(wanted.filter((text) => !manual.includes(text))).toEqual([]);
});

describe("a reference table has exactly what the code has", () => {
  /** The names in the first column of the table that has this heading there. */
  const namesUnder = (page, heading) => {
    const [table] = read(`docs/${page}.md`).split(`\n| ${heading} |`)[1].split("\n\n");
    const cells = table
      .split("\n")
      .slice(2)
      .map((row) => row.split("|")[1] ?? "");
    return [...cells.join().matchAll(/`(?:phasegate )?([\w-]+)/g)].map(([, name]) => name).sort();
  };

  test("of reasons, commands and keys of the gate language", () => {
    const general = COMMANDS.map(({ name }) => name).filter(
      (name) => !WORKFLOWS.some((workflow) => name.startsWith(workflow.name)),
    );
    expect(namesUnder("gates", "Reason")).toEqual(REASONS.toSorted());
    expect(namesUnder("commands", "Command")).toEqual([...general, "mcp"].sort());
    expect(namesUnder("workflows", "Key")).toEqual(Object.keys(FRONT_MATTER.properties).sort());
  });

  test.each(WORKFLOWS)("of the commands of $name", ({ name, commands }) => {
    const row = read("docs/commands.md")
      .split("\n")
      .find((line) => line.startsWith(`| \`${name}\` |`));
    const named = [...row.matchAll(/`([\w-]+)`/g)].map(([, word]) => `${name} ${word}`).slice(1);
    expect(named.sort()).toEqual(
      commands
        .map((command) => command.name)
        .filter((each) => each !== name)
        .sort(),
    );
  });

  test("of a check's context, and of what a workflow may export", async () => {
    const keys = [];
    await harness({ a: { check: (context) => [keys.push(...Object.keys(context))].slice(1) } }).check("a");
    expect(namesUnder("workflows", "Context")).toEqual(keys.sort());
    const workflows = await Promise.all(WORKFLOWS.map(({ load }) => load()));
    const exported = new Set(workflows.flatMap(({ code }) => Object.keys(code)));
    expect([...namesUnder("workflows", "Export"), "checks", "steps"].sort()).toEqual([...exported].sort());
  });

  test("of pages", () => {
    const [, table] = read("README.md").split("## Docs");
    expect(markdownIn("docs").filter((page) => !table.includes(`(${page})`))).toEqual([]);
  });
});

test("every link and rubric that is named exists", () => {
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\(([^)#:]+)[)#]/g)].map(([, target]) => join(dirname(page), target)),
  );
  const rubrics = [...read("design-refs/gcp/index.md").matchAll(/`([\w-]+\.(?:md|yaml))`/g)].map(
    ([, name]) => `design-refs/gcp/${name}`,
  );
  expect([...links, ...rubrics].filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
});

test("every link to a heading finds it", () => {
  const anchorsOf = (page) =>
    read(page)
      .match(/^#+ .*/gm)
      .map((heading) =>
        heading
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\(([^)#:]*)#([^)]+)\)/g)]
      .filter(([, file, anchor]) => !anchorsOf(file ? join(dirname(page), file) : page).includes(anchor))
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test.each(["gcp", "replit", "amplify", "heal"])("the tutorial of %s shows what its commands print", (name) => {
  const run = folder({}, { from: exampleOf(name) }).remove(".migration?");
  // An install needs the network.
  const offline = tutorialOf(name).filter(({ commands }) => !commands.includes("npm install"));
  // Only heal's example starts a program.
  const env = name === "heal" ? { PATH: process.env.PATH } : {};
  const missing = offline.flatMap((step) => linesNotPrinted(step, run, env));
  expect([offline.length > 1, missing]).toEqual([true, []]);
});

test("the README shows what the demo really prints", () => {
  const { stdout } = folder().cli("run", join(ROOT, "examples/shop"), "--defaults", "--run", "run");
  const shown = /```text\n(.*?)```/s.exec(read("README.md"))[1].split("\n");
  expect(shown.length).toBeGreaterThan(10);
  expect(shown.filter((line) => line !== "..." && !stdout.includes(line))).toEqual([]);
});
