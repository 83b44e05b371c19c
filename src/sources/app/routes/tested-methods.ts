import { type AstNode, accessPath, stringValue, walkAst } from "../../../code/ast.ts";
import { innerFunction } from "../evaluate/terms.ts";
import { readBinding, type Value } from "../evaluate/values.ts";
import { type Method, methodsIn } from "./router.ts";

/** The methods that a handler for all of them tells apart. */
export function methodsTested(handler: Value): Method[] {
  const names: string[] = [];
  const texts = (node: AstNode | undefined) =>
    (node?.kind === "list" ? node.items : [node]).flatMap((one) => stringValue(one) ?? []);
  const outer = innerFunction(handler);
  // The app's own wrapper holds the handler that it was given.
  const held = outer?.scope.parent
    ? [...outer.scope.vars.keys()].map((name) => readBinding(outer.scope.vars, name))
    : [];
  walkAst(
    [outer, ...held].flatMap((one) => innerFunction(one)?.node.body ?? []),
    (node) => {
      if (
        node.kind === "call" &&
        node.callee.kind === "member" &&
        node.args.some((arg) => /\bmethod$/.test(accessPath(arg)))
      )
        names.push(...texts(node.callee.object));
      if (node.kind === "binary" && /\bmethod$/.test(accessPath(node.left))) names.push(...texts(node.right));
      if (node.kind === "member" && accessPath(node) === "request.POST") names.push("POST");
    },
  );
  return methodsIn(names).filter((method) => method !== "OPTIONS");
}
