/** The grammar rejects `1e3`. It is shown digits of the same length, so every offset stays true. */
export function maskExponents(text: string): string {
  return text.replace(/(?<!\w)\d+[eE][+-]?\d+/g, (found) => "0".repeat(found.length));
}

/** An object key that starts a line with `(` or `-`. With `:` it may be half of a conditional, so that comes second. */
export const KEY_STARTS = [
  /(?:\n|(?<=\n[ \t]{0,200})[ \t])(?=(\(.{0,200}\)|-[\d.]+)[ \t]*=[^=>])/g,
  /(?:\n|(?<=\n[ \t]{0,200})[ \t])(?=(\(.{0,200}\)|-[\d.]+)[ \t]*:)/g,
];

/** The grammar reads such a key as part of the value above it, unless a comma takes the place of a blank. */
export function separateKeys(text: string, keyStart: RegExp): string {
  return text.replace(keyStart, (blank, _key, offset: number) => {
    const before = text.slice(Math.max(0, offset - 1000), offset + 1);
    const code = before.replace(/(^|\s)(#|\/\/)[^"\n]*$/gm, "").trimEnd();
    return /[{,]$/.test(code) ? blank : ",";
  });
}
