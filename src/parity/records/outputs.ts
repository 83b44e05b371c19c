import { remember } from "../../data/lists.ts";
import { bytesOf, type Channels, FILE, OPEN } from "../content.ts";
import { describeRecordDifference } from "./difference.ts";
import { type FileLayout, fileLayoutsIn } from "./layouts.ts";

/** One side of a comparison, with its noise masked and as it was written. */
interface RecordedSide {
  masked: Channels;
  raw: Channels;
}

const layoutsBySession = new WeakMap<object, FileLayout[]>();

/** How a written file differs by field, if the project's COBOL declares its records. It decides no verdict. */
export function changedFields(
  session: { project: string },
  compared: { before: RecordedSide; after: RecordedSide },
  channel: string,
  isWhole: boolean,
): string[] | undefined {
  const sides = [compared.before, compared.after];
  // A mask is not as long as the text that it hides, and would move every later field.
  const isMasked = sides.some(({ masked }) => masked[channel]?.includes(OPEN));
  const [before, after] = sides.map(({ masked, raw }) => (isMasked ? raw : masked)[channel]);
  if (!channel.startsWith(FILE) || before === undefined || after === undefined) return undefined;
  if (before.includes(OPEN) || after.includes(OPEN)) return undefined;
  // A time that is no longer the clock's is in a heading, as a rule, and reads best as text.
  if (new Set(sides.map(({ masked }) => masked[channel]?.split(`${OPEN}now`).length)).size > 1) return undefined;
  const layouts = remember(layoutsBySession, session, () => fileLayoutsIn(session.project));
  if (layouts.length === 0) return undefined;
  const lines = describeRecordDifference(
    { name: channel.slice(FILE.length), before: bytesOf(before), after: bytesOf(after) },
    layouts,
    isWhole ? Infinity : undefined,
  );
  return lines && isMasked ? [...lines, "(masked fields are shown too, and are not compared)"] : lines;
}
