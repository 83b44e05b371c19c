import { groupBy, remember } from "../../../../data/lists.ts";
import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import {
  argument,
  type CallTerm,
  inherits,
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
import { column, inheritedColumns, type OrmSchema, tableOf, valueDefault } from "./columns.ts";

const MODEL = /^django\.(db\.models\.Model|contrib\.auth\.(models|base_user)\.Abstract(Base)?User)$/;

// https://docs.djangoproject.com/en/stable/ref/models/fields/
export function readDjangoModels(vm: Interpreter): OrmSchema {
  const models = vm.classes.filter(isConcrete);
  const byName = groupBy(models, (model) => model.class?.name);
  const userModel = vm.project.files
    .mentioning(/^AUTH_USER_MODEL\b/m)[0]
    ?.text.match(/^AUTH_USER_MODEL\s*=\s*["']([\w.]+)/m)?.[1];
  const targetOf = (value: Value, from: Struct): Struct | undefined => {
    const name = stringOf(value) ?? (/AUTH_USER_MODEL$|get_user_model/.test(termName(value)) ? userModel : undefined);
    if (is("struct", value) || name === "self") return is("struct", value) ? value : from;
    const named = byName.get(name?.split(".").at(-1)) ?? [];
    return named.find((model) => appOf(model) === (name?.includes(".") ? name.split(".")[0] : appOf(from))) ?? named[0];
  };
  return { tables: models.flatMap((model) => readModel(model, (value) => targetOf(value, model))), enums: [] };
}

function meta(type: Struct, key: string): Value {
  const options = readBinding(type.props, "Meta");
  return is("struct", options) ? readBinding(options.props, key) : undefined;
}

function isConcrete(type: Value): boolean {
  return is("struct", type) && inherits(type, MODEL) && meta(type, "abstract") !== true && meta(type, "proxy") !== true;
}

function appOf(type: Struct): string {
  return (
    stringOf(meta(type, "app_label")) ??
    /([^/]+)\/(models\/.*|[^/]+)$/.exec(type.class?.source.path.replace(/\/models\/.*/, "/models.py") ?? "")?.[1] ??
    "app"
  );
}

function nameOfTable(type: Struct | undefined): string {
  return type ? stringOf(meta(type, "db_table")) || `${appOf(type)}_${type.class?.name.toLowerCase()}` : "auth_user";
}

function fieldsOf(type: Struct): [string, CallTerm][] {
  const shared = ancestry(type)
    .filter((one) => one === type || !isConcrete(one))
    .reverse();
  return [...new Map(shared.flatMap(structEntries))].filter(
    (entry): entry is [string, CallTerm] => isCall(entry[1]) && /Field$|^(Tree)?ForeignKey$/.test(methodOf(entry[1])),
  );
}

const keyFields = new WeakMap<Struct, [string, CallTerm] | undefined>();

function keyOf(type: Struct | undefined): { name: string; written: string } {
  const find = (model: Struct) => fieldsOf(model).find(([, one]) => argument(one, "primary_key") === true);
  const [name = "id", field] = (type && remember(keyFields, type, () => find(type))) ?? [];
  return { name, written: field ? methodOf(field) : type ? "BigAutoField" : "AutoField" };
}

function foreignKey(
  name: string,
  target: Struct | undefined,
  line: number,
  more: Parameters<typeof column>[3] = {},
  on_delete = "cascade",
): Column {
  const key = keyOf(target);
  return column(name, key.written, line, {
    ...more,
    references: { table: nameOfTable(target), column: key.name, on_delete },
  });
}

function readModel(type: Struct, targetOf: (value: Value) => Struct | undefined): Table[] {
  if (!type.class) return [];
  const location = locationOf(type.class);
  const [name, lower] = [nameOfTable(type), type.class.name.toLowerCase()];
  const fields = fieldsOf(type);
  const autoId = column("id", "BigAutoField", location.line, { primary_key: true, auto_increment: true });
  const own = fields
    .filter(([, field]) => methodOf(field) !== "ManyToManyField")
    .map(([key, field]) => readColumn(key, field, targetOf));
  const parent = type.parents.find((one): one is Struct => isConcrete(one));
  const implied = parent
    ? foreignKey(`${parent.class?.name.toLowerCase()}_ptr_id`, parent, location.line, { primary_key: true })
    : autoId;
  const columns = [
    ...(own.some((one) => one.primary_key) ? [] : [implied]),
    ...inheritedColumns(type, location.line).filter(({ name }) => prop(type, name) === undefined),
    ...own,
  ];
  const together = meta(type, "unique_together");
  const groups = [
    ...(is("list", together) && is("list", together.items[0]) ? together.items : [together]),
    ...flat(meta(type, "constraints")).map((one) =>
      isCall(one, "UniqueConstraint") ? argument(one, "fields") : undefined,
    ),
  ];
  const unique = groups.map((group) =>
    strings(group).flatMap((key) => columns.find((one) => one.source_name === key)?.name ?? []),
  );
  const joins = fields
    .filter(([, field]) => methodOf(field) === "ManyToManyField" && !field.call.named.has("through"))
    .map(([key, field]) => {
      const target = targetOf(argument(field, "to", 0));
      const other = target?.class?.name.toLowerCase() ?? "user";
      const [from, to] = target === type ? [`from_${lower}_id`, `to_${lower}_id`] : [`${lower}_id`, `${other}_id`];
      const { line } = locationOf(field.call);
      return tableOf(
        `${name}_${key}`,
        `${type.class?.name}_${key}`,
        "django",
        { ...location, line },
        [autoId, foreignKey(from, type, line), foreignKey(to, target, line)],
        { unique: [[from, to]] },
      );
    });
  return [tableOf(name, type.class.name, "django", location, columns, { unique }), ...joins];
}

function readColumn(key: string, term: CallTerm, targetOf: (value: Value) => Struct | undefined): Column {
  const option = (name: string) => argument(term, name);
  const base = methodOf(term) === "ArrayField" ? argument(term, "base_field", 0) : undefined;
  const written = methodOf(isCall(base) ? base : term);
  const { line } = locationOf(term.call);
  const shared = {
    source_name: key,
    nullable: option("null") === true,
    primary_key: option("primary_key") === true,
    unique: option("unique") === true || written === "OneToOneField",
  };
  const name = stringOf(option("db_column"));
  if (/ForeignKey$|^OneToOneField$/.test(written)) {
    const action =
      termName(argument(term, "on_delete", 1))
        .split(".")
        .at(-1)
        ?.toLowerCase()
        .replace("_", " ") || "cascade";
    return foreignKey(name ?? `${key}_id`, targetOf(argument(term, "to", 0)), line, shared, action);
  }
  const choices = option("choices");
  const values = is("list", choices) ? choices.items.flatMap((pair) => strings(pair)[0] ?? []) : [];
  const isStamped = option("auto_now_add") === true || option("auto_now") === true;
  return column(name ?? key, written, line, {
    ...shared,
    array: base !== undefined,
    auto_increment: written.endsWith("AutoField"),
    length: numberOf(option("max_length")),
    precision: numberOf(option("max_digits")),
    scale: numberOf(option("decimal_places")),
    default: isStamped
      ? { kind: "now" }
      : term.call.named.has("default")
        ? valueDefault(flat(option("default"))[0] ?? option("default"))
        : undefined,
    enum_values: values.length > 0 ? values : undefined,
  });
}
