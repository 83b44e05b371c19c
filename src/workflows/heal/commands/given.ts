import { statSync } from "node:fs";
import { resolve, sep } from "node:path";
import type { Input, Io } from "../../../command-api/command.ts";
import type { Boundary } from "../../../parity/boundaries.ts";
import type { CopyOptions } from "../../../parity/sandbox/sandbox.ts";
import { UsageError } from "../../../runner/failure.ts";
import { projectFolder } from "../../../runner/locate.ts";
import { boundariesOf, readJsonInput } from "../masters/documents.ts";

export interface BaselineInputs extends Pick<CopyOptions, "project" | "base" | "include"> {
  boundaries: Boundary[];
  baselineDir: string;
}

/** What --boundaries and --baseline name. Undefined when neither is given, and the run is meant. */
export function givenPaths(input: Input, io: Io): BaselineInputs | undefined {
  const { boundaries, baseline } = input;
  if (boundaries === undefined && baseline === undefined) return undefined;
  if (typeof boundaries !== "string" || typeof baseline !== "string")
    throw new UsageError("Give both --boundaries and --baseline, or neither to use a run.");
  const project = projectFolder({ cwd: io.cwd, project: input.project });
  const baselineDir = resolve(io.cwd, baseline);
  if ((project + sep).startsWith(baselineDir + sep) || statSync(baselineDir, { throwIfNoEntry: false })?.isFile())
    throw new UsageError("--baseline takes a folder of its own, inside the project or outside it.");
  return { project, boundaries: boundariesOf(readJsonInput(io.cwd, boundaries), boundaries), baselineDir };
}
