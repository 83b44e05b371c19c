import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../../project/input-error.ts";
import { UsageError } from "../../../runner/failure.ts";

/** Where a flag's path leads from the first of the folders that has it. */
export function locate(flag: string, path: string, bases: string[]): string {
  const found = bases.map((base) => resolve(base, path.replaceAll("\\", "/"))).find(existsSync);
  if (!found) throw new UsageError(`${flag} ${path} does not exist.`);
  return found;
}

/** A path is remembered, and so can outlive its file. */
export function refuseIfGone(project: string, flag: string, path: string): void {
  if (existsSync(resolve(project, path))) return;
  const message = `${flag} named it, and it is no longer there. Put it back, name another, or take the choice back.`;
  throw new InputError(message, { file: path, remedy: `step discover ${flag} ''` });
}
