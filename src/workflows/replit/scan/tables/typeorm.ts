import { groupBy, remember } from "../../../../data/lists.ts";
import { PACKAGES } from "../../../../sources/app/catalogue.ts";
import { invokeCallback } from "../../../../sources/app/evaluate/calls.ts";
import { type DecoratorUse, decoratorsOf } from "../../../../sources/app/evaluate/decorators.ts";
import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import { locationOf } from "../../../../sources/app/evaluate/terms.ts";
import {
  ancestry,
  is,
  numberOf,
  prop,
  type Struct,
  stringOf,
  strings,
  structEntries,
  type Value,
} from "../../../../sources/app/evaluate/values.ts";
import type { Column, Table } from "../../../../sources/app/report.ts";
import { column, type OrmSchema, ormSnakeCase, sqlDefault, tableOf, valueDefault } from "./columns.ts";

/** What a column with no type of its own is, by the type of its field. */
const OF_FIELD = new Map(
  Object.entries({ string: "varchar", number: "integer", boolean: "boolean", Date: "timestamp" }),
);
const DIALECT = /\btype:\s*["'](?:better-)?(postgres|mysql|mariadb|sqlite)/;

interface Entity {
  name: string;
  type: Struct;
  /** The decorators on each field, inherited ones first. */
  fields: DecoratorUse[][];
}

// Names are those of https://github.com/typeorm/typeorm/blob/281bfba42a/src/naming-strategy/DefaultNamingStrategy.ts
export function readTypeOrmEntities(vm: Interpreter): OrmSchema {
  const decorators = decoratorsOf(vm, /^typeorm\./);
  const entities = [...decorators].flatMap(([type, own]): Entity[] => {
    const given = own.find(({ name }) => name === "Entity")?.term.call.args;
    if (!given) return [];
    const all = ancestry(type)
      .reverse()
      .flatMap((one) => (is("struct", one) && decorators.get(one)) || []);
    const onFields = all.filter(({ member }) => member);
    const name = stringOf(prop(given[0], "name") ?? given[0]) || ormSnakeCase(type.class?.name ?? "");
    return name ? [{ name, type, fields: [...groupBy(onFields, ({ member }) => member).values()] }] : [];
  });
  const configs = entities.length > 0 ? vm.project.files.mentioning(/typeorm/i) : [];
  // Its settings may be in a file that is not committed, and it loads its driver by itself.
  const listed = vm.project.manifests.flatMap(({ dependencies }) => dependencies);
  const dialect =
    configs.map(({ text }) => DIALECT.exec(text)?.[1]).find(Boolean) ??
    Object.keys(PACKAGES.databases).find((name) => PACKAGES.databases[name]?.some((one) => listed.includes(one)));
  const byType = groupBy<Entity, Value>(entities, ({ type }) => type);
  const byName = groupBy<Entity, Value>(entities, ({ type }) => type.class?.name);
  const keys = new Map<Entity, Column | undefined>();
  const keyOf = (entity: Entity) =>
    remember(keys, entity, () => ownColumns(vm, entity).find(({ primary_key }) => primary_key));
  const targetOf = ({ term }: DecoratorUse) => {
    const [given] = term.call.args;
    const target = invokeCallback(vm, [given], []) ?? given;
    return (byType.get(target) ?? byName.get(target))?.[0];
  };
  return {
    tables: entities.flatMap((entity) => readEntity(vm, entity, targetOf, keyOf)),
    enums: [],
    dialect: dialect?.replace("mariadb", "mysql"),
  };
}

const named = (decorators: DecoratorUse[], name: RegExp) => decorators.find((decorator) => name.test(decorator.name));
const optionsOf = (decorator: DecoratorUse | undefined): Value =>
  decorator?.term.call.args.findLast((arg) => is("struct", arg));

function ownColumns(vm: Interpreter, { fields }: Entity): Column[] {
  return fields.flatMap((decorators) => {
    const decorator = named(decorators, /^(?!Join|Virtual).*Column$/);
    return decorator ? [readColumn(vm, decorator)] : [];
  });
}

function readEntity(
  vm: Interpreter,
  entity: Entity,
  targetOf: (decorator: DecoratorUse) => Entity | undefined,
  keyOf: (entity: Entity) => Column | undefined,
): Table[] {
  const columns = new Map(ownColumns(vm, entity).map((one) => [one.name, one]));
  const joins: Table[] = [];
  for (const decorators of entity.fields) {
    const relation = named(decorators, /^(ManyToOne|OneToOne|ManyToMany)$/);
    const target = relation && targetOf(relation);
    if (!relation || !target) continue;
    const [join, location] = [named(decorators, /^Join(Column|Table)$/), locationOf(relation.term.call)];
    const foreignKey = (stem: string, to: Entity, options: Value, more: Partial<Column>) => {
      const key = keyOf(to);
      const implied = `${stem}_${key?.source_name ?? "id"}`.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
      const references = { table: to.name, column: key?.name ?? "id" };
      return column(stringOf(prop(options, "name")) || implied, key?.source_type ?? "", location.line, {
        references,
        ...more,
      });
    };
    if (relation.name === "ManyToMany" && join) {
      const name =
        stringOf(prop(optionsOf(join), "name")) || ormSnakeCase(`${entity.name}_${relation.member}_${target.name}`);
      const ends = [
        foreignKey(entity.name, entity, prop(optionsOf(join), "joinColumn"), { primary_key: true }),
        foreignKey(target.name, target, prop(optionsOf(join), "inverseJoinColumn"), { primary_key: true }),
      ];
      joins.push(tableOf(name, name, "typeorm", location, ends));
    } else if (relation.name === "ManyToOne" || join) {
      const nullable = prop(optionsOf(relation), "nullable") !== false;
      const key = foreignKey(relation.member ?? "", target, optionsOf(join), {
        nullable,
        unique: relation.name === "OneToOne",
      });
      // A field may hold the key beside the relation, and both are one column.
      const field = columns.get(key.name);
      columns.set(key.name, field ? { ...field, type: key.type, references: key.references } : key);
    }
  }
  const { class: declared } = entity.type;
  return declared
    ? [
        tableOf(entity.name, declared.name || entity.name, "typeorm", locationOf(declared), [...columns.values()]),
        ...joins,
      ]
    : [];
}

function readColumn(vm: Interpreter, decorator: DecoratorUse): Column {
  const { name: kind, term, member = "", fieldType = "" } = decorator;
  const option = (key: string) => prop(optionsOf(decorator), key);
  const stated = stringOf(option("type") ?? term.call.args[0])?.replace(/^(increment|identity)$/, "integer");
  const usual = kind.endsWith("DateColumn") ? "timestamp" : (OF_FIELD.get(fieldType) ?? "varchar");
  const written = stated ?? (kind === "PrimaryGeneratedColumn" ? "integer" : usual);
  const isGenerated = kind === "PrimaryGeneratedColumn";
  const values = [...strings(option("enum")), ...structEntries(option("enum")).flatMap(([, value]) => strings(value))];
  return column(stringOf(option("name")) || member, written, locationOf(term.call).line, {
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
    default: isGenerated && written === "uuid" ? { kind: "uuid" } : defaultOf(vm, kind, option("default")),
    enum_values: values.length > 0 ? values : undefined,
  });
}

/** A function gives SQL. */
function defaultOf(vm: Interpreter, kind: string, given: Value): Column["default"] {
  if (/^(Create|Update)DateColumn$/.test(kind)) return { kind: "now" };
  const sql = stringOf(invokeCallback(vm, [given], []));
  if (sql) return sqlDefault(sql);
  return given === undefined ? undefined : valueDefault(given);
}
