import { invokeCallback } from "../../../../sources/app/evaluate/calls.ts";
import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import {
  type CallTerm,
  chainOf,
  isCall,
  locationOf,
  methodOf,
  receiverOf,
  termName,
} from "../../../../sources/app/evaluate/terms.ts";
import {
  flat,
  is,
  numberOf,
  prop,
  stringOf,
  strings,
  struct,
  structEntries,
  type Value,
} from "../../../../sources/app/evaluate/values.ts";
import type { Column, Table } from "../../../../sources/app/report.ts";
import { column, type OrmSchema, ormSnakeCase, sqlDefault, tableOf, valueDefault } from "./columns.ts";

const TABLE =
  /^drizzle-orm\/(pg|mysql|sqlite)-core\.(\w+Table(\.withRLS)?|\w+Schema\(\)\.table|\w+TableCreator\(\))\(\)$/;
const ENUM = /\.(pgEnum|pgSchema\(\)\.enum)\(\)$/;

// https://orm.drizzle.team/docs/column-types/pg
export function readDrizzleSchema(vm: Interpreter): OrmSchema {
  const declared = vm.calls.filter(({ name }) => TABLE.test(name));
  const isSnake = declared.length > 0 && vm.project.files.mentioning(/casing:\s*["']snake_case/).length > 0;
  const reader: Reader = { vm, rename: isSnake ? ormSnakeCase : (key) => key, builders: new Map() };
  const enums = vm.calls
    .filter(({ name }) => ENUM.test(name))
    .flatMap(({ call }) => {
      const name = stringOf(call.args[0]);
      return name ? [{ name, values: valuesOf(call.args[1]), ...locationOf(call) }] : [];
    });
  const dialect = TABLE.exec(declared[0]?.name ?? "")?.[1]?.replace("pg", "postgres");
  return { tables: declared.flatMap((term) => readTable(reader, term) ?? []), enums, dialect };
}

interface Reader {
  vm: Interpreter;
  rename(key: string): string;
  builders: Map<Value, Value>;
}

function valuesOf(value: Value): string[] {
  return is("struct", value) ? structEntries(value).flatMap(([, one]) => strings(one)) : strings(value);
}

function nameOfTable({ vm }: Reader, term: CallTerm): string | undefined {
  const creator = isCall(term.of) ? term.of.call.args : [];
  return stringOf(invokeCallback(vm, creator, [term.call.args[0]]) ?? term.call.args[0]);
}

function buildersOf({ vm, builders }: Reader, term: CallTerm): Value {
  const given = term.call.args[1];
  if (!builders.has(term))
    builders.set(term, invokeCallback(vm, [given], [{ is: "term", name: "drizzle-orm/pg-core" }]) ?? given);
  return builders.get(term);
}

function nameOfColumn(reader: Reader, table: CallTerm, key: string): string {
  const builder = chainOf(prop(buildersOf(reader, table), key)).find((link) => !isFactory(link));
  return stringOf(builder?.call.args[0]) || reader.rename(key);
}

function isFactory({ name }: CallTerm): boolean {
  return ENUM.test(name) || /\.(customType|pgSchema)\(\)$/.test(name);
}

function readTable(reader: Reader, term: CallTerm): Table | undefined {
  const name = nameOfTable(reader, term);
  if (!name) return undefined;
  const builders = structEntries(buildersOf(reader, term)).filter(([key]) => key !== "...");
  const columns = builders.map(([key, builder]) => readColumn(reader, term, key, builder));
  const extra = invokeCallback(
    reader.vm,
    [term.call.args[2]],
    [struct(columns.map((one) => [one.source_name, one.name]))],
  );
  const constraints = (is("struct", extra) ? structEntries(extra).map(([, one]) => one) : flat(extra)).map(chainOf);
  const over = (kind: RegExp) =>
    constraints
      .filter(([first]) => first && kind.test(methodOf(first)))
      .map(
        (chain) =>
          (chain.find((link) => methodOf(link) === "on") ?? chain[0])?.call.args.flatMap((arg) =>
            strings(prop(arg, "columns") ?? arg),
          ) ?? [],
      );
  for (const [link] of constraints.filter(([first]) => first && methodOf(first) === "foreignKey")) {
    const own = columns.find((one) => one.name === strings(prop(link?.call.args[0], "columns"))[0]);
    const [target] = flat(prop(link?.call.args[0], "foreignColumns"));
    const references = typeof target === "string" ? { table: name, column: target } : referenceTo(reader, target);
    if (own && references) own.references = references;
  }
  return tableOf(name, term.label ?? name, "drizzle", locationOf(term.call), columns, {
    primary: over(/^primaryKey$/)[0],
    unique: over(/^unique(Index)?$/),
  });
}

function referenceTo(reader: Reader, target: Value): Column["references"] {
  if (!is("term", target) || !isCall(target.of) || !target.key) return undefined;
  const table = nameOfTable(reader, target.of);
  return table ? { table, column: nameOfColumn(reader, target.of, target.key) } : undefined;
}

function readColumn(reader: Reader, table: CallTerm, key: string, value: Value): Column {
  const chain = chainOf(value);
  const builder = chain.find((link) => !isFactory(link));
  const factory = chain.findLast(isFactory);
  const step = (name: RegExp) =>
    chain.find((link) => link !== builder && receiverOf(link) && name.test(methodOf(link)));
  const options = builder?.call.args.find((arg) => is("struct", arg));
  const isEnum = factory && ENUM.test(factory.name);
  const custom = stringOf(invokeCallback(reader.vm, [prop(factory?.call.args[0], "dataType")], []))?.replace(
    /\(.*/,
    "",
  );
  const written = isEnum ? "enum" : (custom ?? (builder ? methodOf(builder) : ""));
  const listed = isEnum
    ? valuesOf(factory.call.args[1])
    : strings(prop(options, "enum") ?? (written === "mysqlEnum" ? builder?.call.args[1] : undefined));
  const [pointer, actions] = step(/^references$/)?.call.args ?? [];
  const references = referenceTo(reader, invokeCallback(reader.vm, [pointer], []));
  const on_delete = stringOf(prop(actions, "onDelete"));
  const mode = /^(boolean|timestamp|json)/.exec(stringOf(prop(options, "mode")) ?? "")?.[1] as
    | Column["type"]
    | undefined;
  const isAutoIncrement =
    /serial$/.test(written) ||
    Boolean(step(/AsIdentity$|^autoincrement$/)) ||
    prop(step(/^primaryKey$/)?.call.args[0], "autoIncrement") === true;
  return column(
    nameOfColumn(reader, table, key),
    written,
    locationOf((builder?.call.source === table.call.source ? builder : table).call).line,
    {
      source_name: key,
      type: mode,
      nullable: !step(/^notNull$/) && !isAutoIncrement,
      primary_key: Boolean(step(/^primaryKey$/)),
      unique: Boolean(step(/^unique$/)),
      array: Boolean(step(/^array$/)),
      auto_increment: isAutoIncrement,
      length: numberOf(prop(options, "length") ?? prop(options, "dimensions")),
      precision: numberOf(prop(options, "precision")),
      scale: numberOf(prop(options, "scale")),
      timezone: prop(options, "withTimezone") === true,
      default: defaultOf(step(/^\$?default/)),
      enum_name: isEnum ? stringOf(factory.call.args[0]) : undefined,
      enum_values: listed.length > 0 ? listed : undefined,
      references: references && { ...references, ...(on_delete && { on_delete }) },
    },
  );
}

function defaultOf(step: CallTerm | undefined): Column["default"] {
  if (!step) return undefined;
  const [value] = step.call.args;
  if (methodOf(step) === "defaultNow") return { kind: "now" };
  if (methodOf(step) === "defaultRandom") return { kind: "uuid" };
  const text = isCall(value) && /\.sql(\.raw)?\(\)$/.test(termName(value)) ? stringOf(value.call.args[0]) : undefined;
  return text ? sqlDefault(text.trim()) : valueDefault(value);
}
