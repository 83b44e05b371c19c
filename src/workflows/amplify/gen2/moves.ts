import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { listAt, textAt } from "../../../data/values.ts";
import type { Assessment } from "../../../generated/amplify/assessment.ts";
import type { Refactor } from "../../../generated/amplify/refactor.ts";
import { listFiles } from "../../../project/walk.ts";
import { readDocument } from "../gen1/document.ts";
import { idOf } from "../tables.ts";

/** The second is where previews of the tool wrote them. */
const RECORDS = [".amplify/gen2-migration/refactor.operations", ".amplify/refactor.operations"];

/** What the official refactor set out to move, from the mappings that it saves before each operation. */
export async function readMoves(root: string, { folder, env, resources }: Assessment): Promise<Refactor["moves"]> {
  const mappings: { from: string; to: string }[] = [];
  for (const records of RECORDS.map((path) => posix.join(folder, path))) {
    if (!statSync(join(root, records), { throwIfNoEntry: false })?.isDirectory()) continue;
    for (const name of listFiles(join(root, records)).filter((file) => file.endsWith("mappings.json"))) {
      for (const mapping of listAt((await readDocument(root, `${records}/${name}`)).data)) {
        const [from, to] = ["Source", "Destination"].map((end) => textAt(mapping, end, "StackName"));
        if (from && to) mappings.push({ from, to });
      }
    }
  }
  // A Gen1 stack is amplify-<app>-<env>-<hash>-<category><name>-<id>. Another env's records are from a rehearsal.
  const ownerOf = (stack: string) => {
    const [, , stackEnv, hash, owner] = stack.split("-");
    return hash !== "branch" && hash !== "sandbox" && (env === null || stackEnv === env) ? owner : undefined;
  };
  const moves = resources.flatMap((resource) => {
    const owns = (stack: string) => ownerOf(stack) === resource.category + resource.resourceName;
    const forward = mappings.find(({ from }) => owns(from));
    return forward
      ? { resource: idOf(resource), to: forward.to, also_rolled_back: mappings.some(({ to }) => owns(to)) }
      : [];
  });
  return moves.length > 0 ? moves : null;
}
