import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect } from "vitest";
import { BIN } from "../../cli.ts";
import { INSTALL, onReplit } from "./journal.ts";

/** For `settings`: not even the suite's install command. */
export const AS_DEPLOYED = [];

/** Each route that differs, each failure and the logs, after checking that only logs were left behind. */
export function rehearse(project, original = onReplit(), settings = [], env = {}, command = BIN) {
  const TMPDIR = mkdtempSync(join(tmpdir(), "rehearsal-"));
  execaSync("chmod", ["755", TMPDIR]);
  // A command of one's own keeps an engine from being looked for, and with it any registry of images.
  const flags = (settings === AS_DEPLOYED ? [] : [INSTALL, ...settings]).flatMap((setting) => ["--set", setting]);
  const args = [command, "replit", "rehearse", "--json", "--old", original.dir, ...flags];
  const options = { cwd: project.dir, env: { TMPDIR, ...env }, reject: false };
  const { stdout, stderr, exitCode } = execaSync(process.execPath, args, options);
  const left = readdirSync(TMPDIR, { recursive: true }).filter((path) => !/^phasegate-\w+(\/\w+\.log)?$/.test(path));
  expect([left, execaSync("ps", ["axeww"]).stdout.includes(TMPDIR)]).toEqual([[], false]);
  const found = JSON.parse(stdout);
  const logs = found.failures.flatMap(({ message }) => message.match(/\S+\.log/) ?? []);
  const log = [...new Set(logs)].map((file) => readFileSync(file, "utf8")).join("");
  rmSync(TMPDIR, { recursive: true });
  const different = found.results.flatMap(({ id, verdict }) => (verdict === "different" ? id : []));
  const caught = [...new Set([...different, ...found.failures.map(({ field }) => field)])].sort();
  return { ...found, exitCode, stderr, log, caught };
}
