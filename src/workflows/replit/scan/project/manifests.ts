import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { distinct } from "../../../../data/lists.ts";
import { isObject, valueAt } from "../../../../data/values.ts";
import type { Place, Workspace } from "../report.ts";
import type { Files, Text } from "./files.ts";

export type Data = Record<string, unknown>;

export interface Manifest extends Workspace {
  file: Text;
  data: Data;
}

export function readManifests(files: Files): Manifest[] {
  return files.named(/(^|\/)(package\.json|pyproject\.toml|requirements[^/]*\.txt|Pipfile)$/).map((file) => {
    const base = { path: posix.dirname(file.path), manifest: file.path, file };
    if (file.path.endsWith(".json")) {
      const data = readData(files, file, JSON.parse);
      const scripts = Object.entries(record(data.scripts)).filter(([, line]) => typeof line === "string");
      const groups = [data.dependencies, data.devDependencies, data.optionalDependencies];
      const dependencies = distinct(groups.flatMap((group) => Object.keys(record(group))));
      return {
        ...base,
        name: word(data.name),
        runtime: "node",
        scripts: Object.fromEntries(scripts) as Manifest["scripts"],
        dependencies,
        data,
      };
    }
    const data = file.path.endsWith(".txt") ? {} : readData(files, file, parseToml);
    const lines = file.path.endsWith(".txt")
      ? file.text.split("\n")
      : [
          ...words(valueAt(data, "project", "dependencies")),
          ...Object.keys({ ...record(valueAt(data, "tool", "poetry", "dependencies")), ...record(data.packages) }),
        ];
    const names = lines.flatMap((line) => {
      const [, name, isAddress] = /^([a-z][\w.-]*)([:+])?/i.exec(line.trim()) ?? [];
      return name && !isAddress ? [name.toLowerCase().replaceAll("_", "-")] : [];
    });
    const name = word(valueAt(data, "project", "name") ?? valueAt(data, "tool", "poetry", "name"));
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
export function readData(files: Files, file: Text, parse: (text: string) => unknown): Data {
  try {
    const data = parse(file.text);
    if (isObject(data)) return data;
    files.warnings.push({
      code: "broken-manifest",
      file: file.path,
      message: "It holds no object, and was passed over.",
    });
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = (error as { line?: number }).line ?? (position ? file.placeAt(Number(position)).line : undefined);
    const message = "It does not parse, so its settings and dependencies were not read. The code was.";
    files.warnings.push({ code: "broken-manifest", file: file.path, ...(line && { line }), message });
  }
  return {};
}

export function record(value: unknown): Data {
  return isObject(value) ? value : {};
}

export function word(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

export function words(value: unknown): string[] {
  return [value].flat().flatMap((one) => word(one) ?? []);
}

const uncommented = new WeakMap<Text, string>();

/** Where a parsed value stands in its file, outside any comment line. */
export function placeOfText(file: Text, ...spellings: string[]): Place {
  const text = uncommented.get(file) ?? file.text.replace(/^[ \t]*#.*/gm, (line) => " ".repeat(line.length));
  uncommented.set(file, text);
  return file.placeAt(spellings.map((sought) => text.indexOf(sought)).find((at) => at >= 0) ?? 0);
}
