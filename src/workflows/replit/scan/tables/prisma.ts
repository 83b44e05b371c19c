import type { FileLine } from "../../../../project/location.ts";
import type { Interpreter } from "../../../../sources/app/evaluate/interpreter.ts";
import type { TextFile } from "../../../../sources/app/project/files.ts";
import type { Column, Table } from "../../../../sources/app/report.ts";
import { column, type DatabaseEnum, type OrmSchema, ormSnakeCase, sqlDefault, tableOf, typeNamed } from "./columns.ts";

interface Block extends FileLine {
  kind: string;
  name: string;
  lines: { text: string; line: number }[];
  /** What `@@map` calls the block, and `@map` each field. */
  renamed?: string | undefined;
  columns: Map<string, string>;
}

// https://www.prisma.io/docs/orm/reference/prisma-schema-reference
export function readPrismaSchema({ project }: Interpreter): OrmSchema {
  const blocks = project.files
    .named(/\.prisma$/)
    .filter(({ path }) => !path.includes("generated/"))
    .flatMap(blocksOf);
  const named = (kind: string) =>
    new Map(blocks.filter((block) => block.kind === kind).map((block) => [block.name, block]));
  const models = named("model");
  const enums = new Map(
    [...named("enum")].map(([name, block]): [string, DatabaseEnum] => {
      const values = block.lines.flatMap(({ text }) =>
        text.startsWith("@@") ? [] : (mapped(text, "@") ?? /^[\p{L}\p{N}_]+/u.exec(text)?.[0] ?? []),
      );
      return [name, { name: nameOfBlock(block), values, file: block.file, line: block.line }];
    }),
  );
  const provider = /provider\s*=\s*"(\w+)"/.exec(
    [...named("datasource").values()].flatMap(({ lines }) => lines.map(({ text }) => text)).join("\n"),
  )?.[1];
  const dialect = provider?.replace(/^(postgresql|cockroachdb)$/, "postgres");
  return {
    tables: [...models.values()].map((model) => readModel(model, models, enums)),
    enums: [...enums.values()],
    dialect,
  };
}

/** Each line, trimmed and with comments blanked. */
export function prismaLines(text: string): string[] {
  return text
    .replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (found) =>
      found.startsWith("/") ? found.replace(/.+/g, " ") : found,
    )
    .split("\n")
    .map((line) => line.trim());
}

function blocksOf({ path, text }: TextFile): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [index, line] of prismaLines(text).entries()) {
    const [, kind, name] = /^(model|enum|datasource|generator|type|view)\s+(\w+)\s*\{/.exec(line) ?? [];
    if (kind && name) {
      open = { kind, name, lines: [], columns: new Map(), file: path, line: index + 1 };
      blocks.push(open);
    } else if (line.startsWith("}")) open = undefined;
    else if (open && line !== "") {
      open.lines.push({ text: line, line: index + 1 });
      open.renamed ??= mapped(line, "@@");
      const [field, column] = [/^\w+/.exec(line)?.[0], mapped(line, "@")];
      if (field && column) open.columns.set(field, column);
    }
  }
  return blocks;
}

function mapped(text: string, sign: string): string | undefined {
  return new RegExp(`(?<!@)${sign}map\\((?:name:\\s*)?"([^"]+)"`).exec(text)?.[1];
}

function nameOfBlock({ name, renamed }: Block): string {
  return renamed ?? name;
}

function nameOfField({ columns }: Block, field: string): string {
  return columns.get(field) ?? field;
}

function readModel(model: Block, models: Map<string, Block>, enums: Map<string, DatabaseEnum>): Table {
  const listed = (text: string, before: string) =>
    new RegExp(`${before}\\s{0,40}\\[([^\\]]*)`)
      .exec(text)?.[1]
      ?.replace(/\([^)]*\)?/g, "")
      .match(/\w+/g) ?? [];
  const fields = model.lines.flatMap(({ text, line }) => {
    const [, name, type, modifier = "", attributes = ""] = /^(\w+)\s+(\w+)(?:\(".*"\))?(\[\]|\?)?(.*)/.exec(text) ?? [];
    return name && type ? [{ name, type, modifier, attributes, line }] : [];
  });
  const references = new Map<string, Column["references"]>();
  for (const { type, attributes } of fields) {
    const target = models.get(type);
    const action = /onDelete:\s*(\w+)/.exec(attributes)?.[1];
    const others = listed(attributes, "references:");
    for (const [index, own] of listed(attributes, "fields:").entries()) {
      const other = others[index];
      if (target && other)
        references.set(own, {
          table: nameOfBlock(target),
          column: nameOfField(target, other),
          ...(action && { on_delete: ormSnakeCase(action).replace("_", " ") }),
        });
    }
  }
  const columns = fields
    .filter(({ type }) => !models.has(type))
    .map(({ name, type, modifier, attributes, line }) => {
      const [, native = "", size, scale] = /@db\.(\w+)(?:\((\d+)(?:,\s*(\d+))?)?/.exec(attributes) ?? [];
      const kind = enums.has(type)
        ? "enum"
        : ([typeNamed(native), type === "String" ? "text" : typeNamed(type)].find((one) => one !== "unknown") ??
          "unknown");
      const given = /@default\(("(?:[^"\\]|\\.)*"|(?:[^()]|\((?:[^()]|\([^()]*\))*\))*)/.exec(attributes)?.[1];
      return column(mapped(attributes, "@") ?? name, type, line, {
        source_name: name,
        type: kind,
        nullable: modifier === "?",
        primary_key: /@id\b/.test(attributes),
        unique: /@unique\b/.test(attributes),
        array: modifier === "[]",
        auto_increment: given === "autoincrement()",
        length: size && kind === "string" ? Number(size) : undefined,
        precision: size && kind === "decimal" ? Number(size) : undefined,
        scale: scale ? Number(scale) : undefined,
        timezone: native.endsWith("tz"),
        default: defaultOf(given ?? (attributes.includes("@updatedAt") ? "now()" : undefined)),
        enum_name: enums.get(type)?.name,
        enum_values: enums.get(type)?.values,
        references: references.get(name),
      });
    });
  const over = (kind: string) =>
    model.lines
      .filter(({ text }) => text.startsWith(`@@${kind}(`))
      .map(({ text }) => listed(text, "").map((field) => nameOfField(model, field)));
  return tableOf(nameOfBlock(model), model.name, "prisma", { file: model.file, line: model.line }, columns, {
    primary: over("id")[0],
    unique: over("unique"),
  });
}

function defaultOf(given: string | undefined): Column["default"] {
  if (given === undefined || given === "autoincrement()") return undefined;
  if (given.startsWith('"')) return { kind: "literal", value: given.slice(1, -1).replace(/\\(.)/g, "$1") };
  if (given.startsWith("dbgenerated(")) return sqlDefault(given.slice(13, -2));
  if (/^uuid\(/.test(given)) return { kind: "uuid" };
  const asSql = sqlDefault(given);
  return asSql.kind !== "sql" ? asSql : given.includes("(") ? { kind: "code" } : { kind: "literal", value: given };
}
