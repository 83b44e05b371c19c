import { distinct, remember } from "../../../data/lists.ts";
import { invoke } from "../evaluate/calls.ts";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { type CallTerm, innerFunction, isCall, methodOf, receiverOf, termName } from "../evaluate/terms.ts";
import { flat, is, prop, stringOf, strings, type Term, type Value } from "../evaluate/values.ts";
import { autoloaded } from "./fastify-autoload.ts";
import { type AppRouter, type Framework, layerAt, methodsIn, routerAt, warnComputedPath } from "./router.ts";

const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];
/** A plugin may register itself. */
const MAX_CALLS = 100_000;

/** The log grows as plugins are followed, so each interpreter's log is read once, from where it was left. */
const readings = new WeakMap<
  Interpreter,
  { routers: Map<Value, AppRouter>; decorations: Map<string, Value>; next: number }
>();

// https://fastify.dev/docs/latest/Reference/Routes/
export const fastify: Framework = {
  name: "fastify",
  read(vm) {
    const reading = remember(readings, vm, () => ({ routers: new Map(), decorations: new Map(), next: 0 }));
    const { routers, decorations } = reading;
    for (; reading.next < vm.calls.length; reading.next++) {
      const term = vm.calls[reading.next] as CallTerm;
      const router = routers.get(receiverOf(term));
      if (/^fastify(\.[fF]astify)?\(\)$/.test(term.name)) routers.set(term, routerAt(term, fastify, true));
      if (!router) continue;
      routers.set(term, router);
      const [first, second] = term.call.args;
      const method = methodOf(term);
      if (method === "register" && routers.size < MAX_CALLS) register(vm, routers, router, term);
      else if (method === "decorate" && typeof first === "string") decorations.set(first, second);
      else if (method === "addHook" && HOOKS.includes(stringOf(first) ?? "")) router.hooks.push(second);
      else if (method === "route" || methodsIn([method]).length > 0) route(vm, router, term);
    }
    return distinct(routers.values());
  },
  serve(exchange, handler) {
    const { vm, request, response, next, run } = exchange;
    if (isCall(handler, "auth")) return fastify.serve?.(exchange, flat(handler.call.args[0])[0]);
    const decoration = is("term", handler) ? readings.get(vm)?.decorations.get(handler.key ?? "") : undefined;
    return run(decoration ?? handler, [request, response, next]);
  },
};

function route(vm: Interpreter, router: AppRouter, term: CallTerm): void {
  const { args } = term.call;
  const isFull = methodOf(term) === "route";
  const options = args[isFull ? 0 : 1];
  const path = stringOf(isFull ? (prop(options, "url") ?? prop(options, "path")) : args[0]);
  const handlers = [...HOOKS.flatMap((hook) => flat(prop(options, hook))), prop(options, "handler") ?? args.at(-1)];
  const methods = methodsIn(isFull ? strings(prop(options, "method")) : [methodOf(term)]);
  if (path === undefined) warnComputedPath(vm, term);
  else router.layers.push({ ...layerAt(term, path, handlers), methods });
}

function register(vm: Interpreter, routers: Map<Value, AppRouter>, parent: AppRouter, term: CallTerm): void {
  const [given, options] = term.call.args;
  const below = (prefix: string) => {
    const router = routerAt(term, fastify, false);
    parent.layers.push({ ...layerAt(term, prefix, []), router });
    return router;
  };
  const apply = (plugin: Value, router: AppRouter) => {
    const body = innerFunction(plugin);
    const instance: Term = { is: "term", name: "fastify()" };
    routers.set(instance, router);
    if (body) invoke(vm, body, [instance, options]);
  };
  const plugins = /^(@fastify\/|fastify-)autoload/.test(termName(given))
    ? autoloaded(vm, options)
    : [{ exported: given, prefix: stringOf(prop(options, "prefix")) ?? "", hooks: [] }];
  for (const { exported, prefix, hooks } of plugins) {
    const plugin = prop(exported, "default") ?? exported;
    if (!innerFunction(plugin)) continue;
    // fastify-plugin lets a plugin act on its parent, and takes no prefix.
    const router = termName(plugin).startsWith("fastify-plugin") ? parent : below(prefix);
    for (const hook of router === parent ? [] : hooks) apply(prop(hook, "default") ?? hook, router);
    apply(plugin, router);
  }
}
