import { isObject } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import type { CheckContext, Context } from "../../../runner/workflow.ts";
import { storesOf } from "../app.ts";
import { COPIES, plansOf, SCAN_REPORT, type ScanReport, type TaskCheck } from "../artifacts.ts";
import { loginTableOf } from "../own-login.ts";
import type { Checkout } from "./checkout.ts";

type Row = Record<string, unknown>;

/** What a copy script wrote in `copies/`. */
interface CopyRecord {
  counts: Row[];
  sequences: Row[];
  /** Each column that names stored objects. Undefined when no database was searched. */
  references?: Row[];
  uploaded?: boolean;
}

export function copyRecord(context: Context, { path = "" }: TaskCheck): CopyRecord | undefined {
  const saved = path.startsWith(COPIES) && context.isSound(path) ? Object(context.read(path)) : {};
  const { counts, sequences = [], references, uploaded } = saved;
  const isSound = [counts, sequences, references ?? []].every((rows) => Array.isArray(rows) && rows.every(isObject));
  return isSound && counts.length > 0 ? { counts, sequences, references, uploaded } : undefined;
}

const isNamed = (row: Row, name: string) => [row.name, String(row.name).replace(/^[^.]*\./, "")].includes(name);

export function copyFaults(context: Context, check: TaskCheck): string[] {
  const record = copyRecord(context, check);
  if (!record) return [`No copy has recorded its counts in ${check.path} of the run folder.`];
  const { counts, sequences, references, uploaded } = record;
  if (counts.some(({ source_checksum }) => typeof source_checksum !== "string"))
    return [`${check.path} has no checksums. Plan again for today's scripts, and repeat the copy.`];
  const absent = check.names.filter((name) => !counts.some((row) => isNamed(row, name)));
  const differ = (what: string, rows: Row[]) =>
    rows.length > 0 && `The ${what} differ for ${listed(rows.map(({ name }) => String(name)))}.`;
  const agrees = ({ source, target }: Row) => Number.isInteger(source) && source === target;
  const hasRows = storesOf(context.read<ScanReport>(SCAN_REPORT)).includes("postgres");
  return [
    absent.length > 0 && `The copy did not find ${listed(absent)}. Was its source the right one?`,
    differ(
      "counts",
      counts.filter((row) => !agrees(row)),
    ),
    differ(
      "checksums",
      counts.filter((row) => agrees(row) && row.source_checksum !== row.target_checksum),
    ),
    differ(
      "sequences",
      sequences.filter(({ source, target }) => source !== target),
    ),
    uploaded === true &&
      check.names.includes("objects") &&
      hasRows &&
      !references &&
      "The rows that name objects were not checked. Set TARGET_DATABASE_URL, and run the object copy again.",
  ].filter((fault) => fault !== false);
}

/** `--to` only downloads, so the stores that `replit apply` has the app read are still empty. */
export function downloadFaults(context: Context, check: TaskCheck, { scan, text }: Checkout): string[] {
  if (copyRecord(context, check)?.uploaded !== false) return [];
  const store = check.names.includes("objects")
    ? scan.env_vars.some(({ name }) => name === "S3_BUCKET") && "the bucket S3_BUCKET"
    : text("deploy/migrations/0000-key-values.sql") && "the table replit_db";
  return store ? [`The app reads ${store}, and the copy only downloaded. Run it again without --to.`] : [];
}

export function copiedFigures({ counts, uploaded }: CopyRecord): string[] {
  const caveat = uploaded === false ? ", only downloaded" : "";
  return counts.map(({ name, source }) => `${source} in ${name}${caveat}`);
}

/** A copy of the workspace's empty database or of the wrong bucket agrees with its source too. */
export function requireCopyApprovals(context: CheckContext): void {
  const records = (plansOf(context).web?.tasks ?? [])
    .flatMap(({ checks }) =>
      checks.filter((check) => check.kind === "counts" && copyFaults(context, check).length === 0),
    )
    .flatMap((check) => copyRecord(context, check) ?? []);
  if (records.length === 0) return;
  const users = loginTableOf(context.read<ScanReport>(SCAN_REPORT));
  const empty = records.filter(({ counts }) => {
    const none = counts.filter(({ source }) => source === 0);
    return none.length === counts.length || none.some((row) => users && isNamed(row, users));
  });
  const figures = [...new Set(empty.flatMap(copiedFigures))];
  if (figures.length > 0)
    context.requireApproval(
      "empty-copy",
      figures,
      `that production really is this empty, and the copy's source was not the workspace (counted: ${figures.join(", ")})`,
    );
  const downloaded = records.filter(({ uploaded }) => uploaded === false).flatMap(copiedFigures);
  if (downloaded.length > 0)
    context.requireApproval(
      "downloaded-copy",
      downloaded,
      `that you have put the download where the new app reads it, with each object's type and access rules, since no program has checked that (${downloaded.join("; ")})`,
    );
  const broken = records
    .flatMap(({ references = [] }) => references)
    .filter(({ missing, by_old_bucket }) => missing !== 0 || by_old_bucket !== 0)
    .map(
      ({ name, total, missing, by_old_bucket }) =>
        `of ${total} in ${name}, ${missing} not in the bucket and ${by_old_bucket} with the address of Replit's bucket`,
    );
  if (broken.length > 0)
    context.requireApproval(
      "broken-objects",
      broken,
      `that rows may name objects that will not open (${broken.join("; ")})`,
    );
}
