import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DATA, testedRun } from "../../amplify/runs.ts";
import { folder, ROOT } from "../../cli.ts";
import { project, SMALL, shopWithCode } from "../../gcp/projects.ts";
import { commitAll, git } from "../../git.ts";
import { healed, scanned } from "../../heal/shop.ts";
import { approve, confirmed, notes, WITH_PATH } from "../../replit/apps.ts";
import { cloned, runAction } from "./runner.ts";

const swap = (clone, file, from, to) => clone.write(file, clone.text(file).replace(from, to));
const lineOf = (clone, file, text) =>
  String(
    clone
      .text(file)
      .split("\n")
      .findIndex((line) => line.includes(text)) + 1,
  );

/** The clone needs leave to run commands, and passes with it. */
function expectPass(clone, require, old = "") {
  const untrusted = runAction(clone, { require, old });
  expect([untrusted.exit, untrusted.errors[0].message]).toEqual([1, expect.stringContaining("--trust-commands")]);
  const trusted = runAction(clone, { require, old, "trust-commands": "true" });
  expect([trusted.errors, trusted.exit]).toEqual([[], 0]);
  return trusted;
}

function errorsIn(clone, old = "") {
  const { exit, errors, summary } = runAction(clone, { old, "trust-commands": "true" });
  expect([exit, summary]).toEqual([1, expect.stringMatching(/^## phasegate verify failed/)]);
  return errors;
}

test("gcp: the ported shop passes in a clone, and a call to GCP that is put back fails at its line", () => {
  const run = shopWithCode();
  commitAll(run.dir);
  const tests = `test_command="${process.execPath}" --test --test-reporter=tap services/worker/invoice.test.js`;
  run.must("run --defaults --until generate", ["step", "port", "--set", "build_command=none", "--set", tests]);
  cpSync(join(ROOT, "test/suites/terraform/ported"), run.at("services"), { recursive: true });
  const clone = cloned(run.must("approve commands --reason 'Our own tests'", "done port"));
  expect(clone.needs).toContainEqual(expect.stringMatching(/^--trust-commands/));
  expect(expectPass(clone, "port").log).not.toContain("not checked again");

  const file = "services/web/cloud.js";
  clone.write(file, `// Events\n\nimport { PubSub } from "@google-cloud/pubsub";\n${clone.text(file)}`);
  expect(errorsIn(clone)).toContainEqual(expect.objectContaining({ file, line: "3" }));
});

test("gcp: a live capture is not committed, a clone asks for it, and passes with it", () => {
  const manifest = { made_by: "phasegate", project: "my-shop-123", captures: [] };
  const run = project(SMALL).must("init").write("@live-capture/manifest.json", manifest).must("run --defaults");
  const clone = cloned(run);
  const capture = ".migration/gcp-001/live-capture";
  expect(clone.has(capture)).toBe(false);
  expect(clone.needs).toContainEqual(expect.stringMatching(/^live-capture\/ is never committed/));
  expect(errorsIn(clone).map(({ message }) => message)).toEqual([
    expect.stringContaining("Copy it into the run folder"),
  ]);
  cpSync(run.at(capture), clone.at(capture), { recursive: true });
  expect(runAction(clone).exit).toBe(0);
});

test("replit: a rehearsed app passes in a clone, and a lock-in that is put back fails at its line", () => {
  const run = confirmed().must("done migrate", "step verify --set install=none --set 'build=node build.cjs'");
  expect(approve(run, "commands").exec(["done", "verify"], WITH_PATH).exit).toBe(0);
  const clone = cloned(run);
  // The app was not in git when it was scanned, and the rehearsal runs it as it was.
  expect(clone.needs).toContainEqual(expect.stringMatching(/^--old/));
  expect(git(clone.dir, "ls-files")).not.toContain("code.tar.gz");
  expect(runAction(clone, { "trust-commands": "true" }).log).toContain("--old");
  const inputs = { old: notes().dir, "trust-commands": "true" };
  expect(runAction(clone, inputs)).toMatchObject({ errors: [], exit: 0 });

  swap(clone, "server.js", "APP_URL", "REPLIT_DOMAINS");
  const { exit, errors } = runAction(clone, inputs);
  const line = lineOf(clone, "server.js", "REPLIT_DOMAINS");
  expect([exit, errors]).toEqual([1, expect.arrayContaining([expect.objectContaining({ file: "server.js", line })])]);
});

test("amplify: tested Gen2 code passes in a clone, and fails without its data", () => {
  const clone = cloned(testedRun(), "amplify");
  expect(runAction(clone, { require: "generate", "trust-commands": "true" })).toMatchObject({ errors: [], exit: 0 });
  expect(errorsIn(clone.remove(DATA)).length).toBeGreaterThan(0);
});

test("heal: healed code passes in a clone, and fails when its arithmetic changes", async () => {
  const clone = cloned(folder({}, { from: (await healed()).dir }));
  expect(clone.needs).toContainEqual(expect.stringMatching(/^--old/));
  const old = (await scanned()).dir;
  expectPass(clone, "validate", old);
  expect(errorsIn(swap(clone, "new/price.sh", "7 *", "8 *"), old)).toContainEqual(
    expect.objectContaining({ title: "phasegate validate: changed" }),
  );
});
