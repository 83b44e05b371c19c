import { type AstNode, accessPath, nodesOfKind } from "../../../../code/ast.ts";
import type { SourceFile } from "../../../../sources/app/project/files.ts";

const COLLECTION = /(\w{1,60})\s{0,9}(?::[^=;\n]{1,200})?=\s{0,9}new (?:Map|Set)\b/g;
const HARMLESS =
  /^(Date(\.now)?|Array\.from|Object\.(keys|values|entries)|Math\.\w+|console\.\w+)$|\.(forEach|filter|getTime)$/;

/** A timer that only drops entries from memory, as a cache's or a rate limiter's does, need not run on any host. */
export function onlyPrunesMemory(callback: AstNode | undefined, { text }: SourceFile): boolean {
  if (callback?.kind !== "function") return false;
  const collections = new Set(Array.from(text.matchAll(COLLECTION), ([, name]) => name));
  const called = nodesOfKind(callback.body, "call").map(({ callee }) => accessPath(callee));
  const isOnCollection = (path: string) => collections.has(path.split(".").at(-2));
  const prunes =
    called.some((path) => isOnCollection(path) && /\.(clear|delete)$/.test(path)) ||
    /\bdelete \w/.test(text.slice(callback.start, callback.end));
  // A function that is passed by name may do anything.
  const passesFunction = nodesOfKind(callback.body, "call").some(
    ({ callee, args }) => /\.(forEach|filter)$/.test(accessPath(callee)) && args[0]?.kind !== "function",
  );
  return prunes && !passesFunction && called.every((path) => isOnCollection(path) || HARMLESS.test(path));
}
