import { distinct, groupBy, remember } from "../../../data/lists.ts";
import { listed, plain, shortened } from "../../../report/text.ts";
import type { Exchange } from "./explore.ts";
import { factsOf, OBJECT_URL, type Observation, outcomeOf, type Step } from "./observe.ts";
import { PROXY_ADDRESS } from "./variables.ts";
import { IDENTITY_NAMES, USER_IDS } from "./visitors.ts";

const UUID = /\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
const TIME = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?/g;
const YEAR_MS = 366 * 86_400_000;
/** Its AI integrations and connectors have no mock, and their replacements are other hosts by design. */
const REPLIT_SERVICE = /\.replit\.com$/;
/** The new login draws this id, and an app may use the start of it in a name. */
const NEW_USER = USER_IDS.newcomer.slice(0, 4);
const SHOWN_FACTS = 3;
const SHOWN_PLACES = 12;
const SHOWN_WIDTH = 80;
/** Of what two long values begin with alike. */
const SHOWN_LEAD = 20;

export interface Yardstick {
  /** The original's columns, by table. */
  columns: Map<string, string[]>;
  /** The ids in the data that both sides started from. */
  moved: Set<string>;
  /** Which row each of those UUIDs is the key of, as `row 2 of layouts`. */
  rowNames?: Map<string, string>;
}

export function needsReplitService({ effects }: Observation): boolean {
  return effects.calls.some((host) => REPLIT_SERVICE.test(host));
}

/** What the original did for a request in a second run. */
export interface Noise {
  again: Observation;
  /** The places that varied for any request to the route, since two runs of one request may agree by chance. */
  varying: Set<string>;
}

const anyItem = (place: string) => place.replace(/\[\d+\]/g, "[]");

export function noiseOf(exchanges: Exchange[], second: Observation[], yardstick: Yardstick): Noise[] {
  const byRoute = new Map<string, Set<string>>();
  return exchanges.map(({ step, observation }, index) => {
    const [again, varying] = [second[index] as Observation, remember(byRoute, step.route, () => new Set<string>())];
    const [first, repeated] = [maskedFacts(step, observation, yardstick), maskedFacts(step, again, yardstick)];
    if (first.get("status") !== repeated.get("status")) return { again, varying };
    for (const place of [...first.keys(), ...repeated.keys()])
      if (first.get(place) !== repeated.get(place))
        varying.add(first.has(place) && repeated.has(place) ? place : anyItem(place));
    return { again, varying };
  });
}

/**
 * How the new app's part differs from the original's, as a sentence. A value that is noise need only be present, and a
 * list may have any length if its length, or every item of it, is noise.
 */
export function differenceOf(
  { step, observation }: Exchange,
  now: Observation,
  yardstick: Yardstick,
  { again, varying }: Noise = { again: observation, varying: new Set() },
): string | undefined {
  const masked = (seen: Observation) => maskedFacts(step, seen, yardstick);
  const [before, after, repeated] = [masked(observation), masked(now), masked(again)];
  const outcomes = [observation, now].map(({ response }) => outcomeOf(response));
  if (needsReplitService(observation) && outcomes[1] !== "refused") return undefined;
  // Replit served a workspace's pages beside its server, and the new server must do so itself.
  if (step.route.startsWith("PAGE") && outcomes[1] === "succeeded") return undefined;
  const isSteady = (place: string) =>
    before.get(place) === repeated.get(place) &&
    !varying.has(place) &&
    !(step.as === "newcomer" && before.get(place)?.includes(NEW_USER));
  const lists = groupBy(
    [...before.keys()].filter((place) => place.endsWith("]")),
    anyItem,
  );
  const random = new Set([...lists].flatMap(([list, items]) => (items.some(isSteady) ? [] : list)));
  const differs = (place: string) => {
    if (place.includes("[") && [varying, random].some((noise) => noise.has(anyItem(place)))) return false;
    if (isSteady(place)) return before.get(place) !== after.get(place);
    return before.has(place) && repeated.has(place) && !after.has(place);
  };
  // A new user's id differs, and with it the order of any list that has them.
  const counts = (place: string) => step.as !== "newcomer" || !place.startsWith("answer");
  const places = distinct([...before.keys(), ...after.keys()]).filter((place) => counts(place) && differs(place));
  if (places.length === 0) return undefined;
  const changes = (places[0] === "status" ? ["status"] : places).map((place) => {
    const [was, is] = contrasted(before.get(place), after.get(place), yardstick);
    return `${place} was ${isSteady(place) ? was : "present"} and is ${is}`;
  });
  const more = changes.length > SHOWN_FACTS ? [`${listed(places.slice(SHOWN_FACTS), SHOWN_PLACES)} changed too`] : [];
  return plain(`For ${IDENTITY_NAMES[step.as]}, ${[...changes.slice(0, SHOWN_FACTS), ...more].join("; ")}.`);
}

/** Two values, worded so that their difference shows. Ids are drawn anew each time, and an approval must outlast them. */
function contrasted(before: string | undefined, after: string | undefined, { rowNames }: Yardstick): string[] {
  const named = (value: string | undefined, unknown: (id: string) => string) =>
    value?.replace(UUID, (id) => (rowNames?.has(id) ? `<id of ${rowNames.get(id)}>` : unknown(id))) ?? "absent";
  const was = named(before, () => "<id>");
  const is = named(after, (id) => (was.includes("<id>") && !before?.includes(id) ? "<another id>" : "<id>"));
  const differsAt = was.split("").findIndex((letter, at) => letter !== is[at]);
  const shared = differsAt < 0 ? was.length : differsAt;
  const skipped = shared < SHOWN_WIDTH - SHOWN_LEAD ? 0 : shared - SHOWN_LEAD;
  return [was, is].map((text) => shortened(skipped > 0 ? `…${text.slice(skipped)}` : text, SHOWN_WIDTH));
}

function maskedFacts({ statusOnly }: Step, seen: Observation, { columns, moved }: Yardstick): Map<string, string> {
  const facts = [...factsOf(seen, columns, statusOnly)];
  return new Map(facts.map(([place, value]) => [place.replace(UUID, "<id>"), withoutFreshValues(value, moved)]));
}

function withoutFreshValues(value: string, moved: Set<string>): string {
  return value
    .replace(OBJECT_URL, "<object>")
    .replaceAll(PROXY_ADDRESS, "127.0.0.1")
    .replace(UUID, (id) => (moved.has(id) ? id : "<new id>"))
    .replace(TIME, (time) => (Math.abs(Date.parse(time.slice(0, 10)) - Date.now()) < YEAR_MS ? "<time>" : time));
}
