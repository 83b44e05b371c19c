import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import { isCall, locationOf, methodOf, termName } from "../../../../sources/app/evaluate/terms.ts";
import {
  is,
  numberOf,
  prop,
  stringOf,
  strings,
  structEntries,
  type Value,
} from "../../../../sources/app/evaluate/values.ts";
import type { Column } from "../../../../sources/app/report.ts";
import { column, type OrmSchema, ormSnakeCase, plural, tableOf, valueDefault } from "./columns.ts";

// https://sequelize.org/docs/v6/core-concepts/model-basics/
export function readSequelizeModels(vm: Interpreter): OrmSchema {
  const tables = vm.calls.flatMap((term) => {
    const isInit = term.name === "sequelize.Model.init()";
    if (!isInit && !(term.name.startsWith("sequelize") && methodOf(term) === "define")) return [];
    const [given, attributes, options] = isInit ? [undefined, ...term.call.args] : term.call.args;
    const name = stringOf(given ?? prop(options, "modelName")) || term.of?.owner?.class?.name;
    if (!name) return [];
    const location = locationOf(term.call);
    const rename = prop(options, "underscored") === true ? ormSnakeCase : (key: string) => key;
    const own = structEntries(attributes).map(([key, value]) => readColumn(key, rename(key), value, location.line));
    const autoId = own.some((one) => one.primary_key)
      ? []
      : [column("id", "INTEGER", location.line, { primary_key: true, auto_increment: true })];
    const timestamps = (prop(options, "timestamps") === false ? [] : ["createdAt", "updatedAt"])
      .filter((key) => prop(options, key) !== false && prop(attributes, key) === undefined)
      .map((key) =>
        column(stringOf(prop(options, key)) ?? rename(key), "DATE", location.line, {
          source_name: key,
          type: "timestamp",
          default: { kind: "now" },
        }),
      );
    const table =
      stringOf(prop(options, "tableName")) || (prop(options, "freezeTableName") === true ? name : rename(plural(name)));
    return [tableOf(table, name, "sequelize", location, [...autoId, ...own, ...timestamps])];
  });
  return { tables, enums: [] };
}

function readColumn(key: string, name: string, value: Value, line: number): Column {
  const type = prop(value, "type") ?? value;
  const written = termName(type).replaceAll("()", "").split(".").at(-1) ?? "";
  const args = isCall(type) ? type.call.args : [];
  const table = stringOf(prop(value, "references", "model"));
  return column(stringOf(prop(value, "field")) ?? name, written, line, {
    source_name: key,
    type: written === "DATE" ? "timestamp" : undefined,
    nullable: prop(value, "allowNull") !== false,
    primary_key: prop(value, "primaryKey") === true,
    unique: prop(value, "unique") === true,
    auto_increment: prop(value, "autoIncrement") === true,
    length: written === "STRING" ? numberOf(args[0]) : undefined,
    default:
      is("struct", value) && value.props.has("defaultValue") ? valueDefault(prop(value, "defaultValue")) : undefined,
    enum_values: written === "ENUM" ? args.flatMap(strings) : undefined,
    references: table ? { table, column: stringOf(prop(value, "references", "key")) || "id" } : undefined,
  });
}
