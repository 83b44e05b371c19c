// Preloaded into each measured process, the bare one too: reports its CPU time and peak memory on descriptor 3.
process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));
