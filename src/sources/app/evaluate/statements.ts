import { type AstNode, nodesOfKind } from "../../../code/ast.ts";
import { distinct, remember } from "../../../data/lists.ts";
import { assign, evaluateNode } from "./evaluate.ts";
import { type Frame, inUndecidedBranch, writeBinding } from "./interpreter.ts";
import { member, scopeOf } from "./members.ts";
import { toBoolean, truthiness } from "./operators.ts";
import { ABSENT, is, readBinding, type Value } from "./values.ts";

type Flow = "next" | "continue" | "exit";

const MAX_STEPS = 200_000;

export function runStatements(frame: Frame, nodes: AstNode[]): Flow {
  const { trace } = frame.vm;
  for (const node of nodes) {
    const flow = step(frame, node);
    if (trace && (trace.thrown || trace.fuel < 0)) return "exit";
    if (flow !== "next") return flow;
  }
  return "next";
}

function step(frame: Frame, node: AstNode): Flow {
  const { vm } = frame;
  switch (node.kind) {
    case "block":
      return runStatements(frame, node.items);
    case "if":
      return branch(frame, node);
    case "try":
      return tryStatement(frame, node);
    case "loop":
      return loop(frame, node);
    case "continue":
      return "continue";
    case "return": {
      const value = evaluateNode(frame, node.value);
      vm.trace?.onReturn?.(value);
      if (vm.undecided > frame.undecided) frame.maybe = [...(frame.maybe ?? []).slice(-8), value];
      else frame.result = vm.trace?.dueToAbsence && value !== undefined && !value ? ABSENT : value;
      return "exit";
    }
    case "throw":
      evaluateNode(frame, node.value);
      // An app that throws as it starts, because a variable is unset, is read as if it had the variable.
      if (!vm.trace) return "next";
      if (frame.maybe && !vm.trace.dueToAbsence && vm.trace.skipsThrow?.()) return "exit";
      vm.trace.thrown ||= vm.undecided === 0;
      return "exit";
    default:
      evaluateNode(frame, node);
      return "next";
  }
}

function branch(frame: Frame, { test, yes, no }: AstNode & { kind: "if" }): Flow {
  const { vm } = frame;
  const { trace } = vm;
  const known = truthiness(vm, evaluateNode(frame, test));
  const why = is("assumed", known) ? known.why : undefined;
  if (known === undefined || (why === "setting" && !trace)) {
    if (trace) Object.assign(trace, { dueToAbsence: false, foundAbsent: false });
    const first = inUndecidedBranch(vm, () => runStatements(frame, yes), toBoolean(known) === false);
    // A request that did not leave by the first arm goes on by the second.
    if (trace) trace.foundAbsent = false;
    if (trace && (first === "exit" || yes.some(callsNext))) return runStatements(frame, no);
    const second = inUndecidedBranch(vm, () => runStatements(frame, no), toBoolean(known) === true);
    if (trace) Object.assign(trace, { dueToAbsence: false, foundAbsent: false });
    return first === second ? first : "next";
  }
  const [taken, passed] = toBoolean(known) ? [yes, no] : [no, yes];
  if (!trace || why !== "absence") return runStatements(frame, taken);
  const before = trace.dueToAbsence;
  trace.dueToAbsence = true;
  const flow = runStatements(frame, taken);
  if (flow !== "next") return flow;
  trace.dueToAbsence = before || passed.some(leaves);
  if (vm.undecided === 0) markUnfilled(frame, passed);
  return flow;
}

const filledIn = new WeakMap<AstNode[], string[]>();

/** A variable that is still empty, because only a credential would have filled it, is as absent as that. */
function markUnfilled({ vm, scope }: Frame, passed: AstNode[]): void {
  const names = remember(filledIn, passed, () =>
    distinct(
      nodesOfKind(passed, "assign").flatMap(({ declares, target }) =>
        !declares && target.kind === "name" ? target.name : [],
      ),
    ),
  );
  for (const name of names) {
    const holder = scopeOf(scope, name);
    const held = holder?.parent && readBinding(holder.vars, name);
    if (holder && (held === null || held === false || held === "")) writeBinding(vm, holder.vars, name, ABSENT);
  }
}

function leaves(node: AstNode): boolean {
  if (node.kind === "if") return node.yes.some(leaves) || node.no.some(leaves);
  return node.kind === "try" ? node.body.some(leaves) : node.kind === "return";
}

function callsNext(node: AstNode): boolean {
  return node.kind === "call" && node.callee.kind === "name" && node.callee.name === "next";
}

function tryStatement(frame: Frame, { body, handler, after }: AstNode & { kind: "try" }): Flow {
  const { vm } = frame;
  let flow = runStatements(frame, body);
  if (!vm.trace) inUndecidedBranch(vm, () => runStatements(frame, handler), true);
  else if (vm.trace.thrown && handler.length > 0) {
    vm.trace.thrown = false;
    flow = runStatements(frame, handler);
  }
  if (!vm.trace?.thrown) runStatements(frame, after);
  return flow;
}

function loop(frame: Frame, { target, over, body }: AstNode & { kind: "loop" }): Flow {
  const { vm, scope } = frame;
  const whole = evaluateNode(frame, over);
  const pass = (item: Value) => {
    if (!frame.source.python) frame.scope = { vars: new Map(), parent: scope };
    assign(frame, target, item, true);
    const flow = runStatements(frame, body);
    frame.scope = scope;
    return flow;
  };
  if (whole === ABSENT) return "next";
  if (!is("list", whole) || whole.items.length === 0) inUndecidedBranch(vm, () => pass(member(vm, whole, "0")));
  else for (const item of [...whole.items]) if (frame.steps < MAX_STEPS && pass(item) === "exit") return "exit";
  return "next";
}
