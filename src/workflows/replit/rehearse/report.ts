import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf, sha256 } from "../../../data/digest.ts";
import { listAt, textAt, textsAt } from "../../../data/values.ts";
import { savedJson } from "../../../project/saved-json.ts";
import { isFile } from "../../../project/walk.ts";
import { counted } from "../../../report/text.ts";
import { listAppFiles } from "../../../sources/app/project/ignored.ts";
import type { Verification } from "../artifacts.ts";
import type { Rehearsal, RouteResult } from "./results.ts";

/** The last rehearsal's results, for the report and for `approve`. No phase owns the file, and no verdict rests on it. */
export const REHEARSAL = "rehearsal.json";

export interface SavedRehearsal {
  results: RouteResult[];
  /** What failed, by name. The messages are left out, since they name logs outside the run. */
  failed: string[];
  not_checked: string[];
}

export function toSave({ results, problems, not_checked }: Rehearsal, inputs: string) {
  return { results, failed: problems.map(({ file }) => file), not_checked, inputs };
}

/** A checksum of the commands and of the project's files. */
export function inputsOf(verification: Verification, project: string): string {
  const files = listAppFiles(project).files.filter((file) => isFile(join(project, file)));
  return digestOf([verification, files.map((file) => [file, sha256(readFileSync(join(project, file)))])]);
}

/** The last rehearsal, if it had these inputs and nothing in it failed. */
export function rehearsalOf(runDir: string, inputs: string): Rehearsal | undefined {
  if (textAt(savedJson(runDir, REHEARSAL), "inputs") !== inputs) return undefined;
  const { results, failed, not_checked } = savedRehearsal(runDir);
  return failed.length === 0 ? { results, problems: [], not_checked, outbound: [] } : undefined;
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

/** Says so, and what to do, if the app guards routes and none of them was seen to work. */
export function nobodySignedIn(results: RouteResult[]): string | undefined {
  const guarded = results.filter((result) => result.guarded);
  if (guarded.length === 0 || guarded.some(({ signed_in }) => signed_in)) return undefined;
  return "No guarded route answered a signed-in call with success, so nothing behind the login was shown to work. If the app rejected the requests, give ones that it accepts with --set flows=FILE. If the rehearsal could not sign in, sign in to the migrated app yourself and try each guarded route before you approve verify.";
}
