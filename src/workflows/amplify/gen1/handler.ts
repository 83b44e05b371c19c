import { posix } from "node:path";
import { lineFinder } from "../../../data/strings.ts";
import { entriesAt, textAt, textsAt } from "../../../data/values.ts";
import { type CodePlace, readTextSource, type Source } from "./document.ts";
import type { Gen1Resource } from "./resource.ts";
import { functionSettings } from "./settings.ts";

const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", "/index.js", "/index.ts"];
const MODULE = /\.[cm]?[jt]s$/;
const COMPILED = /\.[cm]?tsx?$|^lib\/.*\.[cm]?jsx?$/;
const NOT_SOURCE = /^(src|dist|build)\/|(^|\/)(node_modules|__\w+__|tests?)\/|\.(d|test|spec|config)\.\w+$/;

/**
 * Comments, imports of types, imports, and other strings, so that an import within one of the others is passed over.
 * The syntax parser would double the time of an assessment, and the generate gate bundles each handler for real.
 */
const TOKEN = new RegExp(
  [
    /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
    /\b(?:import|export)\s+type\s[^;"']{0,2000}["'].*/,
    /\b(?:from|import)\s*["'](?<stated>[^"'\n]+)["']/,
    /(?<![.\w])(?:require|import)\s*\(\s*["'`](?<called>[^"'`\n$]+)["'`]\s*\)/,
    /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|`[^`\\]*(?:\\[\s\S][^`\\]*)*`?/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** A Node function's code, as far as a bundler would follow it. */
export interface HandlerCode {
  /** The handler first. */
  modules: Source[];
  packages: (CodePlace & { specifier: string })[];
}

export function readHandler(root: string, lambda: Gen1Resource): HandlerCode {
  const { folder, files } = lambda;
  const present = new Set(files);
  const resolve = (path: string) => ENDINGS.map((ending) => path + ending).find((name) => present.has(name));
  // What is compiled into src/ is seldom in git.
  const built = resolve(handlerPath(lambda));
  const entry = built ?? sourceEntry(lambda);
  const code: HandlerCode = { modules: [], packages: [] };
  // The CLI's handler for a Cognito trigger loads these by their names, which it is given in a variable.
  const loaded = textsAt(functionSettings(lambda)?.data, "modules").flatMap((name) => resolve(`src/${name}`) ?? []);
  const names = new Set(entry ? [entry, ...loaded] : []);
  for (const name of names) {
    if (!MODULE.test(name)) continue;
    const source = readTextSource(root, `${folder}/${name}`);
    code.modules.push(source);
    for (const { specifier, line } of specifiersIn(source)) {
      const local = specifier.startsWith(".") && resolve(posix.join(posix.dirname(name), specifier));
      if (local) names.add(local);
      else if (built && !/^[./#]/.test(specifier)) code.packages.push({ specifier, file: source.file, line });
    }
  }
  return code;
}

function specifiersIn({ text }: Source): { specifier: string; line: number }[] {
  const lineOf = lineFinder(text);
  return [...text.matchAll(TOKEN)].flatMap(({ groups, index }) => {
    const specifier = groups?.stated ?? groups?.called;
    return specifier ? [{ specifier, line: lineOf(index) }] : [];
  });
}

/** A Node function's code outside src/, which a build script compiles into it. */
export function compiledSources({ files }: Gen1Resource): string[] {
  return files.filter((name) => COMPILED.test(name) && !NOT_SOURCE.test(name));
}

/** The source of the handler's own file, nearest the top. */
export function sourceEntry(lambda: Gen1Resource): string | undefined {
  const stem = posix.basename(handlerPath(lambda));
  return compiledSources(lambda)
    .filter((name) => posix.parse(name).name === stem)
    .sort((a, b) => a.split("/").length - b.split("/").length)[0];
}

function handlerPath({ templates }: Gen1Resource): string {
  const handler = templates
    .flatMap(({ data }) => entriesAt(data, "Resources"))
    .map(([, body]) => textAt(body, "Properties", "Handler"))
    .find(Boolean);
  return posix.join("src", (handler ?? "index.handler").replace(/\.[^.]*$/, ""));
}
