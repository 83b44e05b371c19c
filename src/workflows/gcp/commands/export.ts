import { existsSync, readdirSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import type { Handler } from "../../../command-api/command.ts";
import { onPhase } from "../../../command-api/phase.ts";
import { findTarget } from "../../../command-api/target.ts";
import { EXPORT_MARKER, RUNS_FOLDER } from "../../../project/walk.ts";
import { counted } from "../../../report/text.ts";
import { UsageError } from "../../../runner/failure.ts";
import { exportFiles } from "../generate/export.ts";

/** Only files that pass generate's gate today leave the run. */
export const exportRun: Handler = async (input, io) => {
  const folder = resolve(io.cwd, String(input.folder));
  const { dir: runDir } = await findTarget({ ...input, workflow: "gcp" }, io);
  const fromRun = relative(runDir, folder);
  if (folder.split(/[\\/]/).includes(RUNS_FOLDER) || !(fromRun.startsWith("..") || isAbsolute(fromRun)))
    throw new UsageError(`${input.folder} is in a run folder. Give a folder of your repository, such as infra/aws.`);
  if (
    existsSync(folder) &&
    readdirSync(folder).some((name) => name !== ".git") &&
    !existsSync(join(folder, EXPORT_MARKER))
  )
    throw new UsageError(`${input.folder} has files of its own. Give a new or empty folder, such as infra/aws.`);
  const verified = await io.call("verify", { ...input, run: runDir, require: "generate" });
  // A later gate may fail for want of this very export.
  const { gates = [] } = verified.data as { gates?: { phase: string; ok: boolean }[] };
  if (!gates.some(({ phase, ok }) => phase === "generate" && ok)) return verified;
  return onPhase({ ...input, phase: "generate", workflow: "gcp" }, io, async () => {
    const exported = exportFiles(runDir, folder);
    const { written, moved, removed, kept } = exported;
    const lists = { "Moved there": moved, "Removed, as no longer generated": removed, "Kept as you edited them": kept };
    io.say(
      `Wrote ${counted(written.length, "file")} to ${input.folder}.`,
      ...Object.entries(lists).flatMap(([what, files]) => (files.length > 0 ? `${what}: ${files.join(", ")}.` : [])),
      `Next: commit the folder, and follow its MIGRATION_GUIDE.md from there.`,
    );
    return { exit: 0, data: { ok: true, workflow: "gcp", folder, ...exported } };
  });
};
