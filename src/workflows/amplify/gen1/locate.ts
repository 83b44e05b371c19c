import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../../../project/input-error.ts";
import { listOwnFiles } from "../../../project/own-files.ts";
import { isFile, listFiles } from "../../../project/walk.ts";

export const CONFIG = "backend/backend-config.json";
export const META = "backend/amplify-meta.json";
export const GEN2_BACKEND = "amplify/backend.ts";

export interface Repository {
  root: string;
  /** The authors' own files. */
  files: string[];
  /** The folders that hold a Gen1 project, with `.` for the root. */
  projects: string[];
}

/** Where a project keeps backend/ and cli.json. Some teams make amplify/ a repository of its own, with those at its root. */
export function amplifyFolder(root: string, folder: string): string {
  const lists = (path: string) => [CONFIG, META].some((file) => isFile(join(root, path, file)));
  return folder === "." && !lists("amplify") && lists(".") ? "." : posix.join(folder, "amplify");
}

/** git leaves the ignored amplify-meta.json behind on a Gen2 branch, so that file alone does not make it Gen1. */
export function isGen1(root: string, folder: string): boolean {
  const has = (file: string) => isFile(join(root, amplifyFolder(root, folder), file));
  return has(CONFIG) || (has(META) && !has("backend.ts"));
}

export function findProjects(root: string): Repository {
  const { files } = listOwnFiles(root);
  const among = (names: string[]) =>
    [...new Set([".", ...[CONFIG, META].flatMap((file) => foldersWith(names, `amplify/${file}`))])].filter((folder) =>
      isGen1(root, folder),
    );
  const projects = among(files);
  // Some teams keep all of amplify/ out of git.
  return { root, files, projects: projects.length > 0 ? projects : among(listFiles(root)) };
}

/** The root's own project, or the only one. Undefined when there are several to choose from. */
export function soleProject(repository: Repository): string | undefined {
  const { projects } = repository;
  if (projects.length === 0) throw new InputError(whyNotGen1(repository));
  return projects.length === 1 || projects[0] === "." ? projects[0] : undefined;
}

function whyNotGen1({ root, files }: Repository): string {
  const [gen2] = foldersWith(files, GEN2_BACKEND);
  if (gen2 !== undefined)
    return `This is already an Amplify Gen2 project (${posix.join(gen2, GEN2_BACKEND)}), so there is nothing to assess.`;
  const hint = statSync(join(root, "amplify"), { throwIfNoEntry: false })?.isDirectory()
    ? " There is an amplify folder, so `amplify pull` may bring them back."
    : "";
  return `This is not an Amplify Gen1 project: no folder in it has amplify/${CONFIG} or amplify-meta.json.${hint}`;
}

function foldersWith(files: string[], name: string): string[] {
  return files
    .filter((file) => file === name || file.endsWith(`/${name}`))
    .map((file) => file.slice(0, -name.length).replace(/\/$/, "") || ".");
}

/** The folder, beside amplify/, in which apply puts the source of each compiled function. */
export const RESTORED_SOURCES = "functions";
