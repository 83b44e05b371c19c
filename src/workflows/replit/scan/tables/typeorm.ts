import { groupBy, remember } from "../../../../data/lists.ts";
import { callBack } from "../evaluate/calls.ts";
import { type Mark, marksOf } from "../evaluate/decorators.ts";
import type { Machine } from "../evaluate/machine.ts";
import {
  entriesOf,
  is,
  lineage,
  numberOf,
  placeOf,
  prop,
  type Struct,
  stringOf,
  strings,
  type Value,
} from "../evaluate/values.ts";
import { PACKAGES } from "../findings/catalogue.ts";
import type { Column, Table } from "../report.ts";
import { column, type Schema, snakeCase, sqlDefault, tableOf, valueDefault } from "./columns.ts";

/** What a column with no type of its own is, by the type of its field. */
const OF_FIELD = new Map(
  Object.entries({ string: "varchar", number: "integer", boolean: "boolean", Date: "timestamp" }),
);
const DIALECT = /\btype:\s*["'](?:better-)?(postgres|mysql|mariadb|sqlite)/;

interface Entity {
  name: string;
  type: Struct;
  /** The decorators on each field, inherited ones first. */
  fields: Mark[][];
}

// Names are those of https://github.com/typeorm/typeorm/blob/281bfba42a/src/naming-strategy/DefaultNamingStrategy.ts
export function typeorm(machine: Machine): Schema {
  const marks = marksOf(machine, /^typeorm\./);
  const entities = [...marks].flatMap(([type, own]): Entity[] => {
    const given = own.find(({ name }) => name === "Entity")?.made.call.args;
    if (!given) return [];
    const all = lineage(type)
      .reverse()
      .flatMap((one) => (is("struct", one) && marks.get(one)) || []);
    const onFields = all.filter(({ member }) => member);
    const name = stringOf(prop(given[0], "name") ?? given[0]) || snakeCase(type.class?.name ?? "");
    return name ? [{ name, type, fields: [...groupBy(onFields, ({ member }) => member).values()] }] : [];
  });
  const configs = entities.length > 0 ? machine.project.files.mentioning(/typeorm/i) : [];
  // Its settings may be in a file that is not committed, and it loads its driver by itself.
  const listed = machine.project.manifests.flatMap(({ dependencies }) => dependencies);
  const dialect =
    configs.map(({ text }) => DIALECT.exec(text)?.[1]).find(Boolean) ??
    Object.keys(PACKAGES.databases).find((name) => PACKAGES.databases[name]?.some((one) => listed.includes(one)));
  const byType = groupBy<Entity, Value>(entities, ({ type }) => type);
  const byName = groupBy<Entity, Value>(entities, ({ type }) => type.class?.name);
  const keys = new Map<Entity, Column | undefined>();
  const keyOf = (entity: Entity) =>
    remember(keys, entity, () => ownColumns(machine, entity).find(({ primary_key }) => primary_key));
  const targetOf = ({ made }: Mark) => {
    const [given] = made.call.args;
    const target = callBack(machine, [given], []) ?? given;
    return (byType.get(target) ?? byName.get(target))?.[0];
  };
  return {
    tables: entities.flatMap((entity) => readEntity(machine, entity, targetOf, keyOf)),
    enums: [],
    dialect: dialect?.replace("mariadb", "mysql"),
  };
}

const named = (marks: Mark[], name: RegExp) => marks.find((mark) => name.test(mark.name));
const optionsOf = (mark: Mark | undefined): Value => mark?.made.call.args.findLast((arg) => is("struct", arg));

function ownColumns(machine: Machine, { fields }: Entity): Column[] {
  return fields.flatMap((marks) => {
    const mark = named(marks, /^(?!Join|Virtual).*Column$/);
    return mark ? [readColumn(machine, mark)] : [];
  });
}

function readEntity(
  machine: Machine,
  entity: Entity,
  targetOf: (mark: Mark) => Entity | undefined,
  keyOf: (entity: Entity) => Column | undefined,
): Table[] {
  const columns = new Map(ownColumns(machine, entity).map((one) => [one.name, one]));
  const joins: Table[] = [];
  for (const marks of entity.fields) {
    const relation = named(marks, /^(ManyToOne|OneToOne|ManyToMany)$/);
    const target = relation && targetOf(relation);
    if (!relation || !target) continue;
    const [join, place] = [named(marks, /^Join(Column|Table)$/), placeOf(relation.made.call)];
    const pointer = (stem: string, to: Entity, options: Value, more: Partial<Column>) => {
      const key = keyOf(to);
      const implied = `${stem}_${key?.source_name ?? "id"}`.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
      const references = { table: to.name, column: key?.name ?? "id" };
      return column(stringOf(prop(options, "name")) || implied, key?.source_type ?? "", place.line, {
        references,
        ...more,
      });
    };
    if (relation.name === "ManyToMany" && join) {
      const name =
        stringOf(prop(optionsOf(join), "name")) || snakeCase(`${entity.name}_${relation.member}_${target.name}`);
      const ends = [
        pointer(entity.name, entity, prop(optionsOf(join), "joinColumn"), { primary_key: true }),
        pointer(target.name, target, prop(optionsOf(join), "inverseJoinColumn"), { primary_key: true }),
      ];
      joins.push(tableOf(name, name, "typeorm", place, ends));
    } else if (relation.name === "ManyToOne" || join) {
      const nullable = prop(optionsOf(relation), "nullable") !== false;
      const made = pointer(relation.member ?? "", target, optionsOf(join), {
        nullable,
        unique: relation.name === "OneToOne",
      });
      // A field may hold the key beside the relation, and both are one column.
      const field = columns.get(made.name);
      columns.set(made.name, field ? { ...field, type: made.type, references: made.references } : made);
    }
  }
  const { class: declared } = entity.type;
  return declared
    ? [
        tableOf(entity.name, declared.name || entity.name, "typeorm", placeOf(declared), [...columns.values()]),
        ...joins,
      ]
    : [];
}

function readColumn(machine: Machine, mark: Mark): Column {
  const { name: kind, made, member = "", declared = "" } = mark;
  const option = (key: string) => prop(optionsOf(mark), key);
  const stated = stringOf(option("type") ?? made.call.args[0])?.replace(/^(increment|identity)$/, "integer");
  const usual = kind.endsWith("DateColumn") ? "timestamp" : (OF_FIELD.get(declared) ?? "varchar");
  const written = stated ?? (kind === "PrimaryGeneratedColumn" ? "integer" : usual);
  const isGenerated = kind === "PrimaryGeneratedColumn";
  const values = [...strings(option("enum")), ...entriesOf(option("enum")).flatMap(([, value]) => strings(value))];
  return column(stringOf(option("name")) || member, written, placeOf(made.call).line, {
    source_name: member,
    primary_key: kind.startsWith("Primary"),
    auto_increment: isGenerated && written !== "uuid",
    nullable: option("nullable") === true || kind === "DeleteDateColumn",
    unique: option("unique") === true,
    array: option("array") === true,
    length: numberOf(option("length")),
    precision: numberOf(option("precision")),
    scale: numberOf(option("scale")),
    timezone: /tz$|with time zone/.test(written),
    default: isGenerated && written === "uuid" ? { kind: "uuid" } : defaultOf(machine, kind, option("default")),
    enum_values: values.length > 0 ? values : undefined,
  });
}

/** A function gives SQL. */
function defaultOf(machine: Machine, kind: string, given: Value): Column["default"] {
  if (/^(Create|Update)DateColumn$/.test(kind)) return { kind: "now" };
  const sql = stringOf(callBack(machine, [given], []));
  if (sql) return sqlDefault(sql);
  return given === undefined ? undefined : valueDefault(given);
}
