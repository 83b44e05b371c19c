import { join, posix } from "node:path";
import { distinct, groupBy } from "../../../data/lists.ts";
import type { Assessment } from "../../../generated/amplify/assessment.ts";
import type { InputError } from "../../../project/input-error.ts";
import { listOwnFiles } from "../../../project/own-files.ts";
import { isFile } from "../../../project/walk.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import type { Signal } from "../assess/signal.ts";
import { clientSignals } from "../assess/signals/client.ts";
import { isFrontendSource } from "../client/configuration.ts";
import { GRAPHQL_FILE } from "../client/operations.ts";
import { frontendFiles, readClient } from "../client/read.ts";
import { readTextSource, type Source } from "../gen1/document.ts";
import { GEN2_BACKEND, RESTORED_SOURCES, type Repository } from "../gen1/locate.ts";
import { collectingErrors } from "../gen1/resource.ts";
import { withBranch } from "../git.ts";
import { ASSESSMENT_RULES } from "../tables.ts";
import { restNameProblems } from "./rest-names.ts";

const SHOWN_PLACES = 5;

/** Nothing that would break against Gen2 is left in the frontends of the Gen2 branch, but in files listed as manual work. */
export async function clientIsReady(context: CheckContext): Promise<Problem[]> {
  const assessment = read(context, "assessment.json");
  const { folder } = assessment;
  const { code } = read(context, "generate.json");
  const manual = reasons(context, "manual_code");
  const checkIn = async (root: string): Promise<Problem[]> => {
    const faults: InputError[] = [];
    const client = await readClient(clientRepository(root, assessment), folder, faults);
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

/** The check of the backend reads the functions whose source apply has restored. */
function clientRepository(root: string, { folder, resources, other_projects }: Assessment): Repository {
  const restored = resources.map(({ resourceName }) => `${posix.join(folder, RESTORED_SOURCES, resourceName)}/`);
  const files = listOwnFiles(root).files.filter((file) => !restored.some((path) => file.startsWith(path)));
  return { root, files, projects: other_projects };
}

/** The frontends' code and GraphQL documents. `clientIsReady` reports code that cannot be read. */
export async function clientSources(root: string, assessment: Assessment): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of frontendFiles(clientRepository(root, assessment), assessment.folder))
    if (isFrontendSource(file) || GRAPHQL_FILE.test(file))
      await collectingErrors([], file, async () => sources.push(readTextSource(root, file)));
  return sources;
}

/** One for each file, whose name is the field that `amplify manual` takes. */
function problemsOf(signals: Signal[]): Problem[] {
  return [...groupBy(signals, ({ file }) => file)].map(([file, found]) => {
    const problems = distinct(found.map(({ rule }) => ASSESSMENT_RULES.get(rule)?.problem));
    const places = found.map(({ line, detail }) => `line ${line} (${detail})`);
    return { file, path: [file], message: `${problems.join(" ")} Change ${listed(places, SHOWN_PLACES)}.` };
  });
}
