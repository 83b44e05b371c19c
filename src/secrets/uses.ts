import { posix } from "node:path";
import { append, distinct, remember } from "../data/lists.ts";
import { enclosingCall, isSecretPlace, type Place, placeOf } from "./places.ts";

export interface SourceText {
  file: string;
  text: string;
}

/** By a name in the code, the environment variables whose value it holds. */
type Holders = Map<string, string[]>;

const WORD = /[A-Za-z_]\w*/g;
const IMPORT = /^.{0,200}\b(import|require|from|use|using|include)\b.*/gm;
const FUNCTION = /\b(?:(?:def|function|func) (\w+)|const (\w+) = (?:async )?)\(([^()]{0,300})/g;
/** These languages need no import inside a folder. */
const SHARES_FOLDER = /\.(go|java|kt|cs)$/;
/** A value is followed through this many files, and this many assignments against the order of a file. */
const HOPS = 3;

/**
 * Those of these environment variables that code passes where a secret goes, each with the files that show it. The code
 * is read as text, so that every language is covered, and a name is followed whatever its scope: a wrong guess only has
 * the user make a secret of a plain value.
 */
export function variablesUsedAsSecrets(variables: string[], sources: SourceText[]): Map<string, string[]> {
  const own: Holders = new Map(variables.map((name) => [name, [name]]));
  // Pydantic and Spring read DB_LOGIN into db_login and dbLogin.
  const spellings = new Map(variables.filter((name) => name.includes("_")).map((name) => [squashed(name), [name]]));
  const spelt = new Map<string, string[] | undefined>();
  const used = new Map<string, string[]>();
  const imports = new Map(sources.map((source) => [source, importedWords(source)]));
  let exported = new Map<string, { file: string; holders: Holders }[]>();
  for (let hop = 0; hop === 0 || (hop < HOPS && exported.size > 0); hop++) {
    const next: typeof exported = new Map();
    for (const source of sources) {
      const { file, text } = source;
      const names = imports.get(source) ?? [];
      const modules = names.flatMap((word) => exported.get(word) ?? []).filter((module) => module.file !== file);
      if (hop > 0 && modules.length === 0) continue;
      const imported: Holders = new Map();
      for (const { holders } of modules) for (const [word, names] of holders) hold(imported, word, names);
      // Another file's name is imported by itself, or reached as a member.
      const isReached = (word: string, at: number) =>
        text[at - 1] === "." || names.includes(squashed(word)) || SHARES_FOLDER.test(file);
      const { holders, secrets } = follow(text, (word, at) => {
        if (hop === 0) return own.get(word) ?? remember(spelt, word, () => spellings.get(squashed(word)));
        return imported.has(word) && isReached(word, at) ? imported.get(word) : undefined;
      });
      for (const name of secrets) used.set(name, [file, ...modules.map((module) => module.file)]);
      if (holders.size > 0) for (const name of moduleNames(file)) append(next, name, { file, holders });
    }
    exported = next;
  }
  return used;
}

/** The secrets in one file, and the names in it that another file could reach. */
function follow(text: string, given: (word: string, at: number) => string[] | undefined) {
  const [local, holders]: [Holders, Holders] = [new Map(), new Map()];
  const secrets = new Set<string>();
  let functions: Map<string, string> | undefined;
  const parameterAt = ({ before }: Place) => {
    functions ??= new Map(
      [...text.matchAll(FUNCTION)].map(([, name, arrow, list = ""]) => [name ?? arrow ?? "", list]),
    );
    const { callee, earlier } = enclosingCall(before);
    const parameters = functions.get(/(?<![\w.])\w+$/.exec(callee)?.[0] ?? "")?.split(",");
    return /\w+/.exec(parameters?.[earlier.length] ?? "")?.[0];
  };
  for (let [pass, known] = [0, -1]; pass < HOPS && local.size > known; pass++) {
    known = local.size;
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const held = [...(given(word, index) ?? []), ...(local.get(word) ?? [])];
      if (held.length === 0) continue;
      const place = placeOf(text, index, index + word.length);
      if (isSecretPlace(place)) for (const name of held) secrets.add(name);
      const holder = place.isJoined ? undefined : (place.assignedTo ?? parameterAt(place));
      if (holder) hold(local, holder, held);
      if (holder && place.assignedTo && !/:=\s*$/.test(place.before)) hold(holders, holder, held);
    }
  }
  return { holders, secrets };
}

function hold(holders: Holders, word: string, variables: string[]): void {
  holders.set(word, distinct([...(holders.get(word) ?? []), ...variables]));
}

/** The words by which another file may import this one. */
function moduleNames(file: string): string[] {
  const { name, dir } = posix.parse(file);
  return [squashed(name), squashed(posix.basename(dir)), `${dir}/`];
}

function importedWords({ file, text }: SourceText): string[] {
  const lines = [...(text.match(IMPORT) ?? []), ...(text.match(/\bimport [({][^)}]{0,5000}/g) ?? [])];
  const words = (lines.join().match(/[\w-]+/g) ?? []).map(squashed);
  return distinct(SHARES_FOLDER.test(file) ? [...words, `${posix.parse(file).dir}/`] : words);
}

function squashed(name: string): string {
  return name.replace(/[_-]/g, "").toLowerCase();
}
