import { isUtf8 } from "node:buffer";
import { existsSync, realpathSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import picomatch from "picomatch";
import { remember } from "../../data/lists.ts";
import { InputError } from "../../project/input-error.ts";
import { readInput } from "../../project/text.ts";
import { isFile, listFiles } from "../../project/walk.ts";
import { evaluate } from "../evaluate/expression.ts";
import type { Host, Scope } from "../evaluate/scope.ts";
import { LIMITS, overLimit } from "../limits.ts";
import { isOutside, projectPath } from "../paths.ts";
import type { Expression } from "../syntax/ast.ts";
import { parseTemplate } from "../syntax/hcl.ts";
import { ABSOLUTE } from "../values/marks.ts";
import { entriesOf, stringOf } from "../values/read.ts";
import { Failure, list, marked, Pending, primitive, unknown, type Value } from "../values/value.ts";
import { DIGESTS } from "./encodings.ts";
import type { ScopeFunctions } from "./table.ts";

const templates = new Map<string, Expression>();

const reading =
  (encode: (content: Buffer) => string) =>
  ({ host }: Scope, path: Value) =>
    primitive(encode(contentOf(host, path)), path.marks);

export const FILES: ScopeFunctions = {
  ...Object.fromEntries(Object.entries(DIGESTS).map(([name, hash]) => [`file${name}`, reading(hash)])),
  file: reading((content) => new TextDecoder().decode(content)),
  filebase64: reading((content) => content.toString("base64")),
  fileexists: ({ host }, path) => {
    const file = fileOf(host, path);
    const exists = isFile(resolve(host.project, file));
    if (exists) host.files.add(file);
    return primitive(exists);
  },
  fileset: ({ host }, path, pattern) => {
    const folder = fileOf(host, path);
    const glob = posix.normalize(stringOf(pattern));
    // Only the folders that the pattern can reach are listed.
    const base = picomatch.scan(glob).isGlob ? picomatch.scan(glob).base : posix.dirname(glob);
    const start = resolve(host.project, fileOf(host, primitive(posix.join(stringOf(path), base))));
    const found = existsSync(start) && statSync(start).isDirectory() ? listFiles(start) : [];
    const isMatch = picomatch(glob, { dot: true, noextglob: true, nonegate: true });
    const names = found.map((name) => posix.join(base, name));
    const kept = names.filter((name) => isMatch(name) && !host.isExcluded(posix.join(folder, name)));
    for (const name of kept) host.files.add(posix.join(folder, name));
    return list(
      kept.map((name) => primitive(name)),
      "set",
    );
  },
  templatefile: (scope, path, variables) =>
    render(new TextDecoder().decode(contentOf(scope.host, path)), variables, scope.host),
  templatestring: (scope, text, variables) => marked(render(stringOf(text), variables, scope.host), text.marks),
  abspath: (_, path) => marked(primitive(posix.normalize(stringOf(path)), path.marks), ABSOLUTE),
  pathexpand: (_, path) => (stringOf(path).startsWith("~") ? unknown("it depends on the home folder") : path),
};

function fileOf({ project, root, isExcluded }: Host, path: Value): string {
  const text = stringOf(path);
  const [file, target] = [projectPath(project, root, text), resolve(project, root, text)];
  const leaves = posix.isAbsolute(text) || text.startsWith("~") || isOutside(file);
  if (leaves || (existsSync(target) && isOutside(projectPath(realpathSync(project), realpathSync(target)))))
    throw new Pending(unknown("it reads a file outside the project"));
  if (file !== "." && isExcluded(file)) throw new Pending(unknown("it reads a file that is excluded"));
  return file;
}

/** Text has its line ends made `\n`, so that its digest is the same in every checkout. */
function contentOf(host: Host, path: Value): Buffer {
  const file = fileOf(host, path);
  try {
    const content = readInput(host.project, file, LIMITS.sourceMb);
    host.files.add(file);
    return isUtf8(content) ? Buffer.from(content.toString().replaceAll("\r\n", "\n")) : content;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (isFile(resolve(host.project, file)))
      throw new Pending(unknown(`it reads a file that is unreadable, or over the limit of ${LIMITS.sourceMb} MB`));
    throw new Failure("a file that it reads does not exist");
  }
}

function render(text: string, variables: Value, host: Host): Value {
  const names = new Map(entriesOf(variables));
  const lookup = (name: string): Value => {
    const value = names.get(name);
    if (!value) throw new Failure("the template uses a variable that it is not given");
    return value;
  };
  if (host.templateDepth >= LIMITS.templateDepth)
    throw overLimit("Templates include each other too deeply", LIMITS.templateDepth);
  host.templateDepth++;
  try {
    return evaluate(templateOf(text), { lookup, host });
  } finally {
    host.templateDepth--;
  }
}

function templateOf(text: string): Expression {
  try {
    return remember(templates, text, () => parseTemplate(text, { file: "", line: 1 }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Failure(`the template has a syntax error at its line ${error.line}`);
  }
}
