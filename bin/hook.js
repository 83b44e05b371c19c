// Hosts run this on every edit and command in every project. With no run in sight it loads nothing more. It never
// builds, and a fault in it never blocks work: a hook is an early warning, and the runner is the authority.
const { existsSync, readFileSync, writeSync } = require("node:fs");
const { dirname, join } = require("node:path");

try {
  const text = readFileSync(0, "utf8");
  const event = JSON.parse(text);
  if (
    mayHaveRun(event.cwd ?? process.cwd()) ||
    process.env.MIGRATION_DIR ||
    /\.migration|\bapprove\b|trust-commands|phase-status|receipts|approvals|journal\.jsonl/.test(text)
  ) {
    const { builtRoot, isBuilt } = require("./built.js");
    const built = builtRoot();
    const reply = isBuilt(built) && require(join(built, "dist", "hook.js")).respond(event, process.env);
    if (reply) writeSync(1, JSON.stringify(reply));
  }
} catch {}

function mayHaveRun(folder) {
  return existsSync(join(folder, ".migration")) || (dirname(folder) !== folder && mayHaveRun(dirname(folder)));
}
