import { listAt, textAt, textsAt } from "../../../data/values.ts";
import { savedJson } from "../../../project/saved-json.ts";
import { counted } from "../../../report/text.ts";
import type { Rehearsal, RouteResult } from "./results.ts";

/** The last rehearsal's results, for the report. No phase owns the file, and no gate reads it. */
export const REHEARSAL = "rehearsal.json";

export interface SavedRehearsal {
  results: RouteResult[];
  /** What failed, by name. The messages are left out, since they name logs outside the run. */
  failed: string[];
  not_checked: string[];
}

export function toSave({ results, problems, not_checked }: Rehearsal): SavedRehearsal {
  return { results, failed: problems.map(({ file }) => file), not_checked };
}

export function savedRehearsal(runDir: string): SavedRehearsal {
  const saved = savedJson(runDir, REHEARSAL);
  const results = listAt(saved, "results").filter((result) => textAt(result, "id") && textAt(result, "verdict"));
  return {
    results: results as RouteResult[],
    failed: textsAt(saved, "failed"),
    not_checked: textsAt(saved, "not_checked"),
  };
}

export function approvalFor({ id, diff }: RouteResult) {
  return {
    id: `difference:${id}`,
    subject: { route: id, diff },
    description: `that ${id} differs from the original. ${diff.replace(/\.$/, "")}`,
  };
}

export function summaryOf(results: RouteResult[]): string {
  const count = (verdict: RouteResult["verdict"]) => results.filter((result) => result.verdict === verdict).length;
  const guarded = results.filter((result) => result.guarded);
  const seen = guarded.filter(({ signed_in }) => signed_in).length;
  return [
    `Rehearsed ${counted(results.length, "route or page", "routes and pages")}: ${count("same")} same, ${count("different")} different, ${count("unchecked")} unchecked.`,
    ...(guarded.length > 0
      ? [`A signed-in call succeeded on ${seen} of ${counted(guarded.length, "guarded route")}.`]
      : []),
  ].join(" ");
}

export function routeVerdictOf({ verdict, approved }: RouteResult): string {
  return approved === undefined ? verdict : "different, approved";
}

export function signedInOf({ guarded, signed_in }: RouteResult): string {
  return signed_in ? "succeeded" : guarded ? "not seen" : "not needed";
}
