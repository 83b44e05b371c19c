import { distinct } from "../../data/lists.ts";
import type { Literals, SpecialText } from "./edges.ts";
import { NUMBER, put, spansOf, type Vocabulary, WORD } from "./variations.ts";

const MOST_FIELDS = 12;
const [LONGEST_VALUE, SHORTEST_GROWN, LONGEST_GROWN] = [80, 50, 1000];
const JSON_SCALAR = /"(?:\\.|[^"\\])*"|true|false|null|-?\d[\d.eE+-]*/g;
const FORM = /^\??[\w.%[\]-]+=[^\s&]*(&[\w.%[\]-]+=[^\s&]*)*$/;

/** Each field as zero, empty, padded, the opposite and null: what languages' ideas of "no value" disagree on. */
export function emptiedTextsOf(text: string): string[] {
  const fields = fieldsOf(text).slice(0, MOST_FIELDS);
  const ranks = Math.max(0, ...fields.map(({ values }) => values.length));
  return Array.from({ length: ranks }, (_, rank) =>
    fields.flatMap(({ span, values }) => values.slice(rank, rank + 1).map((value) => put(text, span, value))),
  ).flat();
}

/** The same lines as another system or editor saves them. */
export function resavedTextsOf(text: string): string[] {
  if (!text.includes("\n") || isJson(text)) return [];
  return [
    text.replace(/\r?\n/g, text.includes("\r\n") ? "\n" : "\r\n"),
    text.replace(/\r?\n$/, ""),
    text.replace(/\r?\n/g, " $&"),
    text.replace(/^(?=.)/gm, " "),
    text.replace(/\r?\n/, "$&$&"),
    "",
  ];
}

/** A word, a gap and a number that each run past one of the source's lengths, so that cutting there loses something. */
export function overlongTextsOf(text: string, { lengths, widths }: Vocabulary): string[] {
  const [word] = spansOf(text, WORD);
  const [number] = spansOf(text, "\\d+");
  return lengths.flatMap((length) => [
    text.replace(/(?<=[^\s:,]) (?=\S)/, " ".repeat(length)),
    ...(word ? [put(text, word, `${word.text.padEnd(length, "x")}y`)] : []),
    // Only COBOL reads a number from a field of fixed width. Elsewhere a leading zero may mean octal.
    ...(number && widths.length > 0 ? [put(text, number, number.text.padStart(length + 1, "0"))] : []),
  ]);
}

/** The first number in each of the spellings that the source reads. */
export function respelledTextsOf(text: string, spellings: string[] = []): string[] {
  const [number] = spansOf(text, NUMBER);
  return number ? spellings.map((spelling) => put(text, number, spelling)) : [];
}

/** Each field that suits it as the special text, spelled as its form or its JSON needs. */
export function specialTextsOf(text: string, { values, text: special }: SpecialText): string[] {
  const isWhole = !isJson(text) && !FORM.test(text) && text.length <= LONGEST_VALUE && !text.includes("\n");
  const spans = isWhole ? [{ start: 0, text }] : fieldsOf(text).map(({ span }) => span);
  const spell = FORM.test(text)
    ? encodeURIComponent
    : isJson(text)
      ? (part: string) => JSON.stringify(part).slice(1, -1)
      : String;
  return spans
    .map((span) =>
      span.text.startsWith('"') && !isWhole ? { start: span.start + 1, text: span.text.slice(1, -1) } : span,
    )
    .filter((span) => values.test(span.text))
    .slice(0, MOST_FIELDS)
    .map((span) =>
      put(
        text,
        span,
        special
          .split("VALUE")
          .map((part) => spell(part))
          .join(span.text),
      ),
    );
}

/** Counts of records at which one of COBOL's short fields wraps, or else one of the source's leading numbers is passed. */
export function recordCountsOf({ pictures, numbers }: Literals): number[] {
  const wraps = pictures.flatMap(({ isText, whole, decimals }) => (isText || decimals > 0 ? [] : 10 ** whole));
  const sizes = distinct(pictures.length > 0 ? wraps.sort((a, b) => a - b) : numbers);
  return sizes
    .filter((size) => Number.isInteger(size) && size >= SHORTEST_GROWN && size <= LONGEST_GROWN)
    .slice(0, 2)
    .flatMap((size) => [size, size + 1]);
}

export function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

function fieldsOf(text: string) {
  const found = (pattern: RegExp) =>
    [...text.matchAll(pattern)].map(({ 0: value, index }) => ({ start: index, text: value }));
  if (isJson(text))
    return found(JSON_SCALAR)
      .filter(({ start, text: value }) => !/^\s*:/.test(text.slice(start + value.length)))
      .map((span) => ({ span, values: jsonValuesFor(span.text) }));
  if (FORM.test(text))
    return found(/(?<==)[^&]*/g).map((span) => ({ span, values: ["0", "", "%20", `%20${span.text}%20`] }));
  const ends = (pattern: string) => {
    const spans = spansOf(text, pattern);
    return distinct([...spans.slice(0, 1), ...spans.slice(-1)]);
  };
  return [...ends(NUMBER), ...ends(WORD)].map((span) => ({ span, values: ["0", "", ` ${span.text} `] }));
}

function jsonValuesFor(value: string): string[] {
  if (value.startsWith('"')) return ['"0"', '""', `" ${value.slice(1, -1)} "`, '" "', "null", "0"];
  if (/\d/.test(value)) return ["0", `"${value}"`, "-1", "null"];
  return [value === "true" ? "false" : "true", "0", "null", '"false"'];
}
