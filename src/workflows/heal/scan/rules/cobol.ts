import { remember } from "../../../../data/lists.ts";
import { isOdd, isSpecialString } from "./literals.ts";
import { type Hit, type HitConditions, MONEY_WORDS, type Picture } from "./rule.ts";

/** A count of this many digits does not overflow by adding. */
const ROOMY_DIGITS = 9;
const DECLARATION =
  /(?<![\w-])\d\d?\s+([A-Z\d][\w-]*)\s+(?:REDEFINES\s+[\w-]+\s+)?PIC(?:TURE)?\s+(?:IS\s+)?(\S{1,60})/gi;
const LIMIT_NAME = /LIMIT|(?<![A-Z])(?:LMT|LIM|CAP)(?![A-Z])|EXPIR|THRESHOLD|CEILING|CUT-?OFF|QUOTA|OVERDRAFT/i;
const BOUND_NAME = /(?<![A-Z])(?:MAX|MIN)(?:IMUM)?(?![A-Z])/i;
const REFUSAL = /(?<![A-Z])(?:REJ|FAIL|DECLIN|DENI|DENY|REFUS|INSUFF)/i;
const ERROR_FLAG = /(?<![A-Z])(?:ERR|INVALID|NOT-OK|NOT-VALID)/i;
/** Counters, lengths and return codes are compared for the program's own sake. */
const HOUSEKEEPING =
  /(?<![A-Z])(?:IDX|INDEX|SUB|PTR|LEN|LENGTH|LINES?|PAGE|ROWS?|RESP|SQLCODE|RETURN-CODE|I|J)(?![A-Z])/i;
const paragraphs = new WeakMap<Hit["source"], Map<string, number>>();

export const COBOL: HitConditions = {
  isCodeValue,
  droppedDigits,
  mayOverflow,
  overwritesUncleared,
  narrowing,
  spansParagraphs,
  limitsOrRejects,
  sortsRecords,
  scalesAmount,
  wrapsUnreset,
  isSpecialCobolString,
};

/** Adds the fields that the code declares. */
export function readPictures(code: string, into: Map<string, Picture | null>): void {
  for (const [, name = "", written = ""] of code.matchAll(DECLARATION)) {
    const picture = pictureOf(written.toUpperCase().replace(/\.$/, ""));
    const earlier = into.get(name.toUpperCase());
    const agrees = earlier === undefined || JSON.stringify(earlier) === JSON.stringify(picture);
    into.set(name.toUpperCase(), agrees ? picture : null);
  }
}

function pictureOf(written: string): Picture | null {
  const room = (part: string) =>
    [...part.matchAll(/[9XA](?:\((\d+)\))?/g)].reduce((sum, [, times = "1"]) => sum + Number(times), 0);
  if (/^(?:[XA](?:\(\d+\))?)+$/.test(written)) return { characters: room(written) };
  if (!/^S?(?:[9V](?:\(\d+\))?)+$/.test(written)) return null;
  const [whole = "", fraction = ""] = written.split("V");
  return { whole: room(whole), fraction: room(fraction), signed: written.startsWith("S") };
}

function narrowing({ match: [, from = "", to = ""], picture }: Hit): string | undefined {
  const [source, target] = [picture(from), picture(to)];
  if (!source || !target) return undefined;
  if ("characters" in source)
    return "characters" in target && source.characters > target.characters
      ? `Moves ${source.characters} characters into a field of ${target.characters}, and drops the rest.`
      : undefined;
  if ("characters" in target) return undefined;
  if (source.whole > target.whole)
    return `Moves ${source.whole} digits into a field of ${target.whole}, and drops the high ones.`;
  if (source.fraction > target.fraction)
    return `Moves ${source.fraction} decimal places into a field of ${target.fraction}, and drops the rest.`;
  return source.signed && !target.signed && source.fraction > 0
    ? "Moves a signed amount into a field that has no sign."
    : undefined;
}

