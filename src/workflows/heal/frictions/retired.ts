import type { Friction } from "../../../generated/heal/friction-map.ts";
import { matcher } from "../../../project/matcher.ts";
import { inScope, oldCodeOf, ownerIn, programsIn } from "../components.ts";
import { legacyLanguageIn } from "../scan/lex.ts";
import { parseLocation, type State } from "../state.ts";
import { followed } from "./follow.ts";

export interface Traced {
  frictions: Friction[];
  /** The old programs of replaced components that are still on disk, and are neither adapter nor replacement. */
  retired: string[];
}

/** Follows the frictions through the code that is meant to run. One that lies only in retired code is removed. */
export function traced(
  { plan: { components }, map, frictions }: Pick<State, "plan" | "map" | "frictions">,
  { project, isReplacing, files }: { project: string; isReplacing: boolean; files: string[] },
): Traced {
  const owner = ownerIn(components);
  const replacing = inScope(components).filter(({ replacement }) => isReplacing && replacement);
  const replaced = new Set(replacing.map(({ name }) => name));
  const stays = matcher(components.flatMap(({ adapter = [], replacement = [] }) => [...adapter, ...replacement]));
  const known = new Set(programsIn(map));
  const old = new Set(oldCodeOf(replacing, components, map));
  const retired = new Set(files.filter((file) => old.has(file) && !stays(file)));
  const wasReplaced = frictions.map((friction) => replaced.has(owner(parseLocation(friction).file)));
  for (;;) {
    const now = followed(frictions, { project, known, retired });
    // Old code that was moved or copied aside, as to legacy/, is still the old code.
    const aside = now.flatMap((friction, index) => {
      const { file } = parseLocation(friction);
      const isNew = !friction.removed && legacyLanguageIn(project, file) && !known.has(file) && !retired.has(file);
      return isNew && !stays(file) && wasReplaced[index] ? [file] : [];
    });
    if (aside.length === 0) return { frictions: now, retired: [...retired] };
    for (const file of aside) retired.add(file);
  }
}
