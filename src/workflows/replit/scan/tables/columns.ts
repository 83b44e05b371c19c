import table from "../../../../../design-refs/replit/column-types.yaml";
import type { FileLine } from "../../../../project/location.ts";
import { PYTHON_FRAMEWORKS } from "../../../../sources/app/catalogue.ts";
import { inherits, termName } from "../../../../sources/app/evaluate/terms.ts";
import { is, type Value } from "../../../../sources/app/evaluate/values.ts";
import type { Column, ScanReport, Table } from "../../../../sources/app/report.ts";

const TYPES = new Map(
  Object.entries(table as Record<Column["type"], string[]>).flatMap(([type, names]) =>
    names.map((name) => [name, type as Column["type"]]),
  ),
);
const SECRET_COLUMN = /passw|passcode|pwd|secret|token|key|credential|hash|salt|(^|_)pin($|_)|dsn|webhook/i;
const SECRET_TEXT = /:\/\/[^/\s]*@|[\w+/-]{24}/;

export type DatabaseEnum = ScanReport["database"]["enums"][number];

/** What one ORM's reader found. */
export interface OrmSchema {
  tables: Table[];
  enums: DatabaseEnum[];
  /** The kind of database, where the schema says. */
  dialect?: string | undefined;
}

export function typeNamed(written: string): Column["type"] {
  return TYPES.get(written.toLowerCase().replace(/field$/, "")) ?? "unknown";
}

/** Leaves out what is not known, and a default that may be a secret. */
export function column(
  name: string,
  source_type: string,
  line: number,
  given: { [Key in keyof Column]?: Column[Key] | undefined },
): Column {
  const known = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined && value !== false));
  const made: Column = {
    name,
    source_name: name,
    type: typeNamed(source_type),
    source_type,
    nullable: false,
    primary_key: false,
    unique: false,
    ...known,
    line,
  };
  const value = made.default?.value;
  const isSecret =
    typeof value === "string" &&
    value !== "" &&
    made.type !== "enum" &&
    (SECRET_COLUMN.test(name) || SECRET_TEXT.test(value));
  return {
    ...made,
    nullable: made.nullable && !made.primary_key,
    ...(made.default && isSecret && { default: { kind: made.default.kind } }),
  };
}

/** The columns that a class gets from a framework's base classes. */
export function inheritedColumns(type: Value, line: number): Column[] {
  return PYTHON_FRAMEWORKS.inherited_columns
    .filter(({ from }) => inherits(type, from))
    .map((row) => column(row.name, row.type, line, row.options ?? {}));
}

export function tableOf(
  name: string,
  source_name: string,
  orm: string,
  location: FileLine,
  all: Column[],
  keys: { primary?: string[] | undefined; unique?: string[][] } = {},
): Table {
  const named = all.filter((one) => one.name !== "" && one.source_name !== "");
  const primary_key = keys.primary?.length
    ? keys.primary
    : named.filter((one) => one.primary_key).map((one) => one.name);
  const keyed = new Set(primary_key);
  const single = new Set(keys.unique?.filter(({ length }) => length === 1).flat());
  const columns = named.map((one) => {
    const isKey = keyed.has(one.name);
    return { ...one, primary_key: isKey, nullable: one.nullable && !isKey, unique: one.unique || single.has(one.name) };
  });
  return {
    name,
    source_name,
    orm,
    columns,
    primary_key,
    unique: keys.unique?.filter(({ length }) => length > 1) ?? [],
    ...location,
  };
}

export function sqlDefault(text: string): NonNullable<Column["default"]> {
  const quoted = /^'((?:[^']|'')*)'(::[\w ".[\]]+)?$/.exec(text)?.[1];
  if (quoted !== undefined) return { kind: "literal", value: quoted.replaceAll("''", "'") };
  if (/^-?\d+(\.\d+)?$/.test(text)) return { kind: "literal", value: Number(text) };
  if (/^(true|false)$/i.test(text)) return { kind: "literal", value: text.toLowerCase() === "true" };
  if (/^\(?(now\(\)|current_timestamp(\(\d?\))?|datetime\('now'\))\)?$/i.test(text)) return { kind: "now" };
  return /^(gen_random_uuid|uuid_generate_v4|uuid)\(\)/i.test(text) ? { kind: "uuid" } : { kind: "sql", value: text };
}

/** A default that is given as a value of the language. */
export function valueDefault(value: Value): Column["default"] {
  if (value === null) return undefined;
  if (value !== undefined && typeof value !== "object") return { kind: "literal", value };
  if (is("list", value) && value.items.length === 0) return { kind: "literal", value: "[]" };
  if (is("struct", value) && value.props.size === 0) return { kind: "literal", value: "{}" };
  if (/\.((utc)?now|current_timestamp)(\(\))?$/i.test(termName(value))) return { kind: "now" };
  return { kind: /uuid/i.test(termName(value)) ? "uuid" : "code" };
}

export function ormSnakeCase(name: string): string {
  return name.replace(/(?<=[a-z0-9])[A-Z]|(?<!^|_)[A-Z](?=[a-z])/g, "_$&").toLowerCase();
}

export function plural(name: string): string {
  const irregular = name
    .replace(/(p)erson$/i, "$1eople")
    .replace(/(c)hild$/i, "$1hildren")
    .replace(/(qui)z$/i, "$1zzes")
    .replace(/sis$/, "ses");
  if (irregular !== name || /(information|equipment|news|series|data|media|[^s]s|\d)$/i.test(name)) return irregular;
  return /[^aeiou]y$/.test(name) ? `${name.slice(0, -1)}ies` : /(x|ch|sh|ss)$/.test(name) ? `${name}es` : `${name}s`;
}
