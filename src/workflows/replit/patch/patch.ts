import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { distinct } from "../../../data/lists.ts";
import { lockIns } from "../app.ts";
import type { ScanReport } from "../artifacts.ts";
import { hunksOf, hunkText } from "./hunks.ts";
import { manifestsOf, withoutPackages, withoutProxy } from "./manifests.ts";
import { portFromEnvironment, withoutBanner, withoutReusePort, withoutVitePlugins } from "./sources.ts";

/** The scan has warned of a larger file. */
const MAX_BYTES = 5_000_000;
/** The theme plugin is left alone: the app's colours come from it. */
const PLUGIN = /@replit\/vite-plugin-(?!shadcn-theme)[\w-]+/g;
/**
 * A name that says so beside a value, a URL with a password, or a long run of letters and digits that is no hash.
 * Versions and the constants of Replit's templates are not values.
 */
const SECRET =
  /(secret|passw(or)?d|token|key|credential|auth)\w*["']?\s*(\]\s*)?(\|\||\?\?|[:=,(])\s*["'`](?![\^~\d]|workspace:|catalog:|replitauth:|\$\{|(oidc|access_token|custom:aclPolicy)["'])[^"'`\s]{4,}|:\/\/[^/\s]*:[^/\s]*@|["'`=](?!sha\d+-)(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{24,}["'`&]/i;

/**
 * The mechanical edits, as a patch. It has no `diff --git` lines, so that git takes its paths from the current folder,
 * which may lie inside a larger repository.
 */
export async function fixesPatch(project: string, scan: ScanReport): Promise<{ text: string; patched: string[] }> {
  const edited = new Map<string, string>();
  const original = (file: string) => readExactly(project, file);
  await mechanicalEdits(scan, {
    read: (file) => edited.get(file) ?? original(file),
    write(file, after) {
      // A run keeps no secret, and a patch quotes the lines around each change.
      if (!hunksOf(original(file) ?? "", after).some(({ lines }) => lines.some(holdsSecret))) edited.set(file, after);
    },
  });
  const patched = [...edited.keys()].filter((file) => edited.get(file) !== original(file)).sort();
  return { text: patched.map((file) => diffOf(file, original(file), edited.get(file))).join(""), patched };
}

export async function mechanicalEdits(
  scan: ScanReport,
  { read, write }: { read(file: string): string | undefined; write(file: string, text: string): void },
): Promise<void> {
  const edit = async (file: string, change: (text: string) => string | Promise<string>) => {
    const before = read(file);
    if (before !== undefined) write(file, await change(before));
  };
  const filesWith = (kind: string) => distinct(lockIns(scan, kind).map(({ file }) => file));

  // First, while the scan's line numbers still hold.
  for (const { file, line } of lockIns(scan, "hardcoded-port"))
    await edit(file, (text) => portFromEnvironment(file, text, line));
  const sources = filesWith("replit-vite-plugins").filter((file) => /\.[cm]?[jt]s$/.test(file));
  for (const file of sources) await edit(file, (text) => withoutVitePlugins(file, text, PLUGIN));
  const stillUsed = sources.flatMap((file) => read(file)?.match(PLUGIN) ?? []);
  const declared = scan.stack.workspaces.flatMap(({ dependencies }) => dependencies.join(" ").match(PLUGIN) ?? []);
  const unused = sources.every((file) => read(file) !== undefined)
    ? declared.filter((name) => !stillUsed.includes(name))
    : [];
  for (const file of manifestsOf(scan)) await edit(file, (text) => withoutPackages(file, text, unused));
  for (const file of filesWith("lockfile-proxy")) await edit(file, withoutProxy);
  for (const file of filesWith("replit-html-script")) await edit(file, withoutBanner);
  for (const file of filesWith("reuse-port")) await edit(file, (text) => withoutReusePort(file, text));
}

/** A patch must match byte for byte, so a file keeps its byte order mark, and one that is not UTF-8 is left alone. */
export function readExactly(project: string, file: string): string | undefined {
  const stats = lstatSync(join(project, file), { throwIfNoEntry: false });
  if (/[\p{Cc}"\\]/u.test(file) || !stats?.isFile() || stats.size > MAX_BYTES) return undefined;
  const bytes = readFileSync(join(project, file));
  return isUtf8(bytes) ? bytes.toString("utf8") : undefined;
}

function holdsSecret(line: string): boolean {
  // In a lockfile, names such as js-tokens stand beside versions and addresses.
  if (/^.\s*("?(resolved|integrity|resolution|version|node_modules\/\S*)"?):/.test(line))
    return /:\/\/[^/\s]*@|[?&]\w+=/.test(line);
  return line.length > 2000 || SECRET.test(line);
}

/** A file that is new has no `before`, and one that goes no `after`. A line of the user's that may hold a secret is hidden. */
export function diffOf(file: string, before: string | undefined, after: string | undefined): string {
  const name = (side: string, text?: string) =>
    text === undefined ? "/dev/null" : `${side}/${file}${file.includes(" ") ? "\t" : ""}`;
  const hidden = (line: string) => (before !== undefined && holdsSecret(line) ? `${line[0]}[redacted]\n` : line);
  const hunks = hunksOf(before ?? "", after ?? "").map((hunk) => hunkText({ ...hunk, lines: hunk.lines.map(hidden) }));
  return `--- ${name("a", before)}\n+++ ${name("b", after)}\n${hunks.join("")}`;
}
