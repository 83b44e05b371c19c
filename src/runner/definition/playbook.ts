import matter from "gray-matter";
import { parse } from "yaml";

export interface Playbook {
  data: unknown;
  body: string;
  /** As it is written, from the first line of the file. */
  frontMatter: string;
}

/** Front matter is YAML only. Left to itself, gray-matter runs a block that opens with `---js`. */
export function parsePlaybook(saved: string): Playbook {
  const text = saved.replaceAll("\r\n", "\n");
  if (!/^---[ \t]*\n(?:[\s\S]*?\n)?---[ \t]*(?:\n|$)/.test(text)) {
    throw new Error("A playbook starts with YAML front matter between two lines of ---.");
  }
  const refuse = (): never => {
    throw new Error("Front matter is YAML only.");
  };
  const engines = { js: refuse, javascript: refuse, json: refuse, yaml: (source: string) => parse(source) ?? {} };
  const { data, content } = matter(text, { engines });
  return { data, body: content.trim(), frontMatter: text.slice(0, text.length - content.length) };
}
