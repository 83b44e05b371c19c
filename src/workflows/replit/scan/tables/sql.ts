import { distinctBy } from "../../../../data/lists.ts";
import type { FileLine } from "../../../../project/location.ts";
import type { TextFile } from "../../../../sources/app/project/files.ts";
import type { Column, Table } from "../../../../sources/app/report.ts";
import { column, type DatabaseEnum, type OrmSchema, sqlDefault, tableOf } from "./columns.ts";
import { afterKeywords, nameFirst, type SqlToken, splitAtCommas, statementsOf, unquoted } from "./sql-tokens.ts";

const ENDS_TYPE =
  /^(NOT|NULL|DEFAULT|PRIMARY|UNIQUE|REFERENCES|CHECK|CONSTRAINT|GENERATED|COLLATE|AUTO_?INCREMENT|ON|COMMENT|UNSIGNED)$/;

interface Draft extends FileLine {
  name: string;
  /** In their order, which renaming one keeps. */
  columns: Set<Column>;
  byName: Map<string, Column>;
  primary?: string[];
  unique: string[][];
}

/** A piece of SQL, and where it starts in its file. */
export interface SqlScript {
  file: TextFile;
  sql: string;
  at: number;
}

/** Applies the scripts in order, so that a migration's later changes count. */
export function fromSql(scripts: SqlScript[]): OrmSchema {
  const drafts = new Map<string, Draft>();
  const enums = new Map<string, DatabaseEnum>();
  for (const { file, sql, at } of scripts) {
    for (const tokens of statementsOf(sql)) {
      const lineOf = (token: SqlToken | undefined) => file.locationAt(at + (token?.at ?? 0)).line;
      const location = () => ({ file: file.path, line: lineOf(tokens[0]) });
      const named = (words: string) => nameFirst(afterKeywords(tokens, words) ?? []);
      const [created, [body]] = named("CREATE UNLOGGED? TABLE IF? NOT? EXISTS?");
      const [altered, changes] = named("ALTER TABLE IF? EXISTS? ONLY?");
      const [type, definition] = named("CREATE TYPE");
      if (created && body?.inner && !drafts.has(created.toLowerCase())) {
        const draft: Draft = { name: created, columns: new Set(), byName: new Map(), unique: [], ...location() };
        for (const part of splitAtCommas(body.inner)) add(draft, part, lineOf(part[0]), enums);
        drafts.set(created.toLowerCase(), draft);
      }
      const draft = drafts.get(altered.toLowerCase());
      for (const change of draft ? splitAtCommas(changes) : []) {
        if (draft) alter(drafts, draft, change, draft.file === file.path ? lineOf(change[0]) : draft.line, enums);
      }
      const values = afterKeywords(definition, "AS ENUM")?.[0]?.inner;
      if (values)
        enums.set(type, { name: type, values: splitAtCommas(values).map(([value]) => unquoted(value)), ...location() });
      // Code drops a table to reset it, and a migration to be rid of it.
      if (file.path.endsWith(".sql") && /migrat|drizzle/i.test(file.path) && !/down|rollback/i.test(file.path))
        drafts.delete(named("DROP TABLE IF? EXISTS?")[0].toLowerCase());
    }
  }
  const tables = [...drafts.values()].map(
    ({ name, file, line, columns, ...keys }): Table =>
      tableOf(
        name,
        name,
        "sql",
        { file, line },
        distinctBy(columns, (one) => one.name),
        keys,
      ),
  );
  return { tables: tables.filter(({ columns }) => columns.length > 0), enums: [...enums.values()] };
}

function alter(
  drafts: Map<string, Draft>,
  draft: Draft,
  change: SqlToken[],
  line: number,
  enums: Map<string, DatabaseEnum>,
): void {
  const added = afterKeywords(change, "ADD COLUMN? IF? NOT? EXISTS?");
  const dropped = unquoted(afterKeywords(change, "DROP COLUMN? IF? EXISTS?")?.[0]);
  const newName = unquoted(afterKeywords(change, "RENAME TO")?.[0]);
  const [from, , to] = afterKeywords(change, "RENAME COLUMN?") ?? [];
  const gone = draft.byName.get(dropped);
  const renamed = draft.byName.get(unquoted(from));
  if (added) add(draft, added, line, enums);
  else if (gone) {
    draft.columns.delete(gone);
    draft.byName.delete(dropped);
  } else if (newName) {
    drafts.delete(draft.name.toLowerCase());
    if (!drafts.has(newName.toLowerCase())) drafts.set(newName.toLowerCase(), Object.assign(draft, { name: newName }));
  } else if (renamed && to) {
    draft.byName.delete(renamed.name);
    draft.byName.set(unquoted(to), Object.assign(renamed, { name: unquoted(to), source_name: unquoted(to) }));
  }
}

