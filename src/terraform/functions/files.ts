import { isUtf8 } from "node:buffer";
import { existsSync, realpathSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import picomatch from "picomatch";
import { remember } from "../../data/lists.ts";
import { InputError } from "../../project/input-error.ts";
import { readInput } from "../../project/text.ts";
import { isFile, listFiles } from "../../project/walk.ts";
import { evaluateHcl } from "../evaluate/expression.ts";
import { asReadFrom, type EvalScope, type EvalState } from "../evaluate/scope.ts";
import { overLimit, TERRAFORM_LIMITS } from "../limits.ts";
import { escapesProject, fromAbsolute, projectPath } from "../paths.ts";
import type { Expression } from "../syntax/ast.ts";
import { parseTemplate } from "../syntax/hcl.ts";
import { ABSOLUTE } from "../values/marks.ts";
import { asEntries, asString } from "../values/read.ts";
import { EvalFailure, listValue, marked, NotKnown, primitive, type TfValue, unknownValue } from "../values/value.ts";
import { DIGESTS } from "./encodings.ts";
import type { ScopeFunctions } from "./table.ts";

const templates = new Map<string, Expression>();

const reading =
  (encode: (content: Buffer) => string) =>
  ({ state }: EvalScope, path: TfValue) =>
    asReadFrom(fileOf(state, path), primitive(encode(contentOf(state, path)), path.marks), state);

export const FILES: ScopeFunctions = {
  ...Object.fromEntries(Object.entries(DIGESTS).map(([name, hash]) => [`file${name}`, reading(hash)])),
  file: reading((content) => new TextDecoder().decode(content)),
  filebase64: reading((content) => content.toString("base64")),
  fileexists: ({ state }, path) => {
    const file = fileOf(state, path);
    const exists = isFile(resolve(state.project, file));
    if (exists) state.files.add(file);
    return primitive(exists);
  },
  fileset: ({ state }, path, pattern) => {
    const folder = fileOf(state, path);
    const glob = posix.normalize(asString(pattern));
    // Only the folders that the pattern can reach are listed.
    const base = picomatch.scan(glob).isGlob ? picomatch.scan(glob).base : posix.dirname(glob);
    const start = resolve(state.project, fileOf(state, primitive(posix.join(asString(path), base))));
    const found = existsSync(start) && statSync(start).isDirectory() ? listFiles(start) : [];
    const isMatch = picomatch(glob, { dot: true, noextglob: true, nonegate: true });
    const names = found.map((name) => posix.join(base, name));
    const kept = names.filter((name) => isMatch(name) && !state.isExcluded(posix.join(folder, name)));
    for (const name of kept) state.files.add(posix.join(folder, name));
    return listValue(
      kept.map((name) => primitive(name)),
      "set",
    );
  },
  templatefile: ({ state }, path, variables) =>
    asReadFrom(fileOf(state, path), render(new TextDecoder().decode(contentOf(state, path)), variables, state), state),
  templatestring: (scope, text, variables) => marked(render(asString(text), variables, scope.state), text.marks),
  abspath: (_, path) => marked(primitive(posix.normalize(asString(path)), path.marks), ABSOLUTE),
  pathexpand: (_, path) => (asString(path).startsWith("~") ? unknownValue("it depends on the home folder") : path),
};

function fileOf({ project, root, isExcluded }: EvalState, path: TfValue): string {
  const absolute = fromAbsolute(asString(path));
  const [start, text] = absolute === undefined ? [root, asString(path)] : [".", absolute];
  const [file, target] = [projectPath(project, start, text), resolve(project, start, text)];
  const leaves = posix.isAbsolute(text) || text.startsWith("~") || escapesProject(file);
  if (leaves || (existsSync(target) && escapesProject(projectPath(realpathSync(project), realpathSync(target)))))
    throw new NotKnown(unknownValue("it reads a file outside the project"));
  if (file !== "." && isExcluded(file)) throw new NotKnown(unknownValue("it reads a file that is excluded"));
  return file;
}

/** Text has its line ends made `\n`, so that its digest is the same in every checkout. */
function contentOf(state: EvalState, path: TfValue): Buffer {
  const file = fileOf(state, path);
  try {
    const content = readInput(state.project, file, TERRAFORM_LIMITS.sourceMb);
    state.files.add(file);
    return isUtf8(content) ? Buffer.from(content.toString().replaceAll("\r\n", "\n")) : content;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (isFile(resolve(state.project, file)))
      throw new NotKnown(
        unknownValue(`it reads a file that is unreadable, or over the limit of ${TERRAFORM_LIMITS.sourceMb} MB`),
      );
    throw new EvalFailure("a file that it reads does not exist");
  }
}

function render(text: string, variables: TfValue, state: EvalState): TfValue {
  const names = new Map(asEntries(variables));
  const lookup = (name: string): TfValue => {
    const value = names.get(name);
    if (!value) throw new EvalFailure("the template uses a variable that it is not given");
    return value;
  };
  if (state.templateDepth >= TERRAFORM_LIMITS.templateDepth)
    throw overLimit("Templates include each other too deeply", TERRAFORM_LIMITS.templateDepth);
  state.templateDepth++;
  try {
    return evaluateHcl(templateOf(text), { lookup, state });
  } finally {
    state.templateDepth--;
  }
}

function templateOf(text: string): Expression {
  try {
    return remember(templates, text, () => parseTemplate(text, { file: "", line: 1 }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new EvalFailure(`the template has a syntax error at its line ${error.line}`);
  }
}
