import { distinct } from "../../../data/lists.ts";
import { InputError } from "../../../project/input-error.ts";
import { assess } from "../assess/index.ts";
import { readApp } from "../gen1/app.ts";
import { parseBackend } from "../gen2/backend.ts";
import { allowPatch, editSignIn, editStorageRules } from "./access.ts";
import { editData } from "./data.ts";
import { editDependencies } from "./dependencies.ts";
import { draftFiles, newDraft } from "./draft.ts";
import { editFunctions } from "./functions.ts";
import { editHandlers } from "./handlers.ts";
import { keepPrimaryKeys } from "./primary-keys.ts";
import { addSkipped } from "./skipped.ts";
import { fixFunctionImports, restoreSources } from "./sources.ts";
import { addAuthorizers, keepRefreshToken } from "./user-pool.ts";

/** What generate leaves undone, of which the inputs are on disk. */
const EDITORS = [
  restoreSources,
  fixFunctionImports,
  editData,
  keepPrimaryKeys,
  editSignIn,
  keepRefreshToken,
  editStorageRules,
  allowPatch,
  addAuthorizers,
  editHandlers,
  editFunctions,
  addSkipped,
  editDependencies,
];
/** The findings that an editor settles, or gives a task of its own for. */
const HANDLED = [
  "admin-queries",
  "circular-dependency",
  "commonjs-handler",
  "compiled-source",
  "custom-policies",
  "dependency-clash",
  "function-layers",
  "function-secrets",
  "many-to-many",
  "non-node-runtime",
  "phone-sign-in",
  "s3-user-scoping",
  "stale-model",
  "table-key",
  "table-name",
  "table-name-casing",
  "unlisted-package",
];

export interface PlannedEdits {
  /** Each file's new content. Undefined removes it. */
  files: Map<string, string | Buffer | undefined>;
  changes: string[];
  tasks: string[];
}

export interface EditRequest {
  root: string;
  gen1Root: string;
  /** The Amplify project's, in both roots. */
  folder: string;
  branch: string;
  env?: string | undefined;
}

/** Reads both generations, and writes nothing. */
export async function planEdits({ root, gen1Root, folder, branch, env }: EditRequest): Promise<PlannedEdits> {
  const repository = { root: gen1Root, files: [], projects: [folder] };
  const assessment = await assess(repository, folder, env);
  const backend = await parseBackend(root, assessment);
  const [unparsed] = backend.modules.flatMap(({ syntaxError }) => syntaxError ?? []);
  if (unparsed) throw new InputError("The file does not parse, so nothing was edited. Fix its syntax.", unparsed);
  const draft = newDraft({ backend, app: await readApp(repository, folder, env), gen1Root, branch });
  for (const editor of EDITORS) await editor(draft);
  const left = assessment.todo.filter(({ when, rule }) => when === "after-generate" && !HANDLED.includes(rule));
  return {
    files: draftFiles(draft),
    changes: distinct(draft.changes),
    tasks: distinct([...draft.tasks, ...left.map(({ task }) => `${task}.`)]),
  };
}
