import { basename } from "node:path";
import { parse } from "shell-quote";
import { entryIn } from "../data/values.ts";

type Written = (args: string[]) => string[];

/** Programs that change the files they are given, and which of their arguments those are. */
const WRITERS: Record<string, Written> = {
  ...each("tee rm unlink mv truncate touch sponge shred patch ed ex", all),
  ...each("set-content add-content out-file remove-item move-item", all),
  ...each("cp install ln rsync copy-item", destination),
  ...each("sed perl yq awk gawk", inPlace),
  dd: (args) => args.filter((arg) => arg.startsWith("of=")).map((arg) => arg.slice(3)),
  find: (args) => (args.includes("-delete") ? args : []),
};
const WRAPPERS = /^(\w+=.*|sudo|env|command|exec|time|nohup|xargs|then|do|else|\{|!)$/;
const INTERPRETERS = /^(node|deno|bun|python[\d.]*|ruby|perl|php)$/;
const WRITES_IN_CODE = /write|unlink|remove|rename|rmSync|\.dump\(|open\([^)]*,\s*["']?[wa>]|file_put_contents/i;
const HEREDOC = /<<-?\s*(["']?)(\w+)\1([^\n]*)\n[\s\S]*?\n\s*\2(?=\n|$)/g;
/** Something quoted or escaped, a comment with its line end, or a # inside a word. */
const QUOTED_OR_HASH = /'[^']*'|"(?:\\.|[^"\\])*"|\\.|(?<!\S)#.*\r?\n|#/g;

/** Each simple command of a shell line, without its wrappers, with what it redirects into. */
export function simpleCommands(line: string): { words: string[]; redirects: string[] }[] {
  const flat = `${line}\n`
    .replace(HEREDOC, "$3")
    .replace(/\\\n/g, " ")
    // The parser takes any bare # for a comment, which would run on through the lines that are joined here.
    .replace(QUOTED_OR_HASH, (found) => (found.endsWith("\n") ? "\n" : found === "#" ? "\\#" : found))
    .replaceAll("\n", " ; ");
  const commands = [{ words: [] as string[], redirects: [] as string[] }];
  let redirecting = false;
  for (const token of parse(flat, (name) => `$${name}`)) {
    const current = commands.at(-1);
    const word = typeof token === "string" ? token : "pattern" in token ? token.pattern : undefined;
    const op = typeof token === "object" && "op" in token ? token.op : "";
    if (word !== undefined && redirecting) current?.redirects.push(word);
    else if (word !== undefined && (current?.words.length || !WRAPPERS.test(word))) current?.words.push(word);
    else if (word === undefined && !/^[<>]/.test(op) && !redirecting) commands.push({ words: [], redirects: [] });
    redirecting = word === undefined && (op.startsWith(">") || redirecting);
  }
  return commands.flatMap((command) => {
    const [program = "", flag = "", script] = command.words;
    return /^(ba|z|da)?sh$/.test(basename(program)) && /^-\w*c$/.test(flag) && script
      ? [command, ...simpleCommands(script)]
      : [command];
  });
}

/** The paths that a shell line plainly writes. It is a warning of haste, and no sandbox: a script can hide any write. */
export function writtenByShell(line: string): string[] {
  return simpleCommands(line).flatMap(({ words: [program = "", ...args], redirects }) => {
    const name = basename(program).toLowerCase();
    const inCode =
      INTERPRETERS.test(name) && WRITES_IN_CODE.test(line.replace(/std(out|err)\.write/g, ""))
        ? (line.match(/[\w./-]+/g) ?? [])
        : [];
    return [...redirects, ...inCode, ...(entryIn(WRITERS, name)?.(args) ?? [])];
  });
}

function each(programs: string, written: Written): Record<string, Written> {
  return Object.fromEntries(programs.split(" ").map((program) => [program, written]));
}

function all(args: string[]): string[] {
  return args;
}

/** The last argument, which may be a folder that the others are copied into. */
function destination(args: string[]): string[] {
  const last = args.at(-1) ?? "";
  return [
    last,
    ...(/\.migration|MIGRATION_DIR/.test(last) ? args.slice(0, -1).map((source) => `${last}/${basename(source)}`) : []),
  ];
}

function inPlace(args: string[]): string[] {
  return args.some((arg) => /^-\w*i|^--in-?place/.test(arg)) ? args : [];
}
