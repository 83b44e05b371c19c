import { isMap, LineCounter, type ParsedNode, parseAllDocuments, YAMLMap } from "yaml";
import { listAtPath } from "../data/paths.ts";
import { entryIn, isObject } from "../data/values.ts";
import type { Location } from "../terraform/types.ts";
import { POD_PATHS } from "./detect.ts";

/** One object of a manifest. */
export interface KubernetesObject extends Location {
  kind: string;
  /** With its namespace in front, unless that is the default. */
  name: string;
  namespace: string;
  body: Record<string, unknown>;
  /** It is not written out in the repository, so its settings may be secrets. */
  isUncommitted?: boolean;
  /** Of a claim that stands for one of each replica. */
  copies?: unknown;
}

interface Parsed {
  documents: KubernetesObject[];
  /** The first line of each document that is no YAML. The parser's own words may quote a secret, and are dropped. */
  broken: number[];
}

/** YAML or JSON, with any number of documents, and lists as `kubectl get` prints them. */
export function parseManifest(file: string, text: string): Parsed {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const parsed: Parsed = { documents: [], broken: [] };
  const options = { lineCounter, uniqueKeys: false, merge: true, prettyErrors: false, logLevel: "error" } as const;
  for (const document of parseAllDocuments(text, options)) {
    const [error] = document.errors;
    if (error) parsed.broken.push(lineAt(error.pos[0]));
    for (const { node, offset } of error ? [] : bodiesOf(document.contents)) {
      const value = attempt(() => node.toJS(document));
      if (value === undefined) parsed.broken.push(lineAt(offset));
      const isList = isObject(value) && /List$/.test(String(value.kind)) && Array.isArray(value.items);
      for (const [index, body] of (isList ? (value.items as unknown[]) : [value]).entries()) {
        const item = isList ? (node.getIn(["items", index], true) as { range?: number[] } | undefined) : undefined;
        parsed.documents.push(...objectsOf(body, { file, line: lineAt(item?.range?.[0] ?? offset) }));
      }
    }
  }
  return parsed;
}

/** The object that a value is, if it is one. */
export function objectsOf(body: unknown, at: Location): KubernetesObject[] {
  if (!isObject(body) || typeof body.kind !== "string" || typeof body.apiVersion !== "string") return [];
  const { name, generateName, namespace } = isObject(body.metadata) ? body.metadata : {};
  const space = String(namespace ?? "default");
  return [
    { kind: body.kind, name: qualified(space, name ?? generateName ?? "unnamed"), namespace: space, body, ...at },
  ];
}

export function hasContainers({ kind, body }: KubernetesObject): boolean {
  const pod = entryIn(POD_PATHS, kind);
  return pod !== undefined && listAtPath(body, `${pod}.containers`).length > 0;
}

/** Objects that were joined without `---` are one map in YAML. The next starts where `apiVersion` or `kind` comes again. */
function bodiesOf(contents: ParsedNode | null): { node: YAMLMap; offset: number }[] {
  const bodies: { node: YAMLMap; offset: number }[] = [];
  const keys = new Set<string>();
  for (const pair of isMap(contents) ? contents.items : []) {
    const key = String(pair.key);
    if (bodies.length === 0 || (keys.has(key) && /^(apiVersion|kind)$/.test(key))) {
      keys.clear();
      bodies.push({ node: new YAMLMap(), offset: pair.key?.range[0] ?? 0 });
    }
    keys.add(key);
    bodies.at(-1)?.node.items.push(pair);
  }
  return bodies;
}

export function qualified(namespace: string, name: unknown): string {
  return (
    `${namespace === "default" ? "" : `${namespace}/`}${String(name)}`.replace(/[^\w./-]/g, "_").slice(0, 300) ||
    "unnamed"
  );
}

/** Any YAML file's first document. */
export function parseSettings(text: string): Record<string, unknown> {
  const value = attempt(() =>
    parseAllDocuments(text, { uniqueKeys: false, merge: true, logLevel: "error" })[0]?.toJS(),
  );
  return isObject(value) ? value : {};
}

/** The parser throws on aliases that would fill the memory. */
function attempt(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}
