import { distinctBy } from "../../../../data/lists.ts";
import type { Text } from "../project/files.ts";
import type { Column, Place, Table } from "../report.ts";
import { column, type Enum, type Schema, sqlDefault, tableOf } from "./columns.ts";
import { after, nameFirst, split, statementsOf, type Token, unquoted } from "./sql-tokens.ts";

const ENDS_TYPE =
  /^(NOT|NULL|DEFAULT|PRIMARY|UNIQUE|REFERENCES|CHECK|CONSTRAINT|GENERATED|COLLATE|AUTO_?INCREMENT|ON|COMMENT|UNSIGNED)$/;

interface Draft extends Place {
  name: string;
  /** In their order, which renaming one keeps. */
  columns: Set<Column>;
  byName: Map<string, Column>;
  primary?: string[];
  unique: string[][];
}

/** A piece of SQL, and where it starts in its file. */
export interface Script {
  file: Text;
  sql: string;
  at: number;
}

/** Plays the scripts in order, so that a migration's later changes count. */
export function fromSql(scripts: Script[]): Schema {
  const drafts = new Map<string, Draft>();
  const enums = new Map<string, Enum>();
  for (const { file, sql, at } of scripts) {
    for (const tokens of statementsOf(sql)) {
      const lineOf = (token: Token | undefined) => file.placeAt(at + (token?.at ?? 0)).line;
      const place = () => ({ file: file.path, line: lineOf(tokens[0]) });
      const named = (words: string) => nameFirst(after(tokens, words) ?? []);
      const [created, [body]] = named("CREATE UNLOGGED? TABLE IF? NOT? EXISTS?");
      const [altered, changes] = named("ALTER TABLE IF? EXISTS? ONLY?");
      const [type, definition] = named("CREATE TYPE");
      if (created && body?.inner && !drafts.has(created.toLowerCase())) {
        const draft: Draft = { name: created, columns: new Set(), byName: new Map(), unique: [], ...place() };
        for (const part of split(body.inner)) add(draft, part, lineOf(part[0]), enums);
        drafts.set(created.toLowerCase(), draft);
      }
      const draft = drafts.get(altered.toLowerCase());
      for (const change of draft ? split(changes) : []) {
        if (draft) alter(drafts, draft, change, draft.file === file.path ? lineOf(change[0]) : draft.line, enums);
      }
      const values = after(definition, "AS ENUM")?.[0]?.inner;
      if (values) enums.set(type, { name: type, values: split(values).map(([value]) => unquoted(value)), ...place() });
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
  change: Token[],
  line: number,
  enums: Map<string, Enum>,
): void {
  const added = after(change, "ADD COLUMN? IF? NOT? EXISTS?");
  const dropped = unquoted(after(change, "DROP COLUMN? IF? EXISTS?")?.[0]);
  const newName = unquoted(after(change, "RENAME TO")?.[0]);
  const [from, , to] = after(change, "RENAME COLUMN?") ?? [];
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

function add(draft: Draft, given: Token[], line: number, enums: Map<string, Enum>): void {
  const part = given[0]?.word === "CONSTRAINT" ? given.slice(2) : given;
  const names = split(part.find(({ inner }) => inner)?.inner).map(([name]) => unquoted(name));
  const isIndex = /^(KEY|INDEX|FULLTEXT)$/.test(part[0]?.word ?? "") && names.some((name) => draft.byName.has(name));
  if (after(part, "PRIMARY KEY")) draft.primary = names;
  else if (after(part, "UNIQUE")) draft.unique.push(names);
  else if (after(part, "FOREIGN KEY")) {
    const own = draft.byName.get(names[0] ?? "");
    const references = referenceIn(part);
    if (own && references) own.references = references;
  } else if (!isIndex && !after(part, "CHECK|EXCLUDE|LIKE") && /^[\p{L}_"`']/u.test(part[0]?.text ?? "")) {
    const made = readColumn(part, line, enums);
    if (draft.byName.has(made.name)) return;
    draft.byName.set(made.name, made);
    draft.columns.add(made);
  }
}

function referenceIn(tokens: Token[]): Column["references"] {
  const start = tokens.findIndex(({ word }) => word === "REFERENCES");
  const [table, rest] = nameFirst(start < 0 ? [] : tokens.slice(start + 1));
  const on_delete = /ON DELETE (CASCADE|RESTRICT|SET \w+|NO ACTION)/
    .exec(rest.map(({ word }) => word).join(" "))?.[1]
    ?.toLowerCase();
  return table ? { table, column: unquoted(rest[0]?.inner?.[0]) || "id", ...(on_delete && { on_delete }) } : undefined;
}

function readColumn([name, ...rest]: Token[], line: number, enums: Map<string, Enum>): Column {
  const upTo = (tokens: Token[], from = 0) =>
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
  const sizes = split(typed.find(({ inner }) => inner)?.inner).map(([size]) => unquoted(size));
  const [size, scale] = sizes.map((text) => (/^\d+$/.test(text) ? Number(text) : undefined));
  const words = ` ${rest.map(({ word }) => word).join(" ")} `;
  const start = rest.findIndex(({ word }, index) => word === "DEFAULT" && rest[index - 1]?.word !== "BY");
  const given =
    start < 0
      ? ""
      : upTo(rest.slice(start + 1), 1)
          .map(({ text }) => text)
          .join("");
  const isCounted = /SERIAL |AUTO_?INCREMENT| IDENTITY /.test(words) || given.startsWith("nextval");
  const isDecimal = /^(numeric|decimal)$/i.test(written);
  return column(unquoted(name), written, line, {
    type: enums.has(written) ? "enum" : undefined,
    nullable: !words.includes(" NOT NULL ") && !isCounted,
    primary_key: words.includes(" PRIMARY KEY "),
    unique: words.includes(" UNIQUE "),
    array: typed.some(({ text }) => text === "[]"),
    auto_increment: isCounted,
    length: /char|vector/i.test(written) ? size : undefined,
    precision: isDecimal ? size : undefined,
    scale: isDecimal ? scale : undefined,
    timezone: /tz$|with time zone/i.test(written),
    default: given === "" || /^null$/i.test(given) || isCounted ? undefined : sqlDefault(given),
    enum_name: enums.get(written)?.name,
    enum_values: enums.get(written)?.values ?? (/^enum$/i.test(written) ? sizes : undefined),
    references: referenceIn(rest),
  });
}
