import { lineFinder } from "../../../data/strings.ts";
import type { CodePlace, Source } from "../gen1/document.ts";
import { withoutComments } from "./configuration.ts";

/** Stands for what the program puts into an operation's text. */
export const INTERPOLATED = "INTERPOLATED";
export const GRAPHQL_FILE = /\.(graphql|gql)$/;

/** A string of JavaScript, Kotlin, Java, Swift or Dart that begins as a GraphQL document does. */
const OPERATION =
  /("""|'''|[`"'])((?:\s|\\n|#[^\n]{0,200}\n|\$\{[\w.]{1,80}\}){0,200}(?:query|mutation|subscription|fragment \w+ on)\b[\s\w]{0,200}[({](?:(?!\1)[^\\]|\\[\s\S]){0,200000})\1/g;
/** The constant that the string is the value of, as the code generator writes it. */
const CONSTANT = /\bexport\s+const\s+(\w+)\s*=\s*(?:\/\*[\w\s]*\*\/|gql|graphql)?\s*$/;

/** A GraphQL document in a frontend or a handler. */
export interface Operation extends CodePlace {
  text: string;
  /** The name under which its file exports it. */
  constant?: string | undefined;
}

export function operationsIn({ file, text }: Source): Operation[] {
  if (GRAPHQL_FILE.test(file)) return [{ file, line: 1, text }];
  if (text.search(OPERATION) < 0) return [];
  const code = withoutComments(text);
  const lineOf = lineFinder(code);
  return [...code.matchAll(OPERATION)].map(({ 2: written = "", index }) => ({
    file,
    line: lineOf(index),
    text: written
      .replaceAll("${'$'}", "$")
      .replace(/(?<!\\)\$\{[^{}]*\}/g, INTERPOLATED)
      .replace(/\\([\s\S])/g, (_, escaped) => (/[nrt]/.test(escaped) ? " " : escaped))
      // Outside the braces, it is a fragment.
      .replace(new RegExp(`^(\\s*${INTERPOLATED})+|(?<=\\})(\\s*${INTERPOLATED})+\\s*$`, "g"), ""),
    constant: CONSTANT.exec(code.slice(Math.max(0, index - 200), index))?.[1],
  }));
}

/** Generated files hold every operation that the API once had. One that no code names is never sent. */
export function operationsInUse(sources: Source[]): Operation[] {
  const mentions = new Map<string, number>();
  // The generated types have each name too, as an optional property.
  for (const { text } of sources)
    for (const [word] of text.matchAll(/\b\w+\b(?!\?:)/g)) mentions.set(word, (mentions.get(word) ?? 0) + 1);
  const operations = sources.flatMap(operationsIn);
  // An operation names its own field, which is the constant's name too.
  for (const { text, constant } of operations)
    for (const word of [constant ?? "", ...(text.match(/\w+/g) ?? [])])
      mentions.set(word, (mentions.get(word) ?? 0) - 1);
  const isLookedUp = sources.some(({ text }) => /(queries|mutations|subscriptions)\[/i.test(text));
  return operations.filter(({ constant }) => !constant || isLookedUp || mentions.get(constant) !== 0);
}
