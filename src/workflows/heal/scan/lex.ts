import { COBOL_FILE } from "../../../code/cobol-data.ts";
import { cobolSpans, fortranSpans } from "../../../code/columns.ts";
import { blanked, withoutComments } from "../../../code/spans.ts";
import { typedPathIn } from "../../../project/scripts.ts";
import { SPANS } from "./tokens.ts";

export type LegacyLanguage = "cobol" | "fortran" | "c" | "java" | "php" | "python" | "javascript";

/** Both views are as long as the text, with its line ends, so an offset means the same in all three. */
export interface Lexed {
  /** Comments and what is inside strings are blanks. Quotes stay. */
  code: string;
  /** Only comments are blanks. */
  bare: string;
  comments: { start: number; end: number }[];
}

export const LANGUAGES = "COBOL, Fortran, C, Java, PHP, Python or JavaScript";

const ENDINGS: [LegacyLanguage, RegExp][] = [
  ["cobol", COBOL_FILE],
  ["fortran", /\.(f|for|ftn|fpp|f77|f90|f95|f03|f08)$/i],
  ["c", /\.[ch]$/i],
  ["java", /\.java$/i],
  ["php", /\.(php[3-8]?|phtml)$/i],
  ["python", /\.pyw?$/i],
  ["javascript", /\.([cm]?js|jsx)$/i],
];

export function legacyLanguageOf(path: string): LegacyLanguage | undefined {
  return ENDINGS.find(([, ending]) => ending.test(path))?.[0];
}

/** By the file's ending, or else by its `#!` line. */
export function legacyLanguageIn(project: string, path: string): LegacyLanguage | undefined {
  return legacyLanguageOf(typedPathIn(project, path));
}

/** The path tells fixed-form Fortran from free. */
export function lex(text: string, language: LegacyLanguage, path = ""): Lexed {
  const spans =
    language === "cobol" ? cobolSpans(text) : language === "fortran" ? fortranSpans(text, path) : SPANS[language](text);
  return {
    code: blanked(text, spans),
    bare: withoutComments(text, spans),
    comments: spans.filter(({ kind }) => kind === "comment"),
  };
}
