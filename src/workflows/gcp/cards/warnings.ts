import { groupBy } from "../../../data/lists.ts";

/** A warning is `ADDRESS: text` or only a text, and each text is said once. */
export function byText(warnings: string[]): { addresses: string[]; text: string }[] {
  const parts = warnings.map((warning) => /^(?:(\S+|\S*\[".*?"\]\S*): )?(.*)$/s.exec(warning) ?? []);
  return [...groupBy(parts, ([, , text = ""]) => text)].map(([text, same]) => ({
    addresses: same.flatMap(([, address]) => address ?? []),
    text,
  }));
}

/** One line for all that the same thing is said of. */
export function saidOf([first, ...rest]: string[], text: string): string {
  return first === undefined ? text : `${first}${rest.length > 0 ? ` and ${rest.length} more` : ""}: ${text}`;
}
