import type { Hit, HitConditions } from "./rule.ts";

/** Numbers that explain themselves: counting, halves, per cent, bytes and the clock. */
const PLAIN = new Set([0, 0.5, 1, 2, 3, 4, 8, 10, 16, 24, 32, 60, 64, 100, 127, 128, 255, 256, 1000, 1024, 3600]);
const IDENTITY = wordIn(
  "id|status|code|customer|cust|client|account|acct|user|username|vendor|region|country|branch|sku|plan|tier|currency|dept|product",
);
const LABEL = wordIn("name|category|cd|date");
const LIMIT = wordIn(
  "max|min|limit|threshold|rate|fee|tax|timeout|factor|discount|ratio|eps|epsilon|tol|tolerance|cutoff|pivot|percent|pct|interest",
);
const YEAR = wordIn("yy|yr|year|year2");
const SIZE = /(len|length|size|count|argc|\bi|\bj|\bk|\bn|nodeType)\W*$|\b(len|strlen|count|sizeof)\(/i;

export const LITERALS: HitConditions = {
  isSpecialString,
  isSpecialNumber,
  isLimit,
  isFactor,
  isNamedLimit,
  isOddLimit,
  isOddRate: ({ match }) => isOdd(match[1]),
  isSpecialCase: ({ match }) => namesOneThing(match[1] ?? ""),
  isCenturyPivot: ({ before, after }) => YEAR.test(subject(before)) && /\b(19|20)(00)?\b/.test(after),
};

/** The match holds a name and the number that it is given. */
export function isOddLimit({ match: [, name = "", value] }: Hit): boolean {
  return LIMIT.test(spaced(name)) && isOdd(value);
}

export function isOdd(literal: string | undefined): boolean {
  const value = Math.abs(Number(literal?.replace(/d/i, "e")));
  return Number.isFinite(value) && !PLAIN.has(value);
}

/** A date, a code with digits in it, an address, or a proper name of several words. */
function namesOneThing(text: string): boolean {
  return (
    /^\d{4}[-/]?\d\d[-/]?\d\d$|^[A-Z]{1,6}[-_]?\d{3,}$|^\d{4,}$|^[\w.]+@\w[\w.-]+$|^[A-Z][a-z]+,?( [A-Za-z\d]+,?)* [A-Z]\w+$/.test(
      text,
    ) && !/^[09]+$/.test(text)
  );
}

export function isSpecial(name: string, text: string): boolean {
  if (namesOneThing(text)) return true;
  if (text.trim().length < 2 || /^[0 ]+$|\\/.test(text) || !/\w/.test(text)) return false;
  return IDENTITY.test(spaced(name)) || (LABEL.test(spaced(name)) && /[A-Z\d]/.test(text));
}

export function isSpecialString({ match, before }: Hit): boolean {
  return (
    !/\btypeof\b[^&|]*$|__name__/.test(before) &&
    isSpecial(subject(before.replace(/(\.|->)(?=type|kind|state)/i, "_")), (match[1] ?? "").slice(1, -1))
  );
}

function isSpecialNumber({ match, before }: Hit): boolean {
  const value = Math.abs(Number(match[1]));
  if (!Number.isInteger(value) || !isOdd(match[1]) || SIZE.test(before) || /\bCOMPUTE\b|^\s*#/i.test(before))
    return false;
  return value > 1000 || IDENTITY.test(subject(before));
}

function isLimit({ match, before, after }: Hit): boolean {
  if (/^\s*\*/.test(after)) return false;
  const inLoopHeader = /\bfor\s*\(|\bVARYING\b|^\s*#|\.\.\./i.test(before);
  return isOdd(match[1]) && !inLoopHeader && !(SIZE.test(before) && Math.abs(Number(match[1])) < 20);
}

function isFactor({ match, before, after, source }: Hit): boolean {
  if (source.language === "fortran" && /^\s*[,/]/.test(after) && match[0].startsWith("/")) return false;
  const literal = match[1] ?? match[2] ?? "";
  if (/^\s*(\d+\s+)?(data|format|&)|\b(PIC|character)\b/i.test(before) && source.language !== "c") return false;
  return isOdd(literal) && (!Number.isInteger(Number(literal.replace(/d/i, "e"))) || Math.abs(Number(literal)) > 100);
}

function isNamedLimit({ match, before }: Hit): boolean {
  return isOdd(match[1]) && !/\b(IF|WHEN|UNTIL)\b/.test(before) && LIMIT.test(subject(before));
}

/** The words of the last name before an operator. */
function subject(before: string): string {
  const [name = ""] =
    /[A-Za-z][\w-]*(?=[\s'"\])(]*$)/.exec(before.replace(/\s+(IS\s+)?(NOT\s+)?$/i, "").slice(-60)) ?? [];
  return spaced(name);
}

function spaced(name: string): string {
  return name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[^A-Za-z\d]+/g, " ");
}

function wordIn(words: string): RegExp {
  return new RegExp(`\\b(${words})\\b`, "i");
}
