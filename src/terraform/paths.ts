import { isAbsolute, posix, resolve } from "node:path";
import { relativePath } from "../project/relative-path.ts";

/** The path that the segments lead to from `project`, relative to it, with forward slashes. */
export function projectPath(project: string, ...segments: string[]): string {
  return relativePath(project, resolve(project, ...segments)) || ".";
}

export function escapesProject(path: string): boolean {
  return path === ".." || path.startsWith("../") || isAbsolute(path);
}

/** Stands for the project's folder in an absolute path, so that no value depends on where the project is. */
const PROJECT = "/<project>";

export function toAbsolute(path: string): string {
  return posix.join(PROJECT, path);
}

/** Undefined for a relative path. One that does not start at the project stays as it is. */
export function fromAbsolute(path: string): string | undefined {
  if (!posix.isAbsolute(path)) return undefined;
  return path.startsWith(PROJECT) ? posix.join(".", path.slice(PROJECT.length)).replace(/\/$/, "") : path;
}
