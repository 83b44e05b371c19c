import { dirname, resolve, sep } from "node:path";
import type { Handler, Input } from "../../../command-api/command.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { isFile } from "../../../project/walk.ts";
import { UsageError } from "../../../runner/failure.ts";
import { projectFolder } from "../../../runner/locate.ts";
import { describeScan, scanSummary } from "../scan/describe.ts";
import { listOneProgram, listPrograms } from "../scan/files.ts";
import { scanProject } from "../scan/scan.ts";

export const scanCommand: Handler = async (input, io) => {
  const top = topOf(input);
  const { frictions, map } = await scanned(input, io.cwd);
  io.say(describeScan(frictions, map, top));
  return { exit: 0, data: { ok: true, summary: scanSummary(frictions, map), frictions, ...map } };
};

export function topOf({ top = "20" }: Input): number {
  if (!/^[1-9]\d*$/.test(String(top))) throw new UsageError("--top takes a whole number above 0.");
  return Number(top);
}

function scanned({ project: given, includeTests }: Input, cwd: string) {
  const path = resolve(cwd, given ?? ".");
  if (!isFile(path)) {
    const project = projectFolder({ cwd, project: given });
    return scanProject(project, listPrograms(project, includeTests === true));
  }
  // From the user's folder, a friction has the location and the id that a scan of that folder gives it.
  const project = path.startsWith(cwd + sep) ? cwd : dirname(path);
  return scanProject(project, listOneProgram(project, relativePath(project, path)));
}
