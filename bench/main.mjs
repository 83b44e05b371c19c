// npm run bench [-- --corpus DIR] [--no-speed]. docs/benchmarks.md has the method and the present figures.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { corpus } from "./corpus.mjs";
import { speed } from "./speed.mjs";

const { values } = parseArgs({ options: { corpus: { type: "string" }, "no-speed": { type: "boolean" } } });
const rows = [...(values["no-speed"] ? [] : await speed()), ...(values.corpus ? await corpus(values.corpus) : [])];

console.log(
  `Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}\n\n| Measure | Result | Target | |\n| --- | --- | --- | --- |`,
);
for (const [measure, result, target, met] of rows)
  console.log(`| ${measure} | ${result} | ${target} | ${met ? "met" : "MISSED"} |`);
if (!values.corpus) console.log("\nAccuracy was not measured. Pass --corpus with a folder of checkouts.");
process.exitCode = rows.every(([, , , met]) => met) ? 0 : 1;
