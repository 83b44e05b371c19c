import { parse as parseToml } from "smol-toml";
import { distinctBy } from "../../../data/lists.ts";
import { valueAt } from "../../../data/values.ts";
import type { FileLine } from "../../../project/location.ts";
import { shellWord } from "../../../report/text.ts";
import type { AppFiles, TextFile } from "./files.ts";
import {
  asRecord,
  blanked,
  locationOfText,
  nonEmptyString,
  type ParsedData,
  readData,
  stringList,
} from "./manifests.ts";

export interface ReplitConfig {
  file: TextFile | undefined;
  data: ParsedData;
  /** Each `.replit-artifact/artifact.toml`. */
  artifacts: { file: TextFile; data: ParsedData }[];
  nixPackages: ({ name: string } & FileLine)[];
  /** What `[env]` and `[userenv.*]` set. The values are for tests of their form, and are never reported. */
  env: { name: string; value: string }[];
}

export function readReplitConfig(files: AppFiles): ReplitConfig {
  const nearest = (pattern: RegExp) => files.named(pattern).sort((a, b) => a.path.length - b.path.length)[0];
  const file = nearest(/(^|\/)\.replit$/);
  const data = file ? readData(files, file, parseToml) : {};
  const listed = file
    ? stringList(valueAt(data, "nix", "packages")).map((name) => ({ name, ...locationOfText(file, `"${name}"`) }))
    : [];
  const nix = nearest(/(^|\/)replit\.nix$/);
  const tables = [data.env, valueAt(data, "run", "env"), ...Object.values(asRecord(data.userenv))];
  return {
    file,
    data,
    artifacts: files
      .named(/(^|\/)\.replit-artifact\/artifact\.toml$/)
      .map((one) => ({ file: one, data: readData(files, one, parseToml) })),
    nixPackages: distinctBy([...listed, ...(nix ? nixDependencies(nix) : [])], ({ name }) => name),
    env: tables.flatMap((table) =>
      Object.entries(asRecord(table)).map(([name, value]) => ({ name, value: String(value) })),
    ),
  };
}

function nixDependencies({ text, locationAt }: TextFile): ReplitConfig["nixPackages"] {
  const code = blanked(text, /#.*|\/\*[\s\S]*?(\*\/|$)/g);
  const list = /\bdeps\s*=\s*(?:with\s+pkgs\s*;\s*)?\[/.exec(code);
  if (!list) return [];
  const start = list.index + list[0].length;
  const end = code.slice(start).search(/\]\s*(;|\+\+)/);
  return [
    ...code.slice(start, end < 0 ? undefined : start + end).matchAll(/\([^()]*\)|(?:pkgs\.)?([a-z_][\w.+-]*)/gi),
  ].flatMap(({ 0: whole, 1: name = /pkgs\.([\w-]+)/.exec(whole)?.[1], index }) =>
    name ? [{ name, ...locationAt(start + index) }] : [],
  );
}

/** A command is a shell line, a list of words, or a table that holds such a list. */
export function replitCommand(value: unknown): string | null {
  const given = asRecord(value).args ?? value;
  if (!Array.isArray(given)) return nonEmptyString(given);
  const [program, flag, line] = stringList(given);
  if (/^(ba)?sh$/.test(program ?? "") && flag === "-c" && line) return line;
  return nonEmptyString(given.length === 1 ? program : stringList(given).map(shellWord).join(" "));
}

/** What the Run button starts, when `.replit` has workflows. */
export function workflowLines({ data }: ReplitConfig): string[] {
  const workflows = [valueAt(data, "workflows", "workflow")].flat().map(asRecord);
  const tasksOf = (workflow: ParsedData) => [workflow.tasks].flat().map(asRecord);
  const button = workflows.find(({ name }) => name === valueAt(data, "workflows", "runButton"));
  const started = new Set(button ? tasksOf(button).map(({ args }) => args) : []);
  return workflows
    .filter((workflow) => !button || workflow === button || started.has(workflow.name))
    .flatMap(tasksOf)
    .flatMap(({ task, args }) => (task === "shell.exec" ? stringList(args) : []));
}
