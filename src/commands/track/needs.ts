import { distinct } from "../../data/lists.ts";
import { textAt } from "../../data/values.ts";
import { git } from "../../project/git.ts";
import { gitIgnored } from "../../project/git-ignored.ts";
import { listed } from "../../report/text.ts";
import { ORIGINAL_FILE } from "../../runner/files.ts";
import { parseJson } from "../../runner/json.ts";
import { receiptOf, successors } from "../../runner/phases.ts";
import type { Run } from "../../runner/run.ts";
import { isTrustedHere } from "../../runner/trust.ts";

/** What `verify` needs on another machine beside the run's committed files, each as a sentence. */
export async function needsElsewhere(run: Run): Promise<string[]> {
  const local = (run.workflow.code.localOnly ?? []).filter((name) => run.disk.entry(name).hash !== null);
  const approved = run.workflow.phases.flatMap((phase) => Object.values(receiptOf(run, phase)?.approvals ?? {}));
  return [
    ...(await sourceNeeds(run)),
    ...local.map((name) => `${name} is never committed. Copy it into the run folder there.`),
    ...originalNeeds(run),
    ...(approved.some((digest) => isTrustedHere(run.dir, digest))
      ? ["--trust-commands, to run the commands that were approved here."]
      : []),
  ];
}

async function sourceNeeds(run: Run): Promise<string[]> {
  const sources = run.workflow.phases
    .filter((phase) => successors(run, phase).length === 0)
    .flatMap((phase) => Object.keys(receiptOf(run, phase)?.sources ?? {}));
  const tracked = new Set((await git(run.project, ["ls-files", "-z", "--recurse-submodules"])).stdout.split("\0"));
  const absent = distinct(sources).filter(
    (file) => !tracked.has(file) && !file.startsWith("../") && run.disk.sourceHash(file) !== null,
  );
  const outside = distinct(sources).filter((file) => file.startsWith("../"));
  const ignored = new Set(gitIgnored(run.project, absent));
  const untracked = absent.filter((file) => !ignored.has(file));
  const need = (files: string[], what: string) => (files.length > 0 ? [`${listed(files)}, ${what}`] : []);
  return [
    ...need(untracked, "which git does not track yet. Commit them with the run."),
    ...need([...ignored], "which git ignores. Provide them there."),
    ...need(outside, "at the same place beside the project."),
  ];
}

function originalNeeds(run: Run): string[] {
  const entry = run.disk.entry(ORIGINAL_FILE);
  if (entry.hash === null) return [];
  const commit = textAt(parseJson(ORIGINAL_FILE, entry).value, "commit");
  return [
    commit
      ? `Commit ${commit.slice(0, 12)}, the original code. Push it, and fetch the full history there.`
      : "--old, to name the original code: no commit has it, and its archive is never committed.",
  ];
}
