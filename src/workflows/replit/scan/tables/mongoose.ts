import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import { type CallTerm, isCall, locationOf, methodOf, termName } from "../../../../sources/app/evaluate/terms.ts";
import {
  flat,
  is,
  prop,
  stringOf,
  strings,
  structEntries,
  type Value,
} from "../../../../sources/app/evaluate/values.ts";
import type { Column, Table } from "../../../../sources/app/report.ts";
import { column, type OrmSchema, plural, tableOf, valueDefault } from "./columns.ts";

// https://mongoosejs.com/docs/schematypes.html
export function readMongooseModels(vm: Interpreter): OrmSchema {
  const models = vm.calls.filter(
    (term) => term.name.startsWith("mongoose") && methodOf(term) === "model" && term.call.args.length > 1,
  );
  const collections = new Map(models.map((term) => [term.call.args[0], collectionOf(term)]));
  return {
    tables: models.flatMap((term) => readModel(term, collections)),
    enums: [],
    dialect: models.length > 0 ? "mongodb" : undefined,
  };
}

function collectionOf({ call }: CallTerm): string {
  const [name, schema, given] = call.args;
  const option = isCall(schema) ? prop(schema.call.args[1], "collection") : undefined;
  return stringOf(given) || stringOf(option) || plural(String(name).toLowerCase());
}

function readModel(term: CallTerm, collections: Map<Value, string>): Table[] {
  const [name, schema] = term.call.args;
  if (typeof name !== "string" || name === "") return [];
  const [paths, options] = isCall(schema) ? schema.call.args : [schema];
  const location = locationOf((isCall(schema) ? schema : term).call);
  const own = structEntries(paths)
    .filter(([key]) => key !== "...")
    .map(([key, value]) => readColumn(key, value, location.line, collections));
  const timestamps = prop(options, "timestamps");
  const timestampKeys = (timestamps ? ["createdAt", "updatedAt"] : [])
    .filter((key) => prop(timestamps, key) !== false)
    .map((key) => stringOf(prop(timestamps, key)) ?? key);
  const implied = [
    column("_id", "ObjectId", location.line, {}),
    ...own,
    ...timestampKeys.map((key) => column(key, "Date", location.line, { type: "timestamp", default: { kind: "now" } })),
  ];
  const written = new Set(own);
  const columns = implied.filter((one) => written.has(one) || prop(paths, one.name) === undefined);
  return [tableOf(collectionOf(term), name, "mongoose", location, columns, { primary: ["_id"] })];
}

function readColumn(key: string, value: Value, line: number, collections: Map<Value, string>): Column {
  const [outer] = is("list", value) ? value.items : [value];
  // `{ type: { type: String } }` is a nested document that has a field called type.
  const spec = is("struct", outer) && outer.props.has("type") && !is("struct", prop(outer, "type")) ? outer : undefined;
  const declared = spec ? prop(spec, "type") : outer;
  const [type] = flat(declared);
  const written =
    stringOf(type) ?? (is("term", type) && !isCall(type) ? (termName(type).split(".").at(-1) ?? "") : "Object");
  const values = strings(prop(spec, "enum", "values") ?? prop(spec, "enum"));
  const target = stringOf(prop(spec, "ref"));
  return column(key, written, line, {
    type: written === "Date" ? "timestamp" : undefined,
    nullable: flat(prop(spec, "required"))[0] !== true,
    unique: prop(spec, "unique") === true,
    array: is("list", value) || is("list", declared) || written === "Array",
    default: spec?.props.has("default") ? valueDefault(prop(spec, "default")) : undefined,
    enum_values: values.length > 0 ? values : undefined,
    references: target ? { table: collections.get(target) ?? plural(target.toLowerCase()), column: "_id" } : undefined,
  });
}
