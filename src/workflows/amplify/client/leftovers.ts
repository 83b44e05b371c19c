import {
  type AstNode,
  accessPath,
  type CallNode,
  calleeName,
  type NodeOf,
  stringValue,
  templateText,
  walkAst,
} from "../../../code/ast.ts";
import { entryIn } from "../../../data/values.ts";
import { OUTPUTS, SHAPES, type Shape } from "./shapes.ts";
import { isPromiseMethod, type Trace, traceShapes } from "./trace.ts";

/** On a server, and optionally elsewhere, v6 takes a context before the input. */
const CONTEXT = /ctx|context|amplify|spec$/i;
/** Names of what v5 took as a string. */
const STRING_NAME = /(name|email|key|path|code|password)$/i;
const TEXT_ATTRIBUTES = ["src", "href", "poster"];
const TEXT_FUNCTIONS = ["fetch", "window.open", "JSON.parse"];
const CATEGORIES = ["Auth", "API", "Storage"];
const ANY_TEXT = "…";

export interface Leftover {
  call: string;
  v6: string;
  at: number;
}

interface Search {
  text: string;
  trace: Trace;
  report(node: AstNode, call: string, v6: string | undefined): void;
  applies(shape: Shape): boolean;
}

/** Where a file treats what v6 takes or gives as v5's. None of these stops a JavaScript build. */
export function leftoversIn(nodes: AstNode[], text: string): Leftover[] {
  const found: Leftover[] = [];
  const applying = new Map<Shape, boolean>();
  const search: Search = {
    text,
    trace: traceShapes(nodes),
    report: (node, call, v6) => void (v6 && found.push({ call, v6, at: "at" in node ? node.at : node.start })),
    applies(shape) {
      if (!applying.has(shape)) applying.set(shape, !shape.unless || !new RegExp(shape.unless).test(text));
      return applying.get(shape) === true;
    },
  };
  const added = new Set<string | undefined>();
  const comparisons: Comparison[] = [];
  walkAst(nodes, (node, parent) => {
    if (node.kind === "assign" && node.target.kind === "member") added.add(stringValue(node.target.key));
    if (node.kind === "call") checkCall(search, node, parent);
    if (node.kind === "object")
      checkInput(search, node, { members: { authMode: SHAPES.unknown.members?.authMode ?? {} } });
    for (const used of usedAsText(node))
      search.report(used, `${nameOf(used)} as a string`, shapeOf(search, used)?.text);
    const test = node.kind === "not" ? node.value : (node.kind === "if" || node.kind === "conditional") && node.test;
    if (test) search.report(test, `${nameOf(test)} as a boolean`, shapeOf(search, test)?.flag);
    comparisons.push(...comparisonsAt(node));
  });
  checkComparisons(search, comparisons);
  for (const { owner, key, node } of search.trace.reads) {
    const isKnown = entryIn(owner.members, key) || (isPromiseMethod(key) && !owner.promise);
    const call = node.kind === "member" ? nameOf(node) : key;
    if (!isKnown && !added.has(key)) search.report(node, call, entryIn(owner.gone, key) ?? owner.otherwise);
  }
  return found;
}

function shapeOf({ trace }: Search, node: AstNode): Shape | undefined {
  return trace.values.get(node);
}

function nameOf(node: AstNode): string {
  return accessPath(node).replace(/^\?\./, "");
}

function checkCall(search: Search, node: CallNode, parent: AstNode | undefined): void {
  const callee = shapeOf(search, node.callee);
  if (!callee) return;
  const args = node.args.slice(node.args[0] && node.args.length > 1 && CONTEXT.test(accessPath(node.args[0])) ? 1 : 0);
  const name = calleeName(node);
  const written = args[0] && search.trace.values.get(args[0])?.written;
  const isNoObject = written ? written.kind !== "object" : args[0] && STRING_NAME.test(accessPath(args[0]));
  // graphql() still takes headers after its input.
  if (callee.object && (isNoObject || (args.length > 1 && name !== "graphql")))
    search.report(node, `${name}() with positional arguments`, `${name}(${callee.object})`);
  else for (const [index, arg] of args.entries()) checkInput(search, arg, callee.takes?.[index]);
  const isStatement = !parent || ["function", "block", "if", "try", "loop"].includes(parent.kind);
  if (isStatement && search.text.startsWith("await", node.start))
    search.report(node, `await ${name}()`, callee.returns?.promise);
}

