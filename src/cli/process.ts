// The entry of the `phasegate` process.
import { setFlagsFromString } from "node:v8";
import { main } from "./main.ts";
import { outputError, processTerminal } from "./terminal.ts";

// Node 20's V8 optimises functions so early that a command of under a second spends a quarter of its CPU time on code
// that it hardly runs again. Later versions have no such flag.
if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=1000000");
// V8 lets the heap grow to four times what is live before it collects, which is most of a large run's peak memory.
setFlagsFromString("--heap-growing-percent=50");

let finished = false;
let reportCrash: ((error: unknown) => number) | undefined;

// However else the process comes to end, that is a failure, and is reported as one.
let crash: unknown = new Error("The command ended before it reached a result.");
process.on("uncaughtException", (error) => {
  crash = error;
  process.exit();
});
process.on("exit", () => finished || finish(reportCrash?.(crash) ?? 2));

main(process.argv.slice(2), {
  ...processTerminal(),
  onCrash(report) {
    reportCrash = report;
  },
}).then(finish);

function finish(exitCode: number): void {
  finished = true;
  if (outputError()) process.stderr.write(`The output could not be written: ${outputError()}.\n`);
  process.exitCode = outputError() ? 2 : exitCode;
}
