import { withoutKey } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { differences } from "../../../runner/differences.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { migratedSince } from "../app.ts";
import { SCAN_REPORT, type ScanReport } from "../artifacts.ts";
import { scanWithFiles } from "./index.ts";

/** Installing or building the app changes these, and nothing that a plan rests on. */
const INCIDENTAL = ["file_stats", "replit.files"];

/** Scans again, so that a report can be neither trimmed, invented nor softened. */
export async function scanMatchesProject(context: CheckContext): Promise<Problem[]> {
  const saved = context.read(SCAN_REPORT);
  const { report, files } = await scanWithFiles(context.project, { deep: true });
  context.watch(files.opened());
  await requireSameOriginal(context, report);
  const problems = differences(SCAN_REPORT, saved, report, INCIDENTAL);
  if (problems.length === 0 || (await context.original()) === context.project) return problems;
  // The report gives the original's lines, and they may have moved since.
  return differences(SCAN_REPORT, withoutKey(saved, "line"), withoutKey(report, "line"), INCIDENTAL);
}

/** A scan that passes makes its code the original, which every later check compares with. */
async function requireSameOriginal(context: CheckContext, report: ScanReport): Promise<void> {
  const kept = (await context.original()) === context.project && (await context.keptOriginal());
  if (!kept || kept === context.project) return;
  const gone = migratedSince((await scanWithFiles(kept, { deep: false })).report, report);
  if (gone.length > 0)
    context.requireApproval(
      "new-original",
      gone,
      `that the code without ${listed(gone, gone.length)} is what runs on Replit, and replaces the run's original. If it is the migrated code, check out the original and scan that`,
    );
}
