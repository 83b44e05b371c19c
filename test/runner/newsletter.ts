import { cpSync } from "node:fs";
import { join } from "node:path";
import { folder, ROOT, scene } from "../cli.ts";

// A workflow that has nothing to do with migration, at each stage of a run.
export const WORKFLOW = join(ROOT, "test/fixtures/newsletter");
export const STATUS = "@.phase-status.json";

export const project = scene(() => {
  const made = folder(
    { "notes/fair.txt": "The fair.\n", "notes/flood.txt": "The flood.\n" },
    { flags: ["--workflow", "./newsletter"], run: ".migration/newsletter-001" },
  );
  cpSync(WORKFLOW, made.at("newsletter"), { recursive: true });
  return made;
});
export const stepped = scene(() => project().must("init", "step outline"));
export const outlined = scene(() => stepped().must("done outline"));
export const drafting = scene(() =>
  outlined().must("begin draft").write("@draft.md", "All the news.").write("@pictures/fair.png", "png"),
);
export const drafted = scene(() => drafting().must("done draft"));
export const sending = scene(() => drafted().must("skip polish", "begin send").write("@message.txt", "Dear reader"));
export const sent = scene(() => sending().must("approve editor --reason 'Reads well'", "done send"));

/** A workflow of one phase, `only`, whose one check is the given function. */
export function withCheck(check, files = {}) {
  const own = {
    "own/phases/only.md": '---\nsources: ["*.txt"]\nchecks: [it]\n---\nDo it.',
    "own/workflow.mjs": `import * as fs from "node:fs";\nexport const checks = { it: ${check} };`,
  };
  return folder({ ...own, ...files }, { flags: ["--workflow", "./own"], run: ".migration/own-001" }).must("init");
}
