import table from "../../../../design-refs/replit/integrations.yaml";
import { type Draft, Drift, readDraft } from "./draft.ts";

const { cdn } = table as { cdn: Record<string, string> };
const ADDRESS = /(?:https?:\/\/)?cdn\.replit\.com[\w./-]*/g;
const WITH_HASH = /<[^<>]{0,500}\bintegrity=[^<>]{0,500}>/g;

/** The address stands in pages, styles and strings of code alike, so it is replaced as text. */
export async function replaceCdnFiles(draft: Draft, file: string): Promise<void> {
  const text = readDraft(draft, file);
  if (text === undefined) throw new Drift(`${file} is not a plain file in UTF-8.`);
  if (text.match(WITH_HASH)?.some((tag) => tag.match(ADDRESS)))
    throw new Drift(`${file} has an integrity hash for a file of Replit's CDN, which no other file would match.`);
  const replaced = text.replace(ADDRESS, (address) => {
    const counterpart = cdn[address];
    if (!counterpart) throw new Drift(`${file} names ${address}, and only Replit's Bootstrap theme has a replacement.`);
    return counterpart;
  });
  draft.written.set(file, replaced);
  draft.notes.push(
    "The pages load Bootstrap from jsDelivr in place of Replit's theme of it, so their colours and font change. To keep those, download the theme and serve it yourself.",
  );
}
