import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isFile } from "../../project/walk.ts";
import { shellWord, shortened } from "../../report/text.ts";
import { type Boundary, inputOf } from "../boundaries.ts";
import { contentOf, visible } from "../content.ts";
import { requestOf } from "../requests.ts";
import { WAYS_TO_SEND } from "./browser.ts";
import { argumentListsIn, type DataWord, dataWordsIn, parseArguments } from "./words.ts";

/** A changed file is written by a command, whose length the system limits. */
export const MAX_PART_BYTES = 20_000;
const MAX_FILE_BYTES = 10_000_000;
/** Up to the query, or to a last segment that is a number. */
const ROUTE = /^[^?]*\/(?=\d+(\?|$))|^[^?]*\??/;
const SHELL_KEYS = ["setup", "command", "new_command"] as const;

/**
 * The texts that a boundary gives its program, by name: `stdin`, `file PATH`, `word N TEXT` for the Nth such word of
 * its commands, `arguments N LIST` for all that a program is given, and `path N` and `body N` of its requests. A path's part starts after its route.
 * A change may also be `requests`, with one of `WAYS_TO_SEND`, or `lines PART`, with a count to repeat its last line up to.
 */
export type InputParts = Record<string, string>;

export const isList = (name: string) => name.startsWith("arguments ");
export const isText = (name: string) => !/^(arguments |lines |requests$)/.test(name);

/** `files` are those that it reads from the project. A word counts only if the old and the new command both have it. */
export function partsOf(boundary: Boundary, project: string, files: string[] = []): InputParts {
  const parts: InputParts = {};
  const { setup = "", command, new_command = command, requests = [], stdin_file } = boundary;
  if (stdin_file !== undefined) parts[`file ${stdin_file}`] = headOf(contentOf(inputOf(boundary, project)));
  else if (boundary.stdin) parts.stdin = headOf(boundary.stdin);
  for (const [index, { path, body }] of requests.map(requestOf).entries()) {
    if (path.replace(ROUTE, "")) parts[`path ${index}`] = path.replace(ROUTE, "");
    if (body && body.length <= MAX_PART_BYTES) parts[`body ${index}`] = body;
  }
  const inNew = namedWords(new_command, project);
  for (const [name, { text }] of namedWords(command, project)) if (inNew.has(name)) parts[name] = text;
  for (const [name, { text }] of namedWords(setup, project)) if (!isList(name)) parts[name] = text;
  for (const file of files.filter((path) => isFile(join(project, path))))
    if (statSync(join(project, file)).size <= MAX_FILE_BYTES)
      parts[`file ${file}`] = headOf(contentOf(readFileSync(join(project, file))));
  return parts;
}

/** The boundary with other texts in these parts. The values may come from anywhere: each stays data. */
export function withParts(boundary: Boundary, changes: InputParts, project: string): Boundary {
  const varied = { ...boundary };
  for (const key of SHELL_KEYS) {
    const words = [...namedWords(boundary[key] ?? "", project)].filter(([name]) => Object.hasOwn(changes, name));
    const lists = words.filter(([name]) => isList(name) && key !== "setup");
    // A changed list of arguments takes the place of the words in it.
    const outside = words.filter(
      ([name, word]) => !isList(name) && !lists.some(([, { start, end }]) => start <= word.start && word.end <= end),
    );
    for (const [name, { start, end, spell }] of [...lists, ...outside].sort(([, a], [, b]) => b.start - a.start))
      varied[key] = `${varied[key]?.slice(0, start)}${spell(changes[name] ?? "")}${varied[key]?.slice(end)}`;
  }
  if (changes.stdin !== undefined) varied.stdin = changes.stdin;
  if (changes["lines stdin"]) varied.stdin = grown(varied.stdin ?? "", Number(changes["lines stdin"]));
  varied.requests &&= varied.requests.map((written, index) => {
    const [path, body] = [changes[`path ${index}`], changes[`body ${index}`]];
    if (path === undefined && body === undefined) return written;
    const request = { ...(typeof written === "object" && written), ...requestOf(written) };
    const route = ROUTE.exec(request.path)?.[0];
    return { ...request, path: path === undefined ? request.path : route + path, body: body ?? request.body };
  });
  const send = WAYS_TO_SEND[changes.requests ?? ""];
  if (send) varied.requests &&= varied.requests.map((written) => send(requestOf(written)));
  // Each goes before the last, so a file is written and then grown.
  for (const [name, content] of Object.entries(changes).sort(([a], [b]) => Number(isText(a)) - Number(isText(b)))) {
    const file = /^(?:lines )?file (?!\/|(?:.*\/)?\.\.\/)(.+)$/s.exec(name)?.[1];
    if (file === undefined) continue;
    const write = isText(name) ? writing(file, content) : growing(file, Number(content));
    varied.setup = [write, varied.setup].filter(Boolean).join("\n");
    if (file !== boundary.stdin_file) continue;
    delete varied.stdin_file;
    for (const key of ["command", "new_command"] as const) varied[key] &&= `exec < ${shellWord(file)}\n${varied[key]}`;
  }
  return varied;
}

