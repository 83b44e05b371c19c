import { join, posix } from "node:path";
import { distinct, groupBy } from "../../../data/lists.ts";
import type { InputError } from "../../../project/input-error.ts";
import { listOwnFiles } from "../../../project/own-files.ts";
import { isFile } from "../../../project/walk.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import type { Signal } from "../assess/signal.ts";
import { clientSignals } from "../assess/signals/client.ts";
import { readClient } from "../client/read.ts";
import { GEN2_BACKEND, RESTORED_SOURCES } from "../gen1/locate.ts";
import { withBranch } from "../git.ts";
import { ASSESSMENT_RULES } from "../tables.ts";
import { restNameProblems } from "./rest-names.ts";

const SHOWN_PLACES = 5;

/** Nothing that would break against Gen2 is left in the frontends of the Gen2 branch, but in files listed as manual work. */
export async function clientIsReady(context: CheckContext): Promise<Problem[]> {
  const assessment = read(context, "assessment.json");
  const { folder, other_projects } = assessment;
  const { code } = read(context, "generate.json");
  const manual = reasons(context, "manual_code");
  const checkIn = async (root: string): Promise<Problem[]> => {
    const faults: InputError[] = [];
    // The check of the backend reads the functions whose source apply has restored.
    const restored = assessment.resources.map(
      ({ resourceName }) => `${posix.join(folder, RESTORED_SOURCES, resourceName)}/`,
    );
    const files = listOwnFiles(root).files.filter((file) => !restored.some((path) => file.startsWith(path)));
    const client = await readClient({ root, files, projects: other_projects }, folder, faults);
    const unread = [...faults, ...client.unread].map(({ file = folder, message }) => ({
      file,
      message: `${message} The frontend cannot be checked until this file can be read.`,
    }));
    const rest = code ? await restNameProblems(root, assessment, code.deploys_as ?? "", client.rest) : [];
    return [...unread, ...problemsOf(clientSignals(client, assessment)), ...rest].filter(
      ({ file }) => !manual.has(file),
    );
  };
  // With no Gen2 code here or on its branch, the check of the backend says so.
  if (isFile(join(context.project, posix.join(folder, GEN2_BACKEND)))) return checkIn(context.project);
  return (code?.branch && (await withBranch(context.project, code.branch, checkIn))) || [];
}

/** One for each file, whose name is the field that `amplify manual` takes. */
function problemsOf(signals: Signal[]): Problem[] {
  return [...groupBy(signals, ({ file }) => file)].map(([file, found]) => {
    const problems = distinct(found.map(({ rule }) => ASSESSMENT_RULES.get(rule)?.problem));
    const places = found.map(({ line, detail }) => `line ${line} (${detail})`);
    return { file, path: [file], message: `${problems.join(" ")} Change ${listed(places, SHOWN_PLACES)}.` };
  });
}
