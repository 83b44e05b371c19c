import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import {
  argument,
  type CallTerm,
  isCall,
  locationOf,
  methodOf,
  termName,
} from "../../../../sources/app/evaluate/terms.ts";
import {
  ancestry,
  flat,
  is,
  numberOf,
  prop,
  readBinding,
  type Struct,
  stringOf,
  strings,
  structEntries,
  type Value,
} from "../../../../sources/app/evaluate/values.ts";
import type { Column, Table } from "../../../../sources/app/report.ts";
import { unwrapped } from "../../../../sources/app/routes/fields.ts";
import {
  column,
  inheritedColumns,
  type OrmSchema,
  ormSnakeCase,
  sqlDefault,
  tableOf,
  typeNamed,
  valueDefault,
} from "./columns.ts";

const BASE = /^(flask_)?sqlalchemy.*\.(Model|declarative_base\(\)|DeclarativeBase)$|^sqlmodel\.SQLModel$/;
const COLUMN = /^((flask_)?sqlalchemy.*\.(Column|mapped_column)|sqlmodel\.(Field|Column))\(\)$/;
const DANCE = /^flask_dance\..*OAuthConsumerMixin$/;

// https://docs.sqlalchemy.org/en/20/orm/declarative_tables.html
export function readSqlAlchemyModels(vm: Interpreter): OrmSchema {
  const models = vm.classes.filter(isModel);
  const plain = vm.calls
    .filter(({ name }) => /^(flask_)?sqlalchemy.*\.Table\(\)$/.test(name))
    .flatMap((term) => {
      const [name, ...parts] = term.call.args;
      const columns = parts.flatMap((part) =>
        isCall(part) && COLUMN.test(part.name) ? [readColumn("", part, undefined, 0)] : [],
      );
      return typeof name === "string" && name && columns.length > 0
        ? [tableOf(name, term.label ?? name, "sqlalchemy", locationOf(term.call), columns, keysOf(parts))]
        : [];
    });
  return { tables: [...models.flatMap(readModel), ...plain], enums: [] };
}

function isModel(type: Struct): boolean {
  const line = ancestry(type);
  if (readBinding(type.props, "__abstract__") === true || !line.some((one) => BASE.test(termName(one)))) return false;
  if (line.some((one) => termName(one) === "sqlmodel.SQLModel")) return type.class?.named.get("table") === true;
  return (
    type.props.has("__tablename__") ||
    (line.some((one) => termName(one).endsWith(".Model")) &&
      !type.parents.some((one) => is("struct", one) && isModel(one)))
  );
}

function nameOfTable(type: Struct): string {
  const name = type.class?.name ?? "";
  const line = ancestry(type).map(termName);
  const implied = line.some((one) => DANCE.test(one))
    ? `flask_dance_${name.toLowerCase()}`
    : line.includes("sqlmodel.SQLModel")
      ? name.toLowerCase()
      : ormSnakeCase(name);
  return stringOf(readBinding(type.props, "__tablename__")) || implied;
}

function readModel(type: Struct): Table[] {
  if (!type.class) return [];
  const location = locationOf(type.class);
  const isSqlModel = type.class.named.has("table");
  const columns = new Map<string, Column>();
  for (const one of ancestry(type).reverse()) {
    if (DANCE.test(termName(one)))
      for (const made of inheritedColumns(one, location.line)) columns.set(made.name, made);
    // A parent with a table of its own keeps its columns there.
    if (!is("struct", one) || (one !== type && isModel(one))) continue;
    for (const [key, value] of structEntries(one)) {
      const annotation = one.class?.annotations.get(key);
      const inner = isCall(value) ? (argument(value, "sa_column") ?? value) : undefined;
      const isBare =
        !inner &&
        (isSqlModel
          ? annotation !== undefined && !key.startsWith("_")
          : value === undefined && termName(annotation).endsWith("Mapped()"));
      if (isBare || (isCall(inner) && COLUMN.test(inner.name)))
        columns.set(key, readColumn(key, isCall(inner) ? inner : undefined, annotation, location.line));
    }
  }
  return [
    tableOf(
      nameOfTable(type),
      type.class.name,
      "sqlalchemy",
      location,
      [...columns.values()],
      keysOf(flat(prop(type, "__table_args__"))),
    ),
  ];
}

