import type { Context } from "../../../runner/workflow.ts";
import { type Progress, plansOf, type ScanReport, type Verification, type WebPlan } from "../artifacts.ts";
import { routeName } from "../paths.ts";
import { loginOf, successorOf } from "../rehearse/visitors.ts";

const NOT_DEPLOYED = {
  standalone: "The container image was not built",
  vercel: "Vercel did not build the function or serve the pages",
  cloudflare: "The Worker was not run",
};

const ON_HOST_RUNTIME = {
  vercel: "Vercel's builder made the site and functions, which ran on this machine's Node and without Vercel's limits.",
  cloudflare: "The Worker ran under workerd, with local and empty bindings and without Cloudflare's limits.",
};

interface Sides {
  before: ScanReport;
  now: ScanReport;
  hasOriginal: boolean;
}

/** What a rehearsal cannot show, however it turns out. Until an engine has been looked for, both outcomes are listed. */
export function beyondRehearsal(
  plan: Verification,
  { before, now, hasOriginal }: Sides,
  target?: WebPlan["target"],
): string[] {
  const { commands, serves, skipped, image, original, host, engine } = plan;
  const [mayBuild, mayNotBuild] = [engine !== undefined, engine === undefined || engine === "auto"];
  const [withEngine, without] = engine === "auto" ? ["With a container engine: ", "Without one: "] : ["", ""];
  const unset = Object.entries(commands).flatMap(([name, command]) =>
    command || name === "start" || !mayNotBuild || (host && name === "build") ? [] : name,
  );
  const ran = image ? "its Dockerfile's commands for the project" : "the app's own server";
  const guarded = before.api_routes.filter(({ auth_required }) => auth_required).map(routeName);
  return [
    serves &&
      guarded.length > 0 &&
      !successorOf(loginOf(before), now) &&
      `The login cannot be completed on this machine, so no signed-in call was seen on ${guarded.join(", ")}.`,
    serves &&
      !(hasOriginal && original) &&
      "The original app was not run, so no answer was compared and no data was moved.",
    serves &&
      "Pages were not opened in a browser, and the real sign-in provider, database and bucket were not contacted.",
    serves && loginOf(before) === "password" && "No session of the app's own login was left to expire.",
    !serves && commands.start && "The program was only seen to keep running, and not to do its work.",
    skipped.length > 0 && `These routes were not requested: ${skipped.join(", ")}.`,
    commands.start && unset.length > 0 && `No ${unset.join(" or ")} command was run.`,
    plan.build_network && "The builds had the network, so what they fetched was not recorded.",
    host && ON_HOST_RUNTIME[host],
    mayBuild &&
      `${withEngine}The image was built with the network, and ran on this machine's network, without compose.yaml's volumes.`,
    !host && mayNotBuild && target && `${without}${NOT_DEPLOYED[target]}: ${ran} ran on this machine.`,
  ].filter((text) => typeof text === "string");
}

/** The same for the verify gate, which also answers for the plan's tasks. */
export function notCheckedByVerify(
  context: Context,
  plan: Verification,
  { tasks, lost_routes }: Progress,
  sides: Sides,
): string[] {
  const { web, native } = plansOf(context);
  const confirmed = tasks.flatMap(({ id, proved_by }) => (proved_by === "program" ? [] : id));
  const builtNative = /\bxcodebuild\b/.test(plan.commands.build ?? "");
  return [
    ...beyondRehearsal(plan, sides, web?.target),
    lost_routes.length > 0 && `Accepted by a person: ${lost_routes.join(", ")}.`,
    native && `The native app was not ${builtNative ? "run" : "compiled or run"}.`,
    confirmed.length > 0 && `These tasks rest on a person's word: ${confirmed.join(", ")}.`,
  ].filter((text) => typeof text === "string");
}
