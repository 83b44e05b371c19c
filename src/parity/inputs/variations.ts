import { distinct } from "../../data/lists.ts";
import { linesOf } from "../content.ts";
import type { Dice } from "../random.ts";
import { edgeValues, type Literals } from "./edges.ts";
import { sampleOf } from "./patterns.ts";

const MOST_SWEPT = 12;
const MOST_RECORDS = 60;
/** Not a printf escape, a percent escape, or a variable that is filled in later. */
const OPAQUE = String.raw`\\[nt]|%[\dA-F]{2}|\$\{?\w+\}?|\{\{[^}]*\}\}`;
export const NUMBER = String.raw`(?:(?<![\w.])-)?\d+(?:\.\d+)?`;
export const WORD = String.raw`[A-Za-z][\w.'-]*(?!\w|"\s*:|=)`;
/** Words with single spaces between, and the padding of a fixed-width column. */
const PHRASE = String.raw`[A-Za-z+][\w.'+-]*(?:,? (?!-?\d+(?![\w.]))[\w.'+-]+)*(?!\w|"\s*:|=)(?: {2,})?`;
const MARKS = [..."\t !\"#&'()*+,-.:<=>?@[\\]_é€", "  ", "\n", "\n\n", "    ", "\r\n"];
/** What a regular expression, a glob, a replacement, a format, a template, markup or a quoting rule reads as its own. */
const SPECIALS = ["\\1", "$&", "%s", "%", "{0}", "<b>&amp;", "'", '"', "\\", "*", "$", ",", "|", "#"];
const BRACKETS = ["()", "[]", "<>", "{}", '""', "''"];
const LEAVES_SANDBOX = /^\s*[/~]|\.\.|:\/\/|\b(rm|drop|delete) /i;
const MOST_PHRASES = 30;
const [SHORTEST_CUT, LONGEST_CUT, MOST_LENGTHS] = [4, 1024, 6];

/** What the changes draw on. */
export interface Vocabulary {
  /** The source's limits and their neighbours. */
  limits: string[];
  /** Also overflows, fractions and odd spellings. */
  oddNumbers: string[];
  /** Values that fill each of COBOL's numeric fields, and values that overflow it. */
  extremes: string[];
  strings: string[];
  /** Of COBOL's numeric fields, in digits. */
  widths: number[];
  /** At which the source may cut a text: the sizes of COBOL's text fields, or else its leading numbers. */
  lengths: number[];
  /** The recorded inputs' lines. */
  lines: string[];
  patterns: string[];
  marks: string[];
}

interface Span {
  start: number;
  text: string;
}

export type Variation = (text: string, vocabulary: Vocabulary, dice: Dice) => string;

export function vocabularyOf(literals: Literals, recorded: string[]): Vocabulary {
  const numeric = literals.pictures.filter(({ isText }) => !isText);
  const sizes = literals.pictures.flatMap(({ isText, whole }) => (isText ? whole : []));
  const step = (limit: number) => 10 ** -(String(limit).split(".")[1]?.length ?? 0);
  const near = (limit: number) => [0, 1, -1].map((times) => Number((limit + times * step(limit)).toPrecision(15)));
  return {
    limits: distinct([...literals.numbers, 0].flatMap(near).map(String)),
    oddNumbers: edgeValues("", "number", literals),
    extremes: distinct(numeric.flatMap(({ whole }) => ["9".repeat(whole), "123456789123".slice(0, whole + 1)])).slice(
      0,
      MOST_SWEPT,
    ),
    // A path or an address could lead the program out of its sandbox.
    strings: literals.strings.filter((text) => !LEAVES_SANDBOX.test(text)),
    widths: distinct(numeric.map(({ whole, decimals }) => whole + decimals)),
    lengths: distinct(sizes.length > 0 ? sizes : literals.numbers)
      .filter((length) => Number.isInteger(length) && length >= SHORTEST_CUT && length <= LONGEST_CUT)
      .slice(0, MOST_LENGTHS),
    lines: distinct(recorded.flatMap(linesOf)),
    patterns: literals.syntax?.patterns ?? [],
    marks: literals.syntax?.marks ?? [],
  };
}

/** Each of the source's leading limits in each number's place, and each of its leading strings in each word's. */
export function sweepOf(text: string, { limits, strings }: Vocabulary): string[] {
  const all = (pattern: string, values: string[]) =>
    spansOf(text, pattern)
      .slice(0, MOST_SWEPT)
      .flatMap((span) => values.map((value) => put(text, span, value)));
  const words = strings.slice(0, MOST_SWEPT);
  return distinct([...all(NUMBER, limits.slice(0, 3 * MOST_SWEPT)), ...all(PHRASE, words), ...(text ? [] : words)]);
}

