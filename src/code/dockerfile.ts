import { lineFinder } from "../data/strings.ts";

export const DOCKERFILE = /(^|[/.])(Docker|Container)file(?![^/]*\.dockerignore$)[^/]*$|\.dockerfile$/;

export interface DockerInstruction {
  /** In capitals. */
  keyword: string;
  /** The rest, on one line. */
  text: string;
  line: number;
}

export function instructionsIn(dockerfile: string): DockerInstruction[] {
  const text = dockerfile.replaceAll("\r", "").replace(/^[ \t]*#.*/gm, "");
  const lineAt = lineFinder(text);
  return [...text.matchAll(/^[ \t]*([a-z]+)[ \t]+((?:.*\\[ \t]*\n+)*.*)/gim)].map(
    ({ 1: keyword = "", 2: rest = "", index }) => ({
      keyword: keyword.toUpperCase(),
      text: rest.replace(/\\[ \t]*\n+/g, " ").trim(),
      line: lineAt(index),
    }),
  );
}

/** The variables of an ENV or an ARG, each with its value as it is written. */
export function variablesOfInstruction({
  keyword,
  text,
}: DockerInstruction): [name: string, value: string | undefined][] {
  const [, name, value] = (keyword === "ENV" && /^(\w+)\s+(.*)/.exec(text)) || [];
  if (name) return [[name, value]];
  return [...text.matchAll(/(\w+)(?:=((?:"[^"]*"|'[^']*'|\S)*))?/g)].map(([, name = "", value]) => [name, value]);
}

/** What it copies from its context. */
export function copiedPaths(dockerfile: string): string[] {
  return instructionsIn(dockerfile)
    .filter(({ keyword, text }) => /^(COPY|ADD)$/.test(keyword) && !/--from|<<|:\/\//.test(text))
    .flatMap(({ text }) => (text.match(/[^\s",[\]]+/g) ?? []).slice(0, -1))
    .filter((word) => !word.startsWith("--"));
}

/** The words that its image starts with. */
export function startCommandOf(dockerfile: string): string {
  const instructions = instructionsIn(dockerfile);
  const last = (wanted: string) => instructions.findLast(({ keyword }) => keyword === wanted)?.text ?? "";
  return `${last("ENTRYPOINT")} ${last("CMD")}`.replace(/[",[\]]/g, " ").trim();
}
