import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { runProgram } from "../../../src/exec/program.ts";
import { folder } from "../../cli.ts";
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
