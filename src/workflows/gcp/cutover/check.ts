import type { CutoverResults } from "../../../generated/gcp/cutover-results.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { CUTOVER_RESULTS } from "../artifacts.ts";
import { compareData } from "./data.ts";
import { portedImages } from "./deployed.ts";
import { compareSystems } from "./systems.ts";

/** What a pass saw is kept, since GCP will be shut down and the scripts' records written again. */
export async function cloudsAgree(context: CheckContext): Promise<Problem[]> {
  for (const text of context.notCheckedBy("port")) context.notChecked(text);
  const data = compareData(context, await portedImages(context));
  const systems = await compareSystems(context);
  const results: CutoverResults = {
    checked_at: new Date().toISOString(),
    copies: data.copies,
    answers: systems.answers,
  };
  context.keep(CUTOVER_RESULTS, results);
  return [...data.problems, ...systems.problems];
}
