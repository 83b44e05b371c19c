import { distinct, distinctBy } from "../../../data/lists.ts";
import type { HttpResponse } from "../../../parity/http.ts";
import { filled, type HttpRequest, requestOf } from "../../../parity/requests.ts";
import { REPLIT_BUCKET } from "../../../parity/services/replit-storage.ts";
import { carriedValue } from "../../../parity/web/carried.ts";
import type { ApiRoute } from "../artifacts.ts";
import { routeName, withParameters } from "../paths.ts";
import { type Attempt, type Exchange, type Explorer, exchange, findRequest, routesWith } from "./explore.ts";
import { type Audience, factsOf, OBJECT_URL, type Observation, type Step } from "./observe.ts";
import { isPathOf } from "./requests.ts";
import { renumbered } from "./samples.ts";
import { S3_ORIGIN, type Side } from "./variables.ts";
import { bodyVariants, queryVariants } from "./variants.ts";
import { EXPIRING, type Identity, SIGN_OUT } from "./visitors.ts";

export const TOKEN = /[\w-]{8,}/g;
export const MAX_VARIANTS = 40;
const OLD_BUCKET = `https://storage.googleapis.com/${REPLIT_BUCKET}/`;

/** What a rehearsal sends. */
export interface Repertoire {
  routes: ApiRoute[];
  pages: string[];
  flows: HttpRequest[];
  /** Those who must be refused come first, so that a deletion finds its row still there. */
  identities: Identity[];
}

export interface Performance {
  /** To be repeated. */
  reads: Step[];
  /** What someone asks for who has just joined. */
  firstVisit: Step[];
  /** The routes that have more variants than were sent. */
  cut: string[];
}

/** Sends every route as every identity, reading before and after each kind of write. */
export async function perform(
  explorer: Explorer,
  { routes, pages, flows, identities: all }: Repertoire,
): Promise<Performance> {
  const { holder, scan } = explorer;
  const identities = all.filter((as) => !EXPIRING.includes(as));
  const attempts = new Map<ApiRoute, Attempt>();
  const seekers = identities.filter((as) => as === holder || as === "admin");
  const asEveryone = async (route: ApiRoute): Promise<Step> => {
    const attempt = await findRequest(explorer, route, seekers);
    const { request, worksFor } = attempt;
    attempts.set(route, attempt);
    const step = { route: routeName(route), as: holder, request };
    for (const variant of worksFor && request.method === "GET" ? queryVariants(route, request, explorer) : [])
      for (const as of seekers) await exchange(explorer, { ...step, as, request: variant });
    for (const as of identities) if (!seekers.includes(as)) await exchange(explorer, { ...step, as });
    return step;
  };
  for (const page of distinct(pages)) {
    const request = requestOf({ path: withParameters(page, () => "1"), headers: { accept: "text/html" } });
    await exchange(explorer, { route: `PAGE ${page}`, as: "anonymous", request, statusOnly: true });
  }
  const gets = routesWith(routes, "GET", "HEAD", "OPTIONS");
  const reads: Step[] = [];
  for (const route of gets) reads.push(await asEveryone(route));
  const writes = [...routesWith(routes, "POST"), ...routesWith(routes, "PUT", "PATCH")];
  for (const route of writes) await asEveryone(route);
  const cut: string[] = [];
  for (const route of writes)
    if (!(await varyBody(explorer, route, attempts.get(route) as Attempt))) cut.push(routeName(route));
  const answers: HttpResponse[] = [];
  for (const written of flows) {
    const request = filled(written, {}, (name) => carriedValue(name, answers, written.as));
    const as = identities.find((who) => who === written.as) ?? holder;
    const { response } = await exchange(explorer, { route: flowRoute(written, routes), as, request });
    answers.push({ ...response, request: written });
  }
  // Only now is there a row with each value, or any at all in an app that keeps its data in memory.
  for (const route of gets) await asEveryone(route);
  const admitted = [...attempts].filter(([{ auth_required }, { worksFor }]) => auth_required && worksFor === holder);
  const stepOf = ([route, { request }]: [ApiRoute, Attempt]): Step => ({
    route: routeName(route),
    as: holder,
    request,
  });
  // The second request shows whose session a renewed token continues.
  for (const step of distinctBy(admitted, ([{ guard }]) => guard).map(stepOf))
    for (const as of all.filter((who) => EXPIRING.includes(who)).flatMap((who) => [who, who]))
      await exchange(explorer, { ...step, as });
  for (const route of routesWith(routes, "DELETE").reverse()) await findRequest(explorer, route, identities);
  for (const step of reads) await exchange(explorer, step);

  const signOut = scan.api_routes.find(({ path }) => SIGN_OUT.test(path));
  const guarded = reads.find((_, index) => gets[index]?.auth_required);
  if (signOut && guarded) {
    const [route, method] = [routeName(signOut), signOut.method.replace("ALL", "GET")];
    await exchange(explorer, {
      route,
      as: holder,
      request: requestOf({ method, path: signOut.path }),
      statusOnly: true,
    });
    await exchange(explorer, { ...guarded, route, statusOnly: true });
  }
  const firstVisit = admitted
    .filter(([{ method, params }], index) => index === 0 || (method === "GET" && params.length === 0))
    .map(stepOf);
  return { reads, firstVisit, cut };
}

