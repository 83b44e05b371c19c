import specialValues from "../../../../design-refs/heal/special-values.yaml";
import { distinct } from "../../../data/lists.ts";
import { parseRegExp } from "../../../data/strings.ts";
import type { Literals, SourceSyntax } from "../../../parity/inputs/edges.ts";
import { maySpellSecret } from "../../../parity/secrets.ts";
import { literalsIn, readForLiterals } from "../masters/literals.ts";

const LONGEST_PATTERN = 4000;
/** In code whose strings are blank: a string, with those that are joined to it around a variable. */
const JOINED = /("""|'''|["'])\s*\1(?:\s*[.+]\s*(?:[$\w>()-]{1,60}\s*[.+]\s*)?\1\s*\1)*/g;
const REGEX_LITERAL = /(?<=[(=,:]\s?)\/(?![*/])((?:\\.|\[[^\]\n]{0,200}\]|[^/\n\\[]){1,400})\/[a-z]*(?=\s*[.,;)])/g;
const LOOKS_LIKE_PATTERN = /\\[sdw]|\][*+?{]|\(\?|^\^.|\.[*+]/;
const DELIMITED = /^(?:\{(.*)\}|([/#~%!@])(.*)\2)([a-zA-Z]*)$/s;
const HOME_FROM_ENVIRONMENT = /expanduser|\bHOME\b|homedir|\.home\(/;
/** These give the real home, and not the sandbox's. */
const HOME_FROM_ACCOUNT = /user\.home|getpw(uid|nam)|userInfo/;
const LOCAL_TIME =
  /\b(localtime|strftime|getHours|date_and_time|CURRENT-DATE|FROM\s+(TIME|DATE|DAY)|Local(Date)?Time\.now|date(time)?\.(now|today))\b|\bdate\s*(\(|\+%)/i;
const SPECIAL_VALUES = specialValues as { calls: string; values: string; texts: string[] }[];
const ELSEWHERE = /^(\/(?!dev\/)\w|\.\.|~\w)|\blocalhost\b|\b127\.0\.0\.1\b|^(dbi|mysql|pgsql|jdbc|postgres\w*):/i;
const ROUTE = /^(\/[\w:<{][\w.:<>{}-]*)+\/?$/;
/** As Express, Flask, Laravel and Spring write one. */
const PARAMETER = /<[^>]*>|\{[^}]*\}|:\w+/g;
const METHODS = ["POST", "PUT", "PATCH", "DELETE"];
const handlerOf = (method: string) => new RegExp(`(?:[.:>@]|\\bdo|\\bdef )${method}(?:\\(|Mapping)`, "i");
/** The arguments of C's, Python's, PHP's and Perl's option parsers. */
const GETOPT = /\b(?:gnu_)?(getopts?|getopt_long|GetOptions)\s*\(([^;]{0,2000}?)\)\s*(?:[;){\n]|or\b|\|\|)/g;

/** The old source's literals and syntax. Those that the new source has lost come first. */
export function aimedLiterals(original: string, sources: string[], project = original, rewritten = sources): Literals {
  const [old, now] = [syntaxIn(original, sources), syntaxIn(project, rewritten)];
  const [before, after] = [literalsIn(original, sources), literalsIn(project, rewritten)];
  const lostFirst = <T>(items: T[], kept: T[]) => {
    const has = new Set(kept);
    return items.toSorted((a, b) => Number(has.has(a)) - Number(has.has(b)));
  };
  // A rewrite that shares few literals, as in another language, says nothing by lacking one.
  const aimed = <T>(items: T[], kept: T[]) =>
    distinct([...items, ...kept]).length < 1.5 * kept.length ? lostFirst(items, kept) : items;
  return {
    ...before,
    numbers: aimed(before.numbers, after.numbers),
    strings: aimed(before.strings, after.strings),
    syntax: {
      options: aimed(old.options, now.options),
      routes: old.routes,
      methods: old.methods,
      staysInSandbox: old.staysInSandbox && now.staysInSandbox,
      patterns: aimed(old.patterns, now.patterns),
      marks: aimed(old.marks, now.marks),
      expandsHome: old.expandsHome && !old.readsAccount && !now.readsAccount,
      readsClock: old.readsClock,
      specials: old.specials,
    },
  };
}

function syntaxIn(project: string, paths: string[]): SourceSyntax & { readsAccount: boolean } {
  const sources = paths.flatMap((path) => readForLiterals(project, path) ?? []);
  const strings = sources.flatMap(({ code, text, bare }) =>
    [...code.matchAll(JOINED)].flatMap(({ 0: blank, 1: quote = "", index }) => {
      const pieces = [...blank.matchAll(new RegExp(`${quote}(\\s*)${quote}`, "g"))].map(
        ({ 1: inside = "", index: at }) =>
          text.slice(index + at + quote.length, index + at + quote.length + inside.length),
      );
      // What is joined in is often a count, and a digit does for a word too.
      const whole = pieces.join("3");
      if (whole.length > LONGEST_PATTERN || maySpellSecret(whole, bare, index)) return [];
      return /r/i.test(code[index - 1] ?? "") ? whole : whole.replace(/\\([\\'"])/g, "$1");
    }),
  );
  const literals = sources.flatMap(({ bare, language }) =>
    language === "javascript" ? [...bare.matchAll(REGEX_LITERAL)].map(([, pattern = ""]) => pattern) : [],
  );
  const mentions = (pattern: RegExp) => sources.some(({ bare }) => pattern.test(bare));
  return {
    options: distinct([...strings.flatMap(optionsIn), ...sources.flatMap(({ bare }) => declaredOptions(bare))]),
    routes: distinct(strings.filter((text) => ROUTE.test(text)).map((route) => route.replace(PARAMETER, "1"))),
    methods: METHODS.filter((method) => mentions(new RegExp(`(?<![A-Z])${method}\\b`)) || mentions(handlerOf(method))),
    staysInSandbox: !mentions(HOME_FROM_ACCOUNT) && !strings.some((text) => ELSEWHERE.test(text)),
    patterns: distinct([...strings.filter((text) => LOOKS_LIKE_PATTERN.test(text)).map(undelimited), ...literals]),
    marks: distinct(strings.filter((text) => /^[^\w\s/~.\\]{1,4}$|^_+$/.test(text))),
    expandsHome: mentions(HOME_FROM_ENVIRONMENT),
    readsClock: mentions(LOCAL_TIME),
    specials: SPECIAL_VALUES.filter(({ calls }) => mentions(parseRegExp(calls))).flatMap(({ values, texts }) =>
      texts.map((text) => ({ values: parseRegExp(values), text })),
    ),
    readsAccount: mentions(HOME_FROM_ACCOUNT),
  };
}

/** The string itself, or those of a usage text. */
function optionsIn(text: string): string[] {
  return text.match(/(?<=^|[\s[|,])(-[a-z]|--[a-z][\w-]+)(?=$|[\s\]|,=])/gi) ?? [];
}

/** A getopt call names its options without their dashes: `"i:o:r"`, `"output="` or `"verbose|v"`. */
function declaredOptions(code: string): string[] {
  return [...code.matchAll(GETOPT)].flatMap(([, parser, list = ""]) =>
    [...list.matchAll(/["']([\w:|=!+@%-]+)["']|(\w+)(?=\s*=>)/g)].flatMap(([, quoted, word = ""], index) => {
      const spec = quoted ?? word;
      const isLetters = index === 0 && parser !== "GetOptions";
      const names = isLetters ? (spec.match(/[a-z]/gi) ?? []) : spec.replace(/[=:!+].*/, "").split("|");
      return names.filter((name) => /^[a-z]/i.test(name)).map((name) => (name.length > 1 ? `--${name}` : `-${name}`));
    }),
  );
}

/** Without PHP's delimiters, and without the spaces and comments of an extended pattern. */
function undelimited(text: string): string {
  const [, braced, , inner = braced ?? text, flags = ""] = DELIMITED.exec(text.trim()) ?? [];
  const isExtended = flags.includes("x") || /\n\s/.test(inner);
  return isExtended ? inner.replace(/(\\.|\[[^\]\n]*\])|\s+|#.*/g, "$1") : inner;
}
