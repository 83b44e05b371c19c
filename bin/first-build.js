const { spawn } = require("node:child_process");
const { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, utimesSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { isBuilt, root, sourceFiles } = require("./built.js");

const HEARTBEAT_MS = 1000;
const DEAD_AFTER_MS = 15_000;

/** No library is installed yet, so the lock is a folder that its holder keeps touching. The rename is what makes it safe. */
module.exports = async function firstBuild(target) {
  const lock = `${target}.lock`;
  mkdirSync(dirname(target), { recursive: true });
  for (let waited = false; !isBuilt(target) && !take(lock); waited = true) {
    if (!waited) console.error("phasegate: waiting for another process to finish the first build.");
    await sleep(HEARTBEAT_MS / 4);
  }
  if (isBuilt(target)) return;

  console.error(`phasegate: building once, into ${target}. This downloads its build tools with npm.`);
  const heartbeat = setInterval(
    () => statSync(lock, { throwIfNoEntry: false }) && utimesSync(lock, new Date(), new Date()),
    HEARTBEAT_MS,
  );
  const work = mkdtempSync(`${target}.building-`);
  try {
    for (const file of sourceFiles()) cpSync(join(root, file), join(work, file));
    await build(work);
    rmSync(join(work, "node_modules"), { recursive: true, force: true });
    if (isBuilt(target)) return;
    rmSync(target, { recursive: true, force: true });
    renameSync(work, target);
  } finally {
    clearInterval(heartbeat);
    for (const path of [work, lock]) rmSync(path, { recursive: true, force: true });
  }
};

function take(lock) {
  const touched = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  if (Date.now() - touched > DEAD_AFTER_MS) rmSync(lock, { recursive: true, force: true });
  return mkdirSync(lock, { recursive: true }) !== undefined;
}

function build(cwd) {
  // With no network, npm's own retries would keep a sandboxed agent waiting for minutes.
  const env = { npm_config_fetch_retries: "0", ...process.env };
  const child = spawn(process.execPath, ["scripts/setup.mjs"], { cwd, env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) =>
      code === 0 ? resolve() : reject(new Error(/^.*(error|not found).*$/im.exec(log)?.[0] ?? `it exited ${code}`)),
    );
  });
}
