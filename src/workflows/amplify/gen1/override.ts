import {
  type AstNode,
  accessPath,
  boundNames,
  calleeName,
  type NodeOf,
  nodesOfKind,
  stringValue,
  templateText,
  walkAst,
} from "../../../code/ast.ts";
import { parseCode } from "../../../code/parse.ts";
import { lineFinder } from "../../../data/strings.ts";
import type { Source } from "./document.ts";

/** Stands in a path, or in a value, for what only running the code would tell. */
const COMPUTED = "?";
/** Calls that change no resource. */
const HARMLESS = /(^console\.\w+|^Object\.(keys|values|entries)|\.addCfn(Parameter|Condition|Mapping|Output))$/;

/** One change that an override.ts makes to the CLI's template. */
export interface OverrideChange {
  /** From the override's first parameter: `userPool.policies.passwordPolicy`. A key that is computed is `?`. */
  path: string[];
  /** As JSON, with `?` for each part that is computed. */
  value: unknown;
  /** The change is made on every run, and its value is written out. */
  isLiteral: boolean;
  isConditional: boolean;
  line: number;
}

/** Reads an override without running it. Any use of its resources that is not understood is a change that is not literal. */
export async function readOverride({ file, text }: Source): Promise<OverrideChange[]> {
  const { nodes } = await parseCode(file, text);
  const lineOf = lineFinder(text);
  const changes: OverrideChange[] = [];
  const add = (node: AstNode, path: string[], written: AstNode | undefined, isConditional: boolean): void => {
    // What is spread into an object stays as it was, so each other member is a change of its own.
    if (written?.kind === "object" && nodesOfKind([written], "object").some(hasSpread)) {
      for (const { key, value } of written.entries)
        if (key) add(node, [...path, stringValue(key) ?? COMPUTED], value, isConditional);
        else if (!pathOf(value.kind === "spread" ? value.value : value)) add(node, path, undefined, isConditional);
      return;
    }
    const value = jsonOf(written);
    const isLiteral = !isConditional && !JSON.stringify([path, value]).includes(`"${COMPUTED}"`);
    changes.push({ path, value, isLiteral, isConditional, line: lineOf(node.start) });
  };
  const aliases = new Map<string, string[]>();
  const pathOf = (node: AstNode): string[] | undefined => {
    const [name = "", ...keys] = accessPath(node).split(".");
    const start = aliases.get(name);
    return start && [...start, ...keys];
  };
  const bind = (target: AstNode, path: string[]): void => {
    if (target.kind === "object")
      for (const { key, value } of target.entries) bind(value, [...path, stringValue(key) ?? COMPUTED]);
    else for (const name of boundNames(target)) aliases.set(name, target.kind === "name" ? path : [...path, COMPUTED]);
  };
  const main = nodesOfKind(nodes, "assign").find(({ target }) => /(^|\.)override$/.test(accessPath(target)))?.value;
  const [override] = main ? nodesOfKind([main], "function") : [];
  if (!override)
    return nodes.length > 0 ? [{ path: [], value: COMPUTED, isLiteral: false, isConditional: true, line: 1 }] : [];
  if (override.params[0]) bind(override.params[0].target, []);
  const branches = [...nodesOfKind(override.body, "if"), ...nodesOfKind(override.body, "conditional")];
  const exits = [...nodesOfKind(override.body, "return"), ...nodesOfKind(override.body, "continue")];
  walkAst(override.body, (node) => {
    const isConditional =
      branches.some(({ start, end }) => start <= node.start && node.end <= end) ||
      exits.some(({ start }) => start < node.start);
    if (node.kind === "loop") {
      const over = pathOf(node.over.kind === "call" ? (node.over.args[0] ?? node.over) : node.over);
      if (over) bind(node.target, [...over, COMPUTED]);
    } else if (node.kind === "assign") {
      const path = pathOf(node.declares ? node.value : node.target);
      if (path && node.declares) bind(node.target, path);
      else if (path) add(node, path, node.value, isConditional);
    } else if (node.kind === "call" && !HARMLESS.test(accessPath(node.callee))) {
      const [owner, [key, value]] = [pathOf(node.callee)?.slice(0, -1), node.args];
      const given = owner ?? node.args.map(pathOf).find(Boolean);
      if (owner && key && calleeName(node) === "addPropertyOverride")
        add(node, [...owner, ...templateText(key, COMPUTED).split(".")], value, isConditional);
      else if (given) add(node, given, undefined, isConditional);
    } else if (node.kind === "other" && text.startsWith("delete", node.start))
      add(node, node.items.map(pathOf).find(Boolean) ?? [], undefined, isConditional);
  });
  return changes;
}

function hasSpread({ entries }: NodeOf<"object">): boolean {
  return entries.some(({ key }) => !key);
}

function jsonOf(node: AstNode | undefined): unknown {
  if (node?.kind === "string" || node?.kind === "literal") return node.value;
  if (node?.kind === "list") return node.items.map(jsonOf);
  if (node?.kind !== "object") return COMPUTED;
  return Object.fromEntries(node.entries.map(({ key, value }) => [stringValue(key) ?? COMPUTED, jsonOf(value)]));
}