/** A line has one finding of a kind, so this one speaks of both ends of the number. */
function droppedDigits(hit: Hit): string | undefined {
  if (!dropsFraction(hit)) return undefined;
  const [, verb = "", rest = ""] = hit.match;
  const high = !/DIVIDE/i.test(verb) && mayOverflow(hit) && !rest.includes("/");
  return `Has no ROUNDED, so digits after the field's last place are dropped.${high ? " With no ON SIZE ERROR, so are high digits that do not fit." : ""}`;
}

function dropsFraction({ match: [, verb = "", rest = ""], picture }: Hit): boolean {
  if (/\b(ROUNDED|REMAINDER)\b/i.test(rest)) return false;
  if (/DIVIDE/i.test(verb) || rest.includes("/")) return true;
  const isWhole = (name: string) => (picture(name) as { fraction?: number } | undefined)?.fraction === 0;
  const operands = rest.match(/[A-Z][\w-]*|\d*\.\d+/gi)?.filter((word) => !/^(BY|GIVING)$/i.test(word)) ?? [];
  return (/MULTIPLY/i.test(verb) || rest.includes("*")) && !operands.every(isWhole);
}

/** Counting by a literal, and sums over lengths and indexes, are too common to be worth a person's time. */
function mayOverflow({ match: [, verb = "", rest = ""], picture }: Hit): boolean {
  if (/SIZE\s+ERROR/i.test(rest) || (!/COMPUTE/i.test(verb) && /^\s*[-+]?\d+\s+(TO|FROM)\b/i.test(rest))) return false;
  if (!(/COMPUTE/i.test(verb) ? /\s[-+*]\s/ : /\s(TO|FROM|BY|GIVING)\s/i).test(rest)) return false;
  const names = rest.match(/[A-Z][\w-]*/gi) ?? [];
  const isAmount = (name: string) => ((picture(name) as { fraction?: number } | undefined)?.fraction ?? 0) > 0;
  const isRoomy = (name: string) => ((picture(name) as { whole?: number } | undefined)?.whole ?? 0) >= ROOMY_DIGITS;
  if (!names.some(isAmount) && !rest.includes("*") && names.some(isRoomy)) return false;
  return names.some(isAmount) || !/LEN|OPTION|IDX|INDEX|PTR|POS|SUB\b|\s[-+]\s+\d+\s*$|FUNCTION/i.test(rest);
}

