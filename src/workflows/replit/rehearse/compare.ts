import { distinct } from "../../../data/lists.ts";
import { listed, plain, shortened } from "../../../report/text.ts";
import type { Exchange } from "./explore.ts";
import { factsOf, OBJECT_URL, type Observation, outcomeOf } from "./observe.ts";
import { IDENTITY_NAMES, USER_IDS } from "./visitors.ts";

const UUID = /\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/gi;
const TIME = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?/g;
const YEAR_MS = 366 * 86_400_000;
/** Its AI integrations and connectors have no stand-in, and their replacements are other hosts by design. */
const REPLIT_SERVICE = /\.replit\.com$/;
/** The new login draws this id, and an app may use the start of it in a name. */
const NEW_USER = USER_IDS.newcomer.slice(0, 4);
const SHOWN_FACTS = 3;
const SHOWN_PLACES = 12;
const SHOWN_WIDTH = 80;

export interface Yardstick {
  /** The original's columns, by table. */
  columns: Map<string, string[]>;
  /** The ids in the data that both sides started from. */
  moved: Set<string>;
}

export function needsReplitService({ effects }: Observation): boolean {
  return effects.calls.some((host) => REPLIT_SERVICE.test(host));
}

/**
 * How the new app's part differs from the original's, as a sentence. `again` is the original's part in a second run:
 * a value that differs there too is noise, and need only be present.
 */
export function differenceOf(
  { step, observation }: Exchange,
  now: Observation,
  { columns, moved }: Yardstick,
  again?: Observation,
): string | undefined {
  const masked = (seen: Observation) =>
    new Map(
      [...factsOf(seen, columns, step.statusOnly)].map(([place, value]) => [
        place.replace(UUID, "<id>"),
        withoutFreshValues(value, moved),
      ]),
    );
  const [before, after, repeated] = [masked(observation), masked(now), masked(again ?? observation)];
  const outcomes = [observation, now].map(({ response }) => outcomeOf(response));
  if (needsReplitService(observation) && outcomes[1] !== "refused") return undefined;
  // Replit served a workspace's pages beside its server, and the new server must do so itself.
  if (step.route.startsWith("PAGE") && outcomes[1] === "succeeded") return undefined;
  const isSteady = (place: string) =>
    before.get(place) === repeated.get(place) && !(step.as === "newcomer" && before.get(place)?.includes(NEW_USER));
  const differs = (place: string) => {
    if (isSteady(place)) return before.get(place) !== after.get(place);
    return before.has(place) && repeated.has(place) && !after.has(place);
  };
  const places = distinct([...before.keys(), ...after.keys()]).filter(differs);
  if (places.length === 0) return undefined;
  // Ids are drawn anew in each rehearsal, and an approval must outlast them.
  const shown = (value?: string) =>
    value === undefined ? "absent" : shortened(value.replace(UUID, "<id>"), SHOWN_WIDTH);
  const changes = (places[0] === "status" ? ["status"] : places).map(
    (place) =>
      `${place} was ${isSteady(place) ? shown(before.get(place)) : "present"} and is ${shown(after.get(place))}`,
  );
  const more = changes.length > SHOWN_FACTS ? [`${listed(places.slice(SHOWN_FACTS), SHOWN_PLACES)} changed too`] : [];
  return plain(`For ${IDENTITY_NAMES[step.as]}, ${[...changes.slice(0, SHOWN_FACTS), ...more].join("; ")}.`);
}

function withoutFreshValues(value: string, moved: Set<string>): string {
  return value
    .replace(OBJECT_URL, "<object>")
    .replace(UUID, (id) => (moved.has(id) ? id : "<new id>"))
    .replace(TIME, (time) => (Math.abs(Date.parse(time.slice(0, 10)) - Date.now()) < YEAR_MS ? "<time>" : time));
}
