import { type AstNode, accessPath, calleeName, stringValue, walkAst } from "../../../code/ast.ts";
import type { CodeSource } from "../../../code/source.ts";

export interface FieldRead {
  of: string;
  field: string;
  node: AstNode;
}

/** `a.b`, `a["b"]`, `a.get("b")` and `const { b } = a`. A method, such as a client's `bucket()`, is no field. */
export function fieldReads(source: CodeSource): FieldRead[] {
  const reads: FieldRead[] = [];
  const add = (of: string, node: AstNode | undefined) => {
    const field = stringValue(node);
    if (node && field) reads.push({ of, field, node });
  };
  walkAst(source.tree(), (node, parent) => {
    if (node.kind === "member" && !(parent?.kind === "call" && parent.callee === node))
      add(accessPath(node.object), node.key);
    if (node.kind === "call" && node.callee.kind === "member" && calleeName(node) === "get")
      add(accessPath(node.callee.object), node.args[0]);
    if (node.kind === "assign" && node.target.kind === "object")
      for (const { key } of node.target.entries) add(accessPath(node.value), key);
    const first = node.kind === "function" ? node.params[0]?.target : undefined;
    for (const { key } of first?.kind === "object" ? first.entries : []) add("{}", key);
  });
  return reads.filter(({ of }) => !/^(this|self|\?)$/.test(of));
}
