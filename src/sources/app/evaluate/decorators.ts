import { append } from "../../../data/lists.ts";
import type { Interpreter } from "./interpreter.ts";
import { type CallTerm, isCall, methodOf } from "./terms.ts";
import { flat, is, type Struct, stringOf, type Value } from "./values.ts";

/** One of TypeScript's decorators from a package, such as `@Get(":id")`. */
export interface DecoratorUse {
  /** `Get`. */
  name: string;
  /** The call that made it, with its arguments. */
  term: CallTerm;
  /** The method or field that it is on. Undefined when it is on the class. */
  member: string | undefined;
  /** The type that the field is declared with. */
  fieldType: string | undefined;
}

/** Each class's decorators from these packages, in the order written. */
export function decoratorsOf({ calls }: Interpreter, packages: RegExp): Map<Struct, DecoratorUse[]> {
  const decorators = new Map<Struct, DecoratorUse[]>();
  for (const { name, of, call } of calls) {
    const [type, member, declared] = call.args;
    if (!is("struct", type) || !type.class || !packages.test(name)) continue;
    for (const term of combined(of))
      append(decorators, type, { name: methodOf(term), term, member: stringOf(member), fieldType: stringOf(declared) });
  }
  return decorators;
}

function combined(decorator: Value): CallTerm[] {
  if (!isCall(decorator)) return [];
  return methodOf(decorator) === "applyDecorators"
    ? decorator.call.args.flatMap((one) => flat(one)).flatMap(combined)
    : [decorator];
}
