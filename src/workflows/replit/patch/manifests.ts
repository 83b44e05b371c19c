import { posix } from "node:path";
import { isObject } from "../../../data/values.ts";
import type { ScanReport } from "../artifacts.ts";

const MANIFESTS = ["package.json", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "pnpm-workspace.yaml"];
const PROXY = /https?:\/\/package-firewall\.replit\.(?:local|internal)(?::\d+)?\/npm\//g;

/** Each file that may list the app's npm packages. Not all of them exist. */
export function manifestsOf({ stack }: ScanReport): string[] {
  return stack.workspaces.flatMap(({ path, runtime }) =>
    runtime === "node" ? MANIFESTS.map((name) => posix.join(path, name)) : [],
  );
}

export function withoutProxy(text: string): string {
  return text.replace(PROXY, "https://registry.npmjs.org/");
}

/** A manifest or a lockfile with no entry for the packages, so that a frozen install still agrees with both. */
export function withoutPackages(name: string, text: string, packages: string[]): string {
  const isGone = (key: string) =>
    packages.some((one) => key === one || key.endsWith(`node_modules/${one}`) || key.includes(`node_modules/${one}/`));
  if (!packages.some((one) => text.includes(one))) return text;
  return name.endsWith(".json")
    ? fromJson(text, isGone)
    : fromYaml(text, (key) => isGone(key.replace(/(?<=.)@.*/, "")));
}

function fromJson(text: string, isGone: (key: string) => boolean): string {
  const prune = (value: unknown) => {
    if (!isObject(value)) return;
    for (const key of Object.keys(value)) isGone(key) ? delete value[key] : prune(value[key]);
  };
  return editJson(text, prune);
}

/** Written back as npm writes it: with the file's own indent and line ends. */
export function editJson<T>(text: string, change: (value: T) => void): string {
  const [, before = "", body = "", after = ""] = /^(\s*)(.*\S)(\s*)$/s.exec(text) ?? [];
  let parsed: T;
  try {
    parsed = JSON.parse(body);
  } catch {
    return text;
  }
  change(parsed);
  const written = JSON.stringify(parsed, null, /^[ \t]+(?=")/m.exec(body)?.[0] ?? "");
  return before + (text.includes("\r\n") ? written.replaceAll("\n", "\r\n") : written) + after;
}

/** By lines, since writing pnpm's YAML again would change every one of them. */
function fromYaml(text: string, isGone: (key: string) => boolean): string {
  const indentOf = (line: string) => line.search(/\S/);
  const kept: string[] = [];
  let dropping = Number.POSITIVE_INFINITY;
  for (const line of text.split(/(?<=\n)/)) {
    const indent = indentOf(line);
    if (indent > dropping) continue;
    if (dropping !== Number.POSITIVE_INFINITY) {
      if (indent < 0 && indentOf(kept.at(-1) ?? "x") < 0) continue;
      const parent = kept.at(-1) ?? "";
      // A key that has lost its last child would read as null.
      if (indent < dropping && indentOf(parent) < dropping && /:\s*$/.test(parent))
        kept[kept.length - 1] = parent.replace(/:(?=\s*$)/, ": {}");
    }
    const key = /^\s*["']?(@[^"']+?)["']?:(\s|$)/.exec(line)?.[1];
    dropping = key && isGone(key) ? indent : Number.POSITIVE_INFINITY;
    if (dropping !== indent) kept.push(line);
  }
  return kept.join("");
}
