import type { HttpResponse } from "../../../parity/http.ts";
import { requestOf } from "../../../parity/requests.ts";
import type { PostgresServer } from "../../../parity/services/postgres.ts";
import type { Problem } from "../../../runner/failure.ts";
import { ownRoutes } from "../app.ts";
import { routeKey } from "../paths.ts";
import { loginUnset, unverifiedAddress } from "./accounts.ts";
import { type Baseline, type BuiltPlan, baselineOf, castingFor, replayParts, routesOf } from "./baseline.ts";
import { differenceOf, type Noise } from "./compare.ts";
import { type Exchange, type Explorer, findRequest, routesWith } from "./explore.ts";
import { firstDeployment } from "./first-deployment.ts";
import { type Conditions, type Instance, NOWHERE, withInstance } from "./instance.ts";
import { newHoldings } from "./known.ts";
import { holdsNothing, isOwnNotFound } from "./not-found.ts";
import { gather, type Observation, outcomeOf } from "./observe.ts";
import { type Recording, recordApp } from "./original.ts";
import { siteIsServed } from "./pages.ts";
import { listensEverywhere, unreachableInContainer } from "./reachable.ts";
import { sessionsLost } from "./restart.ts";
import { brokenRoutes, type Rehearsal, resultsOf, type Trial, uncheckedRoutes } from "./results.ts";
import { MAX_VARIANTS } from "./script.ts";
import { cloneStores } from "./stores.ts";
import { noUsage } from "./usage.ts";
import { STRANGERS } from "./visitors.ts";

type Watchers = Omit<Conditions, "stores">;
type Findings = Omit<Rehearsal, "outbound">;

const NOBODY_SIGNED_IN = "so what a signed-in user gets, and whose data, was not seen";

export async function sideBySide(
  plan: BuiltPlan,
  server: PostgresServer | undefined,
  watchers: Watchers,
): Promise<Findings> {
  if (plan.old) {
    const baseline = await baselineOf(plan, plan.old, server);
    const found = await compareWith(baseline, plan, watchers);
    return found.problems.length > 0
      ? found
      : { ...found, problems: await firstDeployment(plan, server, baseline.recording.pushed) };
  }
  const casting = await castingFor(plan.now, plan);
  const recording = await recordApp(plan.now, casting, server, plan.migrate, watchers);
  const trials = recording.parts.flat().map((one) => ({ ...one, now: one.observation }));
  return {
    results: resultsOf(trials, casting.routes, () => false),
    problems: [
      ...brokenRoutes(trials, casting.routes, () => false),
      ...(await unreachableInContainer(plan.now, { ...watchers, stores: recording.seeded })),
    ],
    not_checked: gapsIn(recording, "app"),
  };
}

/** Leaves the baseline as it is, and works on databases whose names begin with `name`. */
export async function compareWith(
  baseline: Baseline,
  plan: BuiltPlan,
  watchers: Watchers,
  name = "migrated",
): Promise<Findings> {
  const { casting, recording, stores: moved, login, identities, again } = baseline;
  const { now } = plan;
  const not_checked = gapsIn(recording, "original");
  const stores = await cloneStores(moved, name);
  const spare = { ...watchers, stores: await cloneStores(moved, `${name}_spare`) };
  const signsIn = login !== undefined && recording.faults.size === 0;
  const exchanges = recording.parts.flat();

  const problems: Problem[] = [];
  const added: Exchange[] = [];
  const known = new Set(ownRoutes((plan.old ?? now).scan).map(routeKey));
  const newRoutes = routesOf(now.scan, plan, login ?? "provider").filter((route) => !known.has(routeKey(route)));
  const hadHome = exchanges.some(
    ({ step: { request }, observation }) =>
      request.method === "GET" && request.path === "/" && /succeeded|refused/.test(outcomeOf(observation.response)),
  );
  let isReachable = false;
  let nowhere: HttpResponse | undefined;
  const atEnd = async (instance: Instance) => {
    isReachable = now.image === undefined || (await listensEverywhere(instance));
    if (holdsNothing((plan.old ?? now).scan)) nowhere = await instance.send(requestOf(NOWHERE));
    if (plan.servesPages && (plan.hasBuiltSite || hadHome)) problems.push(...(await siteIsServed(instance)));
    const audience = await gather(instance, [], "none");
    const explorer: Explorer = {
      scan: now.scan,
      usage: noUsage(),
      audience,
      own: newHoldings(),
      holder: "anonymous",
      exchanges: added,
      hung: new Map(),
      nextSerial: () => 0,
    };
    for (const route of routesWith(newRoutes, "GET")) await findRequest(explorer, route, ["anonymous"]);
  };
  const seen = await replayParts(now, { ...watchers, stores }, recording, identities, login ?? "none", atEnd);
  if (typeof seen === "string")
    return { results: [], problems: [{ file: "sign-in", message: seen, fix: "run" }], not_checked };

  const judged = (second?: Noise[]): Trial[] =>
    exchanges.map((one, index) => {
      const observation = seen[index] as Observation;
      return { ...one, now: observation, difference: differenceOf(one, observation, recording, second?.[index]) };
    });
  let trials = judged();
  if (trials.some(({ difference }) => difference)) trials = judged(await again());
  if (!isReachable) problems.push(...(await unreachableInContainer(now, spare)));
  if (signsIn) problems.push(...(await sessionsLost(baseline, plan, spare, `${name}_restart`)));
  if (signsIn && login === "provider")
    problems.push(...(await withInstance(now, spare, (instance) => unverifiedAddress(instance, exchanges, recording))));
  const refused = trials.filter(
    ({ step, now }) => STRANGERS.includes(step.as) && outcomeOf(now.response) === "refused",
  );
  problems.push(...(await loginUnset(now, spare, refused, login ?? "provider")));

  const all = [...trials, ...added.map((one) => ({ ...one, now: one.observation }))];
  const routes = [...casting.routes, ...newRoutes];
  const isCompared = (route: string) => !added.some(({ step }) => step.route === route);
  const results = resultsOf(all, routes, isCompared, ({ now }) => !!nowhere && isOwnNotFound(now.response, nowhere));
  const unchecked = uncheckedRoutes(results.filter(({ id, guarded }) => isCompared(id) && (login || !guarded)));
  return {
    results,
    problems: [...problems, ...brokenRoutes(all, routes, isCompared)],
    not_checked: [...not_checked, ...unchecked],
  };
}

function gapsIn({ faults, cut }: Recording, app: string): string[] {
  const [fault] = faults.values();
  return [
    fault && `Signing in to the ${app} failed (${fault}), ${NOBODY_SIGNED_IN}.`,
    cut.length > 0 && `${cut.join(", ")}: only ${MAX_VARIANTS} of the bodies that the code suggests were sent.`,
  ].filter((text) => typeof text === "string");
}
