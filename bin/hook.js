// Hosts run this on every edit and command in every project. With no run in sight it loads nothing more. It never
// builds, and a fault in it never blocks work: a hook is an early warning, and the runner is the authority.
const { existsSync, readFileSync, writeSync } = require("node:fs");
const { dirname, join } = require("node:path");

const MAY_CONCERN_A_RUN =
  /phasegate|\.(migration|phase-status|receipts|approvals|journal|handed-over|original)\b|behavioral-baseline|measurement\.json/i;

try {
  const event = JSON.parse(readFileSync(0, "utf8"));
  if (
    mayHaveRun(event.cwd ?? process.cwd()) ||
    process.env.MIGRATION_DIR ||
    MAY_CONCERN_A_RUN.test(JSON.stringify(event.tool_input ?? ""))
  ) {
    const { builtRoot, isBuilt } = require("./built.js");
    const built = builtRoot();
    const reply =
      isBuilt(built) && require(join(built, "dist", "hook.js")).respond(event, process.env, process.argv[2]);
    if (reply) writeSync(1, JSON.stringify(reply));
  }
} catch {}

function mayHaveRun(folder) {
  return existsSync(join(folder, ".migration")) || (dirname(folder) !== folder && mayHaveRun(dirname(folder)));
}
