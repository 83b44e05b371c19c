import { isDeepStrictEqual } from "node:util";
import { distinct, distinctBy } from "../../../data/lists.ts";
import { isObject } from "../../../data/values.ts";
import { type HttpRequest, requestOf } from "../../../parity/requests.ts";
import { jsonBody } from "../../../parity/services/call.ts";
import type { ApiRoute, Column, Field, ScanReport, Table } from "../artifacts.ts";
import { withParameters } from "../paths.ts";
import { type Body, bodyOf, formOf, multipart, withBody } from "./bodies.ts";
import { type Holdings, namedLike, referenceOf, referredValue, stemOf } from "./known.ts";
import { sampleFor, sampleForColumn } from "./samples.ts";
import { literalsFor, type Usage } from "./usage.ts";

export const SEEDED_OBJECT = "rehearsal.txt";
const SAMPLE_UUID = "00000000-0000-4000-8000-000000000001";
const MAX_PATHS = 4;
const WILDCARD = /\*|path[:}]|\.\.\./;

/** What is known of an app's code. */
export interface Knowledge {
  scan: ScanReport;
  usage: Usage;
}

/** The requests to try on a route, the likeliest to succeed first. */
export function candidatesFor(
  route: ApiRoute,
  { scan, usage }: Knowledge,
  own: Holdings,
  serial: number,
): HttpRequest[] {
  const { method } = route;
  const table = tableOf(route, scan);
  const fill = (field: Field) => valueFor(field, table, scan, own, serial);
  // A deletion answers with no row, so another method of its path may be all that names the table.
  const sibling = [route, ...scan.api_routes].find(({ path, response }) => path === route.path && response?.table);
  const paths = pathsFor(sibling ? { ...route, response: sibling.response } : route, own);
  if (method === "GET" || method === "HEAD" || method === "OPTIONS") {
    const query = String(
      new URLSearchParams((route.query ?? []).map((field): [string, string] => [field.name, String(fill(field))])),
    );
    return [...paths, ...(query ? [`${paths[0]}?${query}`] : [])].map((path) => requestOf({ method, path }));
  }
  // A change that gave a row another key would hide it from later requests.
  const isNewKey = (field: Field) =>
    method !== "POST" && field.required === false && columnFor(field, table)?.primary_key;
  const scanned = (route.body ?? []).filter((field) => !isNewKey(field));
  const needed = (table?.columns ?? []).filter((column) => isNeeded(column, method === "POST"));
  const ofFields = (fields: Field[]): Body => Object.fromEntries(fields.map((field) => [field.name, fill(field)]));
  const columns = ofFields(needed.map(({ source_name }) => ({ name: source_name, type: "unknown" })));
  const required = ofFields(scanned.filter((field) => field.required));
  const whole = isValidated(route) ? ofFields(scanned) : { ...columns, ...ofFields(scanned) };
  // A handler that checks a field by hand takes only what it compares it with.
  const named = Object.keys(whole).flatMap((name) => {
    const value = literalsFor(usage, name, route).find((one) => one && typeof one === typeof whole[name]);
    return value ? [[name, value]] : [];
  });
  const itemOf = (list: string) => {
    const members = distinct(usage.items.get(stemOf(list)) ?? []);
    const memberValue = (name: string) =>
      valueFor({ name, type: "unknown" }, tableNamed([list], scan), scan, own, serial);
    return members.length > 0
      ? Object.fromEntries(members.map((name) => [name, memberValue(name)]))
      : sampleFor({ name: list, type: "string" }, serial);
  };
  const lists = Object.entries(whole).flatMap(([name, value]) =>
    isDeepStrictEqual(value, []) ? [[name, [itemOf(name)]]] : [],
  );
  const bodies =
    method === "DELETE" && scanned.length === 0
      ? [undefined]
      : [
          ...[lists, [], named].map((changes) => ({ ...whole, ...Object.fromEntries(changes) })),
          { ...columns, ...required },
        ];
  const files = scanned.filter(({ type }) => type === "file").map(({ name }) => name);
  const encodings = (body?: Body): Partial<HttpRequest>[] => {
    if (files.length > 0) return [multipart(body ?? {}, files)];
    const form = body && scan.stack.runtime === "python" ? [{ body: formOf(body) }] : [];
    return [{ body: body && JSON.stringify(body) }, ...form];
  };
  const all = bodies.flatMap(encodings).flatMap((parts) => paths.map((path) => requestOf({ method, path, ...parts })));
  return distinctBy(all, ({ path, body }) => `${path} ${body}`);
}

/** The request with each field that a Zod error complains of put right, if the answer is such an error. */
export function repaired(request: HttpRequest, answer: Buffer, serial: number): HttpRequest | undefined {
  const body = bodyOf(request);
  if (!body) return undefined;
  for (const issue of issuesIn(jsonBody({ body: answer }))) {
    const path = (issue.path as unknown[]).map(String);
    const [name, fields] = [
      path.at(-1),
      path.slice(0, -1).reduce((inner, key) => inner?.[key] as Body, body as Body | undefined),
    ];
    const choices = issue.options ?? issue.values ?? /^'([^']+)'/.exec(String(issue.expected))?.slice(1);
    if (name === undefined || typeof fields !== "object" || !fields) continue;
    if (Array.isArray(choices)) fields[name] = choices[0];
    else if (typeof issue.minimum === "number")
      fields[name] =
        typeof fields[name] === "number"
          ? issue.minimum + 1
          : Array.isArray(fields[name])
            ? ["sample"]
            : "s".repeat(issue.minimum);
    // JSON cannot hold the Date that such a schema wants.
    else if (issue.expected === "date" && name in fields) delete fields[name];
    else if (issue.expected) fields[name] = sampleFor({ name, type: issue.expected as Field["type"] }, serial);
    else delete fields[name];
  }
  const next = withBody(request, body);
  return next.body === request.body ? undefined : next;
}

