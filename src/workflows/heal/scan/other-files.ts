import { join, posix } from "node:path";
import table from "../../../../design-refs/heal/file-kinds.yaml";
import { isEbcdic } from "../../../data/ebcdic.ts";
import { parseRegExp } from "../../../data/strings.ts";
import type { CodeMap, Job, SourceFile } from "../../../generated/heal/code-map.ts";
import { startOf } from "../../../project/scripts.ts";
import { isProseFile } from "../prose-files.ts";
import { fromCards, readProgram, type Unscanned } from "./files.ts";
import { readScreens } from "./mainframe/bms.ts";
import { readJob } from "./mainframe/jcl.ts";
import type { References } from "./references.ts";

/** A whole number of 80-column cards. */
const START_BYTES = 4080;
const KINDS = (table as { kinds: { as: string; name?: string; content?: string; member?: boolean }[] }).kinds.map(
  ({ name, content, ...kind }) => ({
    ...kind,
    name: name ? parseRegExp(name) : undefined,
    content: content ? parseRegExp(content) : undefined,
  }),
);

/** Reads the jobs and screens among files that are in none of the seven languages, and says what each other one is. */
export function readOtherFiles(project: string, paths: string[]) {
  const [files, leftOut, references]: [SourceFile[], Unscanned[], References[]] = [[], [], []];
  const mainframe: NonNullable<CodeMap["mainframe"]> = { jobs: [], screens: [] };
  for (const path of paths) {
    const { as, member } = kindOf(project, path);
    const stem = posix.parse(path).name.toUpperCase();
    if (member) references.push({ path, defines: [`cobol ${stem}`], uses: [] });
    if (as === "document") continue;
    const source = as === "jcl" || as === "bms" ? readProgram(project, path) : { path, as };
    if ("as" in source) {
      leftOut.push(source);
      continue;
    }
    const job = as === "jcl" ? readJob(path, source.text) : undefined;
    const screens = as === "bms" ? readScreens(path, source.text) : [];
    if (!job?.steps.length && screens.length === 0) {
      leftOut.push({ path, as: "other" });
      continue;
    }
    files.push({ path, language: as, lines: source.starts.length, branches: 0 });
    if (job) mainframe.jobs.push(job);
    mainframe.screens.push(...screens);
    references.push(
      job ? referencesOfJob(job, stem) : { path, defines: screens.map(({ mapset }) => `mapset ${mapset}`), uses: [] },
    );
  }
  return { files, leftOut, references, mainframe: files.length > 0 ? mainframe : undefined };
}

export function kindOf(project: string, path: string): { as: string; member?: boolean } {
  const named = KINDS.find(({ name }) => name?.test(path));
  if (named) return named;
  const start = startOf(join(project, path), START_BYTES);
  const text = isEbcdic(start) ? fromCards(start) : start.toString("latin1");
  const known = KINDS.find(({ content }) => content?.test(text));
  return known ?? { as: isEbcdic(start) ? "ebcdic_data" : isProseFile(path) ? "document" : "other" };
}

function referencesOfJob({ file, name, procedures, steps }: Job, stem: string): References {
  const uses = steps.flatMap(({ line, program, procedure, starts = [] }) =>
    [program ? `cobol ${program}` : `procedure ${procedure}`, ...starts.map((started) => `cobol ${started}`)].map(
      (used) => ({ name: used, line, required: true }),
    ),
  );
  // A catalogued procedure is found by its member's name, whatever its PROC statement says.
  return { path: file, defines: (name ? procedures : [stem]).map((own) => `procedure ${own}`), uses };
}
