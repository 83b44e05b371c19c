import { plain } from "./text.ts";

/** A Markdown table, padded so that it reads as well in a terminal as in a chat. Columns of amounts go right. */
export function table(header: string[], rows: string[][]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => plain(cell).replace(/[|<`]/g, "\\$&")));
  const columns = header.map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 3),
    right: rows.length > 0 && rows.every((row) => /^([-+~]?\$?[\d,.]*|unpriced)$/.test(row[column] ?? "")),
  }));
  const line = (row: string[]) =>
    `| ${columns.map(({ width, right }, column) => (row[column] ?? "")[right ? "padStart" : "padEnd"](width)).join(" | ")} |`;
  const rule = columns.map(({ width, right }) => "-".repeat(width - 1) + (right ? ":" : "-"));
  return [cells[0] ?? [], rule, ...cells.slice(1)].map(line).join("\n");
}
