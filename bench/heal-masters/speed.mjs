import { spawnSync } from "node:child_process";
import { count, project } from "./project.mjs";

const ROUNDS = 5;
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function speed() {
  const usual = await timed(500, 0, ROUNDS);
  const large = await timed(5000, 0, 1);
  const crowded = await timed(500, 1000, 1);
  const row = (measure, { ratio, seconds, peakMb, allSame }, target, met) => [
    measure,
    `${ratio.toFixed(1)}x (${seconds.toFixed(1)} s, ${peakMb.toFixed(0)} MB)`,
    target,
    allSame && met,
  ];
  return [
    row("compare 500 boundaries, against starting them in turn", usual, "3x", usual.ratio <= 3),
    row("the same for 5,000", large, "3x", large.ratio <= 3),
    row("500, in a project of 1,000 files", crowded, "3x", crowded.ratio <= 3),
  ];
}

/** Wall time, since the work is in child processes and some of it is parallel. The two are timed in alternation. */
async function timed(size, files, rounds) {
  const boundaries = Array.from({ length: size }, (_, index) => ({
    id: `case-${index}`,
    boundary_type: "cli",
    command: `echo case ${index}`,
  }));
  const sources = Array.from({ length: files }, (_, index) => [
    `src/part-${index % 50}/file-${index}.c`,
    `int value = ${index};\n`,
  ]);
  const subject = project({ "boundaries.json": boundaries, ...Object.fromEntries(sources) });
  await subject.masters("capture");
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    for (const { command } of boundaries) spawnSync(command, { shell: true, cwd: subject.dir });
    const between = performance.now();
    const { results = [], peakMb } = await subject.masters("compare");
    const ms = performance.now() - between;
    samples.push({
      ratio: ms / (between - began),
      seconds: ms / 1000,
      peakMb,
      allSame: count(results, "same") === size,
    });
  }
  const middle = (key) => median(samples.map((sample) => sample[key]));
  return {
    ratio: middle("ratio"),
    seconds: middle("seconds"),
    peakMb: middle("peakMb"),
    allSame: samples.every(({ allSame }) => allSame),
  };
}