/** Sends a write that worked with each other value of its fields. False if there were too many. */
async function varyBody(explorer: Explorer, route: ApiRoute, { request, worksFor, serial }: Attempt): Promise<boolean> {
  if (!worksFor) return true;
  const variants = bodyVariants(route, request, explorer);
  // The first request again leaves a changed row as the later ones expect it.
  const last = variants.length > 0 && route.method !== "POST" ? [request] : [];
  for (const variant of [...variants.slice(0, MAX_VARIANTS), ...last]) {
    const body = renumbered(variant.body ?? "", serial, explorer.nextSerial());
    await exchange(explorer, { route: routeName(route), as: worksFor, request: { ...variant, body } });
  }
  return variants.length <= MAX_VARIANTS;
}

function flowRoute({ method, path }: HttpRequest, routes: ApiRoute[]): string {
  const sent = path.replace(/\?.*/, "");
  const route = routes.find((one) => one.method === method && isPathOf(one, sent));
  return route ? routeName(route) : `${method} ${sent}`;
}

/**
 * Sends the same requests to another app. An id that the recorded app drew is replaced by the one that this app drew in
 * its place, which `drawn` learns as it goes. Those in `moved` data are the same on both sides.
 */
export async function replay(
  audience: Audience,
  exchanges: Exchange[],
  moved: Set<string>,
  columns: Map<string, string[]>,
  drawn: Map<string, string>,
  side: Side,
): Promise<Observation[]> {
  // An upload's address from before the move leads to Replit's bucket, and the migrated app would have given its own.
  const afterMove = (found: string) => (side === "new" ? found.replace(OLD_BUCKET, `${S3_ORIGIN}/bucket/`) : found);
  const translated = (text: string) =>
    [OBJECT_URL, TOKEN].reduce(
      (rest, pattern) => rest.replace(pattern, (found) => drawn.get(found) ?? afterMove(found)),
      text,
    );
  const observations: Observation[] = [];
  for (const { step, observation: recorded } of exchanges) {
    // There is nothing to compare with.
    if (recorded.response.timedOut) {
      observations.push(recorded);
      continue;
    }
    const { path, body } = step.request;
    const seen = await audience.visit({
      ...step,
      request: { ...step.request, path: translated(path), body: body && translated(body) },
    });
    observations.push(seen);
    if (step.request.method === "GET" && recorded.effects.rows.length === 0) continue;
    const facts = factsOf(seen, columns);
    for (const [place, value] of factsOf(recorded, columns))
      for (const pattern of [OBJECT_URL, TOKEN]) {
        const [before, now] = [value.match(pattern) ?? [], facts.get(place)?.match(pattern) ?? []];
        for (const [index, token] of before.entries())
          if (before.length === now.length && !moved.has(token) && !drawn.has(token) && token !== now[index])
            drawn.set(token, now[index] ?? "");
      }
  }
  return observations;
}
