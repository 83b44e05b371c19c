import type { Column, Field } from "../artifacts.ts";

/** Far from today, so that it is never taken for the time of the request. */
const DAY = "2044-05-06";
/** For what is overdue, or has taken place. */
export const inThePast = (sample: unknown) => (typeof sample === "string" ? sample.replace(DAY, "2004-05-06") : sample);
const BY_NAME: [RegExp, (serial: number) => unknown][] = [
  [/e_?mail/i, (serial) => `sample${serial}@rehearsal.test`],
  [/(url|link|website)$/i, (serial) => `https://service.rehearsal.test/${serial}`],
  [/date$|^deadline|[a-z]At$|_at$/, () => DAY],
  [/Date/, () => DAY],
  [/colou?r/i, () => "#336699"],
  [/phone/i, (serial) => `555010${1000 + serial}`],
  [/(content|mime|file)_?type/i, () => "text/plain"],
  [/^role$/i, () => "admin"],
];
const NUMERIC = /(size|count|amount|price|quantity|duration|order|rating|score|limit|page|year|month|servings|total)$/i;
const FIELD_TYPES: Partial<Record<Column["type"], Field["type"]>> = {
  smallint: "integer",
  integer: "integer",
  bigint: "integer",
  float: "number",
  boolean: "boolean",
  timestamp: "date",
  json: "array",
};
const AS_TEXT: Partial<Record<Column["type"], (serial: number) => string>> = {
  decimal: () => "2.50",
  date: () => DAY,
  time: () => "10:30:00",
  interval: () => "1 day",
  uuid: (serial) => `00000000-0000-4000-8000-${String(serial).padStart(12, "0")}`,
};

/** A value that a field is likely to take. Texts differ with the serial number, for columns that must be unique. */
export function sampleFor({ name, type, values }: Field, serial: number): unknown {
  if (values?.length) return values[0];
  if (type === "integer" || type === "number" || (type === "unknown" && NUMERIC.test(name))) return 2;
  if (type === "boolean" || (type === "unknown" && /^(is|has)[A-Z_]/.test(name))) return true;
  if (type === "date") return `${DAY}T10:30:00.000Z`;
  if (type === "array" || (type === "unknown" && /[^su]s$/.test(name) && !/notes$/i.test(name))) return [];
  if (type === "object") return {};
  if (/(amount|price|total)$/i.test(name)) return "2.50";
  return BY_NAME.find(([pattern]) => pattern.test(name))?.[1](serial) ?? `sample-text-${serial}`;
}

/** What an HTML input of this type takes, where its type decides that. `typed` is kept if it fits. */
export function sampleForInput(type: string, min: string | undefined, typed: unknown, serial: number): unknown {
  if (type === "number" || type === "range") return Math.max(Number(min) || 0, Math.floor(Number(typed)) || 2);
  if (type === "email") return String(typed).includes("@") ? typed : sampleFor({ name: type, type: "string" }, serial);
  if (/^(url|color|date)$/.test(type)) return sampleFor({ name: type, type: "string" }, serial);
  return { time: "10:30", month: DAY.slice(0, 7), "datetime-local": `${DAY}T10:30` }[type];
}

/** The same samples with another serial number. */
export function renumbered(text: string, serial: number, next: number): string {
  return text.replace(new RegExp(`(?<=sample|-text-|service\\.rehearsal\\.test/)${serial}\\b`, "g"), String(next));
}

export function sampleForColumn(column: Column, serial: number): unknown {
  const { source_name: name, type, array, enum_values: values, length } = column;
  if (array) return [];
  const value = AS_TEXT[type]?.(serial) ?? sampleFor({ name, type: FIELD_TYPES[type] ?? "string", values }, serial);
  return typeof value === "string" && length && !values ? value.slice(-length) : value;
}
