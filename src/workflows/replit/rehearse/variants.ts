import { distinct, distinctBy } from "../../../data/lists.ts";
import type { HttpRequest } from "../../../parity/requests.ts";
import { fieldsOfTable } from "../../../sources/app/routes/fields.ts";
import type { ApiRoute, Field } from "../artifacts.ts";
import { type Body, bodyOf, withBody } from "./bodies.ts";
import { FORM_TOKEN } from "./forms.ts";
import { stemOf } from "./known.ts";
import { columnFor, isValidated, type Knowledge, tableOf } from "./requests.ts";
import { inThePast, sampleFor } from "./samples.ts";
import { type Literal, literalsFor, type Usage } from "./usage.ts";

const MAX_QUERY_VALUES = 5;
const VALUE_TYPES: Partial<Record<Field["type"], string>> = { string: "string", integer: "number", number: "number" };

/** A working read with each query parameter of its route set in turn, to each value that the code names. */
export function queryVariants(route: ApiRoute, request: HttpRequest, { usage }: Knowledge): HttpRequest[] {
  const [path, sent] = request.path.split("?");
  return (route.query ?? []).flatMap((field) => {
    const named = namedValues(field, route, usage).filter((value) => value !== null && value !== "");
    return (named.length > 0 ? named.slice(0, MAX_QUERY_VALUES) : [sampleFor(field, 0)]).map((value) => {
      const parameters = new URLSearchParams(sent);
      parameters.set(field.name, String(value));
      return { ...request, path: `${path}?${parameters}` };
    });
  });
}

/** A working write with one field changed or left out at a time. Each field gets a first value before any gets a second. */
export function bodyVariants(route: ApiRoute, request: HttpRequest, { scan, usage }: Knowledge): HttpRequest[] {
  const sent = bodyOf(request);
  if (!sent) return [];
  const table = tableOf(route, scan);
  const columns = table ? fieldsOfTable(table) : [];
  const fields = distinctBy([...(route.body ?? []), ...(isValidated(route) ? [] : columns)], ({ name }) => name);
  const changes = fields.flatMap((field) => {
    const column = columnFor(field, table);
    const stored = columns.find(({ name }) => name === column?.source_name);
    if (column?.primary_key || field.type === "file" || sent[field.name] === FORM_TOKEN) return [];
    const known = { ...stored, ...field, type: field.type === "unknown" ? (stored?.type ?? "unknown") : field.type };
    const named = column?.references ? [] : namedValues(known, route, usage);
    const value = sent[field.name];
    // Without a field that it takes for granted, an app may do anything.
    const isOptional = column && (column.nullable || column.default || route.method !== "POST");
    const isNeeded = field.required ?? !(isOptional || usage.tested.has(stemOf(field.name)));
    const others = [inThePast(value), isNeeded ? value : undefined];
    // The default comes last, so that a row is not left switched off.
    const usual = column?.default?.kind === "literal" && named.length > 0 ? [column.default.value] : [];
    return [...named.filter((one) => one !== usual[0]), ...others, ...usual]
      .filter((one) => one !== value)
      .map((one, turn): [number, Body] => [turn, { ...sent, [field.name]: one }]);
  });
  return changes.sort(([a], [b]) => a - b).map(([, body]) => withBody(request, body));
}

function namedValues({ name, type, values = [] }: Field, route: ApiRoute, usage: Usage): Literal[] {
  if (type === "boolean") return [true, false];
  const fits = (value: Literal) =>
    values.length > 0 ? values.includes(String(value)) : type === "unknown" || typeof value === VALUE_TYPES[type];
  return distinct([...literalsFor(usage, name, route).filter(fits), ...values]);
}