/** Runtimes disagree on whether these are spaces, line ends or letters, and on their capitals and their length. */
export function oddTextsOf(text: string): string[] {
  const spaces = ["\u00a0", "\r"].map((space) => text.replace(/(?<=\w) (?=\w)/, space));
  const letters = ["é", "ß"].map((letter) =>
    text.replace(/(?<![\w\\%${])[A-Za-z]\w*(?![\w=]|"\s*:)/, `${letter}$&${letter}`),
  );
  return [...spaces, ...letters];
}

/** Texts that mean one thing as they stand, and another as a pattern, a format or markup. */
export function markedTextsOf(text: string): string[] {
  const words = spansOf(text, '[A-Za-z]{2,}(?!\\w|"\\s*:|=)');
  const ends = distinct([words[0], words.at(-1)]).filter((span) => span !== undefined);
  const each = (change: (word: string) => string) => ends.map((span) => put(text, span, change(span.text)));
  return [
    ...each((word) => `${word[0]}.${word.slice(2)}`),
    ...each((word) => `(${word})`),
    ...SPECIALS.flatMap((special) => each((word) => word + special).slice(-1)),
  ];
}

/** Changes that write what no recorded input has, from the source's regular expressions and punctuation. */
export function syntaxVariations({ patterns, marks, strings }: Vocabulary): Variation[] {
  const sample = (dice: Dice) => {
    const text = sampleOf(dice.pick(patterns, 1.3) ?? "", dice);
    return LEAVES_SANDBOX.test(text) ? "" : text;
  };
  const phrase = (dice: Dice, depth = 0, outer = ""): string => {
    if (dice.below(3) < depth) return dice.pick(["ab", "word", "x y", sample(dice), dice.pick(strings)]) ?? "";
    // Marks of one character, such as * and **, are hardest to tell apart when they nest.
    const alike = marks.filter((each) => each[0] === outer[0]);
    const mark = dice.pick(alike.length > 1 && dice.below(3) > 0 ? alike : marks) ?? "";
    const [open, close] = dice.pick([[mark, mark], [mark, mark], [mark, ""], dice.pick(BRACKETS)]) ?? [];
    const inner = Array.from({ length: 1 + dice.below(3) }, () => phrase(dice, depth + 1, mark));
    return `${open}${inner.join(dice.pick([" ", " ", ""]))}${close}`;
  };
  const nested = (dice: Dice) => sample(dice).replace(/\w+/, () => sample(dice));
  const piece = (dice: Dice) =>
    dice.pick(patterns.length > 0 ? [sample, sample, nested, phrase, phrase] : [phrase])?.(dice);
  const inWord = replacing(WORD, (old, _, dice) => dice.pick([piece(dice), old + dice.pick(SPECIALS)]));
  if (patterns.length === 0) return [inWord];
  // Many in one run, since starting the program is what costs.
  const many: Variation = (text, _, dice) => {
    if (!text.includes("\n")) return sample(dice);
    const pieces = Array.from({ length: 1 + dice.below(MOST_PHRASES) }, () => piece(dice));
    const made = pieces.map((each) => (each ?? "") + dice.pick(["\n\n", "\n\n", "\n", " "])).join("");
    return dice.pick([made, made + text]) ?? made;
  };
  // The more of a program is patterns, the more of the search goes to them.
  return [inWord, ...Array.from({ length: Math.min(Math.ceil(patterns.length / 4), 10) }, () => many)];
}

/** The longest number, which is likeliest to be an amount, at and past the size of each field. */
export function overflowsOf(text: string, { extremes }: Vocabulary): string[] {
  const [longest] = spansOf(text, NUMBER).sort((a, b) => b.text.length - a.text.length);
  return longest && longest.text.length > 1 ? extremes.map((value) => put(text, longest, value)) : [];
}

const replacing =
  (pattern: string, valueFor: (old: string, vocabulary: Vocabulary, dice: Dice) => string | undefined): Variation =>
  (text, vocabulary, dice) => {
    const span = dice.pick(spansOf(text, pattern));
    return span ? put(text, span, valueFor(span.text, vocabulary, dice) ?? span.text) : text;
  };

const limit = replacing(NUMBER, (_, { limits }, dice) => dice.pick(limits, 1.5));

/** Of the recorded number's form, and near it or of any size. */
const ordinaryNumber = replacing(NUMBER, (old, _, dice) => {
  const places = Math.min(old.split(".")[1]?.length ?? 0, 8);
  const [units, any] = [Math.round(Number(old) * 10 ** places), dice.below(10 ** (1 + dice.below(6 + places)))];
  const next = dice.pick([units + 1, units - 1, units + dice.below(21) - 10, 0 - units, units * 2, any, any, any]) ?? 0;
  return Math.abs(next) < 1e12 ? (next / 10 ** places).toFixed(places) : undefined;
});

const literal = replacing(PHRASE, (_, { strings }, dice) => dice.pick(strings, 1.5));

/** In a record with no separators, a run of digits holds several fields. */
const column: Variation = (text, { limits, widths }, dice) => {
  const digits = dice.pick(spansOf(text, "\\d{3,}"));
  if (!digits) return text;
  const width = Math.min(dice.pick(widths) ?? 2, digits.text.length);
  const start = digits.start + dice.below(digits.text.length - width + 1);
  const value = dice.pick([...limits, "9".repeat(width), String(dice.below(10 ** Math.min(width, 9)))]) ?? "";
  return text.slice(0, start) + value.replace(/\D/g, "").padStart(width, "0").slice(-width) + text.slice(start + width);
};

const editingLines =
  (edit: (lines: string[], at: number, vocabulary: Vocabulary, dice: Dice) => string[]): Variation =>
  (text, vocabulary, dice) => {
    const lines = linesOf(text);
    return edit(lines, dice.below(lines.length), vocabulary, dice).join("");
  };

const ended = (line = "") => line.replace(/(?<!\n)$/, "\n");

/** Those that leave an input well formed. */
export const TAME: Variation[] = [limit, limit, ordinaryNumber, literal];

export const VARIATIONS: Variation[] = [
  ...TAME,
  column,
  replacing(NUMBER, (_, { oddNumbers }, dice) => dice.pick(oddNumbers)),
  replacing(WORD, (old, { strings }, dice) =>
    dice.pick([old.toLowerCase(), old.toUpperCase(), `${old}x`, old.slice(0, -1), `${old}é`, dice.pick(strings), ""]),
  ),
  // Many records in one run, each a changed copy of a recorded one.
  editingLines((lines, at, vocabulary, dice) => {
    const records = Array.from({ length: 1 + dice.below(MOST_RECORDS) }, () => {
      const record = dice.pick([lines[at], dice.pick(vocabulary.lines)]);
      const changes = Array.from({ length: 1 + dice.below(4) }, () => dice.pick(TAME) ?? limit);
      return changes.reduce((line, change) => change(line, vocabulary, dice), ended(record));
    });
    return lines.toSpliced(at, 0, ...records);
  }),
  editingLines((lines, at, _, dice) => lines.toSpliced(at, 1 + dice.below(2))),
  editingLines((lines, at, _, dice) => lines.toSpliced(at, 0, ...lines.slice(at, at + 1 + dice.below(3)).map(ended))),
  editingLines((lines, at, vocabulary, dice) => {
    const from = dice.below(vocabulary.lines.length);
    return lines.toSpliced(at, 0, ...vocabulary.lines.slice(from, from + 1 + dice.below(4)).map(ended));
  }),
  (text, { strings }, dice) => {
    const at = dice.pick([0, text.trimEnd().length, dice.below(text.length + 1), dice.below(text.length + 1)]) ?? 0;
    return text.slice(0, at) + (dice.pick([dice.pick(strings), dice.pick(MARKS)]) ?? "") + text.slice(at);
  },
  // More words, for an input that is too short to get past a usage message.
  (text, { strings, limits }, dice) => {
    const words = Array.from({ length: 1 + dice.below(3) }, () => dice.pick(dice.pick([strings, limits]) ?? [], 2));
    return text.replace(/\n?$/, (end) => `${text.trim() && " "}${words.join(" ")}${end}`);
  },
  (text, _, dice) => {
    const at = dice.below(text.length);
    return text.slice(0, at) + text.slice(at + 1 + dice.below(4));
  },
];

/** Shorter texts, the shortest first: without some of its lines, and then without one word or digit. */
export function smallerTexts(text: string): string[] {
  const lines = linesOf(text);
  const texts: string[] = [];
  for (let size = Math.floor(lines.length / 2); size >= 1; size = Math.floor(size / 2))
    for (let at = 0; at < lines.length; at += size) texts.push(lines.toSpliced(at, size).join(""));
  for (const { start, text: word } of spansOf(text, "[^\\s\\\\]+ ?").slice(0, MOST_RECORDS))
    texts.push(text.slice(0, start) + text.slice(start + word.length));
  for (const span of spansOf(text, "[1-9]\\d+").slice(0, MOST_RECORDS))
    texts.push(put(text, span, span.text.slice(0, -1)));
  return distinct(texts).filter((smaller) => smaller.length < text.length);
}

export function spansOf(text: string, pattern: string): Span[] {
  return [...text.matchAll(new RegExp(`${OPAQUE}|(${pattern})`, "g"))].flatMap(({ 1: found, index }) =>
    found ? [{ start: index, text: found }] : [],
  );
}

/** A padded value stays as wide as it was, so that the columns after it do not move. */
export function put(text: string, { start, text: old }: Span, value: string): string {
  const isZeroFilled = /^0\d/.test(old) && /^[\d.]+$/.test(value);
  const fitted = isZeroFilled ? value.padStart(old.length, "0") : old.endsWith("  ") ? value.padEnd(old.length) : value;
  return text.slice(0, start) + fitted + text.slice(start + old.length);
}
