import { type OutputConfiguration, Command as Parser } from "commander";
import { version } from "../../package.json";
import type { Command, Input } from "../command-api/command.ts";

type Action = (command: Command, input: Input) => Promise<void> | void;

/** The parser throws where commander would exit. */
export function argumentParser(commands: Command[], output: OutputConfiguration, act: Action): Parser {
  const program = new Parser("phasegate")
    .description("Migrations that can be trusted: a phase ends only when a program has checked the work.")
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ ...output, outputError: () => {} });
  for (const command of commands) register(program, command, act);
  return program;
}

function register(program: Parser, command: Command, act: Action): void {
  const [first = "", second] = command.name.split(" ");
  const group = () =>
    program.commands.find((known) => known.name() === first) ??
    program.command(first).description(`Commands of the ${first} workflow`);
  const parser = (second ? group().command(second) : program.command(first)).description(command.summary);
  for (const argument of command.args ?? []) parser.argument(argument);
  for (const { flag, help, repeatable, required } of command.options ?? []) {
    const option = parser.createOption(flag, help).makeOptionMandatory(required === true);
    parser.addOption(repeatable ? option.argParser((value, earlier: string[] = []) => [...earlier, value]) : option);
  }
  parser.option("--json", "print one JSON document").action(async () => {
    const given = parser.registeredArguments.map((argument, index) => [argument.name(), parser.args[index]]);
    const [, project] = given.find(([name]) => name === "project") ?? [];
    const flagged = parser.opts().project;
    if (project !== undefined && flagged !== undefined && project !== flagged)
      parser.error(`Expected one project, and got ${project} and --project ${flagged}`);
    await act(command, { ...parser.opts(), ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) });
  });
}
