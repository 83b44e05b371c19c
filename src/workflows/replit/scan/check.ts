import { digestOf } from "../../../data/digest.ts";
import { sumOf } from "../../../data/lists.ts";
import { isObject } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { SCAN_EDITION, SCAN_REPORT, type ScanReport } from "../artifacts.ts";

/** Installing or building the app changes these, and nothing that a plan rests on. */
const INCIDENTAL = new Set(["file_stats", "replit.files"]);
const NEWER_KEYS = ["edition", "data_folders"];

/** Scans again, so that a report can be neither trimmed, invented nor softened. */
export async function scanMatchesProject(context: CheckContext): Promise<Problem[]> {
  const report = context.read<ScanReport>(SCAN_REPORT);
  const miscounted = scoreFaults(report.lock_in);
  if (!context.hasSources || miscounted.length > 0) return miscounted;
  const { report: found, files } = await (await import("./index.ts")).scanWithFiles(context.project, { deep: true });
  context.watch(files.opened());
  const problems = differences(report, found, []);
  if (report.edition === SCAN_EDITION || !context.isVouchedFor()) return problems;

  // A better scanner does not undo a finished scan, unless that missed something that blocks the move.
  const known = new Set(report.lock_in.items.map(({ kind }) => kind));
  if (found.lock_in.items.some(({ kind, blocking }) => blocking && !known.has(kind))) return problems;
  const parts = problems.map(({ path = [] }) => path.join(".")).filter((part) => !NEWER_KEYS.includes(part));
  if (parts.length > 0)
    context.note(`An earlier release made the scan, and a new one would differ in ${listed(parts)}.`);
  return [];
}

function scoreFaults({ score, parts, items }: ScanReport["lock_in"]): Problem[] {
  const fault = (message: string) => [{ file: SCAN_REPORT, path: ["lock_in", "score"], message }];
  const unscored = items.find(({ kind }) => !parts.some((part) => part.kind === kind));
  if (unscored) return fault(`No part of it is for ${unscored.kind}.`);
  const sum = sumOf(parts, ({ points }) => points);
  return score === Math.min(10, sum) ? [] : fault(`Its parts add up to ${sum}.`);
}

/** Names each part that differs, down to the keys of a section. */
function differences(written: object, found: object, path: string[]): Problem[] {
  const [given, expected] = [new Map(Object.entries(written)), new Map(Object.entries(found))];
  // At the top, a key that the scan does not write is someone's note. Within a section it would steer the plan.
  const keys = new Set([...expected.keys(), ...(path.length > 0 ? given.keys() : [])]);
  return [...keys].flatMap((key): Problem[] => {
    const [at, was, is] = [[...path, key], given.get(key), expected.get(key)];
    if (INCIDENTAL.has(at.join(".")) || digestOf([was]) === digestOf([is])) return [];
    if (path.length === 0 && isObject(is)) return differences(was, is, at);
    const counts =
      Array.isArray(is) && Array.isArray(was) && is.length !== was.length
        ? ` It lists ${was.length}, and there are ${is.length}.`
        : "";
    return [{ file: SCAN_REPORT, path: at, message: `It is not what a scan of the project finds.${counts}` }];
  });
}
