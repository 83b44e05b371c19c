import { plain } from "../../../report/text.ts";

/** A titled list, or nothing when it is empty. What does not fit is counted, with where to find it. */
export function bullets(title: string, items: string[], most = items.length, where = ""): string {
  const more = items.length > most ? [`+ ${items.length - most} more in ${where}`] : [];
  return items.length === 0
    ? ""
    : [title, ...[...items.slice(0, most), ...more].map((item) => `- ${plain(item)}`)].join("\n");
}
