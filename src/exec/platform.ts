import { delimiter, join } from "node:path";
import { InputError } from "../project/input-error.ts";
import { isFile } from "../project/walk.ts";

/** Shell text, process groups and a copy's links need Linux or macOS. `work` is the subject of a sentence. */
export function refuseOnWindows(work: string): void {
  if (process.platform === "win32")
    throw new InputError(
      `${work} needs Linux or macOS, and this is Windows. Run phasegate in WSL (wsl --install), where it opens the same run.`,
    );
}

/** The file that a program's name stands for. On Windows, npm's and gcloud's programs are .cmd files. */
export function findOnPath(program: string, path = process.env.PATH ?? ""): string | undefined {
  const endings = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];
  return path
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => endings.map((ending) => join(folder, program + ending)))
    .find(isFile);
}
