import table from "../../../design-refs/parity/time-formats.yaml";
import { CLOSE, OPEN } from "../content.ts";
import type { Observation } from "../session.ts";

const MONTHS = "January February March April May June July August September October November December".split(" ");
const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000] as const;
const two = (value: number) => String(value).padStart(2, "0");
const anyOf = (names: string[], length?: number) => `(?:${names.map((name) => name.slice(0, length)).join("|")})`;

/** The fields of strftime: what each looks like, and how it is written for a moment in UTC. */
const FIELDS: Record<string, [pattern: string, write: (time: Date) => string | number]> = {
  Y: ["(?:19|2\\d)\\d\\d", (time) => time.getUTCFullYear()],
  y: ["\\d\\d", (time) => two(time.getUTCFullYear() % 100)],
  m: ["[01]\\d", (time) => two(time.getUTCMonth() + 1)],
  n: ["[01]?\\d", (time) => time.getUTCMonth() + 1],
  d: ["[0-3]\\d", (time) => two(time.getUTCDate())],
  e: ["[0-3]?\\d", (time) => time.getUTCDate()],
  b: [anyOf(MONTHS, 3), (time) => MONTHS[time.getUTCMonth()]?.slice(0, 3) ?? ""],
  B: [anyOf(MONTHS), (time) => MONTHS[time.getUTCMonth()] ?? ""],
  a: [anyOf(DAYS, 3), (time) => DAYS[time.getUTCDay()]?.slice(0, 3) ?? ""],
  A: [anyOf(DAYS), (time) => DAYS[time.getUTCDay()] ?? ""],
  H: ["[0-2]\\d", (time) => two(time.getUTCHours())],
  k: ["[0-2]?\\d", (time) => time.getUTCHours()],
  l: ["[01]?\\d", (time) => time.getUTCHours() % 12 || 12],
  p: ["[AP]M", (time) => (time.getUTCHours() < 12 ? "AM" : "PM")],
  M: ["[0-5]\\d", (time) => two(time.getUTCMinutes())],
  S: ["[0-5]\\d", (time) => two(time.getUTCSeconds())],
  s: ["[12]\\d{9}", (time) => Math.floor(+time / SECOND)],
};
/** These are matched and not checked: padding, a fraction of a second, and a zone's name or offset. */
const LOOSE: Record<string, string> = {
  _: " ?",
  o: "",
  3: "[.,]\\d{3}",
  6: "[.,]\\d{6}",
  f: "[.,]\\d{1,9}",
  c: "\\d\\d",
  L: "\\d{3}(?:\\d{3}){0,2}",
  z: "[+-]\\d\\d:?\\d\\d",
  Z: "(?:[A-Z]{3,4}|[+-]\\d\\d)",
  N: "\\([^()\\n]{3,40}\\)",
};

/** For a field of two digits, the one that may lack its leading zero. */
const UNPADDED: Record<string, string> = { "%m": "%n", "%d": "%e", "%H": "%k" };
/** The placeholder of a time that is longer on some days or at some hours, with the spaces that may make up for it. */
const PADDED = new RegExp(`(?<! ) *(${OPEN}now[^${CLOSE}]*%[nelkAB][^${CLOSE}]*${CLOSE}) *`, "gu");

const FORMATS = table as Record<"dates" | "times" | "packed" | "ctime" | "bare" | "embedded", string[]>;
const AMBIGUOUS = [...FORMATS.bare, ...FORMATS.embedded];

/** The ways of writing a time that occur in the text, longest first. */
export function formatsIn(text: string): string[] {
  const occurs = (format: string) => new RegExp(patternOf(unpadded(format)), "i").test(text);
  const [dates, times] = [FORMATS.dates, FORMATS.times].map((formats) =>
    formats.filter((format) => new RegExp(sourceOf(unpadded(format)), "i").test(text)),
  );
  const joined = (dates ?? []).flatMap((date) =>
    (times ?? []).flatMap((time) => ["T", " ", ", ", "_", "-", ":", " at "].map((gap) => date + gap + time)),
  );
  return [...FORMATS.ctime, ...joined, ...FORMATS.packed, ...(dates ?? []), ...(times ?? []), ...AMBIGUOUS].filter(
    occurs,
  );
}

/** Only a leading zero shows that a program writes one: 12/31 may be followed by 1/1, and 23:59 by 0:00. */
export function spellingIn(format: string, texts: string[]): string {
  const zeroLed = new RegExp(`(?=0)${patternOf(format)}`, "i");
  return texts.some((text) => zeroLed.test(text)) ? format : unpadded(format);
}

function unpadded(format: string): string {
  return format.replace(/^%H(?=\W)|^%[md]\W(%[md])?/, (start) =>
    start.replace(/%\w/g, (field) => UNPADDED[field] ?? ""),
  );
}

export function withoutClockPadding(text: string): string {
  return text.includes(`${OPEN}now`) ? text.replace(PADDED, "$1") : text;
}

export function showsSeconds(format: string): boolean {
  return precisionOf(format) === SECOND;
}

/** Digits alone, or a part of a date, are taken for a time only when they are seen to move with the clock. */
export function isUnmistakable(format: string): boolean {
  return format === "%Y%m%d" || !AMBIGUOUS.includes(format);
}

