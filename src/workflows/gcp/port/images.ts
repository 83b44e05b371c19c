import { posix } from "node:path";
import { copiedPaths } from "../../../code/dockerfile.ts";
import { distinct } from "../../../data/lists.ts";
import type { ProjectCode } from "./project.ts";

/**
 * The folders of code that a workload's Dockerfile copies. Those that other images copy too are libraries, which its
 * imports lead to.
 */
export function copiedFolders(
  dockerfile: string | undefined,
  dockerfiles: ProjectCode["dockerfiles"],
  folders: string[],
): string[] | undefined {
  const copiedBy = ({ file, text }: (typeof dockerfiles)[number]) =>
    copiedPaths(text).flatMap((path) => {
      // The context is the Dockerfile's folder or the project.
      const places = [posix.dirname(file), "."].map((context) => posix.join(context, path).replace(/\/$/, ""));
      return places.find((place) => folders.includes(place)) ?? [];
    });
  const own = dockerfiles.find(({ file }) => file === dockerfile);
  if (!own) return undefined;
  const shared = new Set(dockerfiles.filter((other) => other !== own).flatMap(copiedBy));
  const copied = distinct(copiedBy(own));
  return [copied.filter((folder) => !shared.has(folder)), copied].find((some) => some.length > 0);
}
