import { templateFile } from "../files/templates.ts";
import { addVariables, createFile, type Draft, Drift, readDraft } from "./draft.ts";
import { addMigration } from "./migration.ts";
import { addModule, specifierFor } from "./modules.ts";
import { addPg, removePackages, workspaceOf } from "./packages.ts";
import { changePythonPackages, majorVersionOf } from "./python-packages.ts";
import { findNodes, importsOf, replaceNode, rewrite, variableReads } from "./rewrite.ts";

const CLIENT = "@replit/database";
/** Of the Python package, as its repository has it on 2026-12-31: since when nested changes are saved, and what it installs. */
const FIRST_SAVING_VERSION = 3;
const BROUGHT_BY_REPLIT = ["flask", "requests", "aiohttp"];

/** Replit DB's client becomes one with the same calls, on the table that the data is copied to. */
export async function replaceReplitDb(draft: Draft, found: string[]): Promise<void> {
  const sources = found.filter((file) => !file.endsWith("package.json"));
  await (sources.some((file) => file.endsWith(".py")) ? replaceInPython : replaceInNode)(draft, sources);
  addMigration(draft, "key-values");
  addVariables(draft, ["DATABASE_URL"]);
}

async function replaceInPython(draft: Draft, sources: string[]): Promise<void> {
  if (draft.scan.stack.entry?.includes("/") || draft.scan.stack.framework === "django")
    throw new Drift("Replit DB is replaced only in a Python app that starts in its top folder, and is not Django's.");
  for (const file of sources)
    await rewrite(draft, file, (root) => {
      const all = findNodes(root, ["import_statement", "import_from_statement"], /^(from|import(.*,)?)replit/);
      const isPlain = all.every(({ text }) => /^from\s+replit\s+import\s+db(\s+as\s+\w+)?$/.test(text));
      if (
        !isPlain ||
        all.length === 0 ||
        /REPLIT_DB_URL|kv\.replit\.com|\.db_url\b|Observed(List|Dict)/.test(root.text)
      )
        throw new Drift(`${file} takes more from Replit's package than \`from replit import db\`.`);
      return all.map((node) => replaceNode(node, node.text.replace("replit", "key_values")));
    });
  const SAVES_CHANGES = (majorVersionOf(draft, "replit") ?? FIRST_SAVING_VERSION) >= FIRST_SAVING_VERSION;
  createFile(draft, "key_values.py", templateFile("key_values.py", { SAVES_CHANGES: Number(SAVES_CHANGES) }));
  const isStillUsed = [...draft.imports.of(/^replit\b/)].some(({ file }) => !sources.includes(file));
  const brought = BROUGHT_BY_REPLIT.filter((name) => draft.imports.first(new RegExp(`^${name}\\b`)));
  changePythonPackages(draft, ["psycopg2-binary", ...brought], isStillUsed ? undefined : "replit");
}

async function replaceInNode(draft: Draft, sources: string[]): Promise<void> {
  const [first = ""] = sources;
  const { manifest } = workspaceOf(draft, first);
  const major = /"@replit\/database"\s*:\s*"\D*(\d+)/.exec(readDraft(draft, manifest) ?? "")?.[1];
  if (!major) throw new Drift(`${manifest} names no version of ${CLIENT}, and its versions give different results.`);
  const module = await addModule(draft, first, "key-values", { GIVES_RESULTS: Number(major) >= 3 });
  for (const file of sources)
    await rewrite(draft, file, (root) => {
      const imports = importsOf(root, /^@replit\/database$/).filter(({ text }) => /^import\s+\w+\s+from/.test(text));
      if (
        imports.length !== findNodes(root, "string", /^.@replit\/database/).length ||
        variableReads(root, /^REPLIT_DB_URL$/)[0]
      )
        throw new Drift(`${file} reaches Replit DB in another way than by importing the default of ${CLIENT}.`);
      return imports.map((node) =>
        replaceNode(node.childForFieldName("source") ?? node, specifierFor(draft, file, module)),
      );
    });
  removePackages(draft, [CLIENT]);
  addPg(draft, first);
}
