import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { shellWord } from "../../../src/report/text.ts";
import { BIN, ENV, folder, ROOT } from "../../cli.ts";
import { PATH } from "../../parity/legacy.ts";
import { hangingProgram, LONG_WORK } from "./long-work.ts";

const PATIENCE = { timeout: 120_000 };
const CLEAR_LINE = "\r\u001b[K";
const PS = execaSync("sh", ["-c", "command -v ps"]).stdout;
const processes = () => execaSync(PS, ["axww", "-o", "pid=,args="]).stdout.split("\n");
const isAlive = (pid) => /^[^Z]/.test(execaSync(PS, ["-o", "stat=", "-p", pid], { reject: false }).stdout);

/** Starts the work, and waits until its program hangs. `wrap` gives the command line to start. */
async function hung(kind, wrap = (argv) => argv, secondSignal = undefined) {
  const program = hangingProgram();
  const work = await LONG_WORK[kind](program);
  // PostgreSQL's user must be able to enter it.
  const TMPDIR = mkdtempSync(join(tmpdir(), "interrupted-"));
  chmodSync(TMPDIR, 0o755);
  onTestFinished(() => rmSync(TMPDIR, { recursive: true }));
  // The clean-up lists processes, so a ps that signals its own group does so in the middle of the clean-up.
  if (secondSignal) {
    const once = `mkdir ${shellWord(program.place.at("sent"))} 2>/dev/null && kill -s ${secondSignal} 0`;
    chmodSync(program.place.write("bin/ps", `#!/bin/sh\n${once}\nexec ${PS} "$@"\n`).at("bin/ps"), 0o755);
  }
  const files = () => Object.entries(work.project.snapshot()).filter(([file]) => !file.startsWith(".amplify/"));
  const before = files();
  const [file, ...args] = wrap([process.execPath, BIN, ...work.args]);
  const env = { ...ENV, TMPDIR, TERM: "xterm", SHELL: "/bin/sh", PATH: `${program.place.at("bin")}:${PATH}` };
  const running = execa(file, args, { cwd: work.project.dir, env, detached: true, reject: false, all: true });
  const endedEarly = running.then(({ all }) => program.place.has("sign") || Promise.reject(new Error(all)));
  await Promise.race([expect.poll(() => program.place.has("sign"), PATIENCE).toBe(true), endedEarly]);
  const postgres = readdirSync(TMPDIR)
    .filter((name) => name.startsWith("phasegate-postgres-"))
    .map((name) => readFileSync(join(TMPDIR, name, "data/postmaster.pid"), "utf8").split("\n"));
  expect(postgres).toHaveLength(work.usesPostgres ? 1 : 0);

  const expectNothingLeft = async () => {
    await expect
      .poll(() => processes().filter((line) => line.includes(program.place.dir.split(" ").at(-1))), PATIENCE)
      .toEqual([]);
    for (const lines of postgres) {
      await expect.poll(() => isAlive(lines[0]), PATIENCE).toBe(false);
      const [key, id] = lines[6].trim().split(/\s+/);
      expect(readFileSync("/proc/sysvipc/shm", "utf8")).not.toMatch(new RegExp(`^ *${key} +${id} `, "m"));
    }
    expect(readdirSync(TMPDIR)).toEqual([]);
    expect(files()).toEqual(before);
    expect(
      readdirSync(work.project.dir, { recursive: true }).filter((name) => /\.(lock|staging-\w+|commit)$/.test(name)),
    ).toEqual([]);
  };
  return { ...work, running, expectNothingLeft, wasSignalledAgain: () => program.place.has("sent") };
}

const atTerminal = (argv) => [
  "script",
  "--quiet",
  "--return",
  "--command",
  `exec ${argv.map(shellWord).join(" ")}`,
  "/dev/null",
];

test.each(Object.keys(LONG_WORK))("%s shows progress at a terminal, and Ctrl-C twice leaves nothing", async (kind) => {
  const { running, label, expectNothingLeft, wasSignalledAgain } = await hung(kind, atTerminal, "INT");
  let screen = "";
  running.stdout.on("data", (text) => (screen += text));
  await expect.poll(() => screen, PATIENCE).toMatch(new RegExp(`${label}\\.\\.\\. \\d+ s`));
  running.stdin.write("\u0003");
  const { exitCode, stdout } = await running;
  expect([exitCode, stdout.endsWith(CLEAR_LINE), wasSignalledAgain()]).toEqual([130, true, true]);
  await expectNothingLeft();
});

test.each(["TERM", "HUP"])(
  "SIG%s twice leaves nothing of a rehearsal, which prints nothing to a pipe",
  async (name) => {
    const { running, expectNothingLeft, wasSignalledAgain } = await hung("a rehearsal", undefined, name);
    process.kill(-running.pid, `SIG${name}`);
    const { signal, all } = await running;
    expect([signal, all, wasSignalledAgain()]).toEqual([`SIG${name}`, "", true]);
    await expectNothingLeft();
  },
);

test("at a terminal, the result replaces the progress, and --json has none", async () => {
  const watch = (...flags) => {
    const [file, ...args] = atTerminal([
      process.execPath,
      BIN,
      "heal",
      "diff",
      "--old",
      "echo 1",
      "--new",
      "echo 1",
      ...flags,
    ]);
    return execaSync(file, args, { cwd: folder().dir, env: { ...ENV, PATH, TERM: "xterm" } }).stdout;
  };
  const parts = watch().split(CLEAR_LINE);
  expect(parts[1]).toBe("Comparing old and new... 0 s");
  expect(parts.at(-1)).toMatch(/^[^.]*same/);
  expect(JSON.parse(watch("--json")).ok).toBe(true);
});

test("Ctrl-C in the first build leaves no process, lock or half-built copy", async () => {
  const [program, cache, copy] = [hangingProgram(), folder(), folder()];
  const setup = `import { writeFileSync } from "node:fs";
writeFileSync(${JSON.stringify(program.place.at("sign"))}, String(process.pid));
setTimeout(() => {}, 900000);`;
  for (const name of ["package-lock.json", "tsconfig.json", "src/a.ts"]) copy.write(name, "");
  copy.write("package.json", { files: ["bin"] }).write("scripts/setup.mjs", setup);
  cpSync(join(ROOT, "bin"), copy.at("bin"), { recursive: true });
  const running = execa(process.execPath, [copy.at("bin/phasegate")], {
    env: { XDG_CACHE_HOME: cache.dir },
    reject: false,
  });
  await expect.poll(() => program.place.has("sign") && program.place.text("sign"), PATIENCE).toMatch(/\d/);
  running.kill("SIGINT");
  expect((await running).exitCode).toBe(130);
  expect(readdirSync(cache.at("phasegate"))).toEqual([]);
  await expect.poll(() => isAlive(program.place.text("sign")), PATIENCE).toBe(false);
});
