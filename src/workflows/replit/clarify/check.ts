import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import {
  NATIVE,
  type NativeTarget,
  PREFERENCES,
  type Preferences,
  SCAN_REPORT,
  type ScanReport,
  WEB,
  type WebTarget,
} from "../artifacts.ts";

/** What a person answered is what is recorded, nothing else is put down to them, and the targets say the same. */
export function answersAreFollowed(context: CheckContext): Problem[] {
  const given = context.choice<Record<string, string>>("answers") ?? {};
  const recorded = context.read<Preferences>(PREFERENCES).design_constraints;
  const problems = Object.entries(recorded).flatMap(([key, { value, chosen_by }]): Problem[] => {
    const honest = key in given ? value === given[key] && chosen_by === "user" : chosen_by !== "user";
    const message = `${key} is not what the person answered.`;
    return honest ? [] : [{ file: PREFERENCES, path: ["design_constraints", key], message }];
  });

  const web = context.readIfThere<WebTarget>(WEB.target);
  const native = context.readIfThere<NativeTarget>(NATIVE.target);
  const stated: [file: string, key: string, value: string | undefined][] = [
    [PREFERENCES, "plans", [web && "web", native && "native"].filter(Boolean).join(",")],
    [WEB.target, "target", web?.target],
    [WEB.target, "auth_strategy", web?.auth_strategy],
    [NATIVE.target, "platforms", native?.platforms.join(",")],
    [NATIVE.target, "keep_api", native && (native.keep_api ? "yes" : "no")],
  ];
  for (const [file, key, value] of stated)
    if (value !== recorded[key]?.value)
      problems.push({ file, path: [key], message: `The targets and the preferences disagree on ${key}.` });

  const { auth } = context.read<ScanReport>(SCAN_REPORT);
  const dropsLogin = web && auth.method === "replit-auth" && (web.auth_strategy ?? "none") === "none";
  const dropsServer = native?.keep_api === false && auth.method !== "none";
  if (web?.copy_data === false && given.copy_data !== "no")
    problems.push({ file: WEB.target, path: ["copy_data"], message: "Only the person may leave the data behind." });
  if (dropsLogin && given.auth_strategy !== "none")
    problems.push({ file: WEB.target, path: ["auth_strategy"], message: "Only the person may give up the login." });
  if (dropsServer && given.keep_api !== "no")
    problems.push({
      file: NATIVE.target,
      path: ["keep_api"],
      message: "Only the person may give up the users' server.",
    });
  return problems;
}
