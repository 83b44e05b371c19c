import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../../project/input-error.ts";
import { readInput } from "../../project/text.ts";
import { counted, shownPath } from "../../report/text.ts";
import { UsageError } from "../../runner/failure.ts";
import { toJson } from "../../runner/json.ts";
import { holdsSecret } from "../../secrets/commands.ts";
import { PASS_BY_VARIABLE, typedIn } from "../../workflows/heal/commands.ts";
import { type Boundary, checkBoundaries } from "../../workflows/heal/masters/boundaries.ts";
import { readDocument } from "../../workflows/heal/masters/documents.ts";
import type { Handler, Input, Io, Result } from "../command.ts";
import { boundaryFrom } from "./boundary-flags.ts";
import { boundariesOf } from "./master-files.ts";

export const add: Handler = async (input, io) => {
  const stdin = typeof input.stdin === "string" ? textOf(io.cwd, input.stdin) : undefined;
  const boundary = boundaryFrom(input, {
    id: input.id,
    command: input.command,
    new_command: input.new,
    stdin,
    component: input.component,
  });
  if (holdsSecret(typedIn(boundary))) throw new UsageError(`A secret is typed in ${boundary.id}. ${PASS_BY_VARIABLE}`);
  const { earlier, shown, save } = await boundariesFile(input, io);
  const index = earlier.findIndex(({ id }) => id === boundary.id);
  if (index >= 0 && !input.replace)
    throw new InputError(`It already has a boundary ${boundary.id}. Give another id, or --replace.`, { file: shown });
  const all = index < 0 ? [...earlier, boundary] : earlier.with(index, boundary);
  const done = `${index < 0 ? "Added" : "Replaced"} ${boundary.id}, of type ${boundary.boundary_type}`;
  return save(all, done);
};

/** A boundary that has been captured is then unchecked, so this gets nobody past a difference. */
export const remove: Handler = async (input, io) => {
  const { earlier, shown, save } = await boundariesFile(input, io);
  const rest = earlier.filter(({ id }) => id !== input.id);
  if (rest.length === earlier.length) throw new UsageError(`${shown} has no boundary called ${input.id}.`);
  return save(rest, `Removed ${input.id}`);
};

async function boundariesFile(input: Input, io: Io) {
  const inRun = async () => `${(await (await import("./working.ts")).healRun(input, io)).dir}/boundaries.json`;
  const path = typeof input.boundaries === "string" ? resolve(io.cwd, input.boundaries) : await inRun();
  const shown = shownPath(io.cwd, path);
  const written = existsSync(path) ? readDocument(path, shown) : [];
  const earlier = Array.isArray(written) && written.length === 0 ? [] : boundariesOf(written, shown);
  const save = (boundaries: Boundary[], done: string): Result => {
    const all = checkBoundaries(boundaries, shown);
    // An empty list does not meet the schema.
    if (all.length === 0) rmSync(path);
    else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(`${path}.${process.pid}`, toJson(all), { flush: true });
      renameSync(`${path}.${process.pid}`, path);
    }
    io.say(`${done}. ${shown} has ${counted(all.length, "boundary", "boundaries")}.`);
    return { exit: 0, data: { ok: true, boundaries: all.map(({ id }) => id) } };
  };
  return { earlier, shown, save };
}

function textOf(cwd: string, file: string): string {
  const bytes = readInput(cwd, file, 16);
  if (!Buffer.from(bytes.toString()).equals(bytes))
    throw new InputError('It is not UTF-8 text. Keep it in the project, and name it under "stdin_file".', { file });
  return bytes.toString();
}
