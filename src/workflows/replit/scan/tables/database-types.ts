import { distinct } from "../../../../data/lists.ts";
import { valueAt } from "../../../../data/values.ts";
import { stringList } from "../../../../sources/app/project/manifests.ts";
import type { AppProject } from "../../../../sources/app/project/project.ts";
import type { PackageUse } from "../findings/packages.ts";
import { textsMatching } from "../findings/texts.ts";
import type { OrmSchema } from "./columns.ts";

const SCHEMES: [type: string, RegExp][] = [
  ["postgres", /^postgres(ql)?(\+\w+)?:\/\/|django\.db\.backends\.postgresql/],
  ["mysql", /^mysql(\+\w+)?:\/\/|django\.db\.backends\.mysql/],
  ["sqlite", /^sqlite(\+\w+)?:\/\/|django\.db\.backends\.sqlite3/],
];

export function hasReplitPostgres({ config }: AppProject): boolean {
  return [...stringList(config.data.modules), ...stringList(valueAt(config.data, "agent", "integrations"))].some(
    (name) => /^postgresql-|^(javascript|python)_database\b/.test(name),
  );
}

/** The databases in use, the main one first. */
export function databaseTypes(
  project: AppProject,
  used: Set<string>,
  drivers: PackageUse[],
  orm: OrmSchema | undefined,
): string[] {
  const imported = drivers.filter(({ file }) => used.has(file)).map(({ name }) => name);
  const stated = orm && !orm.dialect ? fromAddresses(project, used) : [];
  // Replit's template declares Drizzle tables for their types, and may keep the rows in memory or in another store.
  const connects =
    imported.includes(orm?.dialect ?? "") ||
    [...project.imports.of(/^drizzle-orm\/(?!\w+-core)/)].some(({ file }) => used.has(file));
  const keepsElsewhere = () =>
    imported.length > 0 || [...used].some((path) => project.files.sources.get(path)?.text.includes("MemStorage"));
  const dialect = orm?.tables[0]?.orm === "drizzle" && !connects && keepsElsewhere() ? undefined : orm?.dialect;
  const syncsStripe = [...project.imports.of(/^stripe-replit-sync$/)].some(({ file }) => used.has(file));
  const types = [...stringList(dialect), ...stated, ...imported, ...(syncsStripe ? ["postgres"] : [])];
  return distinct(types.length > 0 || used.size > 0 ? types : drivers.map(({ name }) => name));
}

/** An ORM that supports several databases picks one by its URL. In production that is a variable, with SQLite as its fallback. */
function fromAddresses(project: AppProject, used: Set<string>): string[] {
  const sources = [...project.files.sources.values()].filter(({ path }) => used.has(path));
  const written = SCHEMES.filter(([, scheme]) => textsMatching(sources, scheme, /sql|postgres/).length > 0).map(
    ([type]) => type,
  );
  const readsUrl =
    textsMatching(sources, /^(DATABASE_URL|PGHOST)$/, /DATABASE_URL|PGHOST/).length > 0 ||
    sources.some(({ text }) => /dj_database_url\.config|env\.DATABASE_URL/.test(text));
  const hasDriver = project.manifests.some(({ dependencies }) =>
    dependencies.some((name) => /^(psycopg|asyncpg|pg$|pg8000)/.test(name)),
  );
  const isPostgres =
    readsUrl && (hasReplitPostgres(project) || (hasDriver && !written.includes("mysql")) || written.length === 0);
  return isPostgres ? ["postgres", ...written.filter((type) => type !== "sqlite")] : written;
}
