import type { Loop } from "../syntax/ast.ts";
import { deepMarks, derive, unlessPending } from "../values/deep.ts";
import { onlyReferences, withoutReferences } from "../values/marks.ts";
import { booleanOf, pairsOf, stringOf } from "../values/read.ts";
import { checkSize, dictionary, Failure, list, marked, sizeOf, type Unknown, type Value } from "../values/value.ts";
import { evaluate } from "./expression.ts";
import { bind, type Scope, spend } from "./scope.ts";

export function evaluateLoop(loop: Loop, scope: Scope): Value {
  const source = evaluate(loop.source, scope);
  return unlessPending([source], () => {
    const keys: Value[] = [];
    const values: Value[] = [];
    const undecided: Unknown[] = [];
    let size = 0;
    for (const [key, item] of pairsOf(source)) {
      spend(scope.host, 1);
      const inner = bind(loop.keyName ? bind(scope, loop.keyName, key) : scope, loop.valueName, item);
      const kept = loop.filter && evaluate(loop.filter, inner);
      if (kept?.kind === "unknown") undecided.push({ ...kept, marks: onlyReferences(kept.marks) });
      else if (!kept || booleanOf(kept)) {
        if (loop.key) keys.push(evaluate(loop.key, inner));
        const value = evaluate(loop.value, inner);
        values.push(value);
        size += sizeOf(value);
        checkSize(size);
      }
    }
    const causes = [...undecided, ...keys.filter((key) => key.kind === "unknown")];
    if (causes.length > 0) return derive(causes, [source, ...values]);
    return loop.key
      ? marked(collect(keys, values, loop.grouped), withoutReferences(deepMarks(keys)))
      : list(values, "tuple");
  });
}

function collect(keys: Value[], values: Value[], grouped = false): Value {
  const groups = new Map<string, Value[]>();
  for (const [at, key] of keys.map(stringOf).entries()) {
    const group = groups.get(key) ?? [];
    if (group.push(values[at] as Value) > 1 && !grouped) throw new Failure("two elements give the same key");
    groups.set(key, group);
  }
  return dictionary(
    [...groups].map(([key, group]) => [key, grouped ? list(group, "tuple") : (group[0] as Value)]),
    "object",
  );
}