export function patternOf(format: string): string {
  return FORMATS.embedded.includes(format) ? `(?=20[2-9])${sourceOf(format)}` : `(?<!\\d)${sourceOf(format)}(?!\\d)`;
}

/** The smallest step of time that the format shows. */
function precisionOf(format: string): number {
  return /%[Ss]/.test(format) ? SECOND : format.includes("%M") ? MINUTE : DAY;
}

export interface Clock {
  format: string;
  zone: "local" | "utc";
  /** Seconds ahead of now, as in a due date or an expiry. */
  ahead: number;
}

/** A test of whether text is a time at which the run was going on. */
export function clockReader({ format, zone, ahead }: Clock, facts: Observation["facts"]): (text: string) => boolean {
  const step = precisionOf(format);
  const shift = ahead * SECOND;
  const moments = new Set<string>();
  // A coarse system clock may lag by a tick, and a program may round up.
  const [from, to] = [facts.start - 20, facts.end + (step === SECOND ? 500 : 0)];
  for (let now = from; now < to + step; now += step) {
    const time = Math.min(now, to);
    // Days ahead are counted by the calendar or by the hour, and the two part when summer time begins or ends.
    for (const at of zone === "utc" ? [] : [time, time + shift])
      moments.add(written(format, time + shift + offsetIn(facts.zone, at)));
    if (zone === "utc") moments.add(written(format, time + shift));
  }
  const fields = new RegExp(`^${sourceOf(format, true)}$`, "i");
  // Some programs call the twelfth hour 0.
  const hour = lettersOf(format).indexOf("l");
  const valuesIn = (text: string) =>
    (fields.exec(text)?.slice(1) ?? []).map((value, at) => (at === hour && Number(value) === 0 ? 12 : value));
  return (text) => moments.has(keyOf(valuesIn(text)));
}

/** How far ahead of the run a time might be, to a whole minute or day. */
export function guessAhead(
  text: string,
  { format, zone }: Omit<Clock, "ahead">,
  facts: Observation["facts"],
): number | undefined {
  const values = new RegExp(`^${sourceOf(format, true)}$`, "i").exec(text)?.slice(1) ?? [];
  const letters = lettersOf(format);
  const field = (...names: string[]) => values[letters.findIndex((letter) => names.includes(letter))];
  const named = MONTHS.findIndex(
    (month) => month.slice(0, 3).toLowerCase() === field("b", "B")?.slice(0, 3).toLowerCase(),
  );
  const hour = field("l")
    ? (Number(field("l")) % 12) + (/p/i.test(field("p") ?? "") ? 12 : 0)
    : Number(field("H", "k") ?? 0);
  const [year, month] = [Number(field("Y") ?? `20${field("y")}`), named >= 0 ? named : Number(field("m", "n")) - 1];
  const time = field("s")
    ? Number(field("s")) * SECOND
    : Date.UTC(year, month, Number(field("d", "e")), hour, Number(field("M") ?? 0), Number(field("S") ?? 0));
  if (Number.isNaN(time)) return undefined;
  const now = facts.start + (zone === "local" ? offsetIn(facts.zone, facts.start) : 0);
  if (precisionOf(format) === DAY) return (time - Math.floor(now / DAY) * DAY) / SECOND;
  return (Math.round((time - now) / MINUTE + (precisionOf(format) === MINUTE ? 0.5 : 0)) * MINUTE) / SECOND;
}

function lettersOf(format: string): string[] {
  return [...format.matchAll(/%(\w)/g)].flatMap(([, letter = ""]) => (letter in FIELDS ? [letter] : []));
}

function sourceOf(format: string, capture = false): string {
  return format.replace(/%(\w)|[.]/g, (whole, letter: string | undefined, at: number) => {
    if (!letter) return `\\${whole}`;
    const pattern = FIELDS[letter]?.[0];
    if (pattern === undefined) return LOOSE[letter] ?? "";
    const padding = at > 0 && "nelk".includes(letter) ? " ?" : "";
    return padding + (capture ? `(${pattern})` : pattern);
  });
}

function written(format: string, time: number): string {
  return keyOf([...format.matchAll(/%(\w)/g)].flatMap(([, letter = ""]) => FIELDS[letter]?.[1](new Date(time)) ?? []));
}

function keyOf(values: (string | number)[]): string {
  return values
    .map((value) =>
      String(value)
        .replace(/^[ 0](?=\d)/, "")
        .toLowerCase(),
    )
    .join(" ");
}

const zones = new Map<string, Intl.DateTimeFormat | undefined>();

/** Milliseconds east of UTC, for a value of TZ. */
function offsetIn(zone: string, time: number): number {
  const fixed = /^[A-Z]{3,}([+-]?\d+)$/.exec(zone);
  if (fixed) return -Number(fixed[1]) * HOUR;
  if (!zones.has(zone)) {
    try {
      zones.set(zone, new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" }));
    } catch {
      // As libc does with a name that it does not know.
      zones.set(zone, undefined);
    }
  }
  const [, sign = "+", hours = 0, minutes = 0] =
    /GMT([+-])(\d\d):(\d\d)/.exec(zones.get(zone)?.format(time) ?? "") ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
