import { existsSync } from "node:fs";
import { digestOf } from "../../data/digest.ts";
import { type Dice, diceOf } from "../random.ts";
import { REFERENCE } from "../requests.ts";
import { argumentEditor } from "./arguments.ts";
import { MULTIPART, WAYS_TO_SEND } from "./browser.ts";
import type { SourceSyntax } from "./edges.ts";
import {
  emptiedTextsOf,
  isJson,
  overlongTextsOf,
  recordCountsOf,
  resavedTextsOf,
  respelledTextsOf,
  specialTextsOf,
} from "./likely.ts";
import { isList, isText, MAX_PART_BYTES, withParts } from "./parts.ts";
import type { SearchOptions, Seed, Variant } from "./search.ts";
import {
  markedTextsOf,
  oddTextsOf,
  overflowsOf,
  sweepOf,
  syntaxVariations,
  TAME,
  VARIATIONS,
  type Variation,
  vocabularyOf,
} from "./variations.ts";
import { parseArguments } from "./words.ts";

const ODD_SEEDS = 4;
/** Of each kind of likely difference, so that many seeds leave room for the other changes. */
const MOST_LIKELY = 40;
const MOST_QUEUED = 5000;

/** Gives the variants to try: mostly one change of each kind to each seed at first, and then more and more by chance. */
export function variantMaker<S extends Seed>({ project, seeds, literals, key }: SearchOptions<S>) {
  const dice = diceOf(key);
  const recorded = seeds.flatMap(({ parts }) => Object.entries(parts));
  const vocabulary = vocabularyOf(
    literals,
    recorded.flatMap(([name, text]) => (isList(name) ? [] : text)),
  );
  const editor = argumentEditorFor(project, seeds, literals.syntax);
  const respelled = (variant: Variant<S>) => {
    const setsHome = JSON.stringify(variant.seed.boundary).includes("HOME");
    return withEachList(variant, (list) => editor.respelled(list, !!literals.syntax?.expandsHome && !setsHome));
  };
  const pool: Variant<S>[] = [];
  const sweep: Variant<S>[] = [];
  const tried = new Set<string>();
  const isFresh = ({ seed, changes }: Variant<S>) => {
    const changed = Object.entries(changes).filter(([name, text]) => text !== seed.parts[name]);
    const { id: _, ...terms } = withParts(seed.boundary, Object.fromEntries(changed), project);
    return tried.size < tried.add(digestOf(terms)).size;
  };
  const keep = ({ seed, changes }: Variant<S>) => {
    pool.unshift({ seed, changes });
    if (sweep.length < MOST_QUEUED) sweep.push(...withEach({ seed, changes }, (text) => sweepOf(text, vocabulary)));
  };
  for (const seed of seeds) if (isFresh({ seed, changes: seed.start ?? {} })) keep({ seed, changes: seed.start ?? {} });

  const dropped = pool.map((variant) => withEachList(variant, editor.dropped));
  const paths = pool.map(respelled);
  const marked = pool.flatMap((variant) => byPart(variant, markedTextsOf));
  const likely = (textsOf: (text: string) => string[]) =>
    inTurns(pool.flatMap((variant) => byPart(variant, textsOf))).slice(0, MOST_LIKELY);
  // The boundary with the most input is the likeliest to get as far as what an option changes.
  const sizeOf = ({ seed }: Variant<S>) => Object.values(seed.parts).join().length;
  const fullest = pool.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, 1);
  const untried = (list: string[]) => editor.added(list).filter(editor.isUntried);
  // Each text starts at another place, so that one field which ignores them all does not use up their turns.
  const special = (literals.syntax?.specials ?? []).map((each) => {
    const made = inTurns(pool.flatMap((variant) => byPart(variant, (text) => specialTextsOf(text, each))));
    return [...made.splice(dice.below(made.length)), ...made];
  });
  const first = inTurns([
    inTurns(pool.map(resent)).slice(0, MOST_LIKELY),
    inTurns(special).slice(0, 2 * MOST_LIKELY),
    inTurns(pool.map((variant) => lengthened(variant, recordCountsOf(literals)))).slice(0, MOST_LIKELY / 2),
    fullest.flatMap((variant) => withEachList(variant, untried)).slice(0, 2 * MOST_LIKELY),
    likely(emptiedTextsOf),
    likely(resavedTextsOf),
    likely((text) => overlongTextsOf(text, vocabulary)),
    likely((text) => respelledTextsOf(text, literals.spellings)),
    inTurns(dropped),
    paths.flatMap((each) => each.splice(0, 1)),
    marked.flatMap((each) => each.splice(0, 1)),
    pool.flatMap((variant) => withEach(variant, (text) => overflowsOf(text, vocabulary))),
    pool.slice(-ODD_SEEDS).flatMap((variant) => withEach(variant, oddTextsOf)),
  ]);
  const added = pool.map((variant) => withEachList(variant, editor.added));
  const second = inTurns([added, paths, marked].map(inTurns));

  const inText = (variation: Variation) => (variant: Variant<S>) => {
    const change = (text: string) => variation(text, vocabulary, dice);
    const [name, text] = dice.pick(partsIn(variant).filter(([name]) => !isList(name) || name in variant.changes)) ?? [];
    if (name === undefined || text === undefined) return variant;
    if (!isList(name)) return { ...variant, changes: { ...variant.changes, [name]: change(text) } };
    return dice.pick(withEachList(variant, (list) => editor.reworded(list, change))) ?? variant;
  };
  const inList = (variant: Variant<S>) => {
    const kinds = [withEachList(variant, editor.dropped), withEachList(variant, editor.added), respelled(variant)];
    return oneOf(kinds, dice) ?? variant;
  };
  const changes = [...VARIATIONS, ...syntaxVariations(vocabulary)].map(inText);
  const tame = TAME.map(inText);
  const combined = (variant: Variant<S>) => inList(inList(variant));
  const scores = [...changes, inList, combined].map((change) => ({ change, tries: 2, wins: 1 }));

  const attempt = () => {
    const planned =
      (dice.below(4) > 0 ? first.shift() : undefined) ??
      (dice.below(4) > 0 ? undefined : second.shift()) ??
      (dice.below(2) > 0 ? undefined : sweep.splice(dice.below(sweep.length), 1)[0]);
    if (planned) return { ...planned, reward: () => {} };
    const base = dice.pick(pool, 1.3);
    // A kind of change is tried as often as it has brought an output that was not seen before.
    const score = dice.pick(
      scores.flatMap((each) => Array.from({ length: 1 + (10 * each.wins) / each.tries }, () => each)),
    );
    if (!base || !score) return undefined;
    const extra = Array.from({ length: dice.pick([0, 0, 1, 2]) ?? 0 }, () => dice.pick(tame) ?? score.change);
    score.tries++;
    const variant = [score.change, ...extra].reduce((made, change) => change(made), base);
    return { ...variant, reward: () => void score.wins++ };
  };
  const next = () => {
    for (let turn = 0; turn < 20; turn++) {
      const variant = attempt();
      if (variant && isWellFormed(variant) && isFresh(variant)) return variant;
    }
    return undefined;
  };
  return { next, keep, isSweeping: () => first.length + second.length + sweep.length > 0 };
}

