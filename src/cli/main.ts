import { CommanderError } from "commander";
import type { FrontEnd, Input, Result } from "../command-api/command.ts";
import { execute, failed } from "../commands/execute.ts";
import { COMMANDS } from "../commands/table.ts";
import { UsageError } from "../runner/failure.ts";
import { render } from "../runner/gate-lines.ts";
import { argumentParser } from "./parser.ts";

/** Where a command line runs and prints. */
export interface Terminal {
  cwd: string;
  writeOut(text: string): void;
  writeErr(text: string): void;
  /** Present only when a person can answer. */
  prompt?(text: string): Promise<string>;
  /** Has long work shown while it goes on, if a person is watching. */
  showProgress?(): void;
  /** Receives the function that reports a crash of this command line and returns its exit code. */
  onCrash?(report: (error: unknown) => number): void;
}

/** Runs one command line and returns its exit code. Keeps no state, so one process can run many. */
export async function main(argv: string[], terminal: Terminal): Promise<number> {
  const json = argv.includes("--json");
  const io = frontEnd(terminal, json);
  const named = (words: number) => COMMANDS.find(({ name }) => name === argv.slice(0, words).join(" "));
  const called = named(2) ?? named(1);
  let input: Input = {};
  let exitCode = 0;

  const finish = ({ exit, data }: Result) => {
    if (json) terminal.writeOut(`${printableJson(data)}\n`);
    return exit;
  };
  terminal.onCrash?.((error) => finish(failed(called, input, io, error)));

  // A command that has subcommands lists them in its help.
  const wanted = COMMANDS.filter(({ name }) => !called || `${name} `.startsWith(`${called.name} `));
  const { writeOut, writeErr } = terminal;
  const program = argumentParser(wanted, { writeOut, writeErr }, async (command, given) => {
    input = given;
    if (!json) terminal.showProgress?.();
    exitCode = finish(await execute(command, input, io));
  });
  program
    .command("mcp")
    .description("Serve these commands to a host, over MCP on standard input and output")
    .action(async () => (await import("../mcp/server.ts")).serveMcp());

  try {
    await program.parseAsync(argv, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return 0;
    return error.code === "commander.help" ? 2 : finish(failed(called, {}, io, usageError(error)));
  }
}

function frontEnd({ cwd, writeOut, writeErr, prompt }: Terminal, json: boolean): FrontEnd {
  return {
    cwd,
    defaultRun: process.env.MIGRATION_DIR || undefined,
    say(...outputs) {
      if (!json && outputs.length > 0) writeOut(`${outputs.map(render).join("\n")}\n`);
    },
    complain(text) {
      if (!json) writeErr(`${render(text)}\n`);
    },
    prompt: !json && prompt ? (text) => prompt(render(text)) : undefined,
  };
}

/** An unknown `--flag=value` is quoted whole by commander, and the value may be a secret. */
function usageError(error: CommanderError): UsageError {
  const message = error.message.replace(/^error: /, "").replace(/(unknown option '[^=']*)=.*'/s, "$1'");
  return new UsageError(`${message}.`.replace(/([.)])\.$/, "$1"));
}

/** JSON escapes the C0 controls by itself, but not the C1 ones, which a terminal also obeys. */
function printableJson(data: object): string {
  const escaped = (control: string) => `\\u00${control.charCodeAt(0).toString(16)}`;
  return JSON.stringify(data, null, 2).replace(/[\u007f-\u009f]/g, escaped);
}
