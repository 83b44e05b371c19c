import type { AstNode } from "../../../code/ast.ts";
import { callBuiltin } from "./builtins.ts";
import { assign, evaluateItems, evaluateNode, evaluateProperties } from "./evaluate.ts";
import { type Frame, type Interpreter, newFrame, spendSteps } from "./interpreter.ts";
import { extendedName, member } from "./members.ts";
import { runStatements } from "./statements.ts";
import { type CallTerm, innerFunction, isCall, wrappedValue } from "./terms.ts";
import {
  ABSENT,
  ancestry,
  type Closure,
  is,
  list,
  readBinding,
  type Struct,
  struct,
  type Term,
  type Value,
} from "./values.ts";

const STEPS_PER_FUNCTION = 60_000;
const MAX_CALLS_DEEP = 40;
const MAX_ANCESTORS = 100;
/** A call to a package stays in the log, which every framework and ORM reads. */
const STEPS_PER_ENTRY = 50;
const STEPS_PER_CALL = 3;
/** These call their function while the app is still starting. */
const CALLS_BACK =
  /^(then|finally|listen|once|on|ready|after|connect|Promise|Thread|run|setTimeout|setImmediate|nextTick|forEach|map)$/;

export interface CallArguments {
  args: Value[];
  named: Map<string, Value>;
  at: number;
}

export function callValue(frame: Frame, callee: Value, given: CallArguments): Value {
  spendSteps(frame.vm, STEPS_PER_CALL + given.args.length, frame.source.path);
  if (is("closure", callee)) return invoke(frame.vm, callee, given.args, given.named);
  if (is("term", callee)) return callBuiltin(frame, callee, given);
  if (!is("struct", callee)) return callee === ABSENT ? ABSENT : undefined;
  if (callee.class) return construct(frame.vm, callee, given);
  const method = member(frame.vm, callee, "__call__");
  return is("closure", method) ? callValue(frame, method, given) : undefined;
}

export function logCall(frame: Frame, callee: Term, given: CallArguments): Value {
  const { vm, source } = frame;
  const { live, trace } = vm;
  const made = { ...given, source, live, unlikely: vm.unlikely > 0 };
  const term: CallTerm = { is: "term", name: extendedName(callee, "()"), of: callee, call: made };
  if (!trace) {
    spendSteps(vm, STEPS_PER_ENTRY, source.path);
    vm.calls.push(term);
  }
  const seen = trace ? trace.onTerm(term) : term;
  if (isCall(callee) && innerFunction(callee) && (trace || !source.python || !given.args.some(innerFunction)))
    return callValue(frame, wrappedValue(callee), given);
  if (!trace && CALLS_BACK.test(callee.key ?? "")) invokeCallback(vm, [...given.args, given.named.get("target")], []);
  return seen;
}

export function invokeCallback(vm: Interpreter, candidates: Value[], args: Value[]): Value {
  const callback = candidates.find((one) => is("closure", one));
  return callback && invoke(vm, callback, args);
}

export function invoke(vm: Interpreter, closure: Closure, args: Value[], named = new Map<string, Value>()): Value {
  const { node, source, self } = closure;
  const { trace, stack } = vm;
  const spent = vm.spent.get(node) ?? 0;
  if (stack.length > MAX_CALLS_DEEP || stack.filter((open) => open.node === node).length > 3) return undefined;
  if (!trace && spent > STEPS_PER_FUNCTION) return undefined;
  const frame = newFrame(vm, source, { vars: new Map(), parent: closure.scope, name: node.name });
  if (!source.python && (self !== undefined || !node.arrow)) frame.scope.vars.set("this", self);
  const positional = source.python && self !== undefined ? [self, ...args] : args;
  for (const [index, { target, fallback, rest }] of node.params.entries()) {
    const name = target.kind === "name" ? target.name : "";
    const isGiven = named.has(name) || index < positional.length;
    const value = rest ? list(positional.slice(index)) : named.has(name) ? named.get(name) : positional[index];
    assign(frame, target, !isGiven && fallback ? evaluateNode(frame, fallback) : value, true);
  }
  stack.push(closure);
  const dueToAbsence = trace?.dueToAbsence ?? false;
  const flow = runStatements(frame, node.body);
  stack.pop();
  if (!trace) vm.spent.set(node, (vm.spent.get(node) ?? 0) + frame.steps + 1);
  const result = flow === "next" && trace?.dueToAbsence && !dueToAbsence && source.python ? ABSENT : frame.result;
  // A helper that only says who is there, or that nobody is, leaves the decision to its caller.
  if (trace && !trace.thrown && !is("struct", result) && !is("list", result)) trace.dueToAbsence = dueToAbsence;
  if (!frame.maybe || result === ABSENT || (!trace && result)) return result;
  return [result, ...frame.maybe].find((one) =>
    typeof one === "object" ? one && one !== ABSENT : !trace && typeof one === "string",
  );
}

/** Every constructor in the line gets the same arguments, which is what most calls to `super` do. */
export function construct(vm: Interpreter, type: Struct, { args, named }: CallArguments): Value {
  const instance = struct(named, [type]);
  for (const one of ancestry(type).reverse()) {
    const make = is("struct", one)
      ? readBinding(one.props, one.class?.source.python ? "__init__" : "constructor")
      : undefined;
    if (is("closure", make)) invoke(vm, { ...make, self: instance }, args, named);
  }
  return instance;
}

export function defineClass(frame: Frame, { name, bases, named, body, at }: AstNode & { kind: "class" }): Value {
  const { vm, source } = frame;
  const type = struct([], evaluateItems(frame, bases));
  if (ancestry(type).length > MAX_ANCESTORS + 1) {
    type.parents = [];
    const message = `This class has over the limit of ${MAX_ANCESTORS} ancestors, and what it inherits was not read.`;
    vm.project.files.warn("too-deep", message, source.locationAt(at));
  }
  type.class = { name, source, at, named: new Map(evaluateProperties(frame, named)), annotations: new Map() };
  const around = source.python ? frame.scope : { vars: new Map([["this", type]]), parent: frame.scope };
  runStatements(newFrame(vm, source, { vars: type.props, parent: around, class: type }), body);
  if (!vm.trace) vm.classes.push(type);
  return type;
}
