import { lineAt } from "./strings.ts";

/** V8 quotes this many characters before an unexpected one. */
const QUOTED_BEFORE = 10;

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Where JSON.parse gave up. Its message may quote the text, and so a secret: show the line and never the message. */
export function syntaxErrorLine(text: string, { message }: Error): number {
  const position = / JSON at position (\d+)/.exec(message)?.[1];
  if (position) return lineAt(text, Number(position));
  const [, token, isCut, quoted] =
    /^Unexpected token '(.)', (\.{3})?"(.*)"(?:\.{3})? is not valid JSON$/s.exec(message) ?? [];
  if (token === undefined || quoted === undefined) return lineAt(text, text.trimEnd().length);
  return lineAt(text, isCut ? text.indexOf(quoted) + QUOTED_BEFORE : text.indexOf(token));
}

/** JSON.parse keeps the last of two equal keys, while a reader sees the first. */
export function repeatedKey(validJson: string): string | undefined {
  const open: Set<string>[] = [];
  for (const [token, quoted, colon] of validJson.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")\s*(:)?|[{}]/g)) {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (quoted && colon) {
      const key: string = JSON.parse(quoted);
      if (open.at(-1)?.has(key)) return quoted;
      open.at(-1)?.add(key);
    }
  }
  return undefined;
}
