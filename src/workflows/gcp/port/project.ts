import { DOCKERFILE } from "../../../code/dockerfile.ts";
import { envReadsIn } from "../../../code/environment.ts";
import { loadCodeParser } from "../../../code/parse.ts";
import type { CodeSource, EnvRead, SourceResolver } from "../../../code/source.ts";
import { lineFinder } from "../../../data/strings.ts";
import { exclusion } from "../../../project/exclusion.ts";
import { listOwnFiles, readSource } from "../../../project/own-files.ts";
import type { Context } from "../../../runner/workflow.ts";
import { codeLanguageOf } from "../../../sources/gcp/code/module.ts";
import { NOT_DEPLOYED } from "../../../sources/gcp/code/search.ts";
import type { TerraformChoices } from "../artifacts.ts";
import { type OwnSource, sourceResolver } from "./imported.ts";

const TEST = /(^|\/)(tests?|__tests__)\/|(^|\/)test_[^/]*$|[._](test|spec)\.\w+$|Tests?\.(java|kt)$/;
/** Go's and Java's. Neither call takes a default, so the code that follows it may supply one. */
const GETENV = /\b(?:os\.(?:Getenv|LookupEnv)|System\.getenv)\("(\w+)"\)/g;

export interface ProjectCode {
  folder: string;
  isExcluded(file: string): boolean;
  resolve: SourceResolver<OwnSource>;
  /** Every own file that is deployed. */
  files: string[];
  tests: string[];
  /** JavaScript, TypeScript and Python. */
  sources: OwnSource[];
  /** Go and Java. */
  compiled: { file: string; text: string }[];
  dockerfiles: { file: string; text: string }[];
}

export async function readProject(context: Context, folder: string): Promise<ProjectCode> {
  const isExcluded = exclusion(context.choice<TerraformChoices>("terraform"));
  const own = listOwnFiles(folder).files.filter((file) => !isExcluded(file));
  const files = own.filter((file) => !NOT_DEPLOYED.test(file));
  const tests = own.filter((file) => TEST.test(file) && codeLanguageOf(file));
  const code: Pick<ProjectCode, "sources" | "compiled" | "dockerfiles"> = {
    sources: [],
    compiled: [],
    dockerfiles: [],
  };
  for (const file of files) {
    const language = codeLanguageOf(file);
    const read = language || DOCKERFILE.test(file) ? readSource(folder, file) : undefined;
    if (!read || !("text" in read)) continue;
    const { text } = read;
    if (language === "javascript" || language === "python")
      code.sources.push({ file, ...(await sourceOf(file, text)) });
    else (language ? code.compiled : code.dockerfiles).push({ file, text });
  }
  return { ...code, folder, isExcluded, files, tests, resolve: sourceResolver(folder, files, code.sources) };
}

export function variablesRead({ sources, compiled, resolve }: ProjectCode): EnvRead[] {
  const inCompiled = compiled.flatMap(({ file, text }) => {
    const lineAt = lineFinder(text);
    return [...text.matchAll(GETENV)].map(({ 1: name = "", index }) => ({
      name,
      hasDefault: true,
      file,
      line: lineAt(index),
    }));
  });
  return [...envReadsIn(sources, resolve), ...inCompiled];
}

async function sourceOf(file: string, text: string): Promise<CodeSource> {
  const parse = await loadCodeParser(file);
  let nodes: ReturnType<CodeSource["tree"]> | undefined;
  let lineAt: ((offset: number) => number) | undefined;
  return {
    text,
    python: codeLanguageOf(file) === "python",
    tree() {
      nodes ??= parse(text).nodes;
      return nodes;
    },
    locationAt(offset) {
      lineAt ??= lineFinder(text);
      return { file, line: lineAt(offset) };
    },
  };
}
