import { statSync } from "node:fs";
import { join } from "node:path";
import type { AstNode } from "../../../code/ast.ts";
import { grammarOf } from "../../../code/languages.ts";
import { loadCodeParser, type ParsedCode } from "../../../code/parse.ts";
import { distinct, sumOf } from "../../../data/lists.ts";
import { lineFinder } from "../../../data/strings.ts";
import { InputError } from "../../../project/input-error.ts";
import type { FileLine } from "../../../project/location.ts";
import { type LeftOut, readSource } from "../../../project/own-files.ts";
import { isFile } from "../../../project/walk.ts";
import type { ScanWarning } from "../report.ts";
import { listAppFiles } from "./ignored.ts";

const TEST =
  /(^|\/)(tests?|__tests__|__mocks__|e2e|cypress)\/|\.(test|spec|stories)\.\w+$|(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$/;
/** Pasted into the chat with Replit's agent, or kept by it, and no part of the app. */
const AGENT_FOLDER = /^(.*\/)?(attached_assets|\.local|\.agents|\.config|\.upm)\//;
/** A folder of Next.js's router is a URL, whatever it is called. */
const ROUTED = /(^|\/)(app\/.*\/(route|page)|pages\/api\/.*(?<!\.test|\.spec))\.[jt]sx?$/;
/** Replit's own templates ignore these, and they are read all the same. */
const SETTINGS = [".replit", "replit.nix"];

const MAX_SOURCE_MB = 100;
const MAX_SETTINGS_KB = 200;
const SETTINGS_FILE =
  /(^|\/)(\.replit|replit\.nix|package\.json|pyproject\.toml|artifact\.toml|[jt]sconfig[\w.]*\.json)$/;
const MAX_HANDWRITTEN_SCRIPT = 1_000_000;

export interface TextFile {
  path: string;
  text: string;
  locationAt(offset: number): FileLine;
}

export interface SourceFile extends TextFile {
  python: boolean;
  /** Parsed on first use. */
  tree(): AstNode[];
}

export interface AppFiles {
  /** Every own file, sorted. */
  all: string[];
  /** Those that are part of the app: no test, and nothing of the agent's. */
  paths: Set<string>;
  sources: Map<string, SourceFile>;
  isSource(path: string): boolean;
  leftOut: { path: string; as: LeftOut["as"] | "tests" | "agent_files" }[];
  warnings: ScanWarning[];
  warn(code: ScanWarning["code"], message: string, where: Partial<FileLine>): void;
  /** Any file of the app as text. What cannot be read is a warning. */
  read(path: string): TextFile | undefined;
  /** The files whose path matches, as text. */
  named(pattern: RegExp): TextFile[];
  /** The source files whose text matches. Only they are then worth parsing. */
  mentioning(pattern: RegExp): SourceFile[];
  opened(): string[];
}

export async function openFiles(project: string): Promise<AppFiles> {
  const stats = statSync(project, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) throw new InputError(`The project ${stats ? "is not a folder" : "does not exist"}.`);
  const own = listAppFiles(project);
  const settings = SETTINGS.filter((path) => isFile(join(project, path)));
  const all = distinct([...own.files, ...settings]).sort();
  if (all.length === 0) throw new InputError("The project is empty: it holds no file of its own.");
  const texts = new Map<string, TextFile | undefined>();
  const files: AppFiles = {
    all,
    paths: new Set(),
    sources: new Map(),
    isSource: (path) => files.sources.has(path),
    leftOut: own.leftOut.filter(({ path }) => !settings.includes(path)),
    warnings: [],
    warn: (code, message, { file, line }) => files.warnings.push({ code, message, file, ...(line && { line }) }),
    read(path) {
      if (files.paths.has(path) && !texts.has(path)) texts.set(path, load(project, path, files));
      return texts.get(path);
    },
    opened: () => [...texts.keys()].sort(),
    named: (pattern) => [...files.paths].flatMap((path) => (pattern.test(path) ? (files.read(path) ?? []) : [])),
    mentioning: (pattern) => [...files.sources.values()].filter(({ text }) => pattern.test(text)),
  };
  for (const path of all) {
    if (AGENT_FOLDER.test(path)) files.leftOut.push({ path, as: "agent_files" });
    else if (TEST.test(path) && !ROUTED.test(path)) files.leftOut.push({ path, as: "tests" });
    else files.paths.add(path);
  }
  checkTotalSize(project, [...files.paths].filter(grammarOf));
  for (const path of files.paths) {
    const text = grammarOf(path) && !path.endsWith(".d.ts") && files.read(path);
    if (text) files.sources.set(path, sourceOf(text, await loadCodeParser(path), files));
  }
  return files;
}

/** Every source file is held in memory. One that is too large to read at all does not count. */
function checkTotalSize(project: string, paths: string[]): void {
  const sizes = paths.map((path) => statSync(join(project, path), { throwIfNoEntry: false })?.size ?? 0);
  if (sumOf(sizes, (size) => (size > 5e6 ? 0 : size)) > MAX_SOURCE_MB * 1e6)
    throw new InputError(
      `The project holds over ${MAX_SOURCE_MB} MB of source code, which is the limit. List what is not the app's in .gitignore.`,
    );
}

function load(project: string, path: string, { leftOut, warn }: AppFiles): TextFile | undefined {
  const tooLarge = (limit: string) => {
    leftOut.push({ path, as: "too_large" });
    warn("too-large", `The file is over the limit of ${limit}, and was not read.`, { file: path });
    return undefined;
  };
  try {
    if (SETTINGS_FILE.test(path) && statSync(join(project, path)).size > MAX_SETTINGS_KB * 1000)
      return tooLarge(`${MAX_SETTINGS_KB} kB`);
    const read = readSource(project, path);
    if (!("text" in read) && read.as === "too_large") return tooLarge("5 MB");
    if (!("text" in read)) leftOut.push(read);
    else if (isBundle(path, read.text)) leftOut.push({ path, as: "build_output" });
    else return textFile(path, read.text.replace(/\r\n?/g, "\n"));
  } catch (error) {
    warn("unreadable", `The file cannot be read (${(error as NodeJS.ErrnoException).code}).`, { file: path });
  }
  return undefined;
}

/** A bundler's output need not be minified, nor be in `dist`. */
function isBundle(path: string, text: string): boolean {
  if (!/\.[cm]?js$/.test(path)) return false;
  const hasPreamble = /^var __(defProp|create|require|commonJS|getOwnPropNames) = |__webpack_require__/m.test(
    text.slice(0, 5000),
  );
  return (
    hasPreamble ||
    text.length > MAX_HANDWRITTEN_SCRIPT ||
    /(^|\/)(\.dart_tool|build\/(web|static|assets)|staticfiles)\//.test(path)
  );
}

function textFile(path: string, text: string): TextFile {
  let lineOf: ((offset: number) => number) | undefined;
  const locationAt = (offset: number) => {
    lineOf ??= lineFinder(text);
    return { file: path, line: lineOf(offset) };
  };
  return { path, text, locationAt };
}

function sourceOf(file: TextFile, parse: (text: string) => ParsedCode, { warn }: AppFiles): SourceFile {
  let nodes: AstNode[] | undefined;
  const tree = () => {
    if (nodes) return nodes;
    const parsed = parse(file.text);
    for (const { code, message, at } of parsed.problems)
      warn(code, message, at === undefined ? { file: file.path } : file.locationAt(at));
    nodes = parsed.nodes;
    return nodes;
  };
  return { ...file, python: grammarOf(file.path) === "python", tree };
}
