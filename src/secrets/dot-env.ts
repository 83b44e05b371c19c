import { basename } from "node:path";
import { compareText } from "../data/lists.ts";
import { listOwnFiles } from "../project/own-files.ts";
import { readInputText } from "../project/text.ts";
import { isFile } from "../project/walk.ts";

const MAX_ENV_MB = 5;
const DOT_ENV_LINE = /^[ \t]*(?:export )?(\w+)[ \t]*=[ \t]*(?:"((?:\\.|[^"\\\n])*)"|'([^'\n]*)'|(.*))/gm;

/** The project's .env files, with every reading of each value, since programs disagree on where one without quotes ends. */
export function dotEnv(project: string): [string, string][] {
  const { files, leftOut } = listOwnFiles(project);
  return [...files, ...leftOut.map(({ path }) => path)]
    .filter((path) => /\.env$|(^|\/)\.env[._-][^/]*$/.test(path) && !/example|sample|template/.test(basename(path)))
    .filter((path) => isFile(`${project}/${path}`))
    .sort((a, b) => Number(a.includes("/")) - Number(b.includes("/")) || compareText(a, b))
    .flatMap((path) => [...readInputText(project, path, MAX_ENV_MB).matchAll(DOT_ENV_LINE)])
    .flatMap(([, name = "", double, single, bare = ""]) => {
      const quoted = double ?? single;
      const readings =
        quoted === undefined ? [/\s#/, /\s/, /#/].map((end) => bare.split(end)[0]?.trim() ?? "") : [quoted];
      return readings.map((value): [string, string] => [name, value]);
    });
}
