import { externalTerm, type Frame, type Interpreter, writeBinding } from "./interpreter.ts";
import {
  ABSENT,
  ancestry,
  type Bindings,
  type Closure,
  is,
  readBinding,
  type Struct,
  type Term,
  type Value,
  type VariableScope,
} from "./values.ts";

const MAX_NAME = 240;

export function extendedName({ name }: Term, ending: string): string {
  return name.length > MAX_NAME ? name : name + ending;
}

export function member(vm: Interpreter, object: Value, key: string): Value {
  if (object === ABSENT) return /^is_?anonymous$/i.test(key) ? { ...ABSENT, truthy: true } : ABSENT;
  if (is("list", object)) return key === "length" ? undefined : object.items[Number(key)];
  if (is("struct", object)) return ofStruct(object, key);
  if (!is("term", object)) return undefined;
  if (key === "default" && !object.of) return object;
  object.props ??= new Map();
  if (!object.props.has(key))
    object.props.set(key, { is: "term", name: extendedName(object, `.${key}`), of: object, key });
  const held = readBinding(object.props, key);
  if (is("closure", held) && !held.source.python && !held.node.arrow) return { ...held, self: held.self ?? object };
  return vm.trace && is("term", held) && held.of === object ? vm.trace.onTerm(held) : held;
}

function ofStruct(object: Struct, key: string): Value {
  const line = object.props.has(key) ? [object] : ancestry(object);
  const holder = line.find((one) => is("struct", one) && one.props.has(key));
  if (is("struct", holder)) {
    const held = readBinding(holder.props, key);
    return is("closure", held) ? bound(held, object, holder) : held;
  }
  const base = line.find((one) => is("term", one));
  return base && { is: "term", name: extendedName(base, `.${key}`), of: base, key, owner: object };
}

function bound(method: Closure, object: Struct, holder: Struct): Closure {
  if (method.self !== undefined || method.binds === "nothing") return method;
  const takesSelf = method.source.python
    ? holder.class && (!object.class || method.binds)
    : holder.class || !method.node.arrow;
  return takesSelf ? { ...method, self: object } : method;
}

export function scopeOf(scope: VariableScope, name: string): VariableScope | undefined {
  let holder: VariableScope | undefined = scope;
  while (holder && !holder.vars.has(name)) holder = holder.parent;
  return holder;
}

export function lookUp({ vm, scope }: Frame, name: string): Value {
  const holder = scopeOf(scope, name);
  if (!holder) return externalTerm(vm, name);
  const held = readBinding(holder.vars, name);
  // By the time of a request, a module's empty variable may well have been filled.
  return vm.trace && !holder.parent && !held ? undefined : held;
}

/** A write on a branch that may not be taken keeps what is most useful of the two values. */
export function assignBinding(vm: Interpreter, table: Bindings, key: string, value: Value, certain: boolean): void {
  const before = certain || !table.has(key) ? value : readBinding(table, key);
  if (before === value) writeBinding(vm, table, key, value);
  else if (vm.trace) writeBinding(vm, table, key, before === ABSENT ? ABSENT : is("term", value) ? value : undefined);
  else if (before === undefined || before === null) writeBinding(vm, table, key, value);
  else if (typeof before === "boolean") writeBinding(vm, table, key, undefined);
  else if (vm.unlikely === 0 && typeof value === "object" && value !== null) writeBinding(vm, table, key, value);
}
