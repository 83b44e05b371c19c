import { escapeRegExp } from "../../data/strings.ts";
import type { Boundary } from "../boundaries.ts";
import { CLOSE, OPEN } from "../content.ts";
import type { Observation } from "../session.ts";
import { type Clock, clockReader, formatsIn, guessAhead, isUnmistakable, patternOf, spellingIn } from "./clock.ts";
import {
  applyRules,
  DURATION,
  isPidOf,
  LOOKS,
  type Mask,
  type MaskRule,
  matchesOf,
  movingPart,
  type Sample,
  type Shape,
  withNames,
} from "./masks.ts";

const MAX_GUESSES = 20;
const ID_LABEL = /(?:id|token|nonce|seed|session|port|ref|key|random|thread)\W{0,4}$/i;

/**
 * Masks for what differs between runs of the same code, where it can be told what that is. Order is learned apart.
 * `likelier` settles a time that is right in both zones.
 */
export function learnMasks(boundary: Boundary, runs: Observation[], likelier: Clock["zone"] = "utc"): Mask[] {
  const learn = (known: Mask[], wanted: (channel: string) => boolean): Mask[] => {
    const outputs = runs.map((run, index) => withNames(boundary, known, run, twinOf(runs, index)));
    return Object.keys(outputs[0] ?? {})
      .filter(wanted)
      .flatMap((channel) => {
        const texts = outputs.map((output) => output[channel] ?? "");
        const samples = runs.map(({ facts }, index) => ({
          text: texts[index] ?? "",
          twin: twinOf(texts, index),
          facts,
        }));
        return learnRules(samples, likelier).map((rule) => ({ channel, ...rule }));
      });
  };
  const names = learn([], (channel) => channel === "files");
  return [...names, ...learn(names, (channel) => channel !== "files" && channel !== "exit")];
}

export function twinOf<T>(samples: T[], index: number): T {
  return samples[(index + 1) % samples.length] as T;
}

function learnRules(given: Sample[], likelier: Clock["zone"]): MaskRule[] {
  const rules: MaskRule[] = [];
  let samples = given;
  const adopt = (found: MaskRule[]) => {
    if (found.length === 0) return;
    rules.push(...found);
    samples = samples.map((sample) => ({ ...sample, text: applyRules(found, sample) }));
  };
  const varies = () => samples.some(({ text }) => text !== samples[0]?.text);
  const ids = (...looks: Shape["look"][]) => {
    for (const look of looks) if (varies()) adopt(idRules(look, samples));
  };
  ids("token", "uuid");
  const [first, ...others] = samples as [Sample, ...Sample[]];
  const moving = others.flatMap(({ text }) => movingPart({ ...first, twin: text }, "token").moving).join("\n");
  const mayBeTime = (format: string) => isUnmistakable(format) || new RegExp(patternOf(format), "i").test(moving);
  for (const format of moving !== "" || /\d\d/.test(first.text) ? formatsIn(first.text).filter(mayBeTime) : []) {
    const spelling = spellingIn(
      format,
      samples.map(({ text }) => text),
    );
    for (const clock of clocksFor(spelling, samples, likelier)) adopt(clockRule(clock, samples));
  }
  if (varies()) adopt(durationRule(samples));
  ids("process id", "temporary name", "base64", "word");
  return rules;
}

function valuesOf(samples: Sample[], source: string): string[][] {
  return samples.map(({ text }) => matchesOf(text, source).map(([value]) => value));
}

function clocksFor(format: string, samples: Sample[], likelier: Clock["zone"]): Clock[] {
  const [first = [], ...others] = valuesOf(samples, patternOf(format));
  const known = others.map((values) => new Set(values));
  const moving = [...new Set(first.filter((value) => known.some((values) => !values.has(value))))];
  return ([likelier, likelier === "utc" ? "local" : "utc"] as const).flatMap((zone) => {
    const guesses = moving.flatMap((value) => guessAhead(value, { format, zone }, (samples[0] as Sample).facts) ?? []);
    return [...new Set([0, ...guesses])].slice(0, MAX_GUESSES).map((ahead) => ({ format, zone, ahead }));
  });
}

function clockRule(clock: Clock, samples: Sample[]): MaskRule[] {
  const values = valuesOf(samples, patternOf(clock.format));
  const places = samples.map(({ facts }, sample) => {
    const isNow = clockReader(clock, facts);
    return new Set(values[sample]?.flatMap((value, index) => (isNow(value) ? [index] : [])));
  });
  if (places.some(({ size }) => size === 0)) return [];
  const [first = []] = values;
  const own = [...(places[0] ?? [])];
  const shared = own.filter((index) => places.every((found) => found.has(index)));
  // Where lines change places, a time is known only by its value.
  if (shared.length < own.length && places.every(({ size }) => size === own.length))
    return [{ kind: "clock", ...clock }];
  const isFixed = (index: number) => values.every((list) => list[index] === first[index]);
  const at = shared.filter((index) => !isFixed(index) || (clock.ahead === 0 && isUnmistakable(clock.format)));
  if (at.length === 0) return [];
  const fixed = [...new Set(at.filter(isFixed).map((index) => first[index] ?? ""))];
  return [
    {
      kind: "clock",
      ...clock,
      ...(at.length < first.length && { of: first.length, at }),
      ...(fixed.length > 0 && { fixed }),
    },
  ];
}

