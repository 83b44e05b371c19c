import { append } from "../../../../data/lists.ts";
import type { Machine } from "./machine.ts";
import { type Called, flat, is, isCalled, methodOf, type Struct, stringOf, type Value } from "./values.ts";

/** One of TypeScript's decorators from a package, such as `@Get(":id")`. */
export interface Mark {
  /** `Get`. */
  name: string;
  /** The call that made it, with its arguments. */
  made: Called;
  /** The method or field that it is on. Undefined when it is on the class. */
  member: string | undefined;
  /** The type that the field is declared with. */
  declared: string | undefined;
}

/** Each class's decorators from these packages, in the order written. */
export function marksOf({ calls }: Machine, packages: RegExp): Map<Struct, Mark[]> {
  const marks = new Map<Struct, Mark[]>();
  for (const { name, of, call } of calls) {
    const [type, member, declared] = call.args;
    if (!is("struct", type) || !type.class || !packages.test(name)) continue;
    for (const made of combined(of))
      append(marks, type, { name: methodOf(made), made, member: stringOf(member), declared: stringOf(declared) });
  }
  return marks;
}

function combined(decorator: Value): Called[] {
  if (!isCalled(decorator)) return [];
  return methodOf(decorator) === "applyDecorators"
    ? decorator.call.args.flatMap((one) => flat(one)).flatMap(combined)
    : [decorator];
}
