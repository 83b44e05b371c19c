import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { execaSync } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runProgram } from "../../../src/exec/program.ts";
import { runShell } from "../../../src/exec/shell.ts";
import { folder, ROOT } from "../../cli.ts";
import { cli, legacy, PATH } from "../../parity/legacy.ts";

const PATHS = ["--boundaries", "boundaries.json", "--baseline", "baseline"];

/** Options for `exec` under which the command takes this machine for another system. */
function as(platform, env = {}) {
  const preload = folder({ "as.cjs": `Object.defineProperty(process, "platform", { value: "${platform}" });` });
  return { node: ["--require", preload.at("as.cjs")], env: { PATH, ...env } };
}

describe("as macOS, with a temporary folder that is a link", () => {
  test("a capture and a comparison use no named pipe, and see output, errors, status and files", () => {
    const place = folder();
    mkdirSync(place.at("private"));
    symlinkSync("private", place.at("tmp"));
    const options = as("darwin", { TMPDIR: place.at("tmp") });
    const script = (word) => `[ -p /dev/fd/1 ] && echo fifo; pwd -P; echo ${word} >&2; echo a >out; exit 3`;
    const project = legacy(cli("sh app.sh", { compare: ["stderr"] }), { "app.sh": script("old") });
    const heal = (verb) => project.exec(["heal", verb, ...PATHS], options);
    expect([heal("capture").exit, heal("compare").exit]).toEqual([0, 0]);
    expect(JSON.stringify(project.snapshot()).replace(script("old"), "")).not.toMatch(/fifo|private/);
    project.write("app.sh", script("new"));
    expect(heal("compare")).toMatchObject({ exit: 1, stdout: expect.stringMatching(/- old\n\s*\+ new/) });
    expect(readdirSync(place.at("private"))).toEqual([]);
  });

  test("long output arrives whole, and a process in the background does not hold the command up", async () => {
    vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
    onTestFinished(() => void vi.restoreAllMocks());
    const text = "sleep 900 & [ -S /dev/fd/1 ] && head -c 3000000 /dev/zero";
    const { stdout, exit } = await runShell(text, { cwd: "/", timeoutSeconds: 600 });
    expect([exit, stdout.length]).toEqual([0, 3_000_000]);
  });
});

describe("as Windows", () => {
  test.each([
    [["heal"]],
    [["heal", "capture", ...PATHS]],
    [["heal", "compare", ...PATHS]],
    [["heal", "diff", "--old", "sh app.sh", "--new", "sh app.sh"]],
    [["heal", "diff", "--old", "sh app.sh", "--new", "sh app.sh", "--template", "{{n:int}}"]],
    [["replit", "rehearse", "--old", "HEAD"]],
  ])("%j names WSL, and does nothing", (args) => {
    const project = legacy(cli("sh app.sh"), { "app.sh": "echo 1" });
    const before = project.snapshot();
    const { exit, stdout, stderr } = project.exec(args, as("win32"));
    expect(exit).not.toBe(0);
    expect(stdout + stderr).toContain("needs Linux or macOS, and this is Windows. Run phasegate in WSL");
    expect(project.snapshot()).toEqual(before);
  });
});

test("a program's time limit holds though its child keeps the output open, and ends that child", async () => {
  const place = folder();
  const result = await runProgram(["sh", "-c", "sleep 900 & echo $! >pid; wait"], place.dir, 1);
  expect(result.fault).toBe("did not end within 1 s");
  // On a busy machine, the limit may come before the child does.
  const state = () => execaSync("ps", ["-o", "stat=", "-p", place.text("pid").trim()], { reject: false }).stdout;
  if (place.has("pid")) await expect.poll(state, { timeout: 60_000 }).toMatch(/^(Z|$)/);
});

test("a program's time limit holds with no ps on the PATH", async () => {
  vi.stubEnv("PATH", folder().dir);
  onTestFinished(() => void vi.unstubAllEnvs());
  const result = await runProgram([process.execPath, "-e", "setInterval(() => {}, 1000)"], "/", 0.1);
  expect(result.fault).toBe("did not end within 0.1 s");
});

test("the awk that macOS has can parse each program in the generated scripts", () => {
  const scripts = folder({}, { from: `${ROOT}design-refs/gcp/templates/scripts` }).snapshot();
  const text = Object.values(scripts).join("\n");
  const programs = [...text.matchAll(/\bawk(?:\s+-F '[^']*'|\s+-v \w+=(?:'[^']*'|"[^"]*")|\s+\\\n)*\s+'([^']*)'/g)];
  expect(programs).toHaveLength(text.match(/\bawk /g).length);
  for (const [, program] of programs)
    expect(execaSync("original-awk", [program], { input: "", reject: false })).toMatchObject({
      stderr: "",
      exitCode: expect.any(Number),
    });
});
