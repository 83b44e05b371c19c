import matter from "gray-matter";
import { isMap, isScalar, LineCounter, parse, parseDocument } from "yaml";

export interface Playbook {
  data: unknown;
  body: string;
  /** The line of a top-level key of the front matter. */
  lineOf(key: string): number;
}

/** Front matter is YAML only. Left to itself, gray-matter runs a block that opens with `---js`. */
export function parsePlaybook(bytes: Uint8Array): Playbook {
  const text = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
  if (!/^---[ \t]*\n(?:[\s\S]*?\n)?---[ \t]*(?:\n|$)/.test(text)) {
    throw new Error("A playbook starts with YAML front matter between two lines of ---.");
  }
  const refuse = (): never => {
    throw new Error("Front matter is YAML only.");
  };
  const engines = { js: refuse, javascript: refuse, json: refuse, yaml: (source: string) => parse(source) ?? {} };
  const { data, content, matter: source } = matter(text, { engines });
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(source, { lineCounter });
  const lineOf = (name: string) => {
    const key = isMap(contents)
      ? contents.items.map((pair) => pair.key).find((node) => isScalar(node) && node.value === name)
      : undefined;
    return key ? lineCounter.linePos(key.range[0]).line : 1;
  };
  return { data, body: content.trim(), lineOf };
}