function add(draft: Draft, given: SqlToken[], line: number, enums: Map<string, DatabaseEnum>): void {
  const part = given[0]?.word === "CONSTRAINT" ? given.slice(2) : given;
  const names = splitAtCommas(part.find(({ inner }) => inner)?.inner).map(([name]) => unquoted(name));
  const isIndex = /^(KEY|INDEX|FULLTEXT)$/.test(part[0]?.word ?? "") && names.some((name) => draft.byName.has(name));
  if (afterKeywords(part, "PRIMARY KEY")) draft.primary = names;
  else if (afterKeywords(part, "UNIQUE")) draft.unique.push(names);
  else if (afterKeywords(part, "FOREIGN KEY")) {
    const own = draft.byName.get(names[0] ?? "");
    const references = referenceIn(part);
    if (own && references) own.references = references;
  } else if (!isIndex && !afterKeywords(part, "CHECK|EXCLUDE|LIKE") && /^[\p{L}_"`']/u.test(part[0]?.text ?? "")) {
    const made = readColumn(part, line, enums);
    if (draft.byName.has(made.name)) return;
    draft.byName.set(made.name, made);
    draft.columns.add(made);
  }
}

function referenceIn(tokens: SqlToken[]): Column["references"] {
  const start = tokens.findIndex(({ word }) => word === "REFERENCES");
  const [table, rest] = nameFirst(start < 0 ? [] : tokens.slice(start + 1));
  const on_delete = /ON DELETE (CASCADE|RESTRICT|SET \w+|NO ACTION)/
    .exec(rest.map(({ word }) => word).join(" "))?.[1]
    ?.toLowerCase();
  return table ? { table, column: unquoted(rest[0]?.inner?.[0]) || "id", ...(on_delete && { on_delete }) } : undefined;
}

function readColumn([name, ...rest]: SqlToken[], line: number, enums: Map<string, DatabaseEnum>): Column {
  const upTo = (tokens: SqlToken[], from = 0) =>
    tokens.slice(
      0,
      [...tokens, undefined].findIndex((token, index) => !token || (index >= from && ENDS_TYPE.test(token.word))),
    );
  const typed = upTo(rest);
  const written = typed
    .filter(({ inner, text }) => !inner && text !== "[]")
    .map(unquoted)
    .join(" ")
    .replace(/^.* \. /, "");
  const sizes = splitAtCommas(typed.find(({ inner }) => inner)?.inner).map(([size]) => unquoted(size));
  const [size, scale] = sizes.map((text) => (/^\d+$/.test(text) ? Number(text) : undefined));
  const words = ` ${rest.map(({ word }) => word).join(" ")} `;
  const start = rest.findIndex(({ word }, index) => word === "DEFAULT" && rest[index - 1]?.word !== "BY");
  const given =
    start < 0
      ? ""
      : upTo(rest.slice(start + 1), 1)
          .map(({ text }) => text)
          .join("");
  const isAutoIncrement = /SERIAL |AUTO_?INCREMENT| IDENTITY /.test(words) || given.startsWith("nextval");
  const isDecimal = /^(numeric|decimal)$/i.test(written);
  return column(unquoted(name), written, line, {
    type: enums.has(written) ? "enum" : undefined,
    nullable: !words.includes(" NOT NULL ") && !isAutoIncrement,
    primary_key: words.includes(" PRIMARY KEY "),
    unique: words.includes(" UNIQUE "),
    array: typed.some(({ text }) => text === "[]"),
    auto_increment: isAutoIncrement,
    length: /char|vector/i.test(written) ? size : undefined,
    precision: isDecimal ? size : undefined,
    scale: isDecimal ? scale : undefined,
    timezone: /tz$|with time zone/i.test(written),
    default: given === "" || /^null$/i.test(given) || isAutoIncrement ? undefined : sqlDefault(given),
    enum_name: enums.get(written)?.name,
    enum_values: enums.get(written)?.values ?? (/^enum$/i.test(written) ? sizes : undefined),
    references: referenceIn(rest),
  });
}
