import { type AstNode, walkAst } from "../../../../code/ast.ts";
import type { FileLine } from "../../../../project/location.ts";
import type { AppFiles, SourceFile, TextFile } from "../../../../sources/app/project/files.ts";
import { blanked } from "../../../../sources/app/project/manifests.ts";

interface Match extends FileLine {
  found: string;
}

/** Strings of the code that match. `hint` picks the files, when the pattern itself would not match a whole file. */
export function textsMatching(sources: Iterable<SourceFile>, pattern: RegExp, hint = pattern): Match[] {
  const matches: Match[] = [];
  const every = new RegExp(pattern, `${pattern.flags}g`);
  visitNodes(sources, hint, (node, source) => {
    if (node.kind !== "string") return;
    for (const { 0: found, index } of node.value.matchAll(every))
      matches.push({ found, ...source.locationAt(node.at + index + Number(index > 0)) });
  });
  return matches;
}

export function visitNodes(
  sources: Iterable<SourceFile>,
  hint: RegExp,
  visit: (node: AstNode, source: SourceFile, parent: AstNode | undefined) => void,
): void {
  for (const source of sources)
    if (hint.test(source.text)) walkAst(source.tree(), (node, parent) => visit(node, source, parent));
}

const MARKUP = /\.(html?|ejs|hbs|jinja2?|j2|njk|pug|vue|svelte|astro|s?css)$/i;
const MARKUP_COMMENT = /<!--[\s\S]*?(-->|$)|\{#\s[\s\S]*?(#\}|$)|(?<![\w/"'*])\/\*[\s\S]*?(\*\/|$)|(?<!\S)\/\/ .*/g;
const SCRIPT = /(^|\/)(Dockerfile|Procfile|[^/]+\.sh)$/;

/** Pages, styles and shell scripts, with their comments blanked. */
export function otherCode(files: AppFiles): TextFile[] {
  const read = (paths: RegExp, comment: RegExp) =>
    files.named(paths).map((file) => ({ ...file, text: blanked(file.text, comment) }));
  return [...read(MARKUP, MARKUP_COMMENT), ...read(SCRIPT, /(?<!\S)#.*/g)];
}

export function matchesIn(texts: TextFile[], pattern: RegExp): Match[] {
  const every = new RegExp(pattern, `${pattern.flags}g`);
  return texts.flatMap(({ text, locationAt }) =>
    Array.from(text.matchAll(every), ({ 0: found, index }) => ({ found, ...locationAt(index) })),
  );
}
