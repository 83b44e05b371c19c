import { resolve } from "node:path";
import { InputError } from "../../../project/input-error.ts";
import { matcher } from "../../../project/matcher.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { listFiles } from "../../../project/walk.ts";
import { OTHER_LANGUAGE } from "../components.ts";
import { listPrograms } from "../scan/files.ts";
import { legacyLanguageIn } from "../scan/lex.ts";
import { kindOf } from "../scan/other-files.ts";

/** The program's source: what these files, folders and globs name, or else all that the scan reads. */
export function sourcesIn(project: string, wanted: string[] = []): string[] {
  if (wanted.length === 0) return listPrograms(project).programs;
  const all = listFiles(project);
  const isProgram = (path: string) => legacyLanguageIn(project, path) || kindOf(project, path).as === OTHER_LANGUAGE;
  const chosen = wanted.flatMap((given) => {
    const found = all.filter(matcher([relativePath(project, resolve(project, given))])).filter(isProgram);
    if (found.length === 0) throw new InputError("The path names no program in the project.", { file: given });
    return found;
  });
  return [...new Set(chosen)].sort();
}
