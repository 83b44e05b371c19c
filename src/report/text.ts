import { relativePath } from "../project/relative-path.ts";

/** One line with nothing in it that a terminal would obey or that would reorder what is around it. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    /\s/.test(character) ? " " : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The text as one word of a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A user's text as a Markdown code span, which nothing in it can close. */
export function codeSpan(text: string): string {
  return `\`${plain(text).replaceAll("`", "'")}\``;
}

/** For a sentence: "a, b and c", or the first few and how many more there are. */
export function listed(items: string[], most = 8): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? (shown[0] ?? "") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export function shortened(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function aOrAn(word: string): string {
  return `${/^[aeiou]/i.test(word) ? "an" : "a"} ${word}`;
}

export function dollars(amount: number): string {
  return `$${amount.toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ",")}`;
}

/** To two figures, or to the dollar, which is as much as an estimate knows. The ends of a range are rounded outwards. */
export function roughly(amount: number, round = Math.round): string {
  const step = 10 ** Math.max(0, String(Math.trunc(amount)).length - 2);
  return amount > 0 && amount < 1 && round === Math.round
    ? dollars(amount)
    : dollars(round(amount / step) * step).slice(0, -3);
}

export function roughRange(low: number, high: number): string {
  return `${roughly(low, Math.floor)} to ${roughly(high, Math.ceil)}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Relative when it lies under the user's folder, and whole when it does not. */
export function shownPath(cwd: string, path: string): string {
  const short = relativePath(cwd, path) || ".";
  return short.startsWith("..") ? path : short;
}

/** The end of an approval's description, which takes no full stop. Each entry is a sentence. */
export function notCheckedClause(entries: string[]): string {
  return `That includes accepting what was not checked: ${entries.join(" ").replace(/\.$/, "")}`;
}

/** A message marks its line ends, since a gate line cannot hold one. Elsewhere they are shown as lines. */
export function unfolded(message: string): string[] {
  return message.split(" ⏎ ").map((line, index) => (index === 0 ? line : `    ${line}`));
}

export function shortTime(timestamp: unknown): string {
  return String(timestamp).replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d)[\d:.]*Z$/, "$1 $2 UTC");
}
