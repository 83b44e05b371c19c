import { lineFinder } from "../../../data/strings.ts";
import { typedPath } from "../../../project/scripts.ts";
import { type LegacyLanguage, type Lexed, legacyLanguageOf, lex } from "./lex.ts";

export interface LexedText extends Lexed {
  path: string;
  language: LegacyLanguage | undefined;
  text: string;
  /** The offset at which each line starts. */
  starts: number[];
  lineAt(offset: number): number;
}

export type LegacyProgram = LexedText & { language: LegacyLanguage };

export function isProgram(text: LexedText): text is LegacyProgram {
  return text.language !== undefined;
}

/** Text in a language that the scan does not know is all code. */
export function lexedText(path: string, saved: string): LexedText {
  const language = legacyLanguageOf(typedPath(path, saved));
  const text = saved.replace(/\r\n?/g, "\n");
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0 && at + 1 < text.length; at = text.indexOf("\n", at + 1))
    starts.push(at + 1);
  return {
    path,
    language,
    text,
    starts,
    lineAt: lineFinder(text),
    ...(language ? lex(text, language, path) : { code: text, bare: text, comments: [] }),
  };
}

/** Lines `first` to `last` of one of the source's views. */
export function linesIn({ starts }: LexedText, view: string, first: number, last = first): string {
  return view.slice(starts[Math.max(0, first - 1)] ?? view.length, starts[last]);
}

export function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
