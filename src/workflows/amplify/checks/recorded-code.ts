import { join } from "node:path";
import { digestOf } from "../../../data/digest.ts";
import { distinct } from "../../../data/lists.ts";
import { withoutKey } from "../../../data/values.ts";
import type { Gen2Code } from "../../../generated/amplify/generate.ts";
import { isFile } from "../../../project/walk.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { chosen, read } from "../artifacts.ts";
import type { Confirmation } from "../confirmations.ts";
import { isGen1 } from "../gen1/locate.ts";
import { type Gen2Evidence, readBackend } from "../gen2/read.ts";
import { currentBranch, withBranch } from "../git.ts";
import { buildFaults } from "./against-gen1.ts";
import { backendOf, checkoutFaults, outOfDate } from "./checkout.ts";

type CodeCheck = (code: Gen2Code, root: string) => Promise<Problem[]>;

/**
 * Asks a person to confirm the recorded code, but only while it is sound, committed and checked out, and has just been
 * built. Once they have, today's code must be sound and the same, on whichever branch it is.
 */
export async function confirmCode(
  context: CheckContext,
  recorded: Gen2Evidence,
  { id, subject, description }: Confirmation,
  faultsOf: CodeCheck,
): Promise<Problem[]> {
  const isConfirmed = context.approval(id, subject) !== undefined;
  const faults = isConfirmed
    ? await checkCurrentCode(context, recorded, async (now, root) => {
        const found = await faultsOf(now.code, root);
        return found.length > 0 ? found : changesSince(context, recorded, now, id);
      })
    : await checkRecording(context, recorded.code, faultsOf);
  if (faults.length > 0) return faults;
  if (isConfirmed)
    context.note(`The backend was not built again: its code is what passed the build when ${id} was confirmed.`);
  const failures = isConfirmed ? [] : await buildFaults(context, recorded.code);
  // Without leave to build, the gate has failed already. `status` builds nothing, and shows what comes after.
  if (failures ? failures.length === 0 : context.isPreview) context.requireApproval(id, subject, description);
  return failures ?? [];
}

/** Refactor is run from the Gen1 branch. There, the Gen2 code is read from git. */
export async function checkCurrentCode(
  context: CheckContext,
  { code }: Gen2Evidence,
  check: (now: Gen2Evidence, root: string) => Problem[] | Promise<Problem[]>,
): Promise<Problem[]> {
  const assessment = read(context, "assessment.json");
  const checkIn = async (root: string): Promise<Problem[]> => {
    const now = await readBackend(root, assessment, chosen(context, "branch") ?? code.branch);
    if (now) return check({ code: { ...now.facts, branch: code.branch, uncommitted: [] }, files: now.files }, root);
    const file = backendOf(context);
    return [{ file, reason: "missing", message: `${file} is gone. Restore the Gen2 code.` }];
  };
  const hasGen2 = isFile(join(context.project, backendOf(context)));
  if (hasGen2 || !isGen1(context.project, assessment.folder)) return checkIn(context.project);
  const problems = code.branch === null ? undefined : await withBranch(context.project, code.branch, checkIn);
  if (problems) context.note(`Gen1 is checked out, so the Gen2 code was read from the branch ${code.branch}.`);
  else context.notChecked(`The Gen2 code was not read: Gen1 is checked out, and there is no branch ${code.branch}.`);
  return problems ?? [];
}

export function changedBackendFiles(before: Gen2Evidence, now: Gen2Evidence): string[] {
  const files = distinct([...Object.keys(now.files), ...Object.keys(before.files)]);
  return files.filter((file) => before.files[file] !== now.files[file]);
}

async function checkRecording(context: CheckContext, code: Gen2Code, faultsOf: CodeCheck): Promise<Problem[]> {
  const file = `${context.phase}.json`;
  if ((await currentBranch(context.project)) !== code.branch) {
    const message = `The Gen2 code was recorded on ${code.branch ?? "no branch"}, which is not checked out. Check out the Gen2 branch.`;
    return [{ file, path: ["code", "branch"], message }];
  }
  // Faults in a record that is out of date may have been fixed already.
  if ((await context.compareWithStep(file, ["moves"])).length > 0) return [outOfDate(context)];
  return [
    ...(await faultsOf(code, context.project)),
    ...checkoutFaults(context, code, "What is deployed is the commit, so that is what must be checked."),
  ];
}

function changesSince(context: CheckContext, recorded: Gen2Evidence, now: Gen2Evidence, id: string): Problem[] {
  const changes = changedBackendFiles(recorded, now).map((file): Problem => {
    const message = `${file} changed after ${id} was confirmed. Undo the change, or record the code and have it confirmed again.`;
    return { file, reason: "stale", message };
  });
  // Later phases rely on the recorded facts. Whether postRefactor() is called is the one that they go on to change.
  const factsOf = ({ code }: Gen2Evidence) =>
    digestOf(withoutKey({ ...code, post_refactor: { ...code.post_refactor, called: null } }, "line"));
  return changes.length > 0 || factsOf(recorded) === factsOf(now) ? changes : [outOfDate(context)];
}
