import { distinct, groupBy } from "../../../data/lists.ts";
import type { AssessedResource, Support } from "../../../generated/amplify/assessment.ts";
import { counted, plain } from "../../../report/text.ts";

type Row = Pick<AssessedResource, "category" | "resourceName" | "service" | "generate" | "refactor" | "data">;

interface Matrix {
  app: string;
  env: string | null;
  blocked: boolean;
  resources: Row[];
}

/** A line of the summary: how many resources of what kind, which they are, and what follows. */
interface Remark {
  mark: string;
  headline: string;
  names: string[];
  advice: string[];
}

const FIRST_CATEGORIES = ["auth", "api", "storage", "function", "analytics", "notifications", "geo"];
const LEAST_NAME_WIDTH = 23;
const LINE_WIDTH = 100;

/** The tables, footnotes, summary and verdict. */
export function renderMatrix(matrix: Matrix): string {
  const nameWidth = widest(
    LEAST_NAME_WIDTH,
    matrix.resources.map(({ resourceName }) => resourceName),
  );
  const tables = categoriesOf(matrix.resources).map(([title, rows]) =>
    [plain(title), ...box(rows, nameWidth), ...rows.flatMap(footnote)].join("\n"),
  );
  const remarks = remarksOn(matrix.resources).map(({ mark, headline, names, advice }) =>
    [`${mark} ${headline}:`, ...wrapped(names.map(plain), "    "), ...advice.map((line) => `  ${line}`)].join("\n"),
  );
  return [plain(heading(matrix)), ...tables, summaryOf(matrix.resources), ...remarks, verdictLine(matrix)].join("\n\n");
}

export function heading({ app, env }: Matrix): string {
  return `Assessment for "${app}" (env: ${env ?? "unknown"})`;
}

export function verdictLine({ blocked }: Matrix): string {
  return blocked ? "✘ Migration blocked." : "✔ Migration can proceed.";
}

export function supportMark({ supported, notes }: Support): string {
  if (!supported) return "✘";
  return notes.length > 0 ? "⚠" : "✔";
}

export function notesOf({ generate, refactor }: Row): string[] {
  return distinct([...generate.notes, ...refactor.notes]);
}

export function isFullySupported({ generate, refactor }: Row): boolean {
  return supportMark(generate) === "✔" && supportMark(refactor) === "✔";
}

export function categoriesOf<R extends Row>(rows: R[]): [title: string, rows: R[]][] {
  const groups = groupBy(rows, ({ category }) => category);
  const categories = distinct([...FIRST_CATEGORIES, ...groups.keys()]).filter((category) => groups.has(category));
  return categories.map((category) => [titleOf(category), groups.get(category) ?? []]);
}

export function summaryOf(rows: Row[]): string {
  const categories = counted(categoriesOf(rows).length, "category", "categories");
  return `Summary: ${rows.filter(isFullySupported).length}/${rows.length} resources across ${categories} fully supported.`;
}

export function remarksOn(resources: Row[]): Remark[] {
  const rows = categoriesOf(resources).flatMap(([, found]) => found);
  const name = (row: Row) => `${titleOf(row.category)}/${row.resourceName}`;
  const usesDataStore = (row: Row) => row.refactor.notes.includes("conflict-resolution not supported");
  const blockers = (held: Row["data"]["held"]) =>
    rows.filter((row) => !row.refactor.supported && !usesDataStore(row) && row.data.held === held).map(name);
  const gapsOf = (row: Row) => [row.generate, row.refactor].flatMap((step) => (step.supported ? step.notes : []));
  const gapName = (note: string) => note.replace(/ not supported$/, "");
  const withGaps = rows
    .filter((row) => gapsOf(row).length > 0)
    .map((row) => `${name(row)} (${gapsOf(row).map(gapName).join(", ")})`);
  const remark = (mark: string, names: string[], say: (pick: (one: string, many: string) => string) => string[]) => {
    const [predicate, ...advice] = say((one, many) => (names.length === 1 ? one : many));
    return names.length > 0
      ? [{ mark, headline: `${counted(names.length, "resource")} ${predicate}`, names, advice }]
      : [];
  };
  return [
    ...remark("⚠", rows.filter(({ generate }) => !generate.supported).map(name), (pick) => [
      `${pick("does", "do")} not support code generation`,
      `You will need to write Gen2 code for ${pick("this", "these")} manually`,
      "after the generate step.",
    ]),
    ...remark("✘", blockers("yes"), (pick) => [
      `${pick("has", "have")} stateful data that cannot be refactored`,
      "Automatic migration cannot proceed until refactoring",
      `support is added for ${pick("this resource", "these resources")}. Stateful resources`,
      "require refactoring to avoid data loss.",
    ]),
    ...remark("✘", rows.filter(usesDataStore).map(name), (pick) => [
      `${pick("has", "have")} stateful data that cannot be refactored while DataStore is on`,
      "You can clear this yourself: move the clients off DataStore,",
      "then turn conflict detection off and push.",
    ]),
    ...remark("✘", blockers("unknown"), (pick) => [
      "cannot be refactored, and may hold data",
      `The files do not show what ${pick("it stores", "they store")}. Find out before`,
      "any Gen1 stack is deleted.",
    ]),
    ...remark("✘", blockers("no"), (pick) => [
      "cannot be refactored, though no data is at risk",
      `The tool refuses ${pick("it", "them")}, but ${pick("its stack stores", "their stacks store")} nothing.`,
      "You can clear this yourself, as the findings say.",
    ]),
    ...remark("⚠", withGaps, (pick) => [
      `${pick("has", "have")} unsupported sub-features`,
      "Generated code will be incomplete. Review and add",
      "missing configuration manually after the generate step.",
    ]),
  ];
}

function titleOf(category: string): string {
  return category === "api" ? "API" : category.charAt(0).toUpperCase() + category.slice(1);
}

function box(rows: Row[], nameWidth: number): string[] {
  const widths = [
    nameWidth,
    widest(
      "Service".length,
      rows.map(({ service }) => service),
    ),
    8,
    8,
  ];
  const rule = ([left, middle, right]: string) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const line = (cells: string[]) =>
    `│ ${cells.map((cell, column) => plain(cell).padEnd(widths[column] ?? 0)).join(" │ ")} │`;
  return [
    rule("┌┬┐"),
    line(["Resource", "Service", "Generate", "Refactor"]),
    rule("├┼┤"),
    ...rows.map((row) =>
      line([row.resourceName, row.service, `   ${supportMark(row.generate)}`, `   ${supportMark(row.refactor)}`]),
    ),
    rule("└┴┘"),
  ];
}

function footnote(row: Row): string[] {
  const mark = row.generate.supported && row.refactor.supported ? "⚠" : "✘";
  const notes = notesOf(row).map((note) => `    - ${plain(note)}`);
  return notes.length > 0 ? [`  ${mark} ${plain(row.resourceName)}:`, ...notes] : [];
}

/** One absurd name does not widen every row. */
function widest(least: number, texts: string[]): number {
  return texts.reduce((width, text) => Math.max(width, Math.min(plain(text).length, LINE_WIDTH)), least);
}

export function wrapped(names: string[], indent: string): string[] {
  const lines: string[] = [];
  for (const [index, name] of names.entries()) {
    const item = index < names.length - 1 ? `${name},` : name;
    const last = lines.at(-1);
    if (last !== undefined && last.length + item.length < LINE_WIDTH) lines[lines.length - 1] = `${last} ${item}`;
    else lines.push(indent + item);
  }
  return lines;
}
