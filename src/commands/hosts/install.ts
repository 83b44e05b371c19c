import { resolve } from "node:path";
import type { Handler } from "../../command-api/command.ts";
import { entryIn } from "../../data/values.ts";
import { findOnPath } from "../../exec/platform.ts";
import { packagePath } from "../../package-path.ts";
import { InputError } from "../../project/input-error.ts";
import { shellWord } from "../../report/text.ts";
import { UsageError } from "../../runner/failure.ts";
import { runHost } from "./host.ts";
import { HOSTS } from "./hosts.ts";

export const install: Handler = async (input, io) => {
  const program = String(input.host).toLowerCase();
  const host = entryIn(HOSTS, program);
  if (!host) throw new UsageError(`There is no host "${input.host}". The hosts are ${Object.keys(HOSTS).join(", ")}.`);
  const folder = resolve(packagePath("."));
  if (/[\\/]_npx[\\/]/.test(folder))
    throw new UsageError(
      "This copy is in npx's cache, which npm may clear. Install phasegate with npm install --global first.",
    );
  if (!findOnPath(program)) throw new InputError(`${host.name} is not installed: there is no ${program} on the PATH.`);
  const commands: string[] = [];
  const written = await host.install(folder, async (...args) => {
    const line = [program, ...args].map(shellWord).join(" ");
    // Gemini CLI marks the folder in which it links as trusted, and that must not be the person's project.
    const { fault, stdout, stderr } = await runHost(program, args, folder);
    if (fault) throw new InputError(`\`${line}\` ${fault}: ${(stderr || stdout).trim()}`);
    commands.push(line);
    io.say(`Ran ${line}`);
  });
  for (const file of written ?? []) io.say(`Wrote ${file}`);
  io.say(`phasegate is installed in ${host.name}. Start a new session to use it.`);
  if (host.caveat) io.say(host.caveat);
  return { exit: 0, data: { ok: true, host: program, folder, commands, files: written ?? [] } };
};
