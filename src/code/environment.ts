import { type AstNode, accessPath, propertyNamed, stringValue, walkAst } from "./ast.ts";
import { stringNode } from "./builders.ts";
import { schemaReads } from "./environment-schemas.ts";
import type { CodeSource, EnvRead, SourceResolver } from "./source.ts";

const MENTION =
  /(process|meta|Bun|Deno)\)?\??\.env\b|\benviron\b|\bgetenv\b|\bdecouple\b|BaseSettings|@nestjs\/config|\benv\b.{0,40}["'](node:)?process["']|as any\)\??\.env/;
const HOLDER = /^((globalThis\.)?process\.env|(import\.meta|Bun|Deno)\.env|_?os\.environ)$/;
const READER = /^((_?os\.)?getenv|_?os\.environ\.(get|setdefault)|Deno\.env\.get)$/;
/** Libraries that read variables: what a file that uses one holds, and the call that reads. */
const LIBRARIES: [sign: RegExp, reader: RegExp][] = [
  [/\bdecouple\b/, /^(decouple\.)?config$/],
  [/\benviron\.Env\(/, /^env(\.(str|int|bool|list|db|url))?$/],
  [/@nestjs\/config/, /(config\w{0,60}|cfg|ConfigService\(\))\.get(OrThrow)?$/i],
];
const NAME = /^[A-Za-z_]\w*$/;
/** Bundlers put these in the browser's code as they build it. */
export const INLINED_VARIABLE = /^(VITE|NEXT_PUBLIC|REACT_APP|EXPO_PUBLIC|GATSBY|VUE_APP|NG_APP)_/;
/** Vite and Django set these themselves. */
export const BUILT_IN_VARIABLE = /^import\.meta\.env\.(MODE|DEV|PROD|SSR|BASE_URL)$|\.DJANGO_SETTINGS_MODULE$/;

/** Each place where code reads a variable: directly, through an alias, or through a function of its own. */
export function envReadsIn<Source extends CodeSource>(sources: Source[], imported: SourceResolver<Source>): EnvRead[] {
  const reads: EnvRead[] = [];
  const helpers = new Set<string>();
  for (const source of sources) if (MENTION.test(source.text)) readsIn(imported, source, reads, helpers);
  const callsHelper = new RegExp(`\\b(${[...helpers].join("|")})\\(`);
  for (const source of helpers.size > 0 ? sources.filter(({ text }) => callsHelper.test(text)) : [])
    walkAst(source.tree(), (node) => {
      if (node.kind !== "call" || !helpers.has(accessPath(node.callee).replace(/^.*\./, ""))) return;
      const name = stringValue(node.args[0]) ?? "";
      if (/^[A-Z][A-Z\d_]+$/.test(name))
        reads.push({ name, hasDefault: node.args.length > 1, ...source.locationAt(node.at) });
    });
  return reads;
}

function readsIn<Source extends CodeSource>(
  imported: SourceResolver<Source>,
  source: Source,
  reads: EnvRead[],
  helpers: Set<string>,
): void {
  const aliases = new Set(/\benv\b.{0,40}["'](node:)?process["']/.test(source.text) ? ["env"] : []);
  // Unless it is imported, `environ` is what WSGI calls a request.
  if (/^\s{0,40}from os import [^\n]{0,200}(\benviron\b|\*|\()/m.test(source.text)) aliases.add("environ");
  const isHolder = (node: AstNode): boolean =>
    node.kind === "binary"
      ? isHolder(node.left)
      : HOLDER.test(accessPath(node)) || (node.kind === "name" && aliases.has(node.name));
  const library = LIBRARIES.find(([sign]) => sign.test(source.text))?.[1];
  const constants = new Map<string, AstNode[]>();
  // A list of names that is read again adds nothing, unless it is now read with no default.
  const added = new Map<(AstNode | undefined)[], boolean>();
  const add = (key: AstNode | undefined, hasDefault: boolean, holder = "") => {
    const keys = key?.kind === "name" ? (constants.get(key.name) ?? []) : [key];
    if (added.get(keys) === false || added.get(keys) === hasDefault) return;
    if (keys.length > 1) added.set(keys, hasDefault);
    for (const one of keys) {
      if (one?.kind === "string" && NAME.test(one.value) && !BUILT_IN_VARIABLE.test(`${holder}.${one.value}`))
        reads.push({ name: one.value, hasDefault, ...source.locationAt(one.at) });
    }
  };
  const keyOf = (node: AstNode): AstNode | undefined => {
    if (node.kind === "member")
      return isHolder(node.object) && !(source.python && /^[a-z]+$/.test(stringValue(node.key) ?? ""))
        ? node.key
        : undefined;
    if (node.kind === "binary") return node.operator === "in" && isHolder(node.right) ? node.left : undefined;
    if (node.kind !== "call") return undefined;
    const callee = accessPath(node.callee);
    const isAlias = source.python && aliases.has(callee.replace(/\.get$/, ""));
    // NestJS also keeps its own settings there, under names in lower case.
    const isLibraryRead = library?.test(callee) && (source.python || !/[a-z]/.test(stringValue(node.args[0]) ?? ""));
    return READER.test(callee) || isLibraryRead || isAlias ? node.args[0] : undefined;
  };
  const listed = (node: AstNode) =>
    node.kind === "list" ? node.items : node.kind === "name" ? (constants.get(node.name) ?? []) : [];
  const declare = (name: string, value: AstNode) => {
    if (isHolder(value) || accessPath(value) === "loadEnv()") aliases.add(name);
    constants.set(name, value.kind === "list" ? value.items : [value]);
  };
  // Functions are hoisted, so they are visited before the constants that they use.
  for (const node of source.tree())
    if (node.kind === "assign" && node.target.kind === "name") declare(node.target.name, node.value);
  // In `env.A ? [env.A] : others`, the second read happens only if the first found a value.
  const guarded = new Set<AstNode>();
  walkAst(source.tree(), (node, parent) => {
    const tested = node.kind === "conditional" && stringValue(keyOf(node.test));
    if (tested) walkAst([node.yes], (inner) => void (stringValue(keyOf(inner)) === tested && guarded.add(inner)));
    const isSet =
      (parent?.kind === "assign" && parent.target === node) ||
      (node.kind === "call" && accessPath(node.callee).endsWith(".setdefault"));
    const isTested =
      (parent?.kind === "binary" && (parent.operator !== "||" || parent.left === node) && parent.operator !== "+") ||
      parent?.kind === "conditional" ||
      guarded.has(node);
    const hasDefault = isTested || (node.kind === "call" && node.args.length + node.named.length > 1);
    if (!isSet && !(parent?.kind === "call" && parent.callee === node))
      add(keyOf(node), hasDefault, node.kind === "member" ? accessPath(node.object) : "");
    if (node.kind === "assign" && node.target.kind === "name") {
      declare(node.target.name, node.value);
      const { value } = node;
      if (value.kind === "function" && readsParameter(value, keyOf) && /^\w+$/.test(node.target.name))
        helpers.add(node.target.name);
    } else if (node.kind === "assign" && node.target.kind === "object" && isHolder(node.value)) {
      for (const { key, value } of node.target.entries) add(key, value.kind === "binary", accessPath(node.value));
    } else if (node.kind === "loop" && node.target.kind === "name") constants.set(node.target.name, listed(node.over));
    else if (node.kind === "class" && node.bases.some((base) => accessPath(base).endsWith("BaseSettings")))
      settingsFields(node.body, add);
    else if (node.kind === "call") {
      const [callback] = node.args;
      const item = callback?.kind === "function" ? callback.params[0]?.target : undefined;
      if (item?.kind === "name" && node.callee.kind === "member") constants.set(item.name, listed(node.callee.object));
      for (const read of schemaReads(imported, source, node, isHolder)) reads.push(read);
    }
  });
}

function readsParameter(
  { params, body }: AstNode & { kind: "function" },
  keyOf: (node: AstNode) => AstNode | undefined,
): boolean {
  const name = params.map(({ target }) => accessPath(target)).find((one) => one !== "self" && one !== "cls");
  let reads = false;
  walkAst(body, (node) => {
    const key = keyOf(node);
    reads ||= key?.kind === "name" && key.name === name;
  });
  return reads;
}

/** Pydantic reads each field of a settings class from the variable of its name. */
function settingsFields(body: AstNode[], add: (key: AstNode, hasDefault: boolean) => void): void {
  for (const node of body) {
    if (
      node.kind !== "assign" ||
      !node.annotation ||
      node.target.kind !== "name" ||
      /^(_|model_config)/.test(node.target.name)
    )
      continue;
    const { value, target } = node;
    const alias =
      value.kind === "call"
        ? ["validation_alias", "env", "alias"].map((key) => propertyNamed(value.named, key)).find(Boolean)
        : undefined;
    const own = stringNode(target, target.name.toUpperCase());
    for (const name of alias?.kind === "call" ? alias.args : [alias ?? own]) add(name, value.kind !== "other");
  }
}
