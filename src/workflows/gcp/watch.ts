import { join } from "node:path";
import { listFiles, readHead } from "../../project/walk.ts";

/** A test's or an example's bill is not the user's. */
export const NOT_THEIRS = /(^|\/)(\.[^/]+|tests?|__tests__|testdata|fixtures?|examples?|samples?|mocks?|vendor)\//i;

/** What discover watches for a bill that is added later. `sourcesOf` narrows it to files that may be one. */
export const TABLES = "**/*.{csv,CSV,tsv,jsonl,ndjson}";

const TABLE = /\.(csv|tsv|jsonl|ndjson)$/i;
const OF_A_BILL = /(service|sku)[ ._]?description|unrounded|billed_?cost|usage_start_time/i;
const HEAD_BYTES = 8192;

/** The project's files without its own tables of data, whose changes should not undo an estimate. It loads no parser. */
export function sourcesOf(project: string): string[] {
  return listFiles(project).filter(
    (file) => !TABLE.test(file) || (!NOT_THEIRS.test(file) && mayBeBill(join(project, file))),
  );
}

function mayBeBill(path: string): boolean {
  try {
    // The words are ASCII, so without its zero bytes UTF-16 shows them too.
    return OF_A_BILL.test(readHead(path, HEAD_BYTES).toString("latin1").replaceAll("\0", ""));
  } catch {
    return false;
  }
}
