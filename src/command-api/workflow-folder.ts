import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { digestOf } from "../data/digest.ts";
import { relativePath } from "../project/relative-path.ts";
import { hashSource } from "../project/sources.ts";
import { readText } from "../project/text.ts";
import { isFile } from "../project/walk.ts";
import { loadWorkflow, type Mistake } from "../runner/definition/load.ts";
import { messageOf } from "../runner/failure.ts";
import type { WorkflowCode } from "../runner/workflow.ts";

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"']+)["']/g;

/** A team's own workflow: phases/, gates/, and a workflow.mjs of steps and checks if it has any. */
export async function loadFolder(folder: string): Promise<ReturnType<typeof loadWorkflow>> {
  const module = join(folder, "workflow.mjs");
  const files = { name: basename(folder), playbooks: join(folder, "phases"), gates: join(folder, "gates") };
  if (!existsSync(module)) return loadWorkflow({ ...files, code: {}, codeDigest: "" });
  let code: WorkflowCode;
  try {
    code = await import(pathToFileURL(module).href);
  } catch (error) {
    const mistake = {
      file: module,
      line: await lineInModule(module, error as Error),
      message: `The module cannot be loaded: ${messageOf(error)}.`,
    };
    return { ...loadWorkflow({ ...files, code: {}, codeDigest: "" }), mistakes: [mistake] };
  }
  return loadWorkflow({ ...files, code, codeDigest: digestOf(withImports(module).map(hashSource)) });
}

/** A check may be in any file that the module imports, and a changed check is a changed gate. */
function withImports(module: string): string[] {
  const found = new Set([module]);
  for (const file of found) {
    for (const [, path = ""] of isFile(file) ? readText(file).matchAll(RELATIVE_IMPORT) : [])
      found.add(join(dirname(file), path));
  }
  return [...found];
}

/** The error of an import says where a module threw, but only `node --check` says where its syntax is wrong. */
async function lineInModule(module: string, error: Error): Promise<number> {
  const { spawnSync } = await import("node:child_process");
  const trace = error instanceof SyntaxError ? spawnSync(process.execPath, ["--check", module]).stderr : error.stack;
  return Number(/workflow\.mjs:(\d+)/.exec(String(trace))?.[1] ?? 1);
}

export function describeMistakes(mistakes: Mistake[], cwd: string): string[] {
  return mistakes.map(({ file, line, message }) => `${relativePath(cwd, file)}:${line}: ${message}`);
}
