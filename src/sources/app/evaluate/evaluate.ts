import type { AstNode, CallNode, Property } from "../../../code/ast.ts";
import { callMethod } from "./builtins.ts";
import { callValue, defineClass, logCall } from "./calls.ts";
import { type Frame, inUndecidedBranch, spendSteps, writeBinding } from "./interpreter.ts";
import { assignBinding, lookUp, member, scopeOf } from "./members.ts";
import { exportValue, importValue } from "./modules.ts";
import { and, concatenate, contains, not, operate, or, toBoolean, truthiness } from "./operators.ts";
import { ABSENT, type Closure, is, list, MAX_ITEMS, struct, structEntries, type Value } from "./values.ts";

const MAX_DEPTH = 700;

export function evaluateNode(frame: Frame, node: AstNode): Value {
  const { vm } = frame;
  frame.steps++;
  if (vm.depth > MAX_DEPTH || (vm.trace && (vm.trace.fuel-- < 0 || vm.trace.thrown))) return undefined;
  vm.depth++;
  const value = compute(frame, node);
  vm.depth--;
  spendSteps(vm, 1 + itemsMade(node, value), frame.source.path);
  return value;
}

function itemsMade({ kind }: AstNode, value: Value): number {
  if (kind === "object" && is("struct", value)) return 5 * value.props.size;
  return kind !== "name" && kind !== "member" && is("list", value) ? value.items.length : 0;
}

function compute(frame: Frame, node: AstNode): Value {
  const { vm } = frame;
  switch (node.kind) {
    case "string":
    case "literal":
      return node.value;
    case "template":
      return concatenate(node.parts.map((part) => evaluateNode(frame, part)));
    case "name":
      return lookUp(frame, node.name);
    case "member":
      return select(frame, evaluateNode(frame, node.object), node.key, node.at);
    case "call":
      return invocation(frame, node);
    case "function": {
      const scope = (frame.scope.class && frame.scope.parent) || frame.scope;
      const closure: Closure = { is: "closure", node, scope, source: frame.source };
      if (!vm.trace) vm.closures.set(node, closure);
      return closure;
    }
    case "class":
      return defineClass(frame, node);
    case "object":
      return struct(evaluateProperties(frame, node.entries));
    case "list":
      return list(evaluateItems(frame, node.items));
    case "binary":
      return binary(frame, node);
    case "not":
      return not(vm, evaluateNode(frame, node.value));
    case "conditional":
      return conditional(frame, node);
    case "assign": {
      const value = evaluateNode(frame, node.value);
      if (node.annotation && node.target.kind === "name")
        frame.scope.class?.class?.annotations.set(node.target.name, evaluateNode(frame, node.annotation));
      assign(frame, node.target, value, node.declares);
      return value;
    }
    case "import":
      return importValue(frame, node);
    case "export":
      return exportValue(frame, node);
    case "other":
      return void evaluateItems(frame, node.items);
    default:
      return undefined;
  }
}

/** `Mapped[int]` is logged as a call would be, so that its arguments are kept. */
function select(frame: Frame, object: Value, written: AstNode, at: number): Value {
  const key = evaluateNode(frame, written);
  if (typeof key === "string" || typeof key === "number") return member(frame.vm, object, String(key));
  if (object === ABSENT || key === ABSENT) return ABSENT;
  if (!is("term", object) || !frame.source.python) return undefined;
  return logCall(frame, object, {
    args: written.kind === "list" && is("list", key) ? key.items : [key],
    named: new Map(),
    at,
  });
}

function invocation(frame: Frame, { callee, args, named, at }: CallNode): Value {
  const given = () => ({ args: evaluateItems(frame, args), named: new Map(evaluateProperties(frame, named)), at });
  if (callee.kind !== "member") return callValue(frame, evaluateNode(frame, callee), given());
  const object = evaluateNode(frame, callee.object);
  const key = evaluateNode(frame, callee.key);
  return typeof key === "string" ? callMethod(frame, object, key, given()) : void given();
}

export function evaluateItems(frame: Frame, nodes: AstNode[]): Value[] {
  const values = nodes.flatMap((node) => {
    const value = evaluateNode(frame, node.kind === "spread" ? node.value : node);
    return node.kind === "spread" && is("list", value) ? value.items : [value];
  });
  return values.length > MAX_ITEMS ? values.slice(0, MAX_ITEMS) : values;
}

