import { expect, test } from "vitest";
import { compareAtOtherHours } from "../../src/parity/inputs/hours.ts";
import { learnMasks } from "../../src/parity/noise/learn.ts";
import { masked } from "../../src/parity/noise/masks.ts";
import { withSession } from "../../src/parity/session.ts";
import { asValues } from "../../src/parity/values/as-values.ts";
import { captured, cli } from "./legacy.ts";

const [HOUR, APP] = [3_600_000, cli("app")];
const ZONES = { UTC0: 0, "EAST-14": 14, WEST12: -12 };
const pad = (value, fill) => String(value).padStart(2, fill);
const fieldsOf = (time) => [time.getUTCMonth() + 1, time.getUTCDate(), time.getUTCFullYear(), time.getUTCHours()];
const HEADINGS = {
  "padded with spaces": ([m, d, y, h]) =>
    `\f${pad(m, " ")}/${pad(d, "0")}/${y}  Pay\n ${pad(h > 12 ? h - 12 : h, " ")}:31 ${h < 12 ? "AM" : "PM"} x`,
  "padded inside": ([m, d, y, h]) => `On ${pad(m, " ")}/${pad(d, " ")}/${pad(y % 100, "0")}, hour ${pad(h, " ")}:31`,
  "not padded, in a column": ([m, d, y, h]) => `${`${d}.${m}.${y}`.padEnd(14)}| ${h}:31`,
  "padded with zeros": ([m, d, y, h]) => `${pad(d, "0")}-${pad(m, "0")}-${y} | ${pad(h, "0")}:31`,
};

function runAt(heading, start, zone = "UTC0", shown = start) {
  const stdout = heading(fieldsOf(new Date(shown + ZONES[zone] * HOUR)));
  return { compared: { stdout }, facts: { start, end: start + 50, zone, firstPid: -1, lastPid: -1 } };
}

test.each(Object.entries(HEADINGS))("a time that is %s holds at any later hour and date", (_, heading) => {
  for (const start of ["2026-12-31T02:31:10Z", "2026-11-20T23:31:10Z", "2027-03-05T00:31:10Z"].map(Date.parse)) {
    const masks = learnMasks(
      APP,
      Object.keys(ZONES).map((zone) => runAt(heading, start, zone)),
    );
    const seen = (...when) => asValues(APP, masked(APP, masks, runAt(heading, ...when)));
    for (let step = 1; step <= 24; step++) expect(seen(start + step * 241 * HOUR)).toEqual(seen(start));
    expect(seen(start, "UTC0", start + 3 * HOUR)).not.toEqual(seen(start));
  }
});

test.each([
  ["the same", "date '+%l:%M %p'", []],
  ["that forgets the afternoon", "date '+%k:%M %p'", [0, 13, 22]],
  ["that pads with a zero", "date '+%I:%M %p'", [9, 13]],
])("a clock %s differs at these hours", async (_, script, hours) => {
  const project = await captured("date '+%l:%M %p'", {}, { "new.sh": script });
  const [boundary, master] = [cli("sh app.sh"), project.baseline.masters.get("app")];
  const compare = () =>
    withSession({ project: project.dir }, [boundary], (session) =>
      compareAtOtherHours({ old: session, rewrite: session }, [{ boundary, rewritten: cli("sh new.sh"), master }]),
    );
  const hour = new Date().getUTCHours();
  const first = await compare();
  const found = new Date().getUTCHours() === hour ? first : await compare();
  expect(found.flatMap(({ diff }) => diff.match(/(?<=at )\d+(?=h)/g)).map(Number)).toEqual(hours);
});
