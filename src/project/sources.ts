import { createHash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";
import picomatch from "picomatch";
import { isFile } from "./walk.ts";

const CHUNK_BYTES = 65_536;

/** The files that match any glob, but for those that a glob after `!` matches. */
export function matching(globs: string[], files: string[]): string[] {
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const matches = picomatch(wanted, { dot: true, ignore });
  return files.filter((file) => matches(file));
}

/** Git may check text out with either line ending, and a committed run must still verify. Binary is left as it is. */
export function hashSource(path: string): string | null {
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
