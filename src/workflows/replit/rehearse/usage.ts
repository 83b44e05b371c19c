import {
  type AstNode,
  assignedValues,
  calleeName,
  type NodeOf,
  propertiesIn,
  propertyNamed,
  stringValue,
  walkAst,
} from "../../../code/ast.ts";
import { append, distinct } from "../../../data/lists.ts";
import type { FileLine } from "../../../project/location.ts";
import { openProject } from "../../../sources/app/project/project.ts";
import type { ApiRoute, ScanReport } from "../artifacts.ts";
import { stemOf } from "./known.ts";

const EQUALITY = /^(==|!=|in|eq|ne|inArray|notInArray|includes|has|indexOf)$/;
const ORDER = /^([<>]=?|[lg]te?)$/;
const SAME_VALUE = /^(toLowerCase|toUpperCase|trim|lower|upper|strip)$/;
const CONVERSION = /^(Number|String|Boolean|parseInt|parseFloat|int|float|str|bool)$/;
const EACH = /^(map|flatMap|forEach|filter|every|some|reduce)$/;
const MAX_ALIASES = 3;

export type Literal = string | number | boolean | null;

/** How the server's code uses values, by the stem of their names: a use counts however far a value was passed. */
export interface Usage {
  /** What each is compared with. */
  literals: Map<string, (FileLine & { value: Literal })[]>;
  /** Those that the code asks about, and so may be missing. */
  tested: Set<string>;
  /** The members that are read from the items of each list. */
  items: Map<string, string[]>;
  /** The table that connect-pg-simple expects to find, which a schema need not declare. */
  sessionTable?: string;
}

export const noUsage = (): Usage => ({ literals: new Map(), tested: new Set(), items: new Map() });

export async function readUsage(folder: string, scan: ScanReport): Promise<Usage> {
  const { files, imports } = await openProject(folder);
  const usage = noUsage();
  for (const path of imports.reach(distinct(scan.api_routes.map(({ file }) => file)))) {
    const source = files.sources.get(path);
    if (!source) continue;
    const assigned = assignedValues(source.tree());
    const stemsOf = (node?: AstNode) => distinct(namesOf(node, assigned).map(stemOf));
    walkAst(source.tree(), (node) => {
      const [operator, ...sides] = comparisonIn(node);
      for (const [subject, other] of EQUALITY.test(operator) || ORDER.test(operator) ? [sides, sides.toReversed()] : [])
        for (const value of valuesOf(other, assigned).flatMap((one) => (ORDER.test(operator) ? around(one) : one)))
          for (const stem of stemsOf(subject))
            append(usage.literals, stem, { ...source.locationAt(node.start), value });
      for (const stem of testedIn(node).flatMap(stemsOf)) usage.tested.add(stem);
      const loop = loopIn(node);
      for (const member of loop ? membersRead(loop) : [])
        for (const stem of stemsOf(loop?.over)) append(usage.items, stem, member);
    });
    if (source.text.includes("connect-pg-simple") && !/createTableIfMissing: *true/.test(source.text))
      usage.sessionTable = stringValue(propertyNamed(propertiesIn(source.tree()), "tableName")) ?? "session";
  }
  return usage;
}

/** Those of the route's own handler come first. */
export function literalsFor({ literals }: Usage, name: string, route: ApiRoute): Literal[] {
  const distance = ({ file, line }: FileLine) =>
    file === route.file && line >= route.line ? line - route.line : Number.MAX_SAFE_INTEGER;
  const nearest = (literals.get(stemOf(name)) ?? []).toSorted((a, b) => distance(a) - distance(b));
  return distinct(nearest.map(({ value }) => value));
}

const around = (limit: Literal) => (typeof limit === "number" ? [limit + 1, limit, limit - 1] : []);

function testedIn(node: AstNode): AstNode[] {
  if (node.kind === "if" || node.kind === "conditional") return [node.test];
  if (node.kind === "not") return [node.value];
  if (node.kind === "call") return /^(typeof|isArray)$/.test(calleeName(node)) ? node.args : [];
  if (node.kind !== "binary") return [];
  return node.operator === "&&" ? [node.left, node.right] : /^(\|\||[=!]=)$/.test(node.operator) ? [node.left] : [];
}

type Loop = Pick<NodeOf<"loop">, "target" | "over" | "body">;

/** A loop, or a call such as `items.map((item) => …)`. */
function loopIn(node: AstNode): Loop | undefined {
  if (node.kind === "loop") return node;
  if (node.kind !== "call" || node.callee.kind !== "member" || !EACH.test(calleeName(node))) return undefined;
  const [callback] = node.args;
  if (callback?.kind !== "function") return undefined;
  const item = callback.params[calleeName(node) === "reduce" ? 1 : 0];
  return item && { target: item.target, over: node.callee.object, body: callback.body };
}

function membersRead({ target, body }: Loop): string[] {
  if (target.kind === "object") return target.entries.flatMap(({ key }) => stringValue(key) ?? []);
  const isItem = (node: AstNode) => target.kind === "name" && node.kind === "name" && node.name === target.name;
  const members: string[] = [];
  walkAst(body, (node, parent) => {
    if (node.kind !== "member" || !isItem(node.object)) return;
    const isMethod = parent?.kind === "call" && parent.callee === node;
    const name = isMethod ? calleeName(parent) === "get" && stringValue(parent.args[0]) : stringValue(node.key);
    if (name) members.push(name);
  });
  return members;
}

/** `a === b`, `eq(a, b)` and `b.includes(a)`. */
function comparisonIn(node: AstNode): [operator: string, ...sides: (AstNode | undefined)[]] {
  if (node.kind === "binary") return [node.operator, node.left, node.right];
  if (node.kind !== "call") return [""];
  const [first, second] = node.args;
  return [calleeName(node), first, second ?? (node.callee.kind === "member" ? node.callee.object : undefined)];
}

/** `status` for `task.status`, `form.get("status").lower()` and a variable that holds either. */
function namesOf(node: AstNode | undefined, assigned: Map<string, AstNode>, aliases = MAX_ALIASES): string[] {
  if (node?.kind === "name")
    return [node.name, ...(aliases > 0 ? namesOf(assigned.get(node.name), assigned, aliases - 1) : [])];
  if (node?.kind === "member") return [stringValue(node.key) ?? ""];
  if (node?.kind === "binary") return node.operator === "||" ? namesOf(node.left, assigned, aliases) : [];
  if (node?.kind !== "call") return [];
  const method = calleeName(node);
  if (method === "get") return [stringValue(node.args[0]) ?? ""];
  if (SAME_VALUE.test(method) && node.callee.kind === "member") return namesOf(node.callee.object, assigned, aliases);
  return CONVERSION.test(method) ? namesOf(node.args[0], assigned, aliases) : [];
}

function valuesOf(node: AstNode | undefined, assigned: Map<string, AstNode>, aliases = MAX_ALIASES): Literal[] {
  if (node?.kind === "string" || node?.kind === "literal") return [node.value];
  if (node?.kind === "list") return node.items.flatMap((item) => valuesOf(item, assigned, aliases));
  if (node?.kind === "call")
    return /^(Set|set)$/.test(calleeName(node)) ? valuesOf(node.args[0], assigned, aliases) : [];
  return node?.kind === "name" && aliases > 0 ? valuesOf(assigned.get(node.name), assigned, aliases - 1) : [];
}
