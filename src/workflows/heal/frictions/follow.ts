import { groupBy } from "../../../data/lists.ts";
import type { Anchor, Friction } from "../../../generated/heal/friction-map.ts";
import { type AnchorMatch, indexOf } from "../scan/anchors.ts";
import { listPrograms, readProgram } from "../scan/files.ts";
import { legacyLanguageIn } from "../scan/lex.ts";
import { isGuarded, parseLocation } from "../state.ts";

type Anchored = Friction & { anchor: Anchor };
type Found = AnchorMatch & { file: string; copies: number };

export interface FollowOptions {
  project: string;
  /** The programs that there were at the scan. Equal code in one of these was there already, and has not moved. */
  known: Set<string>;
  /** Files that nothing runs any more. */
  retired?: Set<string>;
}

/** Gives a friction that was written by hand its anchor. Undefined when its location holds no code. */
export function anchored(friction: Friction, project: string): Friction | undefined {
  if (friction.anchor) return friction;
  const { file, line, last } = parseLocation(friction);
  const source = /^\/|(^|\/)\.\.\//.test(file) ? undefined : readProgram(project, file);
  if (!source || "as" in source || last > source.starts.length) return undefined;
  const index = indexOf(source);
  const anchor = index.anchorAt(line, last, false) ?? index.anchorAt(line, last, true);
  return anchor && { ...friction, file, line, kind: friction.kind ?? "other", anchor };
}

/** Each friction where its content lies now, or marked as removed. It reads anchors alone, and no rule of the scan. */
export function followed(frictions: Friction[], { project, known, retired }: FollowOptions): Friction[] {
  const withAnchors = frictions.filter((friction): friction is Anchored => friction.anchor !== undefined);
  const found = new Map<Friction, Found>();
  const taken = new Set<string>();
  const take = (friction: Friction, file: string, places: AnchorMatch[], place: AnchorMatch | undefined) => {
    if (!place) return;
    found.set(friction, { ...place, file, copies: places.length });
    taken.add(`${file}:${place.line} ${friction.kind}`);
  };
  const isFree = (file: string, { kind }: Friction, place: AnchorMatch) => !taken.has(`${file}:${place.line} ${kind}`);
  const open = (file: string) => {
    const source = retired?.has(file) ? undefined : readProgram(project, file);
    return source && "text" in source ? indexOf(source) : undefined;
  };

  for (const [file, own] of groupBy(withAnchors, (friction) => parseLocation(friction).file)) {
    const index = open(file);
    for (const twins of index ? groupBy(own, ({ kind, anchor }) => `${kind} ${anchor.all}`).values() : []) {
      const places = index?.find((twins[0] as Anchored).anchor) ?? [];
      for (const [friction, place] of paired(twins, places)) take(friction, file, places, place);
    }
  }

  const lost = withAnchors.filter((friction) => !found.has(friction));
  const byLanguage = groupBy(lost, (friction) => legacyLanguageIn(project, parseLocation(friction).file));
  const byFirstLine = groupBy(
    lost,
    (friction) => `${legacyLanguageIn(project, parseLocation(friction).file)} ${friction.anchor.first}`,
  );
  for (const file of lost.length > 0 ? listPrograms(project).programs : []) {
    const language = legacyLanguageIn(project, file);
    const index = byLanguage.has(language) ? open(file) : undefined;
    const sought = (index?.lineHashes() ?? [])
      .flatMap((hash) => byFirstLine.get(`${language} ${hash}`) ?? [])
      .filter((friction) => !found.has(friction) && parseLocation(friction).file !== file);
    for (const friction of sought) {
      const places = index?.find(friction.anchor) ?? [];
      const free = places.filter((place) => isFree(file, friction, place));
      const sameSetting = free.find(({ around }) => around === friction.anchor.around);
      // The scan gave each like line of a known file a friction of its own, so a free one there is new.
      const inKnown = friction.kind === "other" ? undefined : sameSetting;
      take(friction, file, places, known.has(file) ? inKnown : (sameSetting ?? free[0]));
    }
  }

  return frictions.map((friction) => {
    const [place, { removed, anchor, ...rest }] = [found.get(friction), friction];
    if (!anchor) return friction;
    if (!place) return { ...rest, anchor, removed: true };
    const { file, line, last, around, copies } = place;
    const location = /-\d+$/.test(friction.location) ? `${file}:${line}-${last}` : `${file}:${line}`;
    return { ...rest, location, file, line, anchor: { ...anchor, around, copies } };
  });
}

/** Equal lines in one file are told apart by their neighbours, and then by their order. In doubt, a guarded one is lost. */
function paired(twins: Anchored[], places: AnchorMatch[]): [Anchored, AnchorMatch | undefined][] {
  const fewer = Math.max(0, twins.reduce((most, { anchor }) => Math.max(most, anchor.copies), 0) - places.length);
  const risk = (friction: Friction) => (friction.removed ? 2 : fewer > 0 && isGuarded(friction) ? 1 : 0);
  const byLine = (a: Friction, b: Friction) => parseLocation(a).line - parseLocation(b).line;
  const bySetting = groupBy(places.toReversed(), ({ around }) => around);
  const pairs = new Map(
    twins
      .toSorted((a, b) => risk(a) - risk(b) || byLine(a, b))
      .map((twin) => [twin, bySetting.get(twin.anchor.around)?.pop()]),
  );
  const settled = new Set(pairs.values());
  const free = places.filter((place) => !settled.has(place));
  const unsettled = [...pairs].flatMap(([twin, place]) => (place ? [] : [twin]));
  const survivors = unsettled.slice(0, Math.max(0, unsettled.length - fewer)).sort(byLine);
  for (const [index, twin] of survivors.entries()) pairs.set(twin, free[index]);
  return [...pairs];
}
