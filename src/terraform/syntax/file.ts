import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../project/input-error.ts";
import { LIMITS, locate, overLimit } from "../limits.ts";
import type { Body } from "./ast.ts";
import { parseHcl } from "./hcl.ts";
import { parseJsonModule, parseJsonValues } from "./json-body.ts";

/** One entry for each file name, which holds while the content is the same. */
const parsed = new Map<string, { text: string; body: Body }>();

/** Needs `loadParser` to have finished. */
export function parseText(text: string, file: string, holds: "blocks" | "values"): Body {
  const key = `${holds} ${file}`;
  const cached = parsed.get(key);
  if (cached?.text === text) return cached.body;
  const parseJson = holds === "values" ? parseJsonValues : parseJsonModule;
  try {
    const body = (file.endsWith(".json") ? parseJson : parseHcl)(text, file);
    parsed.set(key, { text, body });
    return body;
  } catch (error) {
    throw locate(error, { file, line: 1 });
  }
}

/** Line ends become `\n`, so that a checkout on Windows gives the same values. */
export function readText(project: string, file: string, limit: number = LIMITS.sourceBytes): string {
  const text = new TextDecoder().decode(readBytes(project, file, limit));
  if (text.includes("\0")) throw new InputError("The file is not UTF-8 text. Save it as UTF-8.", { file, line: 1 });
  return text.replace(/\r\n?/g, "\n");
}

export function readBytes(project: string, file: string, limit: number = LIMITS.sourceBytes): Buffer {
  const path = resolve(project, file);
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError("This is not a file.", { file });
    if (stats.size > limit) throw overLimit(`The file holds ${stats.size} bytes`, limit, { file, line: 1 });
    return readFileSync(path);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(code === "ENOENT" ? "The file does not exist." : `The file cannot be read (${code}).`, {
      file,
    });
  }
}
