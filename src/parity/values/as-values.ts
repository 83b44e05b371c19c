import { remember, sortedBy } from "../../data/lists.ts";
import { type Boundary, comparesBytes } from "../boundaries.ts";
import { type Channels, CLOSE, linesOf, mapChannels, OPEN } from "../content.ts";
import { withoutClockPadding } from "../noise/clock.ts";
import { mapAnswers } from "../web/transcript.ts";
import { canonicalJson } from "./json.ts";

/** The first line of a database's text. */
export const ROWS_TITLE = "SQLite rows\n";
const NUMBERED_ID = new RegExp(`(?<=${OPEN}(?:uuid|pid|name|id)) (\\d+)(?=${CLOSE})`, "g");

/** Masked output in one spelling for each value, so that two encoders of the same values agree. */
export function asValues(boundary: Boundary, masked: Channels): Channels {
  const channels = mapChannels(masked, withoutClockPadding);
  if (comparesBytes(boundary)) return channels;
  const numbers = new Map<string, number>();
  return mapChannels(channels, (text, name) =>
    // Ids were numbered in the order of the text, which has just changed.
    spelled(text, name).replace(NUMBERED_ID, (id) => ` ${remember(numbers, id, () => numbers.size + 1)}`),
  );
}

function spelled(text: string, channel: string): string {
  if (channel === "responses" || channel === "outbound") return mapAnswers(text, canonicalHeaders, canonicalJson);
  if (!text.startsWith(ROWS_TITLE)) return canonicalJson(text) ?? text;
  return ROWS_TITLE + sortedBy(linesOf(text).slice(1), (row) => row.replace(NUMBERED_ID, "")).join("");
}

/** Letter case, spacing and the order of a cookie's attributes are a library's habit. JSON is always UTF-8. */
function canonicalHeaders(lines: string[]): string[] {
  return lines.map((line) => {
    if (line.startsWith("content-type: "))
      return line
        .toLowerCase()
        .replace(/\s*;\s*/g, "; ")
        .replace(/(?<=json); charset="?utf-8"?/, "");
    if (!line.startsWith("set-cookie: ")) return line;
    const [cookie, ...attributes] = line.split(/\s*;\s*/);
    const named = attributes.map((text) => text.replace(/^samesite=.*|^[^=]*/i, (name) => name.toLowerCase()));
    return [cookie, ...named.sort()].join("; ");
  });
}
