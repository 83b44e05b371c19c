import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../project/input-error.ts";
import { listFiles } from "../../project/walk.ts";

/** Each file once, with a folder standing for the files in it. */
export function inputFiles(cwd: string, given: string[]): string[] {
  const files = given.flatMap((file) => {
    const stats = statSync(resolve(cwd, file), { throwIfNoEntry: false });
    if (!stats) throw new InputError("It does not exist.", { file });
    if (stats.isFile()) return [file];
    if (!stats.isDirectory())
      throw new InputError("It is read more than once, so it must be a file or a folder.", { file });
    const inside = listFiles(resolve(cwd, file)).filter((name) => !/(^|\/)\./.test(name));
    if (inside.length === 0) throw new InputError("It holds no file.", { file });
    return inside.map((name) => join(file, name));
  });
  return [...new Set(files)];
}
