import { distinctBy, groupBy, remember } from "../../../data/lists.ts";
import { compilePatterns, SHAPES } from "../catalogue.ts";
import { argument, type CallTerm, chainOf, isCall, methodOf, termName } from "../evaluate/terms.ts";
import { ancestry, is, prop, strings, structEntries, type Term, type Value } from "../evaluate/values.ts";
import type { Field, Table } from "../report.ts";

/** Each link of a schema's chain of calls copies the fields before it. */
const MAX_LINKS = 100;
const TYPE_NAMES = compilePatterns<Field["type"]>(SHAPES.type_names, "i");

export function fieldsOfTable({ columns }: Table): Field[] {
  return columns.map(({ source_name, type, array, nullable, enum_values }) => ({
    name: source_name,
    type: array ? "array" : (SHAPES.column_types[type] ?? "string"),
    required: !nullable,
    ...(enum_values && { values: enum_values }),
  }));
}

/** The fields of a Zod schema or a Pydantic model. */
export function fieldsOfSchema(schema: Value, tables: Table[]): Field[] {
  if (is("struct", schema)) {
    const declared = ancestry(schema)
      .reverse()
      .flatMap((one) => (is("struct", one) ? [...(one.class?.annotations ?? [])] : []));
    return distinctBy(declared, ([name]) => name).map(([name, annotation]) => {
      const given = prop(schema, name);
      const hasDefault = isCall(given)
        ? argument(given, "default", 0) !== undefined || given.call.named.has("default_factory")
        : given !== undefined;
      return { name, type: typeOfValue(unwrapped(annotation)), required: !hasDefault };
    });
  }
  return chainOf(schema)
    .slice(0, MAX_LINKS)
    .reduce((fields: Field[], link) => refine(fields, link, tables), []);
}

function refine(fields: Field[], link: CallTerm, tables: Table[]): Field[] {
  const method = methodOf(link);
  const [first] = link.call.args;
  if (/^create(Insert|Select|Update)Schema$/.test(method)) {
    const table = tableBehind(first, tables)?.table;
    const optional = (index: number) =>
      method === "createUpdateSchema" || table?.columns[index]?.default || table?.columns[index]?.auto_increment;
    return table
      ? fieldsOfTable(table).map((field, index) => (optional(index) ? { ...field, required: false } : field))
      : [];
  }
  if (method === "omit" || method === "pick")
    return fields.filter(({ name }) => (prop(first, name) === true) === (method === "pick"));
  if (method === "partial") return fields.map((field) => ({ ...field, required: false }));
  if (!/^(object|extend)$/.test(method)) return fields;
  const added = structEntries(first)
    .filter(([name]) => name !== "..." && name !== "")
    .map(([name, value]) => ({
      name,
      type: typeOfValue(value),
      required: !/\.(optional|nullish|default)\(\)/.test(termName(value)),
      ...enumValues(value),
    }));
  return [...fields.filter(({ name }) => prop(first, name) === undefined), ...added];
}

function enumValues(schema: Value): Pick<Field, "values"> {
  const values = strings(chainOf(schema).find((link) => methodOf(link) === "enum")?.call.args[0]);
  return values.length > 0 ? { values } : {};
}

/** `Optional[int]` and `int | None` are both `int`. */
export function unwrapped(annotation: Value): Value {
  if (is("list", annotation)) return unwrapped(annotation.items.find((item) => item !== null));
  return isCall(annotation) && /^(Optional|Mapped|Annotated)$/.test(methodOf(annotation))
    ? unwrapped(annotation.call.args[0])
    : annotation;
}

export function typeOfValue(value: Value): Field["type"] {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean" || is("assumed", value)) return "boolean";
  if (typeof value === "number") return "number";
  if (is("list", value)) return "array";
  if (is("struct", value)) return ancestry(value).some((one) => termName(one).endsWith("Enum")) ? "string" : "object";
  const names = isCall(value)
    ? chainOf(value).map(methodOf)
    : is("term", value) && !value.of?.of
      ? [value.key ?? ""]
      : [];
  if (names.includes("toISOString")) return "string";
  return TYPE_NAMES.find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0] ?? "unknown";
}

const tablesByName = new WeakMap<Table[], Map<string | undefined, Table[]>>();

/** The table that a query reads or returns, and whether it gives several rows. */
export function tableBehind(
  value: Value,
  tables: Table[],
): { table: Table; many: boolean; selected: Value } | undefined {
  if (!is("term", value)) return undefined;
  const links: Term[] = [];
  for (let link: Term | undefined = value; link; link = link.of) links.push(link);
  const byName = remember(
    tablesByName,
    tables,
    (): Map<string | undefined, Table[]> => groupBy(tables, ({ source_name }) => source_name.toLowerCase()),
  );
  const named = (name: string | undefined) => byName.get(name?.toLowerCase())?.[0];
  const ofArgument = (one: Value) => (is("term", one) || is("struct", one) ? named(one.label) : undefined);
  const sources = links.filter(
    (link): link is CallTerm => isCall(link) && /^(from|insert|update|delete|query)$/.test(methodOf(link)),
  );
  const table = [
    ...sources.map(({ call }) => ofArgument(call.args[0])),
    ...links.map((link) => ofArgument(link) ?? ofArgument(link.owner) ?? named(link.call ? undefined : link.key)),
  ].find(Boolean);
  if (!table || (!isCall(value) && value.key !== "0")) return undefined;
  const isOne =
    value.key === "0" ||
    /\.(findFirst|findUnique|findOne\w*|findById\w*|create|first\w*|get(_or_404)?|one\w*)\(\)/.test(value.name) ||
    /^@prisma.*\.(update|upsert|delete)\(/.test(value.name);
  const selected = links.find((link): link is CallTerm => isCall(link) && /^(select|returning)$/.test(methodOf(link)))
    ?.call.args[0];
  return { table, many: !isOne, selected: is("struct", selected) ? selected : undefined };
}
