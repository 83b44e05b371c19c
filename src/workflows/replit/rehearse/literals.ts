import { type AstNode, assignedValues, calleeName, stringValue, walkAst } from "../../../code/ast.ts";
import { append, distinct } from "../../../data/lists.ts";
import type { FileLine } from "../../../project/location.ts";
import type { ApiRoute, ScanReport } from "../artifacts.ts";
import { openProject } from "../scan/project/project.ts";
import { stemOf } from "./known.ts";

const EQUALITY = /^(==|!=|in|eq|ne|inArray|notInArray|includes|has|indexOf)$/;
const ORDER = /^([<>]=?|[lg]te?)$/;
const SAME_VALUE = /^(toLowerCase|toUpperCase|trim|lower|upper|strip)$/;
const CONVERSION = /^(Number|String|Boolean|parseInt|parseFloat|int|float|str|bool)$/;
const MAX_ALIASES = 3;

export type Literal = string | number | boolean | null;
/** What the server's code compares each name with, by the name's stem. */
export type Literals = Map<string, (FileLine & { value: Literal })[]>;

/** Matched by name alone, so that a comparison counts however far from the handler the value was passed. */
export async function readLiterals(folder: string, scan: ScanReport): Promise<Literals> {
  const { files, imports } = await openProject(folder);
  const literals: Literals = new Map();
  for (const path of imports.reach(distinct(scan.api_routes.map(({ file }) => file)))) {
    const source = files.sources.get(path);
    if (!source) continue;
    const assigned = assignedValues(source.tree());
    walkAst(source.tree(), (node) => {
      const [operator, ...sides] = comparisonIn(node);
      if (!EQUALITY.test(operator) && !ORDER.test(operator)) return;
      for (const [subject, other] of [sides, sides.toReversed()])
        for (const name of distinct(namesOf(subject, assigned).map(stemOf)))
          for (const found of valuesOf(other, assigned)) {
            const around = !ORDER.test(operator)
              ? [found]
              : typeof found === "number"
                ? [found + 1, found, found - 1]
                : [];
            for (const value of around) append(literals, name, { ...source.locationAt(node.start), value });
          }
    });
  }
  return literals;
}

/** Those of the route's own handler come first. */
export function literalsFor(literals: Literals, name: string, route: ApiRoute): Literal[] {
  const distance = ({ file, line }: FileLine) =>
    file === route.file && line >= route.line ? line - route.line : Number.MAX_SAFE_INTEGER;
  const nearest = (literals.get(stemOf(name)) ?? []).toSorted((a, b) => distance(a) - distance(b));
  return distinct(nearest.map(({ value }) => value));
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
