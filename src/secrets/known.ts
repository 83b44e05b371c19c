import { append } from "../data/lists.ts";

/** A shorter secret would be found by chance inside other words, so it counts only as a whole word. */
export const SHORTEST_ANYWHERE = 8;
const SHORTEST = 4;

/** Tells whether a text holds one of these secrets, as it is, in base64 or escaped for a URL. */
export function secretFinder(secrets: Iterable<string>): (text: string) => boolean {
  const byStart = new Map<string, string[]>();
  for (const secret of new Set(secrets)) {
    if (secret.length < SHORTEST || /^(true|false)$/i.test(secret)) continue;
    const bytes = Buffer.from(secret);
    for (const form of new Set([secret, bytes.toString("base64"), encodeURIComponent(bytes.toString())]))
      append(byStart, form.slice(0, form.length < SHORTEST_ANYWHERE ? SHORTEST : SHORTEST_ANYWHERE), form);
  }
  const isWordAt = (text: string, at: number, word: string) =>
    text.startsWith(word, at) && !/[a-z\d]/i.test(text.charAt(at - 1) + text.charAt(at + word.length));
  return (text) => {
    for (let at = 0; byStart.size > 0 && at + SHORTEST <= text.length; at++) {
      if (byStart.get(text.slice(at, at + SHORTEST))?.some((word) => isWordAt(text, at, word))) return true;
      const start = text.slice(at, at + SHORTEST_ANYWHERE);
      if (start.length === SHORTEST_ANYWHERE && byStart.get(start)?.some((secret) => text.startsWith(secret, at)))
        return true;
    }
    return false;
  };
}
