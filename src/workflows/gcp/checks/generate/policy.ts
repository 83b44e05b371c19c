import { InputError } from "../../../../project/input-error.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { INVENTORY } from "../../artifacts.ts";
import { openings, openStores } from "./exposure.ts";
import { wildcards } from "./iam.ts";
import { literalFaults } from "./literals.ts";
import { FOLDER, fault, readWritten } from "./read.ts";

const ROOTS = ["terraform", "terraform/bootstrap"];

export async function followsPolicy(context: CheckContext): Promise<Problem[]> {
  if (!context.has(FOLDER)) return [];
  const source = context.has(INVENTORY) ? JSON.stringify(context.read(INVENTORY)) : "";
  const files = context.read<string[]>(FOLDER);
  const problems: Problem[][] = [];
  // A person who has a place for the state already may take the bootstrap away.
  for (const root of files.some((file) => file.startsWith("bootstrap/")) ? ROOTS : ROOTS.slice(0, 1)) {
    const written = await readWritten(context, root);
    if (written instanceof InputError) {
      problems.push([{ file: written.file ?? FOLDER, message: written.withLine() }]);
      continue;
    }
    const unread = written.warnings.filter(({ code }) => code === "module-not-read");
    problems.push(
      unread.map((warning) =>
        fault(warning, "This module cannot be checked, since it is not in terraform/. Copy it there."),
      ),
      openings(written),
      openStores(written),
      wildcards(written),
      literalFaults(written, source),
    );
  }
  return problems.flat();
}
