import { basename, join } from "node:path";
import { grammarOf } from "../../../code/languages.ts";
import { listOwnFiles, readSource } from "../../../project/own-files.ts";

type Listing = ReturnType<typeof listOwnFiles>;

/** Python's usual .gitignore names these, and apps keep code in them all the same, which git goes on tracking. */
const OFTEN_TRACKED = /^(lib|parts|var|instance)$/;
const IMPORT = /\b(?:from|import|require\()[ \t]{0,9}["']?([\w@./-]+)/g;

/** The project's own files, and those of an ignored folder that the app imports from. */
export function listAppFiles(project: string): Listing {
  const { files, leftOut } = listOwnFiles(project);
  const candidates = leftOut.filter(
    ({ path, as }) => as === "ignored" && path.endsWith("/") && OFTEN_TRACKED.test(basename(path)),
  );
  if (candidates.length === 0) return { files, leftOut };
  const imported = new Set<string>();
  for (const path of files.filter(grammarOf)) {
    const read = readSource(project, path);
    for (const [, from = ""] of "text" in read ? read.text.matchAll(IMPORT) : [])
      for (const segment of from.split(/[./]/)) imported.add(segment);
  }
  const taken = candidates.filter(({ path }) => imported.has(basename(path)));
  return {
    files: [
      ...files,
      ...taken.flatMap(({ path }) => listOwnFiles(join(project, path)).files.map((inner) => path + inner)),
    ],
    leftOut: leftOut.filter((one) => !taken.includes(one)),
  };
}
