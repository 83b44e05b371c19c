import { append } from "../../data/lists.ts";
import { checkReferences } from "../limits.ts";
import type { Reference } from "../types.ts";
import type { RecordedInstance } from "./record.ts";
import { leavesOf } from "./values.ts";

/** Attributes by which one resource names another. */
const IDENTIFIERS = ["id", "self_link", "email", "arn", "connection_name"];

/** Finds what a recorded instance refers to, when there is no code to tell. */
export function referenceFinder(instances: RecordedInstance[]): (instance: RecordedInstance) => Reference[] {
  const byIdentifier = new Map<string, RecordedInstance[]>();
  const byBlock = new Map<string, string[]>();
  const byName = new Map<string, string>();
  for (const instance of instances) {
    const { values, block, address } = instance;
    append(byBlock, block, address);
    if (typeof values.name === "string") byName.set(`${block} ${values.name}`, address);
    // A bare word such as "default" is the id of too many things to mean one of them.
    for (const text of new Set(IDENTIFIERS.map((key) => values[key])))
      if (typeof text === "string" && /[/@:]/.test(text)) append(byIdentifier, text, instance);
  }
  let count = 0;
  return (instance) => {
    const references: Reference[] = [];
    const linked = new Set<string>();
    for (const [path, text] of leavesOf(instance.values)) {
      if (path.length === 1 && (path[0] === "id" || path[0] === "self_link")) continue;
      const owners = byIdentifier.get(text) ?? byIdentifier.get(text.replace(/^\w+:(?!\/)/, "")) ?? [];
      const named =
        path.join() === "name" ? [] : instance.dependencies.filter((block) => byName.has(`${block} ${text}`));
      const targets =
        owners.length === 1
          ? owners
          : named.map((block) => ({ block, address: byName.get(`${block} ${text}`) as string }));
      for (const { block, address } of targets.filter((target) => target.address !== instance.address)) {
        references.push({ path: path.join("."), address });
        linked.add(block);
      }
    }
    const unlinked = instance.dependencies.filter((block) => !linked.has(block));
    for (const address of unlinked.flatMap((block) => byBlock.get(block) ?? []))
      references.push({ path: "depends_on", address });
    count += references.length;
    checkReferences(count, instance);
    return references;
  };
}