function checkInput(search: Search, node: AstNode, place: Shape | undefined): void {
  if (!place) return;
  if (node.kind === "conditional") for (const branch of [node.yes, node.no]) checkInput(search, branch, place);
  const written = search.trace.values.get(node)?.written ?? node;
  const value = stringValue(written);
  if (value) search.report(written, `"${value}"`, entryIn(place.values, value));
  if (place.folder && isOutside(written, place.folder.pattern))
    search.report(node, "a v5 key as the path", place.folder.form);
  if (written.kind === "object") checkEntries(search, written, place);
}

function checkEntries(search: Search, { entries }: NodeOf<"object">, place: Shape): void {
  const hasOutputs = entries.some(({ key, value }) => !key && shapeOf(search, value) === OUTPUTS);
  for (const { key, value } of entries) {
    const name = stringValue(key);
    if (!key || !name) continue;
    if (hasOutputs && CATEGORIES.includes(name)) search.report(key, `the key ${name}`, place.besideOutputs);
    search.report(key, `the option ${name}`, entryIn(place.gone, name));
    checkInput(search, value, entryIn(place.members, name));
  }
}

/** v5 put the access level's folder before a key. v6 takes a path as it is. */
function isOutside(path: AstNode, folders: string): boolean {
  if (path.kind === "function")
    return path.body.some((line) => line.kind === "return" && isOutside(line.value, folders));
  if (path.kind === "binary" && path.operator === "+") return isOutside(path.left, folders);
  if (path.kind === "member") return /file\.name$/i.test(accessPath(path));
  const text = templateText(path, ANY_TEXT);
  return !text.startsWith(ANY_TEXT) && !new RegExp(folders).test(text);
}

function usedAsText(node: AstNode): AstNode[] {
  if (node.kind === "template") return node.parts;
  if (node.kind === "call") return TEXT_FUNCTIONS.includes(accessPath(node.callee)) ? node.args.slice(0, 1) : [];
  const isText = (key: AstNode | undefined) => TEXT_ATTRIBUTES.includes(stringValue(key) ?? "");
  if (node.kind === "assign") return node.target.kind === "member" && isText(node.target.key) ? [node.value] : [];
  return node.kind === "element" ? node.attributes.flatMap(({ key, value }) => (isText(key) ? value : [])) : [];
}

type Comparison = [subject: AstNode, other: AstNode];

/** A switch's cases are comparisons too. */
function comparisonsAt(node: AstNode): Comparison[] {
  const withEach = (subject: AstNode, list: AstNode) =>
    (list.kind === "list" ? list.items : [list]).map((other): Comparison => [subject, other]);
  if (node.kind === "binary" && /^([=!]==?|in)$/.test(node.operator))
    return [...withEach(node.left, node.right), [node.right, node.left]];
  const isIncludes = node.kind === "call" && calleeName(node) === "includes";
  return isIncludes && node.callee.kind === "member" && node.args[0] ? withEach(node.args[0], node.callee.object) : [];
}

/** Code that also compares with the v6 value works with both. */
function checkComparisons(search: Search, comparisons: Comparison[]): void {
  const spelled = (node: AstNode) => `"${stringValue(search.trace.values.get(node)?.written)}"`;
  const compared = new Set(comparisons.map(([subject, other]) => accessPath(subject) + spelled(other)));
  for (const [subject, other] of comparisons) {
    const shape = shapeOf(search, subject);
    if (!shape || !search.applies(shape)) continue;
    const isBoolean = other.kind === "literal" && typeof other.value === "boolean";
    const v6 = isBoolean ? shape.flag : entryIn(shape.values, spelled(other).slice(1, -1));
    if (compared.has(accessPath(subject) + (isBoolean ? '"true"' : v6))) continue;
    search.report(other, `${nameOf(subject)} ${isBoolean ? "as a boolean" : spelled(other)}`, v6);
  }
}
