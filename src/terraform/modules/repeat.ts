import { hasSecretShape } from "../../secrets/shapes.ts";
import { evaluateAttribute } from "../evaluate/expression.ts";
import { bind, type Scope } from "../evaluate/scope.ts";
import { LIMITS, overLimit } from "../limits.ts";
import type { Attribute, Block } from "../syntax/ast.ts";
import { REDACTED, type Unknown } from "../types.ts";
import { setOf } from "../values/compare.ts";
import { derive } from "../values/deep.ts";
import { isSecret, NO_MARKS, referenceTo, SENSITIVE } from "../values/marks.ts";
import { booleanOf, integerOf, itemsOf, pairsOf, stringOf } from "../values/read.ts";
import {
  dictionary,
  Failure,
  list,
  NULL,
  primitive,
  type Unknown as UnknownValue,
  type Value,
} from "../values/value.ts";
import { type ModuleInstance, warn } from "./evaluation.ts";
import { lifecycleOf } from "./lifecycle.ts";

export interface Copy {
  address: string;
  scope: Scope;
}

/** The instances of a resource or module block. */
export interface Repetition {
  copies: Copy[];
  /** Set when the number is unknown. There is then one copy. */
  doubt?: Unknown;
  /** What the block's name stands for in an expression, given each copy's value. */
  gather: (values: Value[]) => Value;
}

/** Counts the instances against the limit, and warns when their number is unknown. */
export function repeat(owner: ModuleInstance, block: Block, name: string): Repetition {
  const address = owner.prefix + name;
  const repetition = repetitionOf(block, address, owner.scope);
  const where = owner.standsFor ?? block;
  owner.evaluation.instances += repetition.copies.length;
  if (owner.evaluation.instances > LIMITS.instances)
    throw overLimit("The resources and modules have too many instances in all", LIMITS.instances, where);
  if (repetition.doubt) {
    const { path, reason } = repetition.doubt;
    warn(
      owner.evaluation,
      "unknown-count",
      where,
      `The ${path} of ${address} is unknown (${reason}), so it is counted once.`,
      address,
    );
  }
  return repetition;
}

export function repetitionOf(block: Block, address: string, scope: Scope): Repetition {
  const [count, forEach] = [block.attributes.get("count"), block.attributes.get("for_each")];
  if (count) return byCount(count, address, scope);
  if (forEach) return byKeys(forEach, address, scope);
  const single = { copies: [{ address, scope }], gather: (values: Value[]) => values[0] ?? NULL };
  const enabled = lifecycleOf(block, "enabled");
  if (!enabled) return single;
  const on = evaluateAttribute(enabled, scope, (value) => primitive(booleanOf(value)));
  if (on.kind === "unknown") return doubtful("count", on, { address, scope });
  return booleanOf(on) ? single : { ...single, copies: [] };
}

/** An instance key as Terraform writes it in an address. */
export function keyText(key: string | number): string {
  return `[${JSON.stringify(key).replace(/([$%])\{/g, "$1$1{")}]`;
}

function byCount(attribute: Attribute, address: string, scope: Scope): Repetition {
  const count = evaluateAttribute(attribute, scope, (value) => {
    if (integerOf(value) < 0) throw new Failure("the count is negative");
    checkCount(
      integerOf(value),
      `The count of ${address} is ${isSecret(value.marks) ? "too large" : integerOf(value)}`,
    );
    return value;
  });
  const copy = (index: number) => ({
    address: address + keyText(index),
    scope: bind(scope, "count", dictionary([["index", primitive(index)]])),
  });
  if (count.kind === "unknown") return doubtful("count", count, copy(0));
  return { copies: Array.from({ length: integerOf(count) }, (_, index) => copy(index)), gather: list };
}

function byKeys(attribute: Attribute, address: string, scope: Scope): Repetition {
  const source = evaluateAttribute(attribute, scope, (value) => {
    const collection = value.kind === "list" ? setOf(itemsOf(value)) : value;
    const keys = pairsOf(collection).map(([key]) => stringOf(key));
    checkCount(keys.length, `The for_each of ${address} has ${keys.length} elements`);
    return collection;
  });
  const each = (key: Value, value: Value) => bind(scope, "each", dictionary(Object.entries({ key, value })));
  if (source.kind === "unknown") return doubtful("for_each", source, { address, scope: each(source, source) });
  const pairs = pairsOf(source);
  const keys = pairs.map(([key]) => stringOf(key));
  const copies = pairs.map(([key, value], at) => {
    const hidden = isSecret(key.marks) || hasSecretShape(stringOf(key));
    return { address: address + keyText(hidden ? `${REDACTED} ${at + 1}` : stringOf(key)), scope: each(key, value) };
  });
  const marks = pairs.some(([key]) => isSecret(key.marks)) ? SENSITIVE : NO_MARKS;
  return {
    copies,
    gather: (values) => ({ ...dictionary(values.map((value, at) => [keys[at] as string, value])), marks }),
  };
}

function doubtful(path: string, cause: UnknownValue, copy: Copy): Repetition {
  const { variables, reason } = cause;
  const value = { ...derive(cause), marks: referenceTo(copy.address) };
  return { copies: [copy], doubt: { path, variables, reason }, gather: () => value };
}

export function checkCount(count: number, what: string): void {
  if (count > LIMITS.instancesPerBlock) throw overLimit(what, LIMITS.instancesPerBlock);
}
