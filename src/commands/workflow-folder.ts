import { existsSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { loadWorkflow, type Mistake } from "../runner/definition/load.ts";
import { sha256 } from "../runner/disk.ts";
import type { WorkflowCode } from "../runner/workflow.ts";
import { importModule } from "./import-module.ts";

/** A team's own workflow: phases/, gates/, and a workflow.mjs of steps and checks if it has any. */
export async function loadFolder(folder: string): Promise<ReturnType<typeof loadWorkflow>> {
  const module = join(folder, "workflow.mjs");
  const code: WorkflowCode = existsSync(module) ? await importModule<WorkflowCode>(module) : {};
  return loadWorkflow({
    name: basename(folder),
    playbooks: join(folder, "phases"),
    gates: join(folder, "gates"),
    code,
    codeDigest: existsSync(module) ? sha256(readFileSync(module)) : "",
  });
}

export function describeMistakes(mistakes: Mistake[], cwd: string): string[] {
  return mistakes.map(({ file, line, message }) => `${relative(cwd, file)}:${line}: ${message}`);
}
