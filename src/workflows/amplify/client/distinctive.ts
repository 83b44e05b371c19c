import { lineFinder } from "../../../data/strings.ts";
import type { Source } from "../gen1/document.ts";
import type { V5Call } from "./calls.ts";
import { withoutComments } from "./configuration.ts";
import { SHAPES } from "./shapes.ts";

const NAMES = SHAPES.distinctive.map((row) => ({
  ...row,
  pattern: new RegExp(row.pattern, "g"),
  unless: new RegExp(row.unless),
}));

/** Uses of names that only v5 has, in files that may have been handed the value by another. */
export interface DistinctiveUse {
  found: V5Call[];
  /** The names that the project defines itself, or has from another library. */
  explained: Set<string>;
}

export function addDistinctiveUse({ found, explained }: DistinctiveUse, { file, text }: Source): void {
  for (const { pattern, unless, name, form } of NAMES) {
    if (unless.test(text)) explained.add(name);
    if (text.search(pattern) < 0) continue;
    const code = withoutComments(text);
    const lineOf = lineFinder(code);
    for (const { 0: match, index } of code.matchAll(pattern))
      found.push({ call: name, v6: form, file, line: lineOf(index + match.length - 1) });
  }
}
