import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { remember } from "../data/lists.ts";
import { relativePath } from "./relative-path.ts";
import { readText } from "./text.ts";
import { isFile } from "./walk.ts";

/** Those of the project's files that a .gitignore excludes, there or above it in the repository. They need not exist. */
export function gitIgnored(project: string, files: string[]): string[] {
  const top = repositoryOf(project) ?? project;
  const rules = new Map<string, Ignore | undefined>();
  const rulesIn = (folder: string) =>
    remember(rules, folder, () => {
      const file = join(folder, ".gitignore");
      return isFile(file) ? ignore().add(readText(file)) : undefined;
    });
  return files.filter((file) => {
    const path = join(project, file);
    if (relativePath(top, path).startsWith("..")) return false;
    // As in git, the nearest file that has a rule for the path decides.
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      const result = rulesIn(folder)?.test(relativePath(folder, path));
      if (result?.ignored || result?.unignored) return result.ignored;
      if (folder === top || folder === dirname(folder)) return false;
    }
  });
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}
