import { distinct, groupBy } from "../../../data/lists.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { ApiRoute } from "../artifacts.ts";
import { routeName } from "../paths.ts";
import { needsReplitService } from "./compare.ts";
import type { Engine } from "./engine.ts";
import type { Exchange } from "./explore.ts";
import { changesData, didWork, type Observation, outcomeOf } from "./observe.ts";
import { IDENTITY_NAMES, SIGN_OUT, STRANGERS } from "./visitors.ts";

export interface RouteResult {
  /** The route, or PAGE and a page's path. */
  id: string;
  verdict: "same" | "different" | "unchecked";
  /** For `unchecked`, the reason. */
  diff: string;
  guarded: boolean;
  /** The migrated app answered a signed-in call with success. */
  signed_in: boolean;
  requests: number;
  /** The reason given, when exactly this difference has been approved. */
  approved?: string;
}

export interface Rehearsal {
  results: RouteResult[];
  /** What no approval can cover. */
  problems: Problem[];
  not_checked: string[];
  /** The hosts that the migrated app called, and was refused. */
  outbound: string[];
  /** Names the migrated app's log, if a route is unchecked for its errors. */
  log?: string;
  /** What built and ran the image, if anything did. */
  engine?: Engine;
}

/** One request, with what the migrated app made of it. */
export interface Trial extends Exchange {
  now: Observation;
  difference?: string;
}

const isStranger = ({ step }: Exchange) => STRANGERS.includes(step.as);
const works = (seen: Observation) => outcomeOf(seen.response) === "succeeded";

/** `isSettled` says whether an answer that is no success still shows all that its route can do. */
export function resultsOf(
  trials: Trial[],
  routes: ApiRoute[],
  isCompared: (route: string) => boolean,
  isSettled: (trial: Trial) => boolean = () => false,
): RouteResult[] {
  const guards = new Set(routes.filter(({ auth_required }) => auth_required).map(routeName));
  const seesData = trials.some(({ now }) => changesData(now.effects));
  const worked = ({ step, now }: Trial) => didWork(step, now, seesData);
  return [...groupBy(trials, ({ step }) => step.route)].map(([id, own]) => {
    const differences = distinct(own.flatMap(({ difference }) => difference ?? []));
    const signed_in = own.some((trial) => !isStranger(trial) && worked(trial));
    const guarded = guards.has(id);
    const common = { id, guarded, signed_in, requests: own.length };
    if (differences.length > 0) return { ...common, verdict: "different", diff: differences.join(" ") };
    const reason = isCompared(id)
      ? whyUnchecked(own, guarded ? signed_in : own.some(worked) || own.every(isSettled))
      : "the original was not asked";
    return { ...common, verdict: reason ? "unchecked" : "same", diff: reason ?? "" };
  });
}

function whyUnchecked(trials: Trial[], succeeded: boolean): string | undefined {
  const hosts = distinct(trials.flatMap(({ now }) => now.effects.calls)).sort();
  if (trials.some(({ observation }) => needsReplitService(observation)))
    return "the original calls a service of Replit's that has no mock";
  if (trials.some(({ observation }) => observation.response.timedOut)) return "the original did not answer in time";
  if (hosts.length > 0) return `its calls to ${listed(hosts)} were refused`;
  // Signing out redirects to the provider, which for any other route would be a refusal.
  const signedOut = trials.some(({ step, now }) => SIGN_OUT.test(step.request.path) && now.response.headers.location);
  if (succeeded || signedOut) return undefined;
  const members = trials.filter((trial) => !isStranger(trial));
  const shown = members.length > 0 ? members : trials;
  const statuses = distinct(shown.map(({ now }) => String(now.response.status || "nothing")));
  const what = shown.some(({ now }) => works(now)) ? "was seen to change any data" : "succeeded";
  return `no call ${what} (answers: ${statuses.sort().join(", ")})`;
}

/** A route that breaks where the original did not. With no original, also a guard that admits a signed-out request. */
export function brokenRoutes(trials: Trial[], routes: ApiRoute[], isCompared: (route: string) => boolean): Problem[] {
  const guards = new Set(routes.filter(({ auth_required }) => auth_required).map(routeName));
  const faultOf = (trial: Trial): string | undefined => {
    const { step, observation, now } = trial;
    const answered = `${step.route} answered ${IDENTITY_NAMES[step.as]} with ${now.response.status || "nothing"}`;
    const fails = outcomeOf(now.response) === "failed" && !needsReplitService(observation);
    if (isCompared(step.route))
      return fails && outcomeOf(observation.response) !== "failed"
        ? `${answered}, and the original with ${observation.response.status}.`
        : undefined;
    if (fails && step.request.method === "GET" && now.effects.calls.length === 0) return `${answered}.`;
    return guards.has(step.route) && isStranger(trial) && works(now) ? `${answered}, and must refuse one.` : undefined;
  };
  return [...groupBy(trials, ({ step }) => step.route)].flatMap(([file, own]) =>
    own
      .flatMap((trial) => faultOf(trial) ?? [])
      .slice(0, 1)
      .map((message) => ({ file, message, fix: "run" })),
  );
}

export function uncheckedRoutes(results: RouteResult[]): string[] {
  const unchecked = results.filter(({ verdict }) => verdict === "unchecked");
  return [...groupBy(unchecked, ({ diff }) => diff)].map(
    ([reason, own]) => `${own.map(({ id }) => id).join(", ")}: ${reason}.`,
  );
}
