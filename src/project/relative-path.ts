import { relative, sep } from "node:path";

/** With forward slashes on every system, as artifacts, receipts, globs and git have them. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/");
}
