import { posix } from "node:path";
import { digestOf } from "../../../data/digest.ts";
import { groupBy } from "../../../data/lists.ts";
import type { Assessment } from "../../../generated/amplify/assessment.ts";
import type { Gen2Code } from "../../../generated/amplify/generate.ts";
import type { Refactor } from "../../../generated/amplify/refactor.ts";
import { shellWord } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import { redeployed, refactored, tested } from "../confirmations.ts";
import { GEN2_BACKEND } from "../gen1/locate.ts";
import { generateEvidence, refactorEvidence } from "../steps/evidence.ts";
import { idOf, serviceOf } from "../tables.ts";
import { checkoutFaults, confirmEvidence, outOfDate } from "./evidence.ts";
import { at, codeFaults } from "./gen2-code.ts";

const OUTCOME = "or the next deployment replaces the resources that were moved";

export async function gen2Tested(context: CheckContext): Promise<Problem[]> {
  const { code } = read(context, "generate.json");
  const backend = backendOf(context);
  const gen1Branch = read(context, "lock.json").branch;
  if (!code) {
    const message = "There is no Gen2 code yet. On a new branch, a person runs `amplify gen2-migration generate`.";
    return [{ file: backend, reason: "missing", message }];
  }
  const faults = commonFaults(context, code).map(offeringManual);
  if (code.branch === gen1Branch) {
    const message = `The Gen2 code is on ${gen1Branch}, and refactor needs that branch to hold Gen1. Move it to a new branch.`;
    faults.push({ file: "generate.json", path: ["code", "branch"], message });
  }
  if (code.post_refactor.called !== "never")
    faults.push(
      at(
        { file: backend, line: code.post_refactor.line },
        "postRefactor() claims names that Gen1 still holds. Comment the call out until refactor is done.",
      ),
    );
  return confirmEvidence(context, tested(context), {
    faults,
    inspect: async () => compare(context, code, (await generateEvidence(context)).code),
    elsewhere: elsewhere(context, code.branch),
  });
}

export async function gen2Redeployed(context: CheckContext): Promise<Problem[]> {
  const { code, moves } = read(context, "refactor.json");
  const before = read(context, "generate.json").code;
  const unmoved = unmovedFaults(context, moves);
  if (unmoved.length > 0) return unmoved;
  const { id, subject, description } = refactored(context);
  if (!context.requireApproval(id, subject, description)) return [];
  if (!code || !before || code.branch !== before.branch) {
    const message = `The Gen2 code was not checked out. Check out ${before?.branch}, and call postRefactor() there.`;
    return [{ file: backendOf(context), reason: "missing", message }];
  }
  return confirmEvidence(context, redeployed(context), {
    faults: [...commonFaults(context, code), ...postRefactorFaults(context, before, code)],
    async inspect() {
      const now = await refactorEvidence(context);
      // The tool's records are not committed, and may be deleted afterwards.
      const hasOtherMoves = now.moves !== null && digestOf(now.moves) !== digestOf(moves);
      return hasOtherMoves ? [outOfDate(context)] : compare(context, code, now.code);
    },
    elsewhere: elsewhere(context, code.branch),
  });
}

function commonFaults(context: CheckContext, code: Gen2Code): Problem[] {
  const manual = new Set(reasons(context, "manual_code").keys());
  return [
    ...codeFaults(read(context, "assessment.json"), code, manual, backendOf(context)),
    ...checkoutFaults(context, code, "What is deployed is the commit, so that is what must be checked."),
  ];
}

/** Only here: by refactor, whatever the code has lost since it was tested must be put back. */
function offeringManual(fault: Problem): Problem {
  if (fault.reason !== "missing") return fault;
  const message = `${fault.message} Write it under that name and record the code again, or list it as manual work.`;
  return { ...fault, message, fix: `amplify manual ${shellWord(String(fault.path?.[0]))} --reason "<why>"` };
}

/** A refactor that stopped half-way leaves records for some of the stateful resources, and none for the rest. */
function unmovedFaults(context: CheckContext, moves: Refactor["moves"]): Problem[] {
  if (moves === null) return [];
  const done = new Set([...moves.map(({ resource }) => resource), ...reasons(context, "manual_data").keys()]);
  return toBeMoved(context)
    .map(idOf)
    .filter((id) => !done.has(id))
    .map((id) => ({
      file: "refactor.json",
      path: ["moves"],
      message: `The tool's records show no move of ${id}. Finish the refactor and record it again, or say how the data was moved.`,
      fix: `amplify manual ${shellWord(id)} --data --reason "<how>"`,
    }));
}

function postRefactorFaults(context: CheckContext, before: Gen2Code, code: Gen2Code): Problem[] {
  const { defined, called, calls, line } = code.post_refactor;
  const fault = (message: string) => at({ file: backendOf(context), line }, `${message}, ${OUTCOME}.`, "postRefactor");
  if (!defined && before.post_refactor.defined)
    return [fault("postRefactor() has been removed. Put it back and call it")];
  if (!defined)
    return unpinned(context, code.pins).map(([id, pin]) =>
      fault(`There is no postRefactor(), so set ${pin} to the Gen1 name of ${id}`),
    );
  const dropped = before.post_refactor.calls.filter((call) => !calls.includes(call));
  // The first release did not look inside, and a name may have been moved to where it cannot be read.
  const wasUnset = new Set(unpinned(context, before.pins).map(([id]) => id));
  const unset = context.isVouchedFor() ? [] : unpinned(context, code.pins).filter(([id]) => !wasUnset.has(id));
  return [
    ...(called === "always" ? [] : [fault("Call postRefactor() at the top level, with no condition")]),
    ...dropped.map((call) => fault(`postRefactor() no longer calls ${call}(). Put that back`)),
    ...unset.map(([id, pin]) => fault(`${pin} is no longer set to the Gen1 name of ${id}. Put that back`)),
  ];
}

/** Each moved resource for which none of the `pins` is left, with the property that should hold its name. */
function unpinned(context: CheckContext, pins: string[]): [id: string, pin: string][] {
  const unused = groupBy(pins, (pin) => pin);
  const byHand = reasons(context, "manual_data");
  return toBeMoved(context).flatMap((resource): [string, string][] => {
    const [id, pin] = [idOf(resource), serviceOf(resource)?.pin];
    return pin === undefined || byHand.has(id) || unused.get(pin)?.pop() ? [] : [[id, pin]];
  });
}

function toBeMoved(context: CheckContext): Assessment["resources"] {
  return read(context, "assessment.json").resources.filter(
    (resource) => serviceOf(resource)?.moved && !resource.imported,
  );
}

function compare(context: CheckContext, recorded: Gen2Code, now: Gen2Code | null): Problem[] | undefined {
  if (!now || now.branch !== recorded.branch) return undefined;
  return digestOf(now) === digestOf(recorded) ? [] : [outOfDate(context)];
}

function elsewhere(context: CheckContext, branch: string | null): Problem {
  const message = `It was recorded on ${branch}, which is not checked out. Check out the Gen2 branch.`;
  return { file: `${context.phase}.json`, path: ["code", "branch"], message };
}

function backendOf(context: CheckContext): string {
  return posix.join(read(context, "assessment.json").folder, GEN2_BACKEND);
}
