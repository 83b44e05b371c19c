import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AppProject } from "../../../sources/app/project/project.ts";
import type { ScanReport, WebTarget } from "../artifacts.ts";
import { readExactly } from "../patch/patch.ts";

/** The code is not what a change expects. The message is the reason why its task is left to be done by hand. */
export class Drift extends Error {}

/** The project with changes that are not yet on disk. */
export interface Draft extends Pick<AppProject, "files" | "imports"> {
  project: string;
  scan: ScanReport;
  wanted: WebTarget;
  /** Null deletes a file. */
  written: Map<string, string | null>;
  /** What the changed code reads, and whether it can do without. */
  variables: Map<string, "required" | "optional">;
  /** What a person must do for the changes to work. */
  notes: string[];
  /** Where the login finds a user by email, as quoted SQL names. */
  users?: { table: string; id: string; email: string; password?: string };
}

export function copyOf(draft: Draft): Draft {
  return { ...draft, written: new Map(draft.written), variables: new Map(draft.variables), notes: [...draft.notes] };
}

export function readDraft({ project, written }: Draft, file: string): string | undefined {
  return written.has(file) ? (written.get(file) ?? undefined) : readExactly(project, file);
}

/** Never in place of a file of the user's, and never through a link. */
export function createFile(draft: Draft, file: string, text: string): void {
  if (readDraft(draft, file) === text) return;
  if (lstatSync(join(draft.project, file), { throwIfNoEntry: false }))
    throw new Drift(`${file} is there already, and was not overwritten.`);
  let folder = dirname(file);
  while (!existsSync(join(draft.project, folder))) folder = dirname(folder);
  const real = join(realpathSync(draft.project), folder);
  if (!lstatSync(real).isDirectory() || realpathSync(real) !== real)
    throw new Drift(`${folder} is not a plain folder, so ${file} cannot be written.`);
  draft.written.set(file, text);
}

export function addVariables(draft: Draft, required: string[], optional: string[] = []): void {
  for (const name of optional) draft.variables.set(name, draft.variables.get(name) ?? "optional");
  for (const name of required) draft.variables.set(name, "required");
}
