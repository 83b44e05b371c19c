import { posix } from "node:path";
import type { AstNode, ImportNode } from "../../../code/ast.ts";
import { submodule } from "../../../code/imports.ts";
import { PYTHON_FRAMEWORKS } from "../catalogue.ts";
import type { SourceFile } from "../project/files.ts";
import { evaluateNode } from "./evaluate.ts";
import { externalTerm, type Frame, type Interpreter, newFrame, spendSteps, writeBinding } from "./interpreter.ts";
import { member } from "./members.ts";
import { runStatements } from "./statements.ts";
import { ancestry, type Bindings, is, readBinding, type Struct, struct, type Value } from "./values.ts";

/** Follows a file's top level, once, and gives what it exports. */
export function loadModule(vm: Interpreter, path: string, isMain = false): Value {
  const loaded = vm.modules.get(path);
  if (loaded) return readBinding(loaded.props, "exports");
  const exports = struct();
  const module = struct([["exports", exports]]);
  vm.modules.set(path, module);
  const source = vm.project.files.sources.get(path);
  if (!source) return exports;
  const vars: Bindings = source.python
    ? exports.props.set("__name__", isMain ? "__main__" : path)
    : nodeGlobals(path, module, exports);
  // A module is loaded whole, whatever branch or request first asks for it.
  const { trace, undecided, unlikely, stack } = vm;
  Object.assign(vm, { trace: undefined, undecided: 0, unlikely: 0, stack: [], depth: vm.depth + 3 });
  const frame = newFrame(vm, source, { vars });
  for (const node of source.tree()) runStatements(frame, [node]);
  Object.assign(vm, { trace, undecided, unlikely, stack, depth: vm.depth - 3 });
  return readBinding(module.props, "exports");
}

/** Paths are given as if the project were the root of the disk. */
function nodeGlobals(path: string, module: Struct, exports: Struct): Bindings {
  const [__filename, __dirname] = [`/${path}`, posix.dirname(`/${path}`)];
  const meta = struct([
    ["url", __filename],
    ["dirname", __dirname],
  ]);
  return new Map<string, Value>(Object.entries({ module, exports, __filename, __dirname, "import.meta": meta }));
}

export function importNamed(vm: Interpreter, from: SourceFile, specifier: string): Value {
  const { imports } = vm.project;
  const path = imports.resolve(from, specifier);
  if (!from.python) return path ? loadModule(vm, path) : externalTerm(vm, specifier.replace(/^node:/, ""));
  const dot = specifier.lastIndexOf(".");
  const parent = dot > 0 && specifier[dot - 1] !== "." ? importNamed(vm, from, specifier.slice(0, dot)) : undefined;
  const name = specifier.slice(dot + 1);
  if (!path) return is("term", parent) ? member(vm, parent, name) : externalTerm(vm, specifier);
  const module = loadModule(vm, path);
  if (is("struct", parent) && !parent.props.has(name)) parent.props.set(name, module);
  return module;
}

export function importValue(frame: Frame, { from, bindings, exports, at }: ImportNode): Value {
  const { vm, source } = frame;
  const specifier = evaluateNode(frame, from);
  if (typeof specifier !== "string") {
    const message = "The imported module is computed at run time, so its routes may be listed as unregistered.";
    if (vm.live && !vm.trace) vm.project.files.warn("computed-import", message, source.locationAt(at));
    return undefined;
  }
  const module = importNamed(vm, source, specifier);
  const own = exports ? exportsOf(frame) : undefined;
  const table = own?.props ?? frame.scope.vars;
  for (const { imported, local } of bindings) {
    if (local === "*" && own) own.parents.push(module);
    else if (local === "*") takeAll(frame, module, specifier);
    else if (imported === "*") writeBinding(vm, table, local, module);
    else writeBinding(vm, table, local, binding(frame, module, specifier, imported));
  }
  return module;
}

function binding({ vm, source }: Frame, module: Value, specifier: string, name: string): Value | (() => Value) {
  const has = () => ancestry(module).some((one) => is("struct", one) && one.props.has(name));
  const inner = submodule(specifier, name);
  if (source.python && !has() && vm.project.imports.resolve(source, inner)) return importNamed(vm, source, inner);
  if (source.python && has() && is("struct", module)) return module.props.get(name);
  return link(() => (name === "default" && !has() ? module : member(vm, module, name)));
}

/** Two modules may each take a name from the other. */
function link(follow: () => Value): () => Value {
  let following = false;
  return () => {
    if (following) return undefined;
    following = true;
    const value = follow();
    following = false;
    return value;
  };
}

function takeAll({ vm, scope, source }: Frame, module: Value, specifier: string): void {
  spendSteps(vm, is("struct", module) ? module.props.size : 0, source.path);
  for (const [name, value] of is("struct", module) ? [...module.props] : [])
    if (!name.startsWith("_")) writeBinding(vm, scope.vars, name, value);
  if (!/^(flask|flask_login|sqlalchemy)$/.test(specifier)) return;
  for (const name of PYTHON_FRAMEWORKS.star_imports)
    if (!scope.vars.has(name)) writeBinding(vm, scope.vars, name, () => member(vm, module, name));
}

export function exportValue(frame: Frame, { name, value }: AstNode & { kind: "export" }): undefined {
  const held =
    value.kind === "name" && name !== "default" ? link(() => evaluateNode(frame, value)) : evaluateNode(frame, value);
  exportsOf(frame)?.props.set(name, held);
}

function exportsOf({ vm, source }: Frame): Struct | undefined {
  const exports = readBinding(vm.modules.get(source.path)?.props, "exports");
  return is("struct", exports) ? exports : undefined;
}