function issuesIn(value: unknown): Body[] {
  if (typeof value === "string") return value.startsWith("[") ? issuesIn(jsonBody({ body: Buffer.from(value) })) : [];
  if (isObject(value) && Array.isArray(value.path)) return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(issuesIn) : [];
}

export function wordsOfPath(path: string): string[] {
  return withParameters(path, () => "")
    .split("/")
    .filter(Boolean);
}

export function isPathOf(route: ApiRoute, path: string): boolean {
  const [parts, sent] = [withParameters(route.path, () => "*").split("/"), path.split("/")];
  return parts.length === sent.length && parts.every((part, at) => part === "*" || part === sent[at]);
}

export const isValidated = ({ body = [] }: ApiRoute) => body.some(({ required }) => required !== undefined);

export function columnFor(field: Field, table: Table | undefined): Column | undefined {
  return table?.columns.find(({ source_name, name }) => field.name === source_name || field.name === name);
}

export function tableOf({ path, response }: ApiRoute, scan: ScanReport): Table | undefined {
  return tableNamed(response?.table ? [response.table] : wordsOfPath(path).reverse(), scan);
}

function tableNamed(words: string[], { database: { tables } }: ScanReport): Table | undefined {
  const names = tables.map(({ name }) => name);
  const [name] = words.flatMap((word) => (names.includes(word) ? word : namedLike(word, names)));
  return tables.find((table) => table.name === name);
}

/** A change keeps a row's links, and needs only one field. */
function isNeeded(column: Column, isNew: boolean): boolean {
  if (column.primary_key || column.default || column.auto_increment) return false;
  return isNew
    ? !column.nullable
    : !column.references && !column.unique && /^(name|title|body|text|description)$/.test(column.name);
}

function valueFor(field: Field, table: Table | undefined, scan: ScanReport, own: Holdings, serial: number): unknown {
  const column = columnFor(field, table);
  const reference = column && referenceOf(scan, column);
  const [, thing = "", many] = /^(.+?)_?id(s?)$/i.exec(field.name) ?? [];
  const [named] = [...namedLike(thing, own.rows.keys()), ...(many && table ? [table.name] : [])];
  const ids = distinct(own.rows.get(named ?? "")?.map(({ id }) => id) ?? []);
  const link = /url$|path$/i.test(field.name) ? own.links[0] : undefined;
  const held = (reference && referredValue(own, reference)) ?? (many ? ids : ids[0]) ?? link;
  return held ?? (column ? sampleForColumn(column, serial) : sampleFor(field, serial));
}

/** The nth path has each parameter's nth guess. */
function pathsFor(route: ApiRoute, own: Holdings): string[] {
  const paths = Array.from({ length: MAX_PATHS }, (_, index) => {
    let from = 0;
    const filled = withParameters(route.path, (name, written) => {
      from = route.path.indexOf(written, from) + 1;
      const guesses = guessesFor(name, written, route.path.slice(0, from - 1), route, own);
      return guesses[Math.min(index, guesses.length - 1)] ?? "1";
    });
    return `/${filled.replace(/[\^$?#\\]/g, "").replace(/^\/+/, "")}`;
  });
  return distinct(paths);
}

function guessesFor(
  name: string,
  written: string,
  prefix: string,
  route: ApiRoute,
  { rows, links }: Holdings,
): string[] {
  if (WILDCARD.test(written)) {
    const below = links.flatMap((link) =>
      link.startsWith(prefix) ? link.slice(prefix.length) : (/\/\.private\/([^?]+)/.exec(link)?.[1] ?? []),
    );
    return distinct([...below.slice(0, 1), SEEDED_OBJECT]);
  }
  const before = wordsOfPath(prefix);
  // In /podcasts/by-id/:id, the word that names the table is not the last.
  const earlier = before.findLast((word) => namedLike(word, rows.keys()).length > 0);
  const words = [name.replace(/_?id$/i, ""), before.at(-1) ?? ""];
  const tables = distinct([
    ...words.flatMap((word) => namedLike(word, rows.keys())),
    route.response?.table ?? "",
    ...namedLike(earlier ?? "", rows.keys()),
  ]);
  const isId = /id$/i.test(name);
  const values = (isId ? tables : distinct([...tables, ...rows.keys()])).map((table) => {
    const held = rows.get(table) ?? [];
    // The oldest row was moved. The newest is the likeliest to have nothing that hinders its deletion.
    const picked = route.method === "DELETE" ? [held.at(-1), held[0]] : [held[0], held.at(-1)];
    return picked.flatMap((row = {}) => {
      const key = isId
        ? ["id", "_id"].find((id) => id in row)
        : Object.keys(row).find((column) => stemOf(column).endsWith(stemOf(name)));
      return key === undefined || row[key] === null ? [] : encodeURIComponent(String(row[key]));
    });
  });
  const guesses = distinct(values.flat());
  return guesses.length > 0 ? guesses : [/uuid/i.test(written) ? SAMPLE_UUID : /date/i.test(name) ? "2044-05-06" : "1"];
}
