import { lineFinder } from "../../../data/strings.ts";
import type { CodePlace, Source } from "../gen1/document.ts";

const API_NAME = /api_?name\w{0,40}["']?\s{0,40}[:=]\s{0,40}(?:["'`]([\w-]+)["'`]|(\w+))/gi;
const CONSTANT = /\b(?:const|let|var)\s+(\w+)[\s:\w]{0,40}=\s*["'`]([\w-]+)["'`]/g;
/** `REST: …` and `API.REST = …`, in what is passed to Amplify.configure. */
const CONFIGURED = /\bREST["']?\s{0,40}[:=,}]/;

/** How a web frontend reaches REST APIs. */
export interface RestUse {
  names: (CodePlace & { name: string })[];
  /** The files that give Amplify its REST endpoints, which it does not read from amplify_outputs.json. */
  configuration: Source[];
}

export function addRestUse(use: RestUse, source: Source): void {
  const { file, text } = source;
  if (CONFIGURED.test(text)) use.configuration.push(source);
  const found = [...text.matchAll(API_NAME)];
  if (found.length === 0) return;
  const constants = new Map([...text.matchAll(CONSTANT)].map(([, variable, value]) => [variable, value]));
  const lineOf = lineFinder(text);
  for (const { 1: literal, 2: variable, index } of found) {
    const name = literal ?? constants.get(variable);
    if (name) use.names.push({ name, file, line: lineOf(index) });
  }
}
