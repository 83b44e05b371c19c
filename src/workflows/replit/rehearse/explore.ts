import { distinct } from "../../../data/lists.ts";
import { isObject } from "../../../data/values.ts";
import type { HttpRequest } from "../../../parity/requests.ts";
import { jsonBody } from "../../../parity/services/call.ts";
import type { ApiRoute } from "../artifacts.ts";
import { routeName } from "../paths.ts";
import { bodyOf } from "./bodies.ts";
import { formsIn, submissionOf } from "./forms.ts";
import { type Holdings, hold } from "./known.ts";
import { type Audience, didWork, OBJECT_URL, type Observation, outcomeOf, type Step } from "./observe.ts";
import { candidatesFor, isPathOf, type Knowledge, repaired, wordsOfPath } from "./requests.ts";
import { type Identity, STRANGERS } from "./visitors.ts";

const MAX_TRIES = 12;

export interface Exchange {
  step: Step;
  observation: Observation;
}

/** Finds requests that an app accepts, by trying them. */
export interface Explorer extends Knowledge {
  audience: Audience;
  /** Whose rows the requests name. What they make is added. */
  own: Holdings;
  holder: Identity;
  exchanges: Exchange[];
  nextSerial(): number;
  /** The requests that got no answer in time, by route and by whether the sender had signed in. */
  hung: Map<string, Observation>;
}

export async function exchange({ audience, exchanges, own, holder, hung }: Explorer, step: Step): Promise<Observation> {
  const kind = `${step.route} ${STRANGERS.includes(step.as) || audience.faults.has(step.as)}`;
  const observation = hung.get(kind) ?? (await audience.visit(step));
  if (observation.response.timedOut) hung.set(kind, observation);
  exchanges.push({ step, observation });
  if (step.as === holder) learn(own, step, observation);
  return observation;
}

export interface Attempt {
  /** The request that succeeded, or else the first. */
  request: HttpRequest;
  /** The first for whom it did. */
  worksFor?: Identity;
  /** The number in its samples. */
  serial: number;
}

/** Sends each candidate as each of these identities, until one is seen to work. Failing that, any success will do. */
export async function findRequest(explorer: Explorer, route: ApiRoute, identities: Identity[]): Promise<Attempt> {
  const serial = explorer.nextSerial();
  const queue = candidatesFor(route, explorer, explorer.own, serial);
  queue.unshift(...submissionsFor(explorer, route, queue, serial));
  let best: Attempt = { request: queue[0] as HttpRequest, serial };
  for (let tries = 0, request = queue.shift(); request && tries < MAX_TRIES; tries++, request = queue.shift()) {
    const seen: Observation[] = [];
    for (const as of identities) seen.push(await exchange(explorer, { route: routeName(route), as, request }));
    const step: Step = { route: routeName(route), as: explorer.holder, request };
    const accepted = identities[seen.findIndex(({ response }) => outcomeOf(response) === "succeeded")];
    if (accepted && !best.worksFor) best = { request, worksFor: accepted, serial };
    const worked = seen.findIndex((one) => didWork(step, one, explorer.scan.database.types.includes("postgres")));
    const worksFor = identities[worked];
    // What only an admin can make, only an admin's later requests will name.
    if (worksFor === "admin" && explorer.holder !== "admin") learn(explorer.own, step, seen[worked] as Observation);
    if (worksFor) return { request, worksFor, serial };
    // No other request gets past a service that is not there, and a crash or a hang is costly.
    if (seen.some(({ effects, response }) => effects.calls.length > 0 || response.fault))
      return best.worksFor ? best : { request, serial };
    const sent = request;
    queue.unshift(...seen.flatMap(({ response }) => repaired(sent, response.body, serial) ?? []).slice(0, 1));
  }
  return best;
}

/** The route's form, as a page last served it, filled in for each path that the guesses have. */
function submissionsFor(
  { exchanges }: Explorer,
  route: ApiRoute,
  guesses: HttpRequest[],
  serial: number,
): HttpRequest[] {
  if (route.method !== "POST") return [];
  const forms = exchanges.flatMap(({ observation }) => formsIn(observation.response));
  const form = forms.findLast(({ path }) => isPathOf(route, path));
  const typed = bodyOf(guesses[0] as HttpRequest) ?? {};
  return form ? distinct(guesses.map(({ path }) => path)).map((path) => submissionOf(form, path, typed, serial)) : [];
}

/** Shallow routes first, since deeper ones name what those make. */
export function routesWith(routes: ApiRoute[], ...methods: string[]): ApiRoute[] {
  const depth = ({ params }: ApiRoute) => params.length;
  return routes.filter(({ method }) => methods.includes(method)).sort((a, b) => depth(a) - depth(b));
}

function learn(own: Holdings, { route, request }: Step, { response, effects }: Observation): void {
  const inserts = effects.rows.filter(({ action }) => action === "insert");
  for (const { table, row } of inserts) hold(own, table, row);
  for (const { table, row } of effects.rows.filter(({ action }) => action === "update"))
    Object.assign(own.rows.get(table)?.find(({ id }) => id !== undefined && id === row.id) ?? {}, row);
  for (const { table, row } of effects.rows.filter(({ action }) => action === "delete"))
    own.rows.set(table, own.rows.get(table)?.filter(({ id }) => id !== row.id) ?? []);
  if (request.method !== "POST" || outcomeOf(response) !== "succeeded") return;
  const text = response.body.toString();
  own.links.push(...(text.match(/(?<=")\/objects\/[^"]+/g) ?? text.match(OBJECT_URL) ?? []));
  const answer = jsonBody(response);
  const made =
    isObject(answer) && [answer, ...Object.values(answer)].find((one) => isObject(one) && (one.id ?? one._id));
  if (inserts.length === 0 && isObject(made)) hold(own, wordsOfPath(route).at(-1) ?? "", made);
}
