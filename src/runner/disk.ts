import { createHash } from "node:crypto";
import { closeSync, lstatSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch";
import { digestOf, sha256 } from "../data/digest.ts";
import { remember } from "../data/lists.ts";
import { isObject } from "../data/values.ts";
import { isFile, listFiles } from "../project/walk.ts";

const MAX_ARTIFACT_MB = 200;
const CHUNK_BYTES = 65_536;

/** What lies at a path in the run folder. `hash` is null only when nothing does. */
export interface Entry {
  hash: string | null;
  bytes?: Buffer;
  /** For a folder, its files. */
  files?: string[];
  fault?: string;
  /** Its parsed JSON, once something has asked for that. */
  json?: unknown;
}

/** One view of the disk: each thing is read once, so the bytes that are checked are the bytes that were hashed. */
export interface Disk {
  entry(path: string): Entry;
  matchSources(globs: string[]): string[];
  sourceHash(file: string): string | null;
  /** Reads again all that was read, and names what is no longer the same. */
  changedSinceRead(): string[];
}

export interface DiskRules {
  /** Globs of what a folder in the run may hold without its being part of the artifact. */
  ignores?: string[];
  listSources?(project: string): string[];
}

export function openDisk(runDir: string, project: string, rules: DiskRules = {}): Disk {
  const { ignores = [], listSources = listFiles } = rules;
  const read = (path: string) => readEntry(runDir, path, ignores);
  const matching = (globs: string[]) => match(globs, () => listSources(project));
  const entries = new Map<string, Entry>();
  const matches = new Map<string, string[]>();
  const sources = new Map<string, string | null>();
  return {
    entry: (path) => remember(entries, path, () => read(path)),
    matchSources: (globs) => remember(matches, globs.join("\n"), () => matching(globs)),
    sourceHash: (file) => remember(sources, file, () => hashSource(join(project, file))),
    changedSinceRead: () => [
      ...[...entries].filter(([path, { hash }]) => read(path).hash !== hash).map(([path]) => path),
      ...[...sources].filter(([file, hash]) => hashSource(join(project, file)) !== hash).map(([file]) => file),
      ...[...matches].flatMap(([globs, before]) => {
        const known = new Set(before);
        return matching(globs.split("\n")).filter((file) => !known.has(file));
      }),
    ],
  };
}

/** The disk as it will be once these files are written. */
export function withFiles(disk: Disk, files: Map<string, Buffer>): Disk {
  const entries = new Map([...files].map(([name, bytes]) => [name, { hash: sha256(bytes), bytes }]));
  return { ...disk, entry: (path) => entries.get(path) ?? disk.entry(path) };
}

export { digestOf, isObject, sha256 };

function readEntry(runDir: string, path: string, ignores: string[] = []): Entry {
  const full = join(runDir, path.replace(/\/$/, ""));
  const faulty = (fault: string): Entry => ({ hash: fault, fault });
  try {
    const stats = lstatSync(full, { throwIfNoEntry: false });
    if (!stats) return { hash: null };
    if (path.endsWith("/")) return stats.isDirectory() ? readFolder(runDir, path, ignores) : faulty("is not a folder");
    if (!stats.isFile()) return faulty("is not a regular file");
    if (stats.size > MAX_ARTIFACT_MB * 1e6) return faulty(`is over the limit of ${MAX_ARTIFACT_MB} MB`);
    const bytes = readFileSync(full);
    return { hash: sha256(bytes), bytes };
  } catch (error) {
    return faulty(`cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

function readFolder(runDir: string, path: string, ignores: string[]): Entry {
  const folder = join(runDir, path);
  const isIgnored = ignores.length > 0 ? picomatch(ignores, { dot: true }) : () => false;
  const walk = (prefix: string): string[] =>
    readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((child) =>
      isIgnored(path + prefix + child.name)
        ? []
        : child.isDirectory()
          ? walk(`${prefix}${child.name}/`)
          : [prefix + child.name],
    );
  const files = walk("").sort();
  return { hash: digestOf(files.map((file) => [file, readEntry(folder, file).hash])), files };
}

function match(globs: string[], list: () => string[]): string[] {
  if (globs.join("") === "") return [];
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const matches = picomatch(wanted, { dot: true, ignore });
  return list().filter((file) => matches(file));
}

/** Git may check text out with either line ending, and a committed run must still verify. Binary is left as it is. */
function hashSource(path: string): string | null {
  if (!isFile(path)) return null;
  const hash = createHash("sha256");
  let heldReturn = "";
  for (const chunk of chunksOf(path)) {
    if (chunk.includes(0)) return hashBytes(path);
    if (heldReturn === "" && !chunk.includes("\r")) hash.update(chunk);
    else {
      // A chunk may end between the two characters of a line end.
      const text = (heldReturn + chunk.toString("latin1")).replaceAll("\r\n", "\n");
      heldReturn = chunk.at(-1) === 13 ? "\r" : "";
      hash.update(text.slice(0, text.length - heldReturn.length), "latin1");
    }
  }
  return hash.update(heldReturn).digest("hex");
}

function hashBytes(path: string): string {
  const hash = createHash("sha256");
  for (const chunk of chunksOf(path)) hash.update(chunk);
  return hash.digest("hex");
}

let buffer: Buffer | undefined;

/** A source may be a bill of gigabytes. Each chunk is overwritten by the next. */
function* chunksOf(path: string): Generator<Buffer> {
  buffer ??= Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}
