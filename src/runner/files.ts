/** The runner's own files in a run folder, beside the status file. */
export const CHOICES_FILE = "choices.json";
export const RECEIPTS_FILE = ".receipts.json";
export const APPROVALS_FILE = ".approvals.json";
export const JOURNAL_FILE = ".journal.jsonl";
export const HANDED_OVER = ".handed-over/";
export const SUPERSEDED = "superseded";
export const ORIGINAL_FILE = ".original.json";
export const ORIGINAL_FOLDER = ".original/";
export const ORIGINAL_ARCHIVE = `${ORIGINAL_FOLDER}code.tar.gz`;

export const GIT_ATTRIBUTES = "# Receipts hash these files byte for byte.\n* -text\n";
