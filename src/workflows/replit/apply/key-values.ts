import { addVariables, type Draft, Drift, readDraft } from "./draft.ts";
import { addMigration } from "./migration.ts";
import { addModule, specifierFor } from "./modules.ts";
import { addPg, removePackages, workspaceOf } from "./packages.ts";
import { findNodes, importsOf, replaceNode, rewrite, variableReads } from "./rewrite.ts";

const CLIENT = "@replit/database";

/** Replit DB's client for Node becomes one with the same calls, on the table that the data is copied to. */
export async function replaceReplitDb(draft: Draft, found: string[]): Promise<void> {
  const sources = found.filter((file) => !file.endsWith("package.json"));
  const [first = ""] = sources;
  if (first.endsWith(".py"))
    throw new Drift(
      "Replit's client for Python saves changes inside nested values by itself, so each write needs reading.",
    );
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
  addMigration(draft, "key-values");
  addVariables(draft, ["DATABASE_URL"]);
}
