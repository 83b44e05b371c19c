import { isObject } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import type { CheckContext, Context } from "../../../runner/workflow.ts";
import { lockIns, storesOf } from "../app.ts";
import { COPIES, plansOf, SCAN_REPORT, type ScanReport, type TaskCheck } from "../artifacts.ts";
import { HOST_RUNTIMES } from "../rehearse/hosts.ts";
import { textsMatching } from "../scan/findings/texts.ts";
import type { Checkout } from "./checkout.ts";
import type { AppState } from "./current-state.ts";

const TABLES = `${COPIES}postgres.json`;
const ABSENT_TABLES = "absent-tables";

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

function absentFrom({ counts }: CopyRecord, { names }: TaskCheck): string[] {
  return names.filter((name) => !counts.some((row) => isNamed(row, name)));
}

/** The scan lists the tables of dead code too, which production never had. */
export function requireAbsentTables(context: CheckContext): void {
  const check = plansOf(context)
    .web?.tasks.find(({ id }) => id === "web.postgres")
    ?.checks.find(({ path }) => path === TABLES);
  const record = check && copyRecord(context, check);
  const absent = record ? absentFrom(record, check) : [];
  if (!record || absent.length === 0) return;
  const found = copiedFigures(record).join(", ");
  const description = `that production has no table ${listed(absent, absent.length)}, and the app needs none of those (the copy found: ${found})`;
  context.requireApproval(ABSENT_TABLES, absent, description);
}

export function copyFaults(context: Context, check: TaskCheck): string[] {
  const record = copyRecord(context, check);
  if (!record) return [`No copy has recorded its counts in ${check.path} of the run folder.`];
  const { counts, sequences, references, uploaded } = record;
  if (counts.some(({ source_checksum }) => typeof source_checksum !== "string"))
    return [`${check.path} has no checksums. Plan again for today's scripts, and repeat the copy.`];
  const absent = absentFrom(record, check);
  const mayBeUnused = check.path === TABLES && !check.names.includes("stripe.customers");
  const differ = (what: string, rows: Row[]) =>
    rows.length > 0 && `The ${what} differ for ${listed(rows.map(({ name }) => String(name)))}.`;
  const agrees = ({ source, target }: Row) => Number.isInteger(source) && source === target;
  const hasRows = storesOf(context.read<ScanReport>(SCAN_REPORT)).includes("postgres");
  return [
    absent.length > 0 &&
      !(mayBeUnused && context.approval(ABSENT_TABLES, absent)) &&
      `The copy did not find ${listed(absent)}. Was its source the right one?${mayBeUnused ? ` If only unused code declares what is missing, a person may approve ${ABSENT_TABLES}.` : ""}`,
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

/** The data must be where the app reads it. `--to` only downloads, and any other copy fills S3 or the table replit_db. */
export function destinationFaults(context: Context, check: TaskCheck, now: AppState): string[] {
  const uploaded = copyRecord(context, check)?.uploaded;
  if (uploaded === undefined) return [];
  const isObjects = check.names.includes("objects");
  if (!uploaded) {
    const store = isObjects
      ? now.project.scan.env_vars.some(({ name }) => name === "S3_BUCKET") && "the bucket S3_BUCKET"
      : readsKeyTable(now) && "the table replit_db";
    return store ? [`The app reads ${store}, and the copy only downloaded. Run it again without --to.`] : [];
  }
  if (isObjects ? readsBucket(now.project) : readsKeyTable(now)) return [];
  return [
    `The copy went to ${isObjects ? "an S3 bucket" : "the table replit_db"}, and no code of the app reads that. Have it do so, or copy with --to for another store.`,
  ];
}

function readsBucket({ scan, text }: Checkout): boolean {
  return (
    scan.env_vars.some(({ name, replit }) => !replit && /S3|BUCKET/.test(name)) ||
    scan.external_services.some(({ category, name }) => category === "storage" || name === "Supabase") ||
    HOST_RUNTIMES.cloudflare.configs.some((file) => text(file)?.includes("r2_buckets"))
  );
}

/** A module that nothing imports does not count. */
function readsKeyTable({ before, project, code }: AppState): boolean {
  const users = [project.scan.stack.entry ?? "", ...lockIns(before, "replit-db").map(({ file }) => file)];
  const sources = [...code.imports.reach(users)].flatMap((file) => code.files.sources.get(file) ?? []);
  return textsMatching(sources, /\breplit_db\b/).length > 0;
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
  const users = context.read<ScanReport>(SCAN_REPORT).auth.user_table;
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
