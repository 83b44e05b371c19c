import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaSync } from "execa";
import { afterAll } from "vitest";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "phasegate-install-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Outside the checkout, with a space in its path. */
export function newFolder(name) {
  const dir = join(mkdtempSync(join(scratch, "with space ")), name);
  mkdirSync(dir);
  return dir;
}

/** A git repository of the working tree, or of these paths in it, which like any clone has no build in it. */
export function repository(...only) {
  const dir = join(mkdtempSync(join(scratch, "git-")), "phasegate.git");
  const files = execaSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...only], {
    cwd: ROOT,
  }).stdout.split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(dir, file));
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [
    ["init", "-b", "main"],
    ["add", "."],
    [...identity, "commit", "-m", "The plugin"],
  ])
    execaSync("git", args, { cwd: dir });
  return dir;
}

export function copyOfShop() {
  const dir = newFolder("my shop");
  cpSync(join(ROOT, "examples/shop"), dir, { recursive: true, filter: (path) => !path.includes(".migration") });
  return dir;
}

/** `npm run` hands its own settings to what it starts, and a user's shell has none of them. */
export const USER_ENV = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^npm_(package|lifecycle|command|execpath|config_(local_prefix|prefix|global_prefix))/.test(name))
    .map((name) => [name, undefined]),
);

export function npm(args, cwd) {
  return execaSync("npm", args, { cwd, env: USER_ENV });
}

/** Packs the working tree and installs the tarball globally, under a prefix of its own. */
export function installedFromTarball() {
  const [packed, prefix] = [newFolder("packed"), newFolder("prefix")];
  const tarball = join(
    packed,
    npm(["pack", "--silent", "--pack-destination", packed], repository()).stdout.split("\n").at(-1),
  );
  npm(["install", "--global", "--offline", "--prefix", prefix, tarball], packed);
  return { command: join(prefix, "bin/phasegate"), folder: join(prefix, "lib/node_modules/phasegate") };
}

export function installedFromGit() {
  const prefix = newFolder("prefix");
  npm(["install", "--global", "--install-links", "--prefix", prefix, `git+file://${repository()}`], prefix);
  return { command: join(prefix, "bin/phasegate") };
}

export const handoffs = (text) => [...text.matchAll(/HANDOFF_OK \| phase=(\w+)/g)].map(([, phase]) => phase);
export const MAIN_JOB = ["discover", "clarify", "design", "estimate"];