/** The key `...` holds what was spread and is not known. */
export function evaluateProperties(frame: Frame, entries: Property[]): [string, Value][] {
  return entries.flatMap((entry): [string, Value][] => {
    const key = entry.key && evaluateNode(frame, entry.key);
    const value = evaluateNode(frame, entry.value);
    if (!entry.key) return is("struct", value) ? structEntries(value) : [["...", value]];
    return typeof key === "string" || typeof key === "number" ? [[String(key), value]] : [];
  });
}

function binary(frame: Frame, { operator, left, right }: AstNode & { kind: "binary" }): Value {
  const { vm } = frame;
  const first = evaluateNode(frame, left);
  if (operator === "&&" || operator === "||") {
    const later = () => evaluateNode(frame, right);
    const guarded = truthiness(vm, first) === undefined ? () => inUndecidedBranch(vm, later) : later;
    return (operator === "&&" ? and : or)(vm, first, guarded);
  }
  const second = evaluateNode(frame, right);
  if (operator !== "in") return operate(vm, operator, first, second);
  return typeof first === "string" && is("term", second) && member(vm, second, first) === ABSENT
    ? ABSENT
    : contains(second, first);
}

function conditional(frame: Frame, { test, yes, no }: AstNode & { kind: "conditional" }): Value {
  const known = truthiness(frame.vm, evaluateNode(frame, test));
  if (known !== undefined) {
    const { trace } = frame.vm;
    const isAbsence = is("assumed", known) && known.why === "absence";
    const before = trace?.dueToAbsence ?? false;
    if (trace && isAbsence) trace.dueToAbsence = true;
    const value = evaluateNode(frame, toBoolean(known) ? yes : no);
    if (trace) trace.dueToAbsence = before;
    return isAbsence && value !== undefined && !value ? ABSENT : value;
  }
  const arms = inUndecidedBranch(frame.vm, () => evaluateItems(frame, [yes, no]));
  if (!frame.vm.trace) return arms[0] ?? arms[1];
  return arms.every((arm) => arm === ABSENT)
    ? ABSENT
    : arms.find((arm) => typeof arm === "object" && arm && arm !== ABSENT);
}

export function assign(frame: Frame, target: AstNode, value: Value, declares: boolean): void {
  const { vm, scope, source } = frame;
  if (target.kind === "name") {
    if (!vm.trace && (is("closure", value) || is("struct", value) || (is("term", value) && value.call)))
      value.label ??= target.name;
    if (scope.class && is("term", value) && value.call) value.holder ??= scope.class;
    const isLocal = declares || (source.python && !scope.vars.has(`global ${target.name}`));
    const holder = isLocal ? scope : (scopeOf(scope, target.name) ?? scope);
    // What `except ImportError` defines is a fallback for something that production has.
    if (source.python && vm.unlikely > 0 && !scope.parent && scope.vars.get(target.name)) return;
    if (declares) writeBinding(vm, holder.vars, target.name, value);
    else assignBinding(vm, holder.vars, target.name, value, vm.undecided === frame.undecided);
  } else if (target.kind === "member") {
    const [object, key] = evaluateItems(frame, [target.object, target.key]);
    if (typeof key !== "string" || !(is("struct", object) || is("term", object))) return;
    vm.trace?.onAssign?.(key, value);
    object.props ??= new Map();
    // What a request may or may not have been given, an anonymous one has not.
    if (vm.trace && vm.undecided > 0 && member(vm, object, key) === ABSENT) return;
    assignBinding(vm, object.props, key, value, vm.undecided === 0);
  } else if (target.kind === "binary") {
    assign(
      frame,
      target.left,
      value === false ? value : or(vm, value, () => evaluateNode(frame, target.right)),
      declares,
    );
  } else if (target.kind === "object") {
    for (const { key, value: inner } of target.entries)
      assign(frame, inner, key ? select(frame, value, key, 0) : value, declares);
  } else if (target.kind === "list") {
    for (const [index, inner] of target.items.entries())
      assign(frame, inner, member(vm, value, String(index)), declares);
  }
}
