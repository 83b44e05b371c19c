import { distinctBy } from "../../../data/lists.ts";
import type { InventoryWarning } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { listed } from "../../../report/text.ts";
import type { Configuration, Location } from "../../../terraform/types.ts";
import type { Overlap } from "./overlaps.ts";
import { type ChosenRoots, mayHaveGcp } from "./root.ts";

/** The roots that may be parts of the system, and are not counted. */
export function rootsLeftOut(
  { dirs, undecided, rest, overlaps }: ChosenRoots,
  links: Configuration["outsideLinks"],
): InventoryWarning[] {
  const withGcp = new Set(rest.filter(mayHaveGcp).map(({ dir }) => dir));
  for (const { second } of overlaps) withGcp.delete(second);
  const linked = distinctBy(
    links.filter(({ dir }) => withGcp.has(dir)),
    ({ dir }) => dir,
  );
  const unlinked = undecided.map(({ dir }) => dir).filter((dir) => !linked.some((link) => link.dir === dir));
  const warning = (where: Location, message: string) => ({
    code: "root-not-read",
    file: where.file,
    line: where.line,
    message,
  });
  const unplaced = `Nothing shows whether ${listed(unlinked)} ${unlinked.length === 1 ? "is a part" : "are parts"} of the system in ${listed(dirs, 3)}. Name each root that is with --root.`;
  return [
    ...linked.map((link) =>
      warning(link, `The system uses ${link.dir}, whose resources are not counted. Add it with --root.`),
    ),
    ...unlinked.slice(0, 1).map((file) => warning({ file, line: 1 }, unplaced)),
  ];
}

/** Each root that was left out for another, or that the user named beside it. */
export function overlapWarnings(overlaps: Overlap[]): InventoryWarning[] {
  return overlaps.map(({ first, second, shared, file, line, isCounted }) => ({
    code: "root-overlap",
    file,
    line,
    message: `${first} and ${second} both ${shared}, so they may be alternatives${isCounted ? "" : `, and ${second} is not counted`}. Name only the roots that run with --root.`,
  }));
}
