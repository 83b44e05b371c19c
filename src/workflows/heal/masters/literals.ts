import type { FieldFormat, Literals } from "../../../parity/inputs/edges.ts";
import { maySpellSecret } from "../../../parity/secrets.ts";
import { readProgram } from "../scan/files.ts";
import { lex } from "../scan/lex.ts";
import type { LexedText } from "../scan/source.ts";

const NUMBER = /(?<![\w.$-])-?\d{1,15}(?:\.\d{1,8})?(?![\w-]|\.\d)|(?<=\w-)\d{1,15}\b(?!-)/g;
const COMPARISON =
  /(?:[<>=]=?|\b(?:case|when|than|to|equals?|in|thru|through)|\.(?:eq|ne|[lg][te])\.|equals\(|strcmp\(.*,)\s*$/i;
const PICTURE = /\b\d\d?\s+([\w-]+)\s+(?:(?!PIC)[\w-]+\s+){0,4}PIC(?:TURE)?\s+(?:IS\s+)?(\S+?)\.?(?=\s|$)/gi;
/** NUMVAL takes a sign on either side, and CR or DB for a minus. */
const NUMVAL_SPELLINGS = ["5-", "5CR", "5DB", "+5", "5+", ".5", "5."];

export function literalsIn(project: string, sources: string[]): Literals {
  const numbers = new Map<number, number>();
  const strings = new Map<string, number>();
  const pictures = new Map<string, FieldFormat>();
  let spellings: string[] | undefined;
  for (const path of sources) {
    const source = readForLiterals(project, path);
    if (!source) continue;
    let { code } = source;
    if (source.language === "cobol") {
      for (const [, name = "", clause = ""] of code.matchAll(PICTURE))
        pictures.set(`${name} ${clause}`, pictureOf(name, clause));
      if (/\bNUMVAL\b/i.test(code)) spellings = NUMVAL_SPELLINGS;
      // Level numbers, pictures and digits in names are not values.
      code = code.replace(/^[ \t]*\d\d?(?=\s+[a-z])|\bPIC(?:TURE)?\s+(?:IS\s+)?\S+|[a-z][\w-]*/gim, (part) =>
        part.replace(/\d/g, "_"),
      );
    }
    const weight = (at: number) => (COMPARISON.test(code.slice(Math.max(0, at - 30), at)) ? 100 : 1);
    for (const { 0: text, index } of code.matchAll(NUMBER))
      numbers.set(Number(text), (numbers.get(Number(text)) ?? 0) + weight(index));
    for (const { 0: blank, index } of code.matchAll(/(["']) *\1/g)) {
      const text = source.text.slice(index + 1, index + blank.length - 1);
      if (maySpellSecret(text, source.bare, index)) continue;
      if (/^-?\d{1,15}(\.\d+)?$/.test(text))
        numbers.set(Number(text), (numbers.get(Number(text)) ?? 0) + weight(index));
      else if (/^[^\\\p{Cc}]{1,80}$/u.test(text)) strings.set(text, (strings.get(text) ?? 0) + weight(index));
    }
  }
  const compared = [...strings].filter(([, weight]) => weight >= 100);
  return {
    numbers: heaviestFirst([...numbers]),
    strings: heaviestFirst(compared.length > 0 ? compared : [...strings]),
    pictures: [...pictures.values()],
    spellings,
  };
}

/** Most languages that the scan does not know, such as Perl, Ruby and shell, quote and comment much as Python does. */
export function readForLiterals(project: string, path: string): LexedText | undefined {
  const source = readProgram(project, path);
  if ("as" in source) return undefined;
  return source.language ? source : { ...source, ...lex(source.text, "python") };
}

function heaviestFirst<T>(weights: [T, number][]): T[] {
  return weights.sort(([, a], [, b]) => b - a).map(([value]) => value);
}

function pictureOf(name: string, clause: string): FieldFormat {
  const spelled = clause
    .toUpperCase()
    .replace(/(.)\((\d+)\)/g, (_, symbol: string, count: string) => symbol.repeat(Math.min(Number(count), 1000)));
  if (/[XAN]/.test(spelled)) return { name, whole: spelled.length, decimals: 0, isText: true };
  const [whole = 0, decimals = 0] = spelled.split(/[V.]/).map((part) => part.replace(/[^9Z*]/g, "").length);
  return { name, whole, decimals, isText: false };
}
