import type { Io } from "../commands/command.ts";
import { UsageError } from "../runner/failure.ts";
import { render } from "../runner/gate-lines.ts";

// A reader that has gone, as after `| head`, must not cut a commit short or change the exit code.
process.stdout.on("error", () => {});

export function terminal(json: boolean): Io {
  return {
    cwd: process.cwd(),
    defaultRun: process.env.MIGRATION_DIR || undefined,
    say(...outputs) {
      if (!json && outputs.length > 0) print(outputs.map(render).join("\n"));
    },
    complain(text) {
      if (!json) process.stderr.write(`${render(text)}\n`);
    },
    prompt: !json && process.stdout.isTTY && process.stdin.isTTY ? prompt : undefined,
  };
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

async function prompt(text: string): Promise<string> {
  const { createInterface } = await import("node:readline");
  const lines = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise<string>((resolve, reject) => {
    lines.on("close", () => reject(new UsageError("The questions were left unanswered.")));
    lines.question(render(text), resolve);
  }).finally(() => lines.close());
}
