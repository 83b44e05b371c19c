import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { distinct, remember } from "../../../data/lists.ts";
import { isObject, valueAt } from "../../../data/values.ts";
import type { FileLine } from "../../../project/location.ts";
import type { Workspace } from "../report.ts";
import type { AppFiles, TextFile } from "./files.ts";

export type ParsedData = Record<string, unknown>;

export interface PackageManifest extends Workspace {
  file: TextFile;
  data: ParsedData;
}

export function readPackageManifests(files: AppFiles): PackageManifest[] {
  return files.named(/(^|\/)(package\.json|pyproject\.toml|requirements[^/]*\.txt|Pipfile)$/).map((file) => {
    const base = { path: posix.dirname(file.path), manifest: file.path, file };
    if (file.path.endsWith(".json")) {
      const data = readData(files, file, JSON.parse);
      const scripts = Object.entries(asRecord(data.scripts)).filter(([, line]) => typeof line === "string");
      const groups = [data.dependencies, data.devDependencies, data.optionalDependencies];
      const dependencies = distinct(groups.flatMap((group) => Object.keys(asRecord(group))));
      return {
        ...base,
        name: nonEmptyString(data.name),
        runtime: "node",
        scripts: Object.fromEntries(scripts) as PackageManifest["scripts"],
        dependencies,
        data,
      };
    }
    const data = file.path.endsWith(".txt") ? {} : readData(files, file, parseToml);
    const lines = file.path.endsWith(".txt")
      ? file.text.split("\n")
      : [
          ...stringList(valueAt(data, "project", "dependencies")),
          ...Object.keys({ ...asRecord(valueAt(data, "tool", "poetry", "dependencies")), ...asRecord(data.packages) }),
        ];
    const names = lines.flatMap((line) => {
      const [, name, isAddress] = /^([a-z][\w.-]*)([:+])?/i.exec(line.trim()) ?? [];
      return name && !isAddress ? [name.toLowerCase().replaceAll("_", "-")] : [];
    });
    const name = nonEmptyString(valueAt(data, "project", "name") ?? valueAt(data, "tool", "poetry", "name"));
    return {
      ...base,
      name,
      runtime: "python",
      scripts: {},
      dependencies: distinct(names).filter((one) => one !== "python"),
      data,
    };
  });
}

/** A parser's own message may quote the file, secrets and all, so only its position is passed on. */
export function readData(files: AppFiles, file: TextFile, parse: (text: string) => unknown): ParsedData {
  try {
    const data = parse(file.text);
    if (isObject(data)) return data;
    files.warn("broken-manifest", "The file holds no object, and was skipped.", { file: file.path });
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = (error as { line?: number }).line ?? (position ? file.locationAt(Number(position)).line : undefined);
    const message = "The file does not parse, so its settings and dependencies were not read.";
    files.warn("broken-manifest", message, { file: file.path, line });
  }
  return {};
}

export function asRecord(value: unknown): ParsedData {
  return isObject(value) ? value : {};
}

export function nonEmptyString(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

export function stringList(value: unknown): string[] {
  return [value].flat().flatMap((one) => nonEmptyString(one) ?? []);
}

export const HASH_COMMENT = /^[ \t]*#.*/gm;

/** With spaces in place of each comment, so that no offset moves. */
export function blanked(text: string, comment: RegExp): string {
  return text.replace(comment, (found) => found.replace(/./g, " "));
}

const uncommented = new WeakMap<TextFile, string>();

/** Where a parsed value is written in its file, outside any comment line. */
export function locationOfText(file: TextFile, ...candidates: string[]): FileLine {
  const text = remember(uncommented, file, () => blanked(file.text, HASH_COMMENT));
  return file.locationAt(candidates.map((candidate) => text.indexOf(candidate)).find((at) => at >= 0) ?? 0);
}
