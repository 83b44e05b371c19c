import table from "../../../../design-refs/amplify/client.yaml";
import v6Exports from "../../../../design-refs/amplify/client-exports.yaml";
import { type AstNode, stringValue, walkAst } from "../../../code/ast.ts";
import { importsIn } from "../../../code/imports.ts";
import { distinctBy } from "../../../data/lists.ts";
import { lineFinder } from "../../../data/strings.ts";
import { entryIn } from "../../../data/values.ts";
import type { CodePlace, Source } from "../gen1/document.ts";
import type { Leftover } from "./leftovers.ts";
import { moduleShape } from "./shapes.ts";

const { packages: PACKAGES, exports: EXPORTS } = table as {
  packages: Record<string, { default: string; only?: string[] }>;
  exports: Record<
    string,
    { from?: string; form: string; methods?: Record<string, string>; note?: Record<string, string> }
  >;
};
const V6_EXPORTS = v6Exports as Record<string, string>;
/** v6 has no entry point below these folders, which held v5's compiled files. */
const V5_FOLDER = /^(aws-amplify|@aws-amplify\/(?!ui|backend)[\w-]+)\/(lib|lib-esm|src|dist)(\/|$)/;

const V5_NAME = new RegExp(
  `\\b(${Object.keys(EXPORTS)
    .filter((name) => name !== "Amplify")
    .join("|")})\\b`,
);
const AMPLIFY_IMPORT = /["'`](aws-amplify|@aws-amplify\/[\w-]+)["'`]/;
const DEFAULT_IMPORT = /\bimport\s+\w+\s*(,[^;"']{0,2000})?from\s*["']@?aws-amplify/;
/** A file that only passes a name to Amplify.configure is not parsed, since loading the parser takes time. */
const MAY_HAVE_LEFTOVERS =
  /["'`]@?aws-amplify[/-][\w/-]+["'`]|\.graphql\(|\bauthMode\b|\btopics\b|\bAmplify\.(?!configure\(\s{0,80}[^{\s])|(?<!\{\s{0,80}Amplify\s{0,80}\}\s{0,80})\bfrom\s{0,80}["']aws-amplify["']/;

export interface V5Call extends CodePlace {
  /** As v5 has it, such as `Auth.signIn`. */
  call: string;
  v6: string;
}

export interface V5Code {
  /** Each use of a name that Amplify JS v6 no longer exports from where the file imports it. */
  calls: V5Call[];
  /** What runs against v6, and no longer works. */
  leftovers: V5Call[];
}

export async function v5CodeIn({ file, text }: Source): Promise<V5Code> {
  const hasV5Name = AMPLIFY_IMPORT.test(text) && (V5_NAME.test(text) || DEFAULT_IMPORT.test(text));
  if (!hasV5Name && !MAY_HAVE_LEFTOVERS.test(text)) return { calls: [], leftovers: [] };
  const [{ parseCode }, { leftoversIn }] = await Promise.all([
    import("../../../code/parse.ts"),
    import("./leftovers.ts"),
  ]);
  const isComponent = /\.(vue|svelte)$/.test(file);
  const code = isComponent ? scriptsOf(text) : text;
  const { nodes } = await parseCode(isComponent ? `${file}.ts` : file, code);
  const lineOf = lineFinder(text);
  const placed = (found: Leftover[]) =>
    found.sort((a, b) => a.at - b.at).map(({ call, v6, at }) => ({ call, v6, file, line: lineOf(at) }));
  const calls = usesIn(nodes).map(({ name, method, at }) => {
    const { from, form, methods, note } = EXPORTS[name] ?? { form: "" };
    const v6 = (entryIn(methods, method ?? "") ?? form) + (from ? `, from ${from}` : "");
    const changed = entryIn(note, method ?? "");
    return { call: method ? `${name}.${method}` : name, v6: changed ? `${v6}; ${changed}` : v6, at };
  });
  const leftovers = distinctBy(
    [...leftoversIn(nodes, code), ...unknownImports(nodes)],
    ({ call, at }) => `${at} ${call}`,
  );
  return { calls: placed(calls), leftovers: placed(leftovers) };
}

/** What v6 does not export, beyond the names whose v6 form is known. */
function unknownImports(nodes: AstNode[]): Leftover[] {
  return importsIn(nodes).flatMap(({ from, bindings, start: at }) => {
    if (V5_FOLDER.test(from)) return [{ call: from, v6: "an entry point that v6 has", at }];
    const names = entryIn(V6_EXPORTS, from)?.split(" ");
    const isKnown = (name: string) =>
      name === "*" || names?.includes(name) || v5Name(from, name) || entryIn(moduleShape(from)?.gone, name);
    return bindings
      .filter(({ imported }) => names && !isKnown(imported))
      .map(({ imported }) => ({ call: imported, v6: `another name, since ${from} does not export it in v6`, at }));
  });
}

interface Use {
  name: string;
  method?: string | undefined;
  at: number;
}

/** An import that is never used by name, such as a re-export, breaks too, and stands for its uses. */
function usesIn(nodes: AstNode[]): Use[] {
  const imported = new Map<string, Use>();
  const modules = new Map<string, string>();
  for (const { from, bindings, start } of importsIn(nodes))
    for (const { imported: exported, local } of bindings) {
      const name = v5Name(from, exported);
      if (name) imported.set(local, { name, at: start });
      else if (exported === "*") modules.set(local, from);
    }
  const nameOf = (node: AstNode): string | undefined => {
    if (node.kind === "name") return imported.get(node.name)?.name;
    if (node.kind !== "member") return undefined;
    const { object, key } = node;
    const from =
      object.kind === "import" ? stringValue(object.from) : object.kind === "name" && modules.get(object.name);
    return from ? v5Name(from, stringValue(key) ?? "") : undefined;
  };
  const uses: Use[] = [];
  walkAst(nodes, (node) => {
    const owner = node.kind === "member" && nameOf(node.object);
    const name = owner || (node.kind === "call" ? nameOf(node.callee) : node.kind === "member" && nameOf(node));
    if (name) uses.push({ name, method: owner ? stringValue(node.key) : undefined, at: node.start });
    return !owner;
  });
  const used = new Set(uses.map(({ name }) => name));
  return [...uses, ...[...imported.values()].filter(({ name }) => !used.has(name))];
}

function v5Name(from: string, exported: string): string | undefined {
  const listed = entryIn(PACKAGES, from);
  if (!listed || exported === "default") return listed?.default;
  const isGone = listed.only?.includes(exported) ?? (exported !== "Amplify" && Object.hasOwn(EXPORTS, exported));
  return isGone ? exported : undefined;
}

/** A Vue or Svelte component with all but its scripts blanked, so that lines and offsets stay. */
function scriptsOf(text: string): string {
  return text
    .split(/(<script\b[^>]*>|<\/script>)/)
    .map((part, index, parts) => (parts[index - 1]?.startsWith("<script") ? part : part.replace(/[^\n]/g, " ")))
    .join("");
}