/** The statements since the last STRING into this field only wrote it out. */
function overwritesUncleared({ match, source: { code } }: Hit): boolean {
  const [, target, rest = ""] = /\bINTO\s+([\w-]+)(.*)/is.exec(match[2] ?? "") ?? [];
  if (target === undefined || /POINTER|\(/i.test(rest)) return false;
  const written = String.raw`(?:WRITE|DISPLAY)\s+[\w-]+(?:\s+FROM\s+[\w-]+)?`;
  const before = code.slice(Math.max(0, match.index - 600), match.index).replace(/[\s.]+/g, " ");
  return new RegExp(`\\bINTO ${target} (?:END-STRING )?${written} $`, "i").test(before);
}

/** A paragraph followed by its own exit is an idiom. One more paragraph between them is run too, unseen. */
function spansParagraphs({ match: [, from = "", to = ""], source }: Hit): boolean {
  const order = remember(paragraphs, source, () => {
    const names = [...source.code.matchAll(/\.\s+(?!(?:EXIT|GOBACK|CONTINUE)\s*\.)([\w-]+) *(?=\.\s)/gi)];
    return new Map(names.map(([, name = ""], index) => [name.toUpperCase(), index]));
  });
  const [first, last] = [order.get(from.toUpperCase()), order.get(to.toUpperCase())];
  return first === undefined || last === undefined ? !/(EXIT|-END|-X|-EX)$/i.test(to) : last - first !== 1;
}

/** A test is judged by the names in it, and by what its branches set or perform. */
function limitsOrRejects({ match, source }: Hit): string | undefined {
  const test = match[1] ?? "";
  const end = match.index + match[0].length;
  const [branches = ""] = source.code
    .slice(end, end + 1200)
    .split(/(?<![\w-])(?:END-IF|END-EVALUATE|IF|WHEN|NOT\s+INVALID)\s|\.\s/i, 1);
  const acts =
    branches.match(/(?<![\w-])(?:(?<!(?:ZEROE?S?|SPACES?|\s0+)\s{1,80})TO|SET|PERFORM|WRITE)\s+[\w-]+/gi)?.join(" ") ??
    "";
  const isOrder = /[<>]|\b(?:GREATER|LESS|NEGATIVE)\b/i.test(test.replaceAll("<>", ""));
  if (HOUSEKEEPING.test(test)) return undefined;
  if (REFUSAL.test(acts) && !/STATUS|FAIL|ERROR|OTHER/i.test(test))
    return "Rejects what fails this test. That is likely a business rule.";
  if (!isOrder) return undefined;
  if (ERROR_FLAG.test(acts)) return "Refuses a value that is out of range.";
  return LIMIT_NAME.test(test) || (BOUND_NAME.test(test) && MONEY_WORDS.test(test))
    ? "Holds a value against a limit. Which side the limit itself falls on is behaviour."
    : undefined;
}

/** A field of a file's record against a small number. A larger one is found as a magic number. */
function sortsRecords({ match: [, name = "", value], source: { code } }: Hit): boolean {
  if (Number(value) < 2 || isOdd(value) || HOUSEKEEPING.test(name)) return false;
  const records = /\bFILE\s+SECTION\b(.*?)\b(?:WORKING-STORAGE|PROCEDURE)\s/is.exec(code)?.[1] ?? "";
  return new RegExp(`\\s${name}\\s`, "i").test(records);
}

/** By a whole number, such as the months or weeks of a year, which would be too common a find in other sums. */
function scalesAmount({ match: [, target = "", rest = ""], picture }: Hit): boolean {
  const factors = [...rest.matchAll(/(?<!\*)[*/][\s(]*(\d+)(?![\w-]|\.\d)/g)];
  const field = picture(target);
  return !!field && "fraction" in field && field.fraction > 0 && factors.some(([, n]) => isOdd(n) && Number(n) < 100);
}

function wrapsUnreset({ match: [, name = ""], source: { code }, picture }: Hit): boolean {
  const field = picture(name);
  if (!field || !("whole" in field) || field.whole > 3 || HOUSEKEEPING.test(name)) return false;
  const follows = (words: string) => new RegExp(`\\b(?:${words})\\s+${name}(?![\\w-])`, "i").test(code);
  return (
    follows("IF") && !follows(String.raw`MOVE\s+\S+\s+TO(?:\s+(?!ADD|IF)[\w-]+){0,3}|INITIALIZE|COMPUTE|FROM|VARYING`)
  );
}

/** File status 10 is the end of the file, and no special case. */
function isSpecialCobolString(hit: Hit): boolean {
  const name = /([\w-]+)\s+(?:NOT\s+)?$/i.exec(hit.before)?.[1];
  const isFileStatus = () => new RegExp(`\\bSTATUS\\s+(?:IS\\s+)?${name}(?![\\w-])`, "i").test(hit.source.code);
  return isSpecialString(hit) && !(hit.match[1]?.slice(1, -1) === "10" && isFileStatus());
}

/** Switches and message texts are declared with level 88 too, and say nothing about the business. */
function isCodeValue({ match: [, name = "", literal = "", more] }: Hit): boolean {
  const value = literal.replace(/^["']|["']$/g, "").trim();
  if (/FLG|FLAG|-(ON|OFF|OK|YES|NO|EOF|ERROR|BLANK)$|^(END-OF|EOF)/i.test(name)) return false;
  return value.length <= 12 && !value.includes(" ") && (more !== undefined || !/^([YNTF]|0*[01]?)$/i.test(value));
}