export function argumentEditorFor(project: string, seeds: Pick<Seed, "parts">[], syntax?: SourceSyntax) {
  const lists = seeds.flatMap(({ parts }) => Object.entries(parts)).filter(([name]) => isList(name));
  const exists = (path: string) => existsSync(`${project}/${path}`);
  return argumentEditor(
    lists.map(([, text]) => parseArguments(text) ?? []),
    syntax?.options ?? [],
    exists,
  );
}

function partsIn({ seed, changes }: Variant): [string, string][] {
  return Object.entries({ ...seed.parts, ...changes }).filter(([name]) => isText(name) || isList(name));
}

/** Forms go as multipart only to a server whose own pages send some so. */
function resent<S extends Seed>({ seed, changes }: Variant<S>): Variant<S>[] {
  if (!seed.boundary.requests) return [];
  const pages = "fault" in seed.run.seen ? "" : (seed.run.seen.compared.responses ?? "");
  return Object.keys(WAYS_TO_SEND)
    .filter((way) => way !== MULTIPART || /FormData|multipart\/form-data/.test(pages))
    .map((way) => ({ seed, changes: { ...changes, requests: way } }));
}

function lengthened<S extends Seed>(variant: Variant<S>, counts: number[]): Variant<S>[] {
  const records = partsIn(variant).filter(
    ([name, text]) => /^(stdin$|file )/.test(name) && text.endsWith("\n") && !text.includes("\0") && !isJson(text),
  );
  return counts.flatMap((count) =>
    records.map(([name]) => ({ ...variant, changes: { ...variant.changes, [`lines ${name}`]: String(count) } })),
  );
}

/** For each part that is text, the variants with the texts that are made from it. */
function byPart<S extends Seed>(variant: Variant<S>, textsOf: (text: string) => string[]): Variant<S>[][] {
  return partsIn(variant)
    .filter(([name]) => !isList(name))
    .map(([name, text]) =>
      textsOf(text).map((made) => ({ ...variant, changes: { ...variant.changes, [name]: made } })),
    );
}

function withEach<S extends Seed>(variant: Variant<S>, textsOf: (text: string) => string[]): Variant<S>[] {
  return byPart(variant, textsOf).flat();
}

function withEachList<S extends Seed>(variant: Variant<S>, listsOf: (list: string[]) => string[][]): Variant<S>[] {
  return partsIn(variant)
    .filter(([name]) => isList(name))
    .flatMap(([name, text]) =>
      listsOf(parseArguments(text) ?? []).map((list) => ({
        ...variant,
        changes: { ...variant.changes, [name]: JSON.stringify(list) },
      })),
    );
}

/** The first of each list, then the second of each, and so on. */
export function inTurns<T>(lists: T[][]): T[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

function oneOf<T>(lists: T[][], dice: Dice): T | undefined {
  return dice.pick(dice.pick(lists.filter((list) => list.length > 0)) ?? []);
}

/** A parser's words for broken JSON are its library's, and a number past 2^53 says more of a language than of a rule. */
function isWellFormed({ seed, changes }: Variant): boolean {
  return Object.entries(changes).every(([name, text]) => {
    const recorded = seed.parts[name] ?? "";
    const overlong = (value: string) => /[1-9]\d{13}/.test(value);
    const escapes = name.startsWith("word ") && /^\s*[/~]|\.\./.test(text);
    const isBroken =
      (isJson(recorded) && !isJson(text)) || `${text.match(REFERENCE)}` !== `${recorded.match(REFERENCE)}`;
    return text.length <= MAX_PART_BYTES && !escapes && !isBroken && (overlong(recorded) || !overlong(text));
  });
}
