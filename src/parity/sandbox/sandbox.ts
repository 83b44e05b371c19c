import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { atExit } from "../../exec/cleanup.ts";
import { refuseOnWindows } from "../../exec/platform.ts";
import { isFile, RUNS_FOLDER, STATUS_FILE } from "../../project/walk.ts";
import {
  changesIn,
  copyTree,
  isAsCopied,
  isDependencies,
  removeTree,
  type Stamps,
  type Treatment,
  type TreeChanges,
} from "./tree.ts";

/** What a sandbox is a copy of. Runs, and `.git` unless a command mentions git, are always left out. */
export interface CopyOptions {
  /** Absolute. */
  project: string;
  /** Absolute paths that are not copied: a program must not be able to read its own golden master. */
  exclude?: string[];
  /** The same, relative to the project. */
  without?: string[];
  /** Only these files and folders of the project are copied. A link to a file among them becomes a file. */
  include?: string[];
  /** A folder that is copied first, such as the code as it was. The project's files are put over it. */
  base?: string;
  /** The shell text that will run there. It says what must be within reach: git's history, or the folders beside. */
  commands?: string[];
}

/** A copy of the project, with an empty home and an empty temporary folder. */
export interface Sandbox {
  /** Holds the other three. */
  root: string;
  project: string;
  home: string;
  tmp: string;
  stamps: Stamps;
}

/** Sandboxes that are made from one copy, and are reset and reused. */
export interface SandboxPool {
  /** The one copy that all sandboxes are made from. Change it only before the first `withSandbox`. */
  origin: Sandbox;
  /** With `assumeReadOnly`, the work is taken to change nothing, until `wasWritten` is asked. */
  withSandbox<T>(
    assumeReadOnly: boolean,
    work: (sandbox: Sandbox, changes: () => TreeChanges) => Promise<T>,
  ): Promise<T>;
  /** As read-only work, but all at once in one copy. Only its home and its temporary folder are its own. */
  withSharedCopy<T>(work: (sandbox: Sandbox, changes: () => TreeChanges) => Promise<T>): Promise<T>;
  /** Whether work that was assumed read-only changed its copy. Such a copy is not reused. */
  wasWritten(): boolean;
  /** Gives every idle sandbox another path. */
  move(): void;
  remove(): void;
}

/** Does the work in a fresh copy of the project, which is removed afterwards, or if this process is interrupted. */
export async function withSandbox<T>(options: CopyOptions, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const pool = openPool(options);
  try {
    return await work(pool.origin);
  } finally {
    pool.remove();
  }
}