function keysOf(parts: Value[]): { primary: string[] | undefined; unique: string[][] } {
  const over = (kind: string) => parts.flatMap((part) => (isCall(part, kind) ? [part.call.args.flatMap(strings)] : []));
  return { primary: over("PrimaryKeyConstraint")[0], unique: over("UniqueConstraint") };
}

function readColumn(key: string, term: CallTerm | undefined, annotation: Value, line: number): Column {
  const args = term?.call.args ?? [];
  const option = (name: string) => term?.call.named.get(name);
  const foreign = args.find((arg): arg is CallTerm => isCall(arg, "ForeignKey"));
  const given = args.find((arg) => is("term", arg) && arg !== foreign) ?? option("type_") ?? unwrapped(annotation);
  const isArray = isCall(given, "ARRAY");
  const type = isCall(given) && /^(ARRAY|as_mutable)$/.test(methodOf(given)) ? given.call.args[0] : given;
  const sizes = isCall(type) ? type : undefined;
  const written = is("struct", type) ? "Enum" : is("term", type) ? (sizes ? methodOf(sizes) : (type.key ?? "")) : "";
  const members = is("struct", type) ? type : sizes?.call.args[0];
  const values = is("struct", members)
    ? [...members.props.keys()].filter((name) => !is("closure", prop(members, name)))
    : (sizes?.call.args.flatMap(strings) ?? []);
  const kind = typeNamed(written);
  const references = referenceTo(foreign?.call.args[0] ?? option("foreign_key"), foreign);
  const isKey = option("primary_key") === true;
  const inner = isCall(annotation, "Mapped") ? annotation.call.args[0] : annotation;
  const mayBeNull = annotation === undefined || is("list", inner) || termName(inner).endsWith("Optional()");
  const byServer = option("server_default");
  const serverText = stringOf(isCall(byServer, "text") ? byServer.call.args[0] : undefined);
  const fallback = ["default", "default_factory", "server_default"].find((name) => term?.call.named.has(name));
  const name =
    (term?.name.startsWith("sqlmodel.Field") ? undefined : stringOf(args[0])) ?? stringOf(option("name")) ?? key;
  return column(name, written, term ? locationOf(term.call).line : line, {
    source_name: key || name,
    nullable: option("nullable") === true || (option("nullable") !== false && mayBeNull),
    primary_key: isKey,
    unique: option("unique") === true,
    array: isArray,
    auto_increment: isKey && /int/.test(kind) && !references && option("autoincrement") !== false,
    length: kind === "string" ? numberOf((sizes && argument(sizes, "length", 0)) ?? option("max_length")) : undefined,
    precision: kind === "decimal" && sizes ? numberOf(argument(sizes, "precision", 0)) : undefined,
    scale: kind === "decimal" && sizes ? numberOf(argument(sizes, "scale", 1)) : undefined,
    timezone: sizes && argument(sizes, "timezone") === true,
    default: serverText ? sqlDefault(serverText) : fallback ? valueDefault(option(fallback)) : undefined,
    enum_name:
      kind === "enum"
        ? stringOf(sizes && argument(sizes, "name")) ||
          (is("struct", members) ? members.class?.name.toLowerCase() : undefined)
        : undefined,
    enum_values: kind === "enum" ? values : undefined,
    references,
  });
}

function referenceTo(target: Value, foreign: CallTerm | undefined): Column["references"] {
  const on_delete = stringOf(foreign && argument(foreign, "ondelete"))?.toLowerCase();
  const [table, name] = stringOf(target)?.split(".").slice(-2) ?? [];
  if (table && name) return { table, column: name, ...(on_delete && { on_delete }) };
  // `ForeignKey(User.id)` names the column itself, which knows the class that it was assigned in.
  const owner = isCall(target) ? target.holder : undefined;
  return owner && isCall(target) && target.label
    ? {
        table: nameOfTable(owner),
        column: stringOf(target.call.args[0]) ?? target.label,
        ...(on_delete && { on_delete }),
      }
    : undefined;
}
