import { resolve } from "node:path";
import type { Handler } from "../command-api/command.ts";
import { describeMistakes, loadFolder } from "../command-api/workflow-folder.ts";
import { packagePath } from "../package-path.ts";
import { relativePath } from "../project/relative-path.ts";
import { counted } from "../report/text.ts";
import { loadWorkflow } from "../runner/definition/load.ts";
import { WORKFLOWS } from "./workflows.ts";

export const lint: Handler = async ({ dir }, io) => {
  const folder = typeof dir === "string" ? resolve(io.cwd, dir) : undefined;
  const ours = folder === undefined || folder === packagePath(".");
  const loaded = ours
    ? await Promise.all(WORKFLOWS.map(async ({ load }) => fromPackage(await load())))
    : [await loadFolder(folder)];
  for (const { workflow, mistakes } of loaded) {
    const summary =
      mistakes.length > 0
        ? counted(mistakes.length, "mistake")
        : `${counted(workflow.phases.length, "phase")}, no mistakes`;
    io.say(...describeMistakes(mistakes, io.cwd), `${workflow.name}: ${summary}.`);
  }
  const mistakes = loaded
    .flatMap((result) => result.mistakes)
    .map((mistake) => ({ ...mistake, file: relativePath(io.cwd, mistake.file) }));
  return { exit: mistakes.length > 0 ? 1 : 0, data: { ok: mistakes.length === 0, mistakes } };
};

function fromPackage({
  name,
  playbooks,
  code,
}: ReturnType<typeof loadWorkflow>["workflow"]): ReturnType<typeof loadWorkflow> {
  const [gates, shared] = [packagePath(`gates/${name}`), packagePath("gates/shared")];
  return loadWorkflow({ name, playbooks, gates, shared, code, codeDigest: "" });
}