export function openPool(options: CopyOptions): SandboxPool {
  refuseOnWindows("Running the project's commands");
  const { project: given, exclude = [], without = [], include, base, commands = [] } = options;
  const project = realpathSync(given);
  // Registered first, since a signal that finds no handler ends the process on the spot.
  const remove = atExit(() => removeTree(top));
  const top = realpathSync(mkdtempSync(`${tmpdir()}/phasegate-`));
  const leftOut = new Set([top, ...exclude.filter(existsSync).map((path) => realpathSync(path))]);
  for (const path of without) leftOut.add(resolve(project, path));
  const needsGit = commands.some((text) => /\bgit\b/.test(text));
  const levels = commands
    .flatMap((text) => text.match(/(?:\.\.\/)+/g) ?? [])
    .reduce((most, up) => Math.max(most, up.length / 3), 0);
  let count = 0;
  // Of one length, since a path may be cut or padded to fit a column.
  const nextRoot = () => `${top}/${(count++).toString(36).padStart(4, "0")}`;
  const placed = (root: string, stamps: Stamps): Sandbox => {
    const copy = `${root}/${"up/".repeat(levels)}project`;
    return { root, project: copy, home: `${root}/home`, tmp: `${root}/tmp`, stamps };
  };
  const create = (...layers: [from: string, treat: Treatment][]): Sandbox => {
    const sandbox = placed(nextRoot(), new Map());
    for (const [from, treat] of layers) copyTree(from, sandbox.project, treat, sandbox.stamps);
    for (const folder of [sandbox.home, sandbox.tmp]) mkdirSync(folder);
    linkSiblings(project, sandbox.project, levels);
    return sandbox;
  };

  const treatOwn: Treatment = (path, stats) => {
    const name = basename(path);
    const isRun = name === RUNS_FOLDER || (stats.isDirectory() && existsSync(`${project}/${path}/${STATUS_FILE}`));
    // A worktree's .git is a file that leads to the user's real repository.
    const isUnwanted = name === "__pycache__" || (name === ".git" && !(needsGit && stats.isDirectory()));
    return isRun || isUnwanted || leftOut.has(`${project}/${path}`) ? "skip" : "copy";
  };
  const own: [string, Treatment] = [project, include ? treatListed(project, include, treatOwn) : treatOwn];
  const origin = base === undefined ? create(own) : create([realpathSync(base), treatOwn], own);
  const share: Treatment = (path, stats) => (isDependencies(origin.project, path, stats) ? "link" : "copy");
  const restore = (sandbox: Sandbox, { dirty }: TreeChanges) => {
    const done: string[] = [];
    for (const path of dirty) {
      if (done.some((folder) => path.startsWith(folder))) continue;
      removeTree(`${sandbox.project}/${path}`);
      if (!sandbox.stamps.has(path)) continue;
      if (sandbox.stamps.get(path)?.isFolder) done.push(`${path}/`);
      copyTree(origin.project, sandbox.project, share, sandbox.stamps, path);
    }
    emptyHome(sandbox);
  };

  let idle: Sandbox[] = [];
  let lostWritten = false;
  let shared: Sandbox | undefined;
  const spareRoots: string[] = [];
  return {
    origin,
    remove,
    async withSandbox(assumeReadOnly, work) {
      const sandbox = idle.pop() ?? create([origin.project, share]);
      let changes: TreeChanges | undefined = assumeReadOnly ? { written: [], removed: [], dirty: [] } : undefined;
      const look = () => (changes ??= changesIn(sandbox.project, sandbox.stamps));
      const result = await work(sandbox, look);
      // One whose case removed the folder itself, or wrote beside it, is not used again.
      if (existsSync(sandbox.project) && holdsOnlyItsOwn(sandbox) && levels === 0) {
        restore(sandbox, look());
        idle.push(sandbox);
      } else {
        lostWritten ||= assumeReadOnly && !isAsCopied(sandbox.project, sandbox.stamps);
        removeTree(sandbox.root);
      }
      return result;
    },
    async withSharedCopy(work) {
      shared ??= idle.pop() ?? create([origin.project, share]);
      const sandbox = { ...placed(spareRoots.pop() ?? nextRoot(), shared.stamps), project: shared.project };
      emptyHome(sandbox);
      const result = await work(sandbox, () => ({ written: [], removed: [], dirty: [] }));
      spareRoots.push(sandbox.root);
      return result;
    },
    wasWritten() {
      if (shared && levels === 0 && existsSync(shared.project) && holdsOnlyItsOwn(shared)) idle.push(shared);
      else if (shared) lostWritten = true;
      shared = undefined;
      const before = idle.length;
      idle = idle.filter(({ project: copy, stamps }) => isAsCopied(copy, stamps));
      const isWritten = lostWritten || idle.length < before;
      lostWritten = false;
      return isWritten;
    },
    move() {
      idle = idle.map(({ root, stamps }) => {
        const moved = placed(nextRoot(), stamps);
        renameSync(root, moved.root);
        return moved;
      });
    },
  };
}

function treatListed(project: string, include: string[], otherwise: Treatment): Treatment {
  const listed = new Set(include.map((path) => path.replace(/\/$/, "")));
  const parents = new Set([...listed].flatMap(parentsOf));
  return (path, stats) => {
    if (!listed.has(path) && !parents.has(path) && !parentsOf(path).some((parent) => listed.has(parent))) return "skip";
    const treatment = otherwise(path, stats);
    const isListedLink = listed.has(path) && stats.isSymbolicLink() && isFile(`${project}/${path}`);
    return treatment === "copy" && isListedLink ? "follow" : treatment;
  };
}

function emptyHome({ home, tmp }: Sandbox): void {
  for (const folder of [home, tmp]) {
    if (existsSync(folder) && readdirSync(folder).length === 0) continue;
    removeTree(folder);
    mkdirSync(folder, { recursive: true });
  }
}

function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function holdsOnlyItsOwn({ root }: Sandbox): boolean {
  return readdirSync(root).every((name) => /^(project|home|tmp|stdin)$/.test(name));
}

/** So that `../other/program` is found from the copy as it is from the project. */
function linkSiblings(real: string, copy: string, levels: number): void {
  if (levels === 0 || real === "/") return;
  for (const name of readdirSync(dirname(real))) {
    const link = `${dirname(copy)}/${name}`;
    if (!existsSync(link)) symlinkSync(name === basename(real) ? basename(copy) : `${dirname(real)}/${name}`, link);
  }
  linkSiblings(dirname(real), dirname(copy), levels - 1);
}
