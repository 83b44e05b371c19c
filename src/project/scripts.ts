import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";

const FIRST_LINE_BYTES = 200;
/** Any other ending says what a file is, whatever its first line. */
const UNTYPED = /(^|\/)[^./]+$|\.(f?cgi|wsgi|bin|run)$/i;
const INTERPRETERS: [ending: string, firstLine: RegExp][] = [
  [".py", /^#!.*\b(python|pypy)[\d.]*\b/],
  [".php", /^#!.*\bphp[\d.]*\b|^<\?php/],
  [".js", /^#!.*\bnode(js)?\b/],
  [".pl", /^#!.*\bperl[\d.]*\b/],
];

/** The path, with the ending that a script's `#!` line stands for. It is for telling a language, and names no file. */
export function typedPath(path: string, start: string): string {
  const ending = UNTYPED.test(path) && INTERPRETERS.find(([, firstLine]) => firstLine.test(start))?.[0];
  return path + (ending || "");
}

/** The same for a file on disk, which is opened only if its name says nothing. */
export function typedPathIn(folder: string, path: string): string {
  return UNTYPED.test(path) ? typedPath(path, startOf(join(folder, path), FIRST_LINE_BYTES).toString("latin1")) : path;
}

/** Empty for a file that cannot be read. */
export function startOf(path: string, bytes: number): Buffer {
  const start = Buffer.alloc(bytes);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return start.subarray(0, readSync(file, start));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
