import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { copiedPaths, DOCKERFILE } from "../../../code/dockerfile.ts";
import { distinct, groupBy, sumOf } from "../../../data/lists.ts";
import { snakeCase } from "../../../data/strings.ts";
import { readSource } from "../../../project/own-files.ts";
import { type BuildCommand, buildCommandsIn, imageNameOf, PIPELINE_FILE } from "./build-commands.ts";
import { NOT_DEPLOYED } from "./search.ts";

/** Both are relative to the project. */
export type ImageBuild = Pick<BuildCommand, "dockerfile" | "context">;

/** These can be written in a script or a pipeline as they are. */
const PLAIN_PATH = /^\w[\w./@+-]*$/;
const PRODUCTION = /(^|_)(prod|production|release|cloud_?run)($|_)/;
const DEVELOPMENT = /(^|_)(dev|development|local|test|debug)($|_)/;

/**
 * By each workload's name, how its image is built: with the Dockerfile that a script or a pipeline tags with its name, or
 * that is named for it or lies in its folder. Of several, the one for production. Where that leaves a tie, there is none.
 */
export function locateBuilds(
  project: string,
  ownFiles: string[],
  workloads: { name: string; image?: string | undefined }[],
): Map<string, ImageBuild> {
  const textOf = (file: string) => {
    const source = readSource(project, file);
    return "text" in source ? source.text : "";
  };
  const files = ownFiles.filter((file) => !NOT_DEPLOYED.test(file));
  const paths = new Set(files.filter((file) => DOCKERFILE.test(file) && PLAIN_PATH.test(file)));
  if (paths.size === 0 || workloads.length === 0) return new Map();
  const commands = groupBy(
    files.filter((file) => PIPELINE_FILE.test(file)).flatMap((file) => buildCommandsIn(file, textOf(file), paths)),
    ({ dockerfile }) => dockerfile,
  );
  const dockerfiles = [...paths].map((file) => describe(file, commands.get(file) ?? []));
  const matched = workloads.map(({ name, image }) => {
    const names = [name, ...(image ? [snakeCase(imageNameOf(image))] : [])];
    const isTagged = ({ images }: Candidate) => images.some((each) => names.includes(each));
    const isNamed = ({ labels }: Candidate) =>
      labels.some((label) => names.some((each) => `_${each}`.endsWith(`_${label}`)));
    return { name, image, isTagged, own: dockerfiles.filter((each) => isTagged(each) || isNamed(each)) };
  });
  // A Dockerfile that is named for nothing builds the one image that is left.
  const left = distinct(matched.flatMap(({ name, image, own }) => (own.length > 0 ? [] : (image ?? name))));
  const taken = new Set(matched.flatMap(({ own }) => own));
  const free = left.length === 1 ? dockerfiles.filter((each) => !taken.has(each)) : [];
  const spare = free.filter(({ labels, builds }) => labels.length === 0 || builds.length > 0 || paths.size === 1);
  return new Map(
    matched.flatMap(({ name, isTagged, own }): [string, ImageBuild][] => {
      const ranked = (own.length > 0 ? own : spare).map((each) => ({ ...each, rank: each.rank + +isTagged(each) * 8 }));
      const [best, next] = ranked.sort((a, b) => b.rank - a.rank);
      if (!best || best.rank === next?.rank) return [];
      return [[name, { dockerfile: best.file, context: contextOf(project, best, textOf(best.file)) }]];
    }),
  );
}

type Candidate = ReturnType<typeof describe>;

function describe(file: string, builds: BuildCommand[]) {
  const qualifier = snakeCase(posix.basename(file).replace(/\.?(docker|container)file[._-]?/i, ""));
  const part = qualifier.replace(PRODUCTION, "").replace(DEVELOPMENT, "");
  const isBuilt = builds.length > 0;
  const signs: [holds: boolean, points: number][] = [
    [isBuilt && PRODUCTION.test(qualifier), 16],
    [isBuilt, 4],
    [PRODUCTION.test(qualifier), 2],
    [qualifier === "", 1],
    [DEVELOPMENT.test(qualifier), -16],
  ];
  return {
    file,
    builds,
    images: builds.flatMap(({ images }) => images.map(snakeCase)),
    labels: [part, file.includes("/") ? snakeCase(posix.basename(posix.dirname(file))) : ""].filter(Boolean),
    rank: sumOf(signs, ([holds, points]) => (holds ? points : 0)),
  };
}

/** The first folder that has all that the Dockerfile copies: the one that a command gives, its own, or one above. */
function contextOf(project: string, { file, builds }: Candidate, text: string): string {
  const parts = file.split("/");
  const above = parts.map((_, at) => parts.slice(0, at).join("/") || ".").reverse();
  const given = builds.map(({ context }) => context).filter((context) => context === "." || PLAIN_PATH.test(context));
  const folders = [...given, ...above];
  const copied = copiedPaths(text).map((path) => path.replace(/[^/]*[*?$].*/, ""));
  const hasAll = (folder: string) => copied.every((path) => existsSync(join(project, folder, path)));
  return folders.find(hasAll) ?? (folders[0] as string);
}
