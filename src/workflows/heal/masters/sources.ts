import { resolve } from "node:path";
import { InputError } from "../../../project/input-error.ts";
import { matcher } from "../../../project/matcher.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { listFiles } from "../../../project/walk.ts";
import { listPrograms } from "../scan/files.ts";
import { LANGUAGES, legacyLanguageOf } from "../scan/lex.ts";

/** The program's source: what these files, folders and globs name, or else all that the scan reads. */
export function sourcesIn(project: string, wanted: string[] = []): string[] {
  if (wanted.length === 0) return listPrograms(project).programs;
  const all = listFiles(project).filter(legacyLanguageOf);
  const chosen = wanted.flatMap((given) => {
    const found = all.filter(matcher([relativePath(project, resolve(project, given))]));
    if (found.length === 0)
      throw new InputError(`The path names no ${LANGUAGES} file in the project.`, { file: given });
    return found;
  });
  return [...new Set(chosen)].sort();
}
