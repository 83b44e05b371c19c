import { readForLiterals } from "../masters/literals.ts";
import type { LegacyLanguage } from "../scan/lex.ts";

/** The statements that GnuCOBOL traces. */
const COBOL_VERB =
  /^\s*(accept|add|alter|call|cancel|close|compute|delete|display|divide|evaluate|go|goback|if|initialize|inspect|merge|move|multiply|open|perform|read|release|return|rewrite|search|set|sort|start|stop|string|subtract|unstring|write)(?![\w-])/i;
const BLOCK_WORDS = /\b(else|try|finally|do|end\w*)\b|<\?php|^\s*#.*/gi;
/** Headers and interfaces may hold nothing to run, and no tool reports such a file. */
const MAY_ONLY_DECLARE: Partial<Record<LegacyLanguage, RegExp>> = {
  c: /\)\s*\{/,
  java: /\)[\w\s,.]*\{|\b(class|enum|record)\b/,
};

/** The lines of a source that can be run, by their look. It is for where no tool says: see docs/heal.md. */
export function statementLines(folder: string, path: string): number[] {
  const source = readForLiterals(folder, path);
  if (!source) return [];
  const { code, language } = source;
  if (language && MAY_ONLY_DECLARE[language]?.test(code) === false) return [];
  const isStatement = (line: string) =>
    language === "cobol" ? COBOL_VERB.test(line) : /\w/.test(line.replace(BLOCK_WORDS, ""));
  return code.split("\n").flatMap((line, index) => (isStatement(line) ? [index + 1] : []));
}
