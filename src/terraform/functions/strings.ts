import { posix } from "node:path";
import { compareText } from "../../data/lists.ts";
import { integerOf, itemsOf, stringOf } from "../values/read.ts";
import { checkLength, checkSize, Pending, unknown, type Value } from "../values/value.ts";
import type { ContentFunctions } from "./table.ts";

export const STRINGS: ContentFunctions = {
  lower: (text) => stringOf(text).toLowerCase(),
  upper: (text) => stringOf(text).replace(/[^\u00df]+/g, (part) => part.toUpperCase()),
  title: (text) => stringOf(text).replace(/(?<![\p{L}\p{N}_])\p{L}/gu, (letter) => letter.toUpperCase()),
  chomp: (text) => trimEnd(stringOf(text), "\r\n"),
  trimspace: (text) => stringOf(text).trim(),
  trim: (text, cutset) => {
    const [characters, cut] = [[...trimEnd(stringOf(text), stringOf(cutset))], stringOf(cutset)];
    return characters.slice(characters.findIndex((character) => !cut.includes(character))).join("");
  },
  trimprefix: (value, prefix) => {
    const [text, start] = [stringOf(value), stringOf(prefix)];
    return text.startsWith(start) ? text.slice(start.length) : text;
  },
  trimsuffix: (value, suffix) => {
    const [text, end] = [stringOf(value), stringOf(suffix)];
    return text.endsWith(end) ? text.slice(0, text.length - end.length) : text;
  },
  startswith: (text, prefix) => stringOf(text).startsWith(stringOf(prefix)),
  endswith: (text, suffix) => stringOf(text).endsWith(stringOf(suffix)),
  strcontains: (text, part) => stringOf(text).includes(stringOf(part)),
  strrev: (text) => charactersOf(stringOf(text)).reverse().join(""),
  substr: (text, offset, length) => {
    const rest = charactersOf(stringOf(text)).slice(integerOf(offset));
    return (integerOf(length) < 0 ? rest : rest.slice(0, integerOf(length))).join("");
  },
  split: (separator, text) => {
    const parts = stringOf(separator) === "" ? [...stringOf(text)] : stringOf(text).split(stringOf(separator));
    checkSize(parts.length);
    return parts;
  },
  join: (separator, first, ...more) => joinText([first, ...more].flatMap(itemsOf).map(stringOf), stringOf(separator)),
  indent: (width, text) => {
    checkLength(integerOf(width));
    return joinText(stringOf(text).split("\n"), "\n".padEnd(integerOf(width) + 1));
  },
  sort: (texts) => itemsOf(texts).map(stringOf).sort(compareText),
  basename: (path) => folderName(path),
  dirname: (path) => posix.join(posix.dirname(`${stringOf(path)}x`)),
};

export function joinText(parts: string[], separator: string): string {
  checkLength(parts.reduce((sum, part) => sum + part.length + separator.length, 0));
  return parts.join(separator);
}

/** Terraform counts what a reader sees as one character. */
export function charactersOf(text: string): string[] {
  if (/^[\n -~]*$/.test(text)) return [...text];
  // The segmenter copies its whole input for each segment, so it is given a little at a time.
  const segmenter = new Intl.Segmenter("en");
  const characters: string[] = [];
  for (const [piece] of text.matchAll(/.{1,200}/gsu))
    for (const { segment } of segmenter.segment((characters.pop() ?? "") + piece)) characters.push(segment);
  return characters;
}

function trimEnd(text: string, cutset: string): string {
  const characters = [...text];
  return characters.slice(0, characters.findLastIndex((character) => !cutset.includes(character)) + 1).join("");
}

function folderName(path: Value): string {
  const name = posix.basename(stringOf(path)) || (stringOf(path) === "" ? "." : "/");
  if (path.marks.has("absolute") && /^\.\.?$/.test(name))
    throw new Pending(unknown("it depends on where the project lies"));
  return name;
}
