import { setFlagsFromString } from "node:v8";
import type { Parser, Tree } from "web-tree-sitter";
import { packagePath } from "../package-path.ts";

/** JavaScript is read with `tsx`, which takes JSX in any file. */
export type Grammar = "hcl" | "typescript" | "tsx" | "python";

const MAX_PASSES = 50;
const CHUNK = 256;
const LONG_PYTHON_COMMENT = /(?:^[ \t]*#(?!.*(?:"""|''')).*\r?\n\s*?){20,1000}/gm;

/** What to say of a file that `parseSource` gave up on. */
export const UNPARSED = `Parsing it takes over the limit of ${MAX_PASSES} passes, and it was not read. Look for a comment or a string that is never closed.`;

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

/** A tree lives in wasm memory: call `delete()` on each. */
export function parserFor(grammar: Grammar): Promise<Parser> {
  const parser = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, parser);
  return parser;
}

/**
 * At each comment that is never closed, the lexer reads on to the end of the file, so what it reads is counted. At each
 * line of a run of Python comments it reads the rest of the run, so a long run is blanked, which moves no line or offset.
 */
export function parseSource(parser: Parser, source: string, isPython = false): Tree | undefined {
  const text = isPython ? source.replace(LONG_PYTHON_COMMENT, (run) => run.replace(/./g, " ")) : source;
  let reads = MAX_PASSES * (text.length / CHUNK + 100);
  let isParsed = false;
  const tree = parser.parse((at) => {
    // A node's `text` is read through this too.
    if (isParsed) return source.slice(at);
    // A chunk does not end between the halves of a surrogate pair.
    const end = at + CHUNK + Number((text.codePointAt(at + CHUNK - 1) ?? 0) > 0xffff);
    return reads-- > 0 ? text.slice(at, end) : "";
  });
  isParsed = true;
  if (tree && reads >= 0) return tree;
  tree?.delete();
  return undefined;
}

export function grammarOf(file: string): Grammar | undefined {
  if (/\.[cm]?ts$/i.test(file)) return "typescript";
  if (/\.([cm]?js|[jt]sx)$/i.test(file)) return "tsx";
  return /\.py$/i.test(file) ? "python" : undefined;
}

async function load(grammar: Grammar): Promise<Parser> {
  runtime ??= start();
  const { Language, Parser } = await runtime;
  return new Parser().setLanguage(await Language.load(packagePath(`dist/grammars/tree-sitter-${grammar}.wasm`)));
}

async function start(): Promise<typeof import("web-tree-sitter")> {
  // V8 would otherwise spend longer on optimising a parser than a project of usual size spends in it.
  setFlagsFromString("--wasm-tiering-budget=2000000000");
  const library = await import("web-tree-sitter");
  await library.Parser.init({ locateFile: () => packagePath("dist/grammars/web-tree-sitter.wasm") });
  return library;
}
