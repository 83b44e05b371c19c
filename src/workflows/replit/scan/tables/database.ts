import { posix } from "node:path";
import picomatch from "picomatch";
import { stringValue, templateText, walkAst } from "../../../../code/ast.ts";
import { distinct, distinctBy, sortedBy } from "../../../../data/lists.ts";
import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import { loadModule } from "../../../../sources/app/evaluate/modules.ts";
import { prop, strings } from "../../../../sources/app/evaluate/values.ts";
import type { AppProject } from "../../../../sources/app/project/project.ts";
import { locationKey, type ScanReport, type Table } from "../../../../sources/app/report.ts";
import { packagesOf } from "../findings/packages.ts";
import type { OrmSchema } from "./columns.ts";
import { databaseTypes } from "./database-types.ts";
import { readDjangoModels } from "./django.ts";
import { readDrizzleSchema } from "./drizzle.ts";
import { readMongooseModels } from "./mongoose.ts";
import { readPrismaSchema } from "./prisma.ts";
import { readSequelizeModels } from "./sequelize.ts";
import { fromSql, type SqlScript } from "./sql.ts";
import { readSqlAlchemyModels } from "./sqlalchemy.ts";
import { readTypeOrmEntities } from "./typeorm.ts";

/** Each ORM's reader, and what a file that declares its tables holds. */
const ORMS: [read: (vm: Interpreter) => OrmSchema, declares?: RegExp][] = [
  [readDrizzleSchema, /drizzle-orm\/\w+-core/],
  [readPrismaSchema],
  [readSqlAlchemyModels, /\b(Column|mapped_column)\(|\btable=True/],
  [readDjangoModels, /\bmodels\.(Model|\w+Field)\b|\bAbstract(Base)?User\)/],
  [readMongooseModels, /\bmodel(<[^\n(]{0,200}>)?\(\s{0,40}["'`]/],
  [readSequelizeModels, /\bDataTypes\./],
  [readTypeOrmEntities, /@Entity\(/],
];
const MIGRATION = /(^|\/)(migrations?|alembic|versions)\//;

/** `used` holds the files that the app reaches. */
export function readDatabase(vm: Interpreter, used: Set<string>): ScanReport["database"] {
  const { project } = vm;
  for (const [, declares] of ORMS) {
    for (const { path } of declares ? project.files.mentioning(declares) : [])
      if (!MIGRATION.test(path)) loadModule(vm, path);
  }
  const wired = new Set([...used, ...project.imports.reach(drizzleSchemas(vm))]);
  const schemas = ORMS.map(([read]) => read(vm)).filter(({ tables }) => tables.length > 0);
  const declared = sortedBy(
    schemas.flatMap(({ tables }) => tables),
    locationKey,
  );
  const written = fromSql(sqlScripts(project, wired));
  const isWired = ({ file, orm }: Table) => wired.has(file) || /^(prisma|django|typeorm)$/.test(orm);
  const hasWired = declared.some(isWired) || written.tables.some(isWired);
  const modelled = declared.filter((table) => isWired(table) || !hasWired);
  // Beside an ORM, SQL files are its migrations or a dump. SQL that the app itself runs adds tables, and so does a query.
  const queried = written.tables.some(({ file }) => file.endsWith(".sql")) ? queriedNames(project) : new Set();
  const plain = written.tables.filter(
    ({ file, name }) =>
      wired.has(file) ||
      (file.endsWith(".sql") && queried.has(name.toLowerCase())) ||
      (modelled.length === 0 && (file.endsWith(".sql") || !hasWired)),
  );
  const byName = (tables: Table[]) => distinctBy(tables, ({ name }) => name.toLowerCase());
  const tables = byName([...sortedBy(modelled, ({ file }) => (used.has(file) ? "a" : "b")), ...plain]);
  const kept = new Set(tables);
  const inUse = schemas.filter((schema) => schema.tables.some((table) => kept.has(table)));
  const orm = sortedBy(inUse, (schema) => (schema.tables.some(({ file }) => used.has(file)) ? "a" : "b"))[0];
  const drivers = packagesOf(project, "databases", used);
  const types = databaseTypes(project, used, drivers, orm);
  return {
    type: types[0] ?? "none",
    // Beside MongoDB, Drizzle's tables give the code only its types.
    orm: types[0] === "mongodb" && orm?.dialect !== "mongodb" ? null : (orm?.tables[0]?.orm ?? null),
    driver: drivers.find(({ name }) => name === types[0])?.package ?? null,
    types,
    schema_files: distinct(tables.map(({ file }) => file)),
    tables,
    unused_tables: byName([...tables, ...declared, ...written.tables]).slice(tables.length),
    enums: distinctBy(
      [...inUse.flatMap(({ enums }) => enums), ...(plain.length > 0 ? written.enums : [])],
      ({ name }) => name,
    ),
    collections: collections(project, types),
  };
}

/** What drizzle-kit pushes to the database, whether or not the app imports it. */
function drizzleSchemas(vm: Interpreter): string[] {
  const paths = [...vm.project.files.sources.keys()];
  return paths
    .filter((path) => /(^|\/)drizzle\.config\.\w+$/.test(path))
    .flatMap((path) => {
      const exported = loadModule(vm, path);
      const config = prop(exported, "default") ?? exported;
      const given = typeof config === "object" && config?.is === "term" ? config.call?.args[0] : config;
      const globs = strings(prop(given, "schema")).map((glob) =>
        glob.startsWith("/") ? glob.slice(1) : posix.join(posix.dirname(path), glob),
      );
      const matches = picomatch(
        globs.filter(Boolean).flatMap((glob) => [glob.slice(0, 300), `${glob.slice(0, 300)}/**`]),
      );
      return paths.filter((one) => matches(one));
    });
}

function sqlScripts({ files }: AppProject, wired: Set<string>): SqlScript[] {
  const changes = /\b(create|alter)\s+table\b/i;
  const inCode = sortedBy(files.mentioning(changes), ({ path }) => (wired.has(path) ? "a" : "b")).flatMap((file) => {
    const scripts: SqlScript[] = [];
    walkAst(file.tree(), (node, parent) => {
      const [first] = node.kind === "template" ? node.parts : [node];
      const sql = templateText(node, "?");
      if (first?.kind === "string" && sql && parent?.kind !== "template" && changes.test(sql))
        scripts.push({ file, sql, at: first.at });
    });
    return scripts;
  });
  const creating = (script: SqlScript) => (/\bcreate\s+table/i.test(script.sql) ? "a" : "b");
  return [
    ...sortedBy(inCode, creating).filter(({ file }) => wired.has(file.path)),
    ...files.named(/\.sql$/i).map((file) => ({ file, sql: file.text, at: 0 })),
    ...inCode.filter(({ file }) => !wired.has(file.path)),
  ];
}

/** The tables that code names in SQL of its own, or to a query builder as in `from("orders")`. */
function queriedNames({ files }: AppProject): Set<string> {
  const query = /(?:\b(?:FROM|JOIN|INTO|UPDATE)\s{1,40}(?:public\.)?"?|\.(?:from|table)\(["'])(\w+)/g;
  const names = new Set<string>();
  for (const { path, text } of files.sources.values())
    for (const [, name = ""] of /migrat/i.test(path) ? [] : text.matchAll(query)) names.add(name.toLowerCase());
  return names;
}

function collections({ files }: AppProject, types: string[]): ScanReport["database"]["collections"] {
  const found: ScanReport["database"]["collections"] = [];
  for (const source of types.includes("mongodb") ? files.mentioning(/collection\b/) : []) {
    walkAst(source.tree(), (node) => {
      const isCall =
        node.kind === "call" &&
        node.callee.kind === "member" &&
        /^(get_)?collection$/.test(stringValue(node.callee.key) ?? "");
      const name = isCall ? stringValue(node.args[0]) : undefined;
      if (isCall && name) found.push({ name, ...source.locationAt(node.at) });
    });
  }
  return distinctBy(found, ({ name }) => name);
}
