import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fromEbcdic, isEbcdic } from "../../../data/ebcdic.ts";
import type { CodeMap } from "../../../generated/heal/code-map.ts";
import { InputError } from "../../../project/input-error.ts";
import { listOwnFiles, readSource } from "../../../project/own-files.ts";
import { isFile, readFolder } from "../../../project/walk.ts";
import { LANGUAGES, legacyLanguageIn } from "./lex.ts";
import { type LexedText, lexedText } from "./source.ts";

export type Unscanned = CodeMap["left_out"][number];

interface Listing {
  programs: string[];
  leftOut: Unscanned[];
  /** The files that are in none of the seven languages. */
  others?: string[];
  /** Files that are not scanned, and may hold copybooks. */
  beside?: string[];
}

const TEST =
  /(^|\/)(tests?|__tests__|characterization-tests)\/|(^|\/)test(s|_[^/]*)\.py$|[._-](test|spec|unittest)\.\w+$|[a-z]Tests?(Case)?\.(java|php|cs|kt|vb)$/;
const VENDORED = /(^|\/)(vendor|third[-_]party)\//;
const CARD = /.{1,80}/gs;

/** The project's own programs, and all that is passed over. A test's sleeps and literals are not the system's. */
export function listPrograms(project: string, withTests = false): Listing {
  const { files, leftOut } = listOwnFiles(project);
  const passedOver = new Map<string, string>(leftOut.map(({ path, as }) => [path, as]));
  const own = files.filter((path) => {
    const [vendored, test] = [VENDORED.exec(path), withTests ? null : TEST.exec(path)];
    const match = vendored ?? test;
    if (match) passedOver.set(path.slice(0, match.index + match[0].length), vendored ? "dependencies" : "tests");
    return !match;
  });
  const programs = new Set(own.filter((path) => legacyLanguageIn(project, path)));
  return {
    programs: [...programs],
    others: own.filter((path) => !programs.has(path)),
    leftOut: [...passedOver].map(([path, as]) => ({ path, as })),
  };
}

/** A file that is asked for by name is read, even if it is a test or is ignored. */
export function listOneProgram(project: string, path: string): Listing {
  if (!legacyLanguageIn(project, path))
    throw new InputError(`By its extension and its first line, the file is not ${LANGUAGES}.`, { file: path });
  const beside = readFolder(project, dirname(path)).map(({ name }) => join(dirname(path), name));
  return { programs: [path], leftOut: [], beside };
}

export function readProgram(project: string, path: string): LexedText | Unscanned {
  if (!isFile(join(project, path))) return { path, as: "missing" };
  try {
    const read = readSource(project, path);
    if ("as" in read) return read;
    const bytes = read.text.includes("\ufffd") ? readFileSync(join(project, path)) : undefined;
    if (bytes && isEbcdic(bytes)) return lexedText(path, fromCards(bytes));
    return isBinary(read.text) ? { path, as: "not_text" } : lexedText(path, read.text);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new InputError(`The file cannot be read (${code}).`, { file: path }) : error;
  }
}

/** A member that was copied as binary has no line ends, and is a run of 80-column cards. */
export function fromCards(ebcdic: Buffer): string {
  const text = fromEbcdic(ebcdic).replaceAll("\x85", "\n");
  return text.includes("\n") ? text : text.replace(CARD, "$&\n");
}

/** A mainframe's source may hold a few raw bytes in its literals. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 4096);
  return start.split(/[\0\ufffd]/).length - 1 > 0.15 * start.length;
}
