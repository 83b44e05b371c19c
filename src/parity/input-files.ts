import { existsSync, lstatSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import picomatch from "picomatch";
import { parse } from "shell-quote";
import { distinct, remember } from "../data/lists.ts";
import { listOwnFiles } from "../project/own-files.ts";
import { relativePath } from "../project/relative-path.ts";
import { startOf } from "../project/scripts.ts";
import { hashSource } from "../project/sources.ts";
import type { Boundary } from "./boundaries.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";
import type { TreeChanges } from "./sandbox/tree.ts";

/** Source, scripts, settings and what a compiler makes. These are the program, and are expected to change. */
const PROGRAM =
  /\.([cm]?[jt]sx?|pyw?|php\d?|phtml|java|[ch]|cc|[ch]pp|cxx|cs|go|rs|rb|p[lm]|pl[1i]|lua|kt|scala|swift|groovy|r|tcl|pas|bas|vbs?|ad[bs]|asm|rexx|rpg(le)?|f|for|ftn|fpp|f\d\d|cbl|cob|cobol|cpy|pco|sqb|jcl|sql|(ba|[zkc])?sh|awk|sed|ps1|bat|cmd|mk|jar|class|exe|dll|so|o|wasm|ini|cfg|conf|toml|properties|env)$|(^|\/)(makefile|package\.json|pom\.xml)$/i;
/** A source in one of these is something for the program to work on. */
const SAMPLES = /(^|\/)(samples?|fixtures?|inputs?|examples?|cases|testdata|data)\//i;
const INTERPRETER = /(^|\/)((ba|da|k|z)?sh|python[\d.]*|node|php[\d.]*|perl|ruby|java|\.|source)$/;
const SQL_SHELL = /(^|\/)(sqlite3|psql|mysql|mariadb)$/;
/** What a program opens may also be its templates and settings, so there only these count. */
const DATA = /\.(te?xt|[ctp]sv|dat|data|in|jsonl?|ndjson|xml|ya?ml|db|sqlite3?|bin|ebc|seq|idx|xlsx?)$|(^|\/)[^./]+$/i;
const MANIFEST =
  /(^|\/)(\.|(composer|package|[jt]sconfig|requirements|config|settings)\b[^/]*$|(vendor|node_modules)\/)/i;
const EXECUTABLE = /^(2321|7f454c46|[cd]ffaedfe|cafebabe)/;

/**
 * Gives a function that finds the data files of the project which a boundary's commands name: one by one, by a glob or
 * by a folder with no program in it. `openedFiles` finds those that the program opens by names of its own.
 */
export function inputFileFinder(project: string): (boundary: Boundary) => string[] {
  let own: string[] | undefined;
  const matches = new Map<string, string[]>();
  const isProgram = (file: string) => PROGRAM.test(file) || isExecutable(join(project, file));
  const named = (path: string, isData: boolean): string[] => {
    if ((PROGRAM.test(path) && !isData) || path === "" || path.startsWith("..")) return [];
    const isGlob = picomatch.scan(path).isGlob;
    if (!isGlob && !existsSync(join(project, path))) return [];
    own ??= listOwnFiles(project).files;
    const isMatch = isGlob ? picomatch(path) : () => false;
    const files = own.filter((file) => file === path || file.startsWith(`${path}/`) || isMatch(file));
    return files.some(isProgram) && !isData ? [] : files;
  };
  return ({ setup, server, command, dump, env = {}, files: outputs = [] }) => {
    const values = Object.values(env).map((word) => ({ word, isData: false }));
    const found = [...[setup, server, command, dump].flatMap(argumentsIn), ...values].flatMap(({ word, isData }) =>
      remember(matches, `${isData} ${word}`, () => named(relativePath(project, resolve(project, word)), isData)),
    );
    return distinct(found)
      .filter((file) => !outputs.some((output) => `${file}/`.startsWith(`${output}/`)))
      .sort();
  };
}

/**
 * The data files of the project that a case has just read, by their access times. A file system that keeps none gives
 * none. Each has to be copied afresh before it can tell of another case, so it is added to what is `dirty`.
 */
export function openedFiles({ project, stamps }: Sandbox, { dirty }: TreeChanges): string[] {
  const opened = [...stamps].flatMap(([path, { isFolder, mtimeMs }]) => {
    if (isFolder || !DATA.test(path) || PROGRAM.test(path) || MANIFEST.test(path)) return [];
    const stats = lstatSync(`${project}/${path}`, { throwIfNoEntry: false });
    return stats?.isFile() && stats.atimeMs > mtimeMs ? [path] : [];
  });
  dirty.push(...opened);
  return opened.filter((path) => !isExecutable(`${project}/${path}`));
}

export function inputHashes(project: string, files: string[]): Record<string, string | null> {
  return Object.fromEntries(files.map((file) => [file, hashSource(`${project}/${file}`)]));
}

/** The words that may be paths to read: no command's name, and nothing that output is sent to. */
function argumentsIn(text = ""): { word: string; isData: boolean }[] {
  const words: { word: string; isData: boolean }[] = [];
  let folder = "";
  let [previous, lastWord, commandName] = [";", "", ""];
  for (const token of tokensOf(text)) {
    const word = typeof token === "string" ? token : "pattern" in token ? token.pattern : undefined;
    if (word !== undefined && previous === "cd") folder = posix.join(folder, word);
    else if (word !== undefined && (word.includes("=") || !/^(;|&&?|\|\|?|\(|>>?|>&)$/.test(previous)))
      for (const part of [word, word.replace(/^[^=]*=/, "")])
        words.push({
          word: posix.isAbsolute(part) ? part : posix.join(folder, part),
          isData:
            previous === "<"
              ? !INTERPRETER.test(lastWord) && !SQL_SHELL.test(commandName)
              : SAMPLES.test(part) && !INTERPRETER.test(previous),
        });
    if (previous !== "<" && word !== undefined) lastWord = word;
    if (/^(;|&&?|\|\|?|\()$/.test(previous) && word !== undefined) commandName = word;
    previous = word ?? (typeof token === "object" && "op" in token ? token.op : "");
  }
  return words;
}

function tokensOf(text: string): ReturnType<typeof parse> {
  // The parser reads one line, and throws on a substitution that it does not know.
  return text
    .replaceAll("\\\n", " ")
    .replace(/\$\{[^}]*\}?/g, "$X")
    .split("\n")
    .flatMap((line) => parse(`; ${line}`, (name) => (name === "PWD" ? "." : "$")));
}

function isExecutable(path: string): boolean {
  return EXECUTABLE.test(startOf(path, 4).toString("hex"));
}
