import { digestOf } from "../../../data/digest.ts";
import type { Gen2Code } from "../../../generated/amplify/generate.ts";
import type { Refactor } from "../../../generated/amplify/refactor.ts";
import { shellWord } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import { redeployConfirmation, refactorConfirmation, testConfirmation } from "../confirmations.ts";
import { readMoves } from "../gen2/moves.ts";
import { notCheckedByGenerate } from "../not-checked.ts";
import { idOf } from "../tables.ts";
import { lockedApp, sourceFaults } from "./against-gen1.ts";
import { backendOf, outOfDate } from "./checkout.ts";
import { codeFaults, problemAt } from "./gen2-code.ts";
import { nameFaults, postRefactorFaults, toBeMoved } from "./moved-names.ts";
import { confirmCode } from "./recorded-code.ts";

export async function gen2Tested(context: CheckContext): Promise<Problem[]> {
  const { code, files } = read(context, "generate.json");
  const backend = backendOf(context);
  if (!code) {
    const message = "There is no Gen2 code yet. On a new branch, a person runs `amplify gen2-migration generate`.";
    return [{ file: backend, reason: "missing", message }];
  }
  for (const text of notCheckedByGenerate(context)) context.notChecked(text);
  return confirmCode(context, { code, files }, testConfirmation(context), async (now, root) => {
    const faults = (await lostParts(context, now, root)).map(offeringManual);
    if (now.branch === read(context, "lock.json").branch) {
      const message = `The Gen2 code is on ${now.branch}, and refactor needs that branch to hold Gen1. Move it to a new branch.`;
      faults.push({ file: "generate.json", path: ["code", "branch"], message });
    }
    if (now.post_refactor.called !== "never" && !(await hasRefactorRun(context)))
      faults.push(
        problemAt(
          { file: backend, line: now.post_refactor.line },
          "postRefactor() claims names that Gen1 holds until refactor is done. Comment the call out, or if refactor is done, have a person confirm `refactored`.",
        ),
      );
    return faults;
  });
}

export async function gen2Redeployed(context: CheckContext): Promise<Problem[]> {
  const { code, files, moves } = read(context, "refactor.json");
  const before = read(context, "generate.json").code;
  const unmoved = unmovedFaults(context, moves);
  if (unmoved.length > 0) return unmoved;
  const { id, subject, description } = refactorConfirmation(context, moves);
  if (!context.requireApproval(id, subject, description)) return [];
  if (!code || !before || code.branch !== before.branch) {
    const message = `The Gen2 code was not checked out. Check out ${before?.branch}, and call postRefactor() there.`;
    return [{ file: backendOf(context), reason: "missing", message }];
  }
  // The tool's records are not committed, and may be deleted afterwards.
  const movesNow = await readMoves(context.project, read(context, "assessment.json"));
  if (movesNow !== null && digestOf(movesNow) !== digestOf(moves)) return [outOfDate(context)];
  context.notChecked("That refactor moved the resources, and that Gen2 was deployed again, is a person's word.");
  if (moves === null) context.notChecked("The tool's records of refactor were not on disk, so no move was checked.");
  return confirmCode(context, { code, files }, redeployConfirmation(context), (now, root) =>
    faultsAfterRefactor(context, now, root),
  );
}

/** What must hold of the Gen2 code once it owns the Gen1 resources. */
export async function faultsAfterRefactor(context: CheckContext, code: Gen2Code, root?: string): Promise<Problem[]> {
  const before = read(context, "generate.json").code ?? code;
  const unset = postRefactorFaults(context, before, code);
  // Previews of the tool set no name before refactor.
  const passed = context.phase === "refactor" ? before : (read(context, "refactor.json").code ?? before);
  const wrong = unset.length > 0 ? [] : await nameFaults(context, await lockedApp(context), passed, code);
  return [...(await lostParts(context, code, root)), ...unset, ...wrong];
}

/** With `root`, where the code is, its settings are compared too. Once the migration is over, those may change. */
async function lostParts(context: CheckContext, code: Gen2Code, root?: string): Promise<Problem[]> {
  const manual = new Set(reasons(context, "manual_code").keys());
  const faults = codeFaults(read(context, "assessment.json"), code, manual, backendOf(context));
  return root === undefined || code.unparsed.length > 0
    ? faults
    : [...faults, ...(await sourceFaults(context, code, root))];
}

/** By the tool's records or, since those are not committed, by a person's confirmation. */
async function hasRefactorRun(context: CheckContext): Promise<boolean> {
  const moves = await readMoves(context.project, read(context, "assessment.json"));
  if (moves?.some(({ also_rolled_back }) => !also_rolled_back)) return true;
  const { id, subject } = refactorConfirmation(context, moves);
  return context.approval(id, subject) !== undefined;
}

/** Only here: by refactor, whatever the code has lost since it was tested must be put back. */
function offeringManual(fault: Problem): Problem {
  if (fault.reason !== "missing") return fault;
  const message = `${fault.message} Write it under that name and record the code again, or list it as manual work.`;
  return { ...fault, message, fix: `amplify manual ${shellWord(String(fault.path?.[0]))} --reason "<why>"` };
}

/** A refactor that stopped half-way leaves records for some of the stateful resources, and none for the rest. */
function unmovedFaults(context: CheckContext, moves: Refactor["moves"]): Problem[] {
  const done = new Set([...(moves ?? []).map(({ resource }) => resource), ...reasons(context, "manual_data").keys()]);
  // With no records at all, a person's word stands for the tool's own categories, which they test afterwards.
  return toBeMoved(context)
    .filter(({ category }) => moves !== null || category === "custom")
    .map(idOf)
    .filter((id) => !done.has(id))
    .map((id) => ({
      file: "refactor.json",
      path: ["moves"],
      message: `The tool's records show no move of ${id}. Finish the refactor and record it again, or say how the data was moved.`,
      fix: `amplify manual ${shellWord(id)} --data --reason "<how>"`,
    }));
}
