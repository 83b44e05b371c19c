import { posix } from "node:path";
import { distinct } from "../../../data/lists.ts";
import { snakeCase } from "../../../data/strings.ts";
import type { ProjectCode } from "./project.ts";

/**
 * The folders of code that a workload's Dockerfile copies, if one is named as the workload ends. Those that other images
 * copy too are libraries, which its imports lead to.
 */
export function copiedFolders(
  workload: string,
  dockerfiles: ProjectCode["dockerfiles"],
  folders: string[],
): string[] | undefined {
  const copiedBy = ({ file, text }: (typeof dockerfiles)[number]) =>
    [...text.matchAll(/^[ \t]*(?:COPY|ADD)\s+(?!--from)(.*)/gim)]
      .flatMap(({ 1: words = "" }) => (words.match(/[^\s",[\]]+/g) ?? []).slice(0, -1))
      .flatMap((path) => {
        // The context is the Dockerfile's folder or the project.
        const places = [posix.dirname(file), "."].map((context) => posix.join(context, path).replace(/\/$/, ""));
        return places.find((place) => folders.includes(place)) ?? [];
      });
  const [own, rival] = dockerfiles.filter(({ file }) => {
    const name =
      posix.basename(file).replace(/\.?(Docker|Container)file[._-]?/, "") || posix.basename(posix.dirname(file));
    return `_${workload}`.endsWith(`_${snakeCase(name)}`);
  });
  if (!own || rival) return undefined;
  const shared = new Set(dockerfiles.filter((other) => other !== own).flatMap(copiedBy));
  const copied = distinct(copiedBy(own));
  return [copied.filter((folder) => !shared.has(folder)), copied].find((some) => some.length > 0);
}
