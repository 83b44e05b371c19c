import {
  type AstNode,
  accessPath,
  type CallNode,
  calleeName,
  childNodes,
  type FunctionNode,
  type NodeOf,
  stringValue,
} from "../../../code/ast.ts";
import { entryIn } from "../../../data/values.ts";
import { moduleShape, SHAPES, type Shape } from "./shapes.ts";

/** Each pass carries a value one step further back in the file: into a function above its call, or into state. */
const PASSES = 4;
const PROMISE_METHODS = ["then", "catch", "finally"];

/** What is known of an expression: its shape, the literal that it stands for, or the function or state that it feeds. */
export interface Traced extends Shape {
  members?: Record<string, Traced>;
  written?: AstNode;
  feeds?: AstNode;
}

interface Scope {
  variables: Map<string, Traced | undefined>;
  outer: Scope | undefined;
}

/** Follows Amplify's values through one file's variables, callbacks, functions and React state. */
export function traceShapes(nodes: AstNode[]): Trace {
  const trace = new Trace();
  for (let pass = 0; pass < PASSES; pass++) trace.run(nodes);
  return trace;
}

export class Trace {
  readonly values = new Map<AstNode, Traced | undefined>();
  /** Each read of a member, by name, by destructuring or by an import, from a value whose shape is known. */
  reads: { owner: Shape; key: string; node: AstNode }[] = [];
  /** What each function or state was given on the pass before. One that is given different things is unknown. */
  private inputs = new Map<AstNode, Traced | undefined>();
  private nextInputs = new Map<AstNode, Traced | undefined>();
  private readonly scopes = new Map<AstNode[], Scope>();
  private scope: Scope = { variables: new Map(), outer: undefined };
  private returned: (Traced | undefined)[] = [];

  run(nodes: AstNode[]): void {
    [this.inputs, this.nextInputs, this.reads] = [this.nextInputs, new Map(), []];
    this.block(nodes);
  }

  /** A scope outlives its pass, so that a hoisted function sees what is declared below it. */
  private block(nodes: AstNode[], enter?: () => void): undefined {
    const outer = this.scope;
    this.scope = this.scopes.get(nodes) ?? { variables: new Map(), outer };
    this.scopes.set(nodes, this.scope);
    enter?.();
    for (const node of nodes) this.visit(node);
    this.scope = outer;
  }

  private scopeOf(name: string): Scope | undefined {
    let scope: Scope | undefined = this.scope;
    while (scope && !scope.variables.has(name)) scope = scope.outer;
    return scope;
  }

  private visit(node: AstNode): Traced | undefined {
    const value = this.evaluate(node);
    this.values.set(node, value);
    return value;
  }

  private evaluate(node: AstNode): Traced | undefined {
    switch (node.kind) {
      case "name":
        return this.scopeOf(node.name)?.variables.get(node.name);
      case "member":
        this.visit(node.key);
        return this.read(this.visit(node.object), stringValue(node.key), node);
      case "call":
        return this.call(node);
      case "function":
        return this.function(node);
      case "import":
        return this.import(node);
      case "assign":
        return void this.bind(node.target, this.visit(node.value), node.declares);
      case "return":
        this.visit(node.value);
        if (node.value.kind !== "literal") this.returned.push(this.values.get(node.value));
        return undefined;
      case "if":
        this.visit(node.test);
        return this.block(node.yes) ?? this.block(node.no);
      case "try":
        return this.block(node.body) ?? this.block(node.handler) ?? this.block(node.after);
      case "loop":
        this.visit(node.over);
        return this.block(node.body, () => this.bind(node.target, undefined, true));
      case "class":
        return this.block(node.body);
      default:
        for (const child of childNodes(node)) this.visit(child);
        if (node.kind === "element")
          for (const child of node.children) this.offer(child, this.scopeOf(node.tag)?.variables.get(node.tag));
        return ["string", "template", "object", "list"].includes(node.kind) ? { written: node } : undefined;
    }
  }

  private read(owner: Traced | undefined, key: string | undefined, node: AstNode): Traced | undefined {
    if (key === undefined) return undefined;
    if (owner) this.reads.push({ owner, key, node });
    return entryIn(owner?.members, key) ?? entryIn(SHAPES.unknown.members, key);
  }

  private import(node: NodeOf<"import">): Shape | undefined {
    const module = moduleShape(stringValue(node.from) ?? "");
    for (const { imported, local } of node.bindings)
      this.scope.variables.set(local, imported === "*" ? module : module && this.read(module, imported, node));
    return module;
  }

  private bind(target: AstNode, value: Traced | undefined, declares: boolean): void {
    if (target.kind === "name")
      ((!declares && this.scopeOf(target.name)) || this.scope).variables.set(target.name, value);
    else if (target.kind === "binary") this.bind(target.left, value, declares);
    else if (target.kind === "spread") this.bind(target.value, undefined, declares);
    else if (target.kind === "object")
      for (const { key, value: inner } of target.entries)
        this.bind(inner, key && this.read(value, stringValue(key), key), declares);
    else if (target.kind === "list")
      for (const [index, item] of target.items.entries()) this.bind(item, value?.members?.[index], declares);
  }

  private function(node: FunctionNode): Traced {
    const outer = this.returned;
    this.returned = [];
    this.block(node.body, () => {
      for (const [index, { target }] of node.params.entries())
        this.bind(target, index === 0 ? this.inputs.get(node) : undefined, true);
    });
    const [first, ...others] = this.returned;
    this.returned = outer;
    return { feeds: node, written: node, returns: others.every((other) => other === first) ? first : undefined };
  }

  private call(node: CallNode): Traced | undefined {
    const callee = this.visit(node.callee);
    const args = node.args.map((arg) => this.visit(arg));
    const [name, [first]] = [calleeName(node), args];
    if (name === "useState") return { members: { 0: this.inputs.get(node) ?? {}, 1: { feeds: node } } };
    if (name === "useCallback") return first;
    if (name === "useMemo") return first?.returns;
    if (accessPath(node.callee) === "Promise.all" && node.args[0]?.kind === "list")
      return { members: Object.fromEntries(node.args[0].items.map((item, at) => [at, this.values.get(item) ?? {}])) };
    if (node.callee.kind === "member" && PROMISE_METHODS.includes(name)) {
      const settled = this.values.get(node.callee.object);
      if (name !== "then") return settled;
      this.feed(first, settled?.promise ? undefined : settled);
      return first?.returns;
    }
    if (node.args[0] && node.args[0].kind !== "literal") this.feed(callee, first);
    const channel = entryIn(callee?.channels, stringValue(first?.written) ?? "");
    for (const [index, arg] of node.args.entries()) this.offer(arg, (index === 1 && channel) || callee?.takes?.[index]);
    return callee?.returns;
  }

  /** Tells a callback, or those in an object, what Amplify will pass. */
  private offer(node: AstNode, place: Shape | undefined): void {
    if (!place) return;
    const value = this.values.get(node);
    if (place.passes) this.feed(value, place.passes);
    if (value?.written?.kind !== "object") return;
    for (const { key, value: inner } of value.written.entries)
      this.offer(inner, entryIn(place.members, stringValue(key) ?? ""));
  }

  private feed(receiver: Traced | undefined, value: Traced | undefined): void {
    const target = receiver?.feeds;
    if (!target || stringValue(value?.written) === "") return;
    const differs = this.nextInputs.has(target) && this.nextInputs.get(target) !== value;
    this.nextInputs.set(target, differs ? undefined : value);
  }
}

export function isPromiseMethod(key: string): boolean {
  return PROMISE_METHODS.includes(key);
}