function durationRule(samples: Sample[]): MaskRule[] {
  const [first = [], ...others] = valuesOf(samples, DURATION);
  const sorted = (values: string[]) => values.toSorted().join();
  if (
    others.some((values) => values.length !== first.length) ||
    others.every((values) => sorted(values) === sorted(first))
  )
    return [];
  const at = first.flatMap((value, index) => (others.some((values) => values[index] !== value) ? [index] : []));
  return [{ kind: "duration", of: first.length, at }];
}

/** An id is a value that no two runs share. */
function idRules(look: Shape["look"], samples: Sample[]): MaskRule[] {
  const fresh = samples.map((sample) => {
    const { moving, constants } = movingPart(sample, look);
    return matchesOf(moving.join("\n"), LOOKS[look]).filter(
      ([value]) => !constants.has(value) && (look !== "process id" || isPidOf(value, sample.facts)),
    );
  });
  const [first = []] = fresh;
  if (fresh.some((found) => found.length !== first.length)) return [];
  const patterns = first.flatMap(({ index, input }, place) => {
    const values = fresh.map((found) => found[place]?.[0] ?? "");
    const isLabelled = ID_LABEL.test(input.slice(Math.max(0, index - 20), index));
    return new Set(values).size < values.length - (isLabelled ? 1 : 0)
      ? []
      : (patternFor(look, values, isLabelled) ?? []);
  });
  return patterns.length === 0 ? [] : [{ kind: "id", look, pattern: [...new Set(patterns)].join("|") }];
}

function patternFor(look: Shape["look"], values: string[], isLabelled: boolean): string | undefined {
  const all = (pattern: RegExp) => values.every((value) => pattern.test(value));
  const lengths = values.map(({ length }) => length);
  const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
  const [first = ""] = values;
  if (look === "token") return `${OPEN}.*${CLOSE}`;
  if (look === "process id") return "\\d+";
  const hex = all(/^[^A-Z]*$/) ? "[\\da-f]" : "[\\dA-F]";
  if (look === "uuid")
    return `${hex}{8}-${hex}{4}-${values.every((value) => value[14] === first[14]) ? first[14] : hex}(?:${hex}|-){21}`;
  if (look === "temporary name") {
    const stem = /^\w{3,}_/.exec(first)?.[0] ?? "";
    return `${values.every((value) => value.startsWith(stem)) ? stem : ""}\\w+`;
  }
  // Letters and digits alone are words. Marks that are in the same place each time are what stands between words.
  if (look === "base64") {
    const marks = new Set(values.map((value) => value.replace(/[a-z\d]+/gi, "a")));
    const isMixed =
      all(/[a-z]/) &&
      all(/[A-Z]/) &&
      least === most &&
      values.every((value, index) => index === 0 || value.slice(0, 3) !== first.slice(0, 3));
    const stem = sharedStart(values).replace(/[a-z\d]*$/i, "");
    return marks.size > 1 || isMixed
      ? `${escapeRegExp(stem)}[\\w+/-]{${least - stem.length},${most - stem.length}}`
      : undefined;
  }
  // A number that moves may be the very result, so a short one is masked only under a name such as "id".
  if (all(/^\d+$/))
    return least >= 6 || isLabelled ? `\\d{${isLabelled ? 1 : Math.max(least - 4, 3)},${most + 2}}` : undefined;
  if (least < 6 && !isLabelled) return undefined;
  // Small letters that every value starts with may be a clock in base 36, unless hexadecimal digits follow them.
  const name = /^[a-z]*[g-z]/.exec(sharedStart(values))?.[0] ?? "";
  const isName = values.every((value) => /^[\da-f]{6,}$/.test(value.slice(name.length)));
  const stem = /^[A-Z]{2,}/.exec(sharedStart(values))?.[0] ?? (isName ? name : "");
  const isHex = values.every((value) => new RegExp(`^${hex}+$`).test(value.slice(stem.length)));
  // A random number written in base 16 or 36 loses its zeros at either end. A run of whole bytes does not.
  const slack = least === most && (least % 4 === 0 || least < 9) ? 0 : 3;
  return `${escapeRegExp(stem)}${isHex ? hex : "[A-Za-z\\d]"}{${Math.max(least - slack - stem.length, 1)},${most + slack - stem.length}}`;
}

function sharedStart([first = "", ...others]: string[]): string {
  let length = 0;
  while (length < first.length && others.every((value) => value[length] === first[length])) length++;
  return first.slice(0, length);
}
