import { fstatSync, writeSync } from "node:fs";
import { clearProgress, showProgressOn } from "../exec/progress.ts";
import { UsageError } from "../runner/failure.ts";
import type { Terminal } from "./main.ts";

const [STDOUT, STDERR] = [1, 2] as const;
const STREAMS = ["stdin", "stdout", "stderr"] as const;
let streaming = false;
let writeError: string | undefined;

/** Why some of the output could not be written, if any could not. */
export function outputError(): string | undefined {
  return writeError;
}

export function processTerminal(): Terminal {
  return {
    cwd: process.cwd(),
    writeOut,
    writeErr(text) {
      clearProgress();
      process.stderr.write(text);
    },
    showProgress() {
      if (isTerminal(STDERR) && process.env.TERM !== "dumb") showProgressOn(process.stderr);
    },
    prompt: isTerminal(STDOUT) && isTerminal(0) ? prompt : undefined,
  };
}

/** Setting up process.stdout takes a sixth as long as starting Node, so it is left for a terminal or a full pipe. */
function writeOut(text: string): void {
  clearProgress();
  let rest = Buffer.from(text);
  try {
    while (!streaming && !isTerminal(STDOUT) && rest.length > 0) rest = rest.subarray(writeSync(STDOUT, rest));
  } catch (error) {
    // A reader that has gone, as after `| head`, must not cut a commit short or change the exit code.
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EPIPE") return;
    if (code !== "EAGAIN") {
      writeError ??= code === "ENOSPC" ? "the disk is full" : code;
      return;
    }
  }
  if (rest.length === 0) return;
  if (!streaming) process.stdout.on("error", () => {});
  streaming = true;
  process.stdout.write(rest);
}

function isTerminal(descriptor: 0 | 1 | 2): boolean {
  const mayBe = process.platform === "win32" || fstatSync(descriptor).isCharacterDevice();
  return mayBe && process[STREAMS[descriptor]].isTTY === true;
}

async function prompt(text: string): Promise<string> {
  const { createInterface } = await import("node:readline");
  const lines = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise<string>((resolve, reject) => {
    const giveUp = () => {
      writeOut("\n");
      reject(new UsageError("The question was left unanswered. Earlier answers are kept."));
    };
    lines.once("close", giveUp);
    lines.question(text, (answer) => {
      lines.off("close", giveUp);
      resolve(answer);
    });
  }).finally(() => lines.close());
}
