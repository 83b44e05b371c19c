import { groupBy } from "../../data/lists.ts";
import { evaluateAttribute } from "../evaluate/expression.ts";
import { bind, type Scope, spend } from "../evaluate/scope.ts";
import { guard } from "../secrets/guard.ts";
import { type Block, dottedName } from "../syntax/ast.ts";
import { derive } from "../values/deep.ts";
import { NO_MARKS, withoutReferences } from "../values/marks.ts";
import { pairsOf } from "../values/read.ts";
import { dictionary, isNull, list, NULL, unknown, type Value } from "../values/value.ts";
import { blockName } from "./definition.ts";
import { lazily } from "./evaluation.ts";
import { checkCount } from "./repeat.ts";

export const META_ARGUMENTS = new Set([
  "count",
  "for_each",
  "provider",
  "depends_on",
  "lifecycle",
  "provisioner",
  "connection",
]);

/** Computed attributes that are never null or empty, so that `x.id != null` is known before apply. */
const IDENTITY = /^(id|name|self_link|email|member|arn|number|result|hex|address|host|uri|url|connection_name)$|_id$/;

/** A block costs far more time and memory than one turn of a loop. */
export const BLOCK_STEPS = 50;

export interface Contents {
  /** What the code sets, null included. */
  members: () => [string, Value][];
  /** One of those by name, or null. */
  member: (name: string) => Value;
  /** An attribute as an expression sees it. */
  get: (name: string) => Value;
}

export function contentsOf(block: Block, scope: Scope, skipped?: Set<string>): Contents {
  const blocks = groupBy(block.blocks, blockName);
  const member = lazily((name) => {
    const attribute = block.attributes.get(name);
    if (attribute) return guard(name, evaluateAttribute(attribute, scope), "key");
    return nestedBlocks(blocks.get(name) ?? [], scope);
  });
  const members = (): [string, Value][] =>
    [...new Set([...block.attributes.keys(), ...blocks.keys()])]
      .filter((name) => !skipped?.has(name))
      .map((name) => [name, member(name)]);
  const get = (name: string): Value => {
    const value = member(name);
    return isNull(value) ? computed(name) : unreferenced(value);
  };
  return { members, member, get };
}

export function computed(name: string, marks = NO_MARKS): Value {
  const reason = "it is known only after apply";
  return { kind: "unknown", marks, variables: [], reason, computed: true, present: IDENTITY.test(name) };
}

/** Whoever reads `a.network` refers to `a`, and not to the network. */
function unreferenced(value: Value): Value {
  const marks = withoutReferences(value.marks);
  if (value.kind === "list") return { ...value, marks, items: value.items.map(unreferenced) };
  if (value.kind !== "map") return { ...value, marks };
  return { ...value, marks, entries: new Map([...value.entries].map(([key, item]) => [key, unreferenced(item)])) };
}

function nestedBlocks(blocks: Block[], scope: Scope): Value {
  const parts = blocks.map((block) =>
    block.type === "dynamic" ? dynamicBlocks(block, scope) : list([nested(block, scope)]),
  );
  const items = parts.flatMap((part) => (part.kind === "list" ? part.items : [part]));
  const unknowns = items.filter((item) => item.kind === "unknown");
  if (unknowns.length === 0) return items.length === 0 ? NULL : list(items);
  // The blocks that are known stay; an unknown in the list stands for any number more.
  return unknowns.length === items.length ? derive(unknowns) : list(items);
}

function nested(block: Block, scope: Scope): Value {
  const { members, get } = contentsOf(block, scope);
  return { kind: "lazy", marks: NO_MARKS, get, members };
}

function dynamicBlocks(block: Block, scope: Scope): Value {
  const [forEach, content] = [block.attributes.get("for_each"), block.blocks.find(({ type }) => type === "content")];
  if (!forEach || !content)
    return unknown(`${block.file}:${block.line} is a dynamic block without for_each or content`);
  const iterator = dottedName(block.attributes.get("iterator")?.value) ?? blockName(block);
  return evaluateAttribute(forEach, scope, (source) => {
    const pairs = pairsOf(source);
    checkCount(pairs.length, `The dynamic block has ${pairs.length} elements`);
    spend(scope.host, pairs.length * BLOCK_STEPS);
    return list(
      pairs.map(([key, value]) => nested(content, bind(scope, iterator, dictionary(Object.entries({ key, value }))))),
    );
  });
}
