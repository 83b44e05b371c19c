import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Handler } from "../../../command-api/command.ts";
import { findTarget } from "../../../command-api/target.ts";
import { changedFiles, resolveCommit } from "../../../project/git.ts";
import { InputError } from "../../../project/input-error.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { listed, plain } from "../../../report/text.ts";
import { withLock } from "../../../runner/commit.ts";
import { contextFor } from "../../../runner/context.ts";
import { UsageError } from "../../../runner/failure.ts";
import { phaseNamed } from "../../../runner/graph.ts";
import { openRun, type Run } from "../../../runner/run.ts";
import { type Changes, changesOf } from "../apply/changes.ts";
import { WEB, type WebTarget } from "../artifacts.ts";
import { diffOf } from "../patch/patch.ts";
import { answer, upToProgress } from "./plan.ts";

export const applyCommand: Handler = async (input, io) =>
  withLock(await findTarget({ ...input, workflow: "replit" }, io), async (opened) => {
    const { dryRun } = input;
    const wanted = contextFor(opened, phaseNamed(opened.workflow, "migrate")).readIfThere<WebTarget>(WEB.target);
    if (!wanted) throw new UsageError(`The run has no web plan. Make one with: ${opened.command("replit plan web")}`);
    if (!dryRun) {
      await requireCleanTree(opened);
      // This opens migrate, after which editing the app leaves the scan standing.
      await upToProgress(opened, input, io);
    }
    const { files, made, left, notes } = await changesOf(opened.project, wanted);
    const result = { phase: "migrate", dry_run: Boolean(dryRun), changes: made, left, notes };
    const summary = [
      ...section(
        dryRun ? "Would change:" : "Changed:",
        made.map(({ task, files }) => `${task}: ${listed(files, 6)}`),
      ),
      ...(made.length === 0 ? ["There is nothing that can be changed for you."] : []),
      ...section(
        "Left for you:",
        left.map(({ task, reason }) => `${task}: ${reason}`),
      ),
      ...section("Then:", notes),
    ];
    if (dryRun) {
      const diff = files.map(({ file, before, after }) => diffOf(file, before, after ?? undefined)).join("");
      io.say(...summary, "", ...diff.split("\n"));
      return answer(opened, io, { ...result, diff });
    }
    write(opened.project, files);
    const { run, progress } = await upToProgress(openRun(opened), input, io);
    io.say(
      ...summary,
      "",
      `${progress.done} of ${progress.total} tasks done. Read the changes with git, and commit them.`,
    );
    return answer(run, io, { ...result, done: progress.done, total: progress.total });
  });

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map((line) => `  ${plain(line)}`)] : [];
}

/** So that git shows all that changed, and can undo it. */
async function requireCleanTree({ project, dir }: Run): Promise<void> {
  if (!(await resolveCommit(project, "HEAD")))
    throw new InputError("The project has no git commit, so the changes could not be undone. Commit it first.");
  const run = relativePath(project, dir);
  const runs = [":(exclude,glob)**/.migration/**", ...(run.startsWith("..") ? [] : [`:(exclude,literal)${run}`])];
  const changed = await changedFiles(project, ["--untracked-files=normal", "--", ".", ...runs]);
  if (changed.length > 0)
    throw new InputError(`The project has uncommitted changes: ${listed(changed, 5)}. Commit them first.`);
}

function write(project: string, files: Changes["files"]): void {
  for (const { file, after } of files) {
    const path = join(project, file);
    mkdirSync(dirname(path), { recursive: true });
    if (after === null) rmSync(path);
    else writeFileSync(path, after);
  }
}
