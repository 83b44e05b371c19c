import { basename, join } from "node:path";
import { distinct } from "../../data/lists.ts";
import { ENV_FILE } from "../../project/snapshot.ts";
import { isFile, STATUS_FILE } from "../../project/walk.ts";
import {
  APPROVALS_FILE,
  CHOICES_FILE,
  HANDED_OVER,
  JOURNAL_FILE,
  ORIGINAL_FILE,
  RECEIPTS_FILE,
} from "../../runner/files.ts";
import { outputs } from "../../runner/graph.ts";
import type { Run } from "../../runner/run.ts";
import type { Workflow } from "../../runner/workflow.ts";
import { replaceShapes } from "../../secrets/shapes.ts";

const RUNNER_FILES = [
  STATUS_FILE,
  CHOICES_FILE,
  RECEIPTS_FILE,
  APPROVALS_FILE,
  JOURNAL_FILE,
  ORIGINAL_FILE,
  HANDED_OVER,
];
export const GIT_FILES = [".gitignore", ".gitattributes"];
export const IGNORE_HEADER = "# Written by phasegate track: only what verify needs on another machine is committed.";
/** A variable or a stand-in for the value, where a secret would be. */
const PLACEHOLDER = /[$<{[…]|^(.)\1*$/;

/** The names, of files and of folders, that a run of this workflow may commit. */
function committable({ phases, code }: Workflow): string[] {
  return distinct([...RUNNER_FILES, ...phases.flatMap(outputs)]).filter((name) => !code.localOnly?.includes(name));
}

/** The files of the run that `verify` reads, by their paths in it. */
export function neededFiles(run: Run): string[] {
  const names = [...committable(run.workflow), ...(run.workflow.code.unowned ?? [])];
  const files = names.flatMap((name) => run.disk.entry(name).files?.map((file) => name + file) ?? name);
  return distinct(files).filter((file) => isFile(join(run.dir, file)));
}

/** All is ignored but what is named, so that what is written later, by anything, stays out of git. */
export function ignoreFile(workflow: Workflow): string {
  const allow = (name: string) => `!/${name.replace(/[\\*?[]/g, "\\$&")}${name.endsWith("/") ? "**" : ""}`;
  const {
    phases,
    code: { unowned = [] },
  } = workflow;
  const names = [...GIT_FILES, ...committable(workflow)];
  const folders = distinct([...names, ...unowned].flatMap((name) => /^[^/]+\//.exec(name) ?? []));
  return [
    IGNORE_HEADER,
    "*",
    // Git enters no other folder at the top, so a .gitignore in superseded/ cannot let a file in.
    ...folders.flatMap((folder) => [`!/${folder}`, `!/${folder}**/`]),
    ...names.map(allow),
    ...distinct(phases.flatMap(({ ignores }) => ignores)).map((glob) => `/${glob}`),
    ...unowned.map(allow),
    ".env",
    ".env.local",
    "*.tfstate",
    "",
  ].join("\n");
}

/** Where a file seems to hold a secret, as `file` or `file:line`. The value is never given. */
export function secretIn(run: Run, file: string): string | undefined {
  if (ENV_FILE.test(basename(file)) && !/example|sample|template/.test(basename(file))) return file;
  if (/\.tfstate(\.|$)/.test(file)) return file;
  const text = run.disk.entry(file).bytes?.toString() ?? "";
  const marked = replaceShapes(text.replaceAll("\0", ""), (secret) => (PLACEHOLDER.test(secret) ? secret : "\0"));
  const at = marked.indexOf("\0");
  return at < 0 ? undefined : `${file}:${marked.slice(0, at).split("\n").length}`;
}
