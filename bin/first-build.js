const { spawn, spawnSync } = require("node:child_process");
const { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, utimesSync } = require("node:fs");
const { constants } = require("node:os");
const { dirname, join } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { isBuilt, root, sourceFiles } = require("./built.js");

const HEARTBEAT_MS = 1000;
const DEAD_AFTER_MS = 15_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const IS_WINDOWS = process.platform === "win32";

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
  let child;
  const cleanUp = () => {
    clearInterval(heartbeat);
    for (const path of [work, lock]) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  };
  const interrupt = (signal) => {
    if (child?.exitCode === null) killBuild(child.pid);
    cleanUp();
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    for (const file of sourceFiles()) cpSync(join(root, file), join(work, file));
    child = startBuild(work);
    await success(child);
    rmSync(join(work, "node_modules"), { recursive: true, force: true });
    if (isBuilt(target)) return;
    rmSync(target, { recursive: true, force: true });
    renameSync(work, target);
  } finally {
    cleanUp();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
};

function take(lock) {
  const touched = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  if (Date.now() - touched > DEAD_AFTER_MS) rmSync(lock, { recursive: true, force: true });
  return mkdirSync(lock, { recursive: true }) !== undefined;
}

function startBuild(cwd) {
  // With no network, npm's own retries would keep a sandboxed agent waiting for minutes.
  const env = { npm_config_fetch_retries: "0", ...process.env };
  const options = { cwd, env, detached: !IS_WINDOWS, stdio: ["ignore", "ignore", "pipe"] };
  return spawn(process.execPath, ["scripts/setup.mjs"], options);
}

function killBuild(pid) {
  if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
  else process.kill(-pid, "SIGKILL");
}

function success(child) {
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
