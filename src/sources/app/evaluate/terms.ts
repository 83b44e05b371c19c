import type { FileLine } from "../../../project/location.ts";
import type { SourceFile } from "../project/files.ts";
import { ancestry, type CallRecord, type Closure, is, type Term, type Value } from "./values.ts";

const MAX_WRAPPERS = 100;

/** The result of a call to a package. */
export type CallTerm = Term & { call: CallRecord };

/** With `method`, only a call of the function or method of that name. */
export function isCall(value: Value, method?: string): value is CallTerm {
  return is("term", value) && value.call !== undefined && (method === undefined || methodOf(value) === method);
}

export function termName(value: Value): string {
  return is("term", value) ? value.name : "";
}

/** An argument by keyword or by position. */
export function argument({ call }: CallTerm, name: string, position = -1): Value {
  return call.named.get(name) ?? call.args[position];
}

/** The name of the method or function that was called. */
export function methodOf(term: Term): string {
  return term.of?.key ?? "";
}

export function receiverOf(term: Term): Term | undefined {
  return term.of?.of;
}

/** The calls of `a().b().c()`, first to last. */
export function chainOf(value: Value): CallTerm[] {
  const calls: CallTerm[] = [];
  for (let link = is("term", value) ? value : undefined; link; link = link.of) if (isCall(link)) calls.push(link);
  return calls.reverse();
}

export function locationOf({ source, at }: { source: SourceFile; at: number }): FileLine {
  return source.locationAt(at);
}

/** The project's own function inside any packages' wrappers. */
export function innerFunction(value: Value): Closure | undefined {
  let inner = value;
  for (let depth = 0; depth < MAX_WRAPPERS && isCall(inner); depth++) inner = wrappedValue(inner);
  return is("closure", inner) ? inner : undefined;
}

/** What a package's wrapper or decorator was given. */
export function wrappedValue({ call }: CallTerm): Value {
  return call.args.find((arg) => is("closure", arg) || (isCall(arg) && call.args.length === 1));
}

/** Whether it is, or inherits from, a package's class whose name matches. */
export function inherits(value: Value, pattern: RegExp | string): boolean {
  return ancestry(value).some((one) => termName(one).match(pattern));
}