/** To follow "with". */
export function describeParts(changes: InputParts): string {
  const quoted = (text: string) => `"${visible(shortened(text, 200))}"`;
  const spelled = (list: string) => (parseArguments(list) ?? []).map(shellWord).join(" ");
  const phrases = Object.entries(changes).map(([name, value]) => {
    const [, kind, place = ""] = /^(\w+) ?(?:(?<=word |arguments )\d+ )?(.*)$/s.exec(name) ?? [];
    if (kind === "requests") return `the requests sent ${value}`;
    if (kind === "lines")
      return `the last line of ${visible(place.replace(/^file /, ""))} repeated until there are ${value} lines`;
    if (kind === "stdin") return `${quoted(value)} as standard input`;
    if (kind === "arguments") return `the arguments ${quoted(spelled(value))} in place of ${quoted(spelled(place))}`;
    if (kind === "word") return `${quoted(value)} in place of ${quoted(place)}`;
    return `${quoted(value)} ${kind === "file" ? `in ${visible(place)}` : `as the ${kind} of request ${Number(place) + 1}`}`;
  });
  return phrases.join(" and ");
}

/** The file is removed first, since it may be a link to one outside the copy. */
function writing(file: string, content: string): string {
  return `rm -f -- ${shellWord(file)} && printf '${content.replace(/[^\w ,.:;]/gu, octalOf)}' > ${shellWord(file)}`;
}

function growing(file: string, lines: number): string {
  const [path, copy] = [shellWord(file), shellWord(`${file}.grown`)];
  const program = `{ print; last = $0 } END { for (n = NR; n < ${lines}; n++) print last }`;
  return `LC_ALL=C awk '${program}' < ${path} > ${copy} && mv -f -- ${copy} ${path}`;
}

function grown(text: string, count: number): string {
  const lines = text.replace(/\n$/, "").split("\n");
  return Array.from({ length: Math.max(count, lines.length) }, (_, at) => `${lines[at] ?? lines.at(-1)}\n`).join("");
}

function namedWords(command: string, project: string): Map<string, DataWord> {
  const named = new Map<string, DataWord>();
  const exists = (path: string) => !path.includes("\0") && existsSync(join(project, path));
  const kinds = { word: dataWordsIn(command, exists), arguments: argumentListsIn(command, exists) };
  for (const [kind, words] of Object.entries(kinds))
    for (const word of words) {
      let copy = 0;
      while (named.has(`${kind} ${copy} ${word.text}`)) copy++;
      named.set(`${kind} ${copy} ${word.text}`, word);
    }
  return named;
}

/** For printf. A lone surrogate stands for a byte that is not UTF-8. */
function octalOf(character: string): string {
  const bytes = /\p{Cs}/u.test(character) ? [character.charCodeAt(0) & 0xff] : [...Buffer.from(character)];
  return bytes.map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}

/** Whole lines, where it has lines. */
function headOf(text: string): string {
  return text.length <= MAX_PART_BYTES
    ? text
    : text.slice(0, text.lastIndexOf("\n", MAX_PART_BYTES) + 1 || MAX_PART_BYTES);
}
