import { isObject } from "../../../data/values.ts";
import type { HttpRequest } from "../../../parity/requests.ts";
import { jsonBody } from "../../../parity/services/call.ts";
import type { ApiRoute } from "../artifacts.ts";
import { routeName } from "../paths.ts";
import { type Holdings, hold } from "./known.ts";
import { type Audience, OBJECT_URL, type Observation, outcomeOf, type Step } from "./observe.ts";
import { candidatesFor, type Knowledge, repaired, wordsOfPath } from "./requests.ts";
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

/** Sends each candidate as each of these identities, until one succeeds. */
export async function findRequest(explorer: Explorer, route: ApiRoute, identities: Identity[]): Promise<Attempt> {
  const serial = explorer.nextSerial();
  const queue = candidatesFor(route, explorer, explorer.own, serial);
  const first = queue[0] as HttpRequest;
  for (let tries = 0, request = queue.shift(); request && tries < MAX_TRIES; tries++, request = queue.shift()) {
    const seen: Observation[] = [];
    for (const as of identities) seen.push(await exchange(explorer, { route: routeName(route), as, request }));
    const worked = seen.findIndex(({ response }) => outcomeOf(response) === "succeeded");
    const worksFor = identities[worked];
    // What only an admin can make, only an admin's later requests will name.
    if (worksFor === "admin" && explorer.holder !== "admin")
      learn(explorer.own, { route: routeName(route), as: worksFor, request }, seen[worked] as Observation);
    if (worksFor) return { request, worksFor, serial };
    // No other request gets past a service that is not there, and a crash or a hang is costly.
    if (seen.some(({ effects, response }) => effects.calls.length > 0 || response.fault)) return { request, serial };
    const sent = request;
    queue.unshift(...seen.flatMap(({ response }) => repaired(sent, response.body, serial) ?? []).slice(0, 1));
  }
  return { request: first, serial };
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
