import { existsSync } from "node:fs";
import { judgeRun } from "../judge.ts";
import { masterOf } from "../master.ts";
import { showsSeconds } from "../noise/clock.ts";
import { explain } from "../observe.ts";
import { USUAL } from "../sandbox/environment.ts";
import type { BoundaryPair } from "./entry-points.ts";
import type { EntryDifference, Sides } from "./judge-input.ts";
import { isOrderly } from "./search.ts";

/** Midnight and noon, and an hour of one digit and of two in each half of the day. */
const HOURS = [0, 9, 11, 12, 13, 22];
const MOST_BOUNDARIES = 2;

/** Where the two sides differ at another time of day or on another date, which a time zone brings about. */
export async function compareAtOtherHours(
  sides: Sides,
  pairs: BoundaryPair[],
  readsClock = false,
): Promise<EntryDifference[]> {
  const clocksOf = ({ master }: BoundaryPair) =>
    master.masks.filter((mask) => mask.kind === "clock" && mask.zone === "local").length + Number(!!master.followsZone);
  const chosen = pairs
    .filter((pair) => !pair.approvedDiff && (readsClock || clocksOf(pair) > 0))
    .sort((a, b) => clocksOf(b) - clocksOf(a))
    .slice(0, MOST_BOUNDARIES);
  const now = new Date().getUTCHours();
  const times = [
    ...HOURS.map((hour) => ({ when: `at ${hour}h`, east: ((hour - now + 36) % 24) - 12 })),
    { when: "in UTC+14", east: 14 },
    { when: "in UTC-12", east: -12 },
  ];
  const differences = chosen.map(async (pair) => {
    const diffs = await Promise.all(times.map(({ east }) => differenceIn(sides, pair, zoneAt(east))));
    const whens = times.filter((_, index) => diffs[index] !== undefined).map(({ when }) => when);
    // An approval is of the label, which therefore does not follow the clock.
    const label = `${pair.boundary.id} at another time`;
    return whens.length === 0 ? [] : { label, diff: `differs ${whens.join(", ")}:\n${diffs.find(Boolean)}` };
  });
  return (await Promise.all(differences)).flat();
}

/** The old code runs before and after the new. If it wrote the same minute twice, the new code must spell it so too. */
async function differenceIn({ old, rewrite }: Sides, { boundary, rewritten, master }: BoundaryPair, zone: string) {
  const unmasked = master.masks.filter((mask) => mask.kind !== "clock" || showsSeconds(mask.format));
  for (const masks of [unmasked, unmasked, master.masks]) {
    const before = await old.run(boundary, { ...USUAL, zone });
    if (!isOrderly(before, { compared: master.raw, uncompared: master.uncompared })) return undefined;
    const run = await rewrite.run(rewritten, { ...USUAL, zone });
    if ("fault" in run) return explain(run);
    const after = await old.run(boundary, { ...USUAL, zone });
    if ("fault" in after) continue;
    const expected = masterOf(boundary, old.project, masks, [before, after]);
    const { verdict, diff } = judgeRun(rewrite, rewritten, expected, run, before);
    if (verdict === "same") return undefined;
    if (judgeRun(old, boundary, expected, after, before).verdict === "same") return diff;
  }
  return undefined;
}

/** Go reads only a zone's name, and libc knows no name without its files. Both spellings count hours west. */
function zoneAt(east: number): string {
  const west = east > 0 ? `-${east}` : `+${-east}`;
  return existsSync(`/usr/share/zoneinfo/Etc/GMT${west}`) ? `Etc/GMT${west}` : `ZONE${west}`;
}
