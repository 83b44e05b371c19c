import { type Interpreter, STEPS_PER_HANDLER, spendSteps } from "../evaluate/interpreter.ts";
import { type CallTerm, isCall, methodOf, receiverOf, termName } from "../evaluate/terms.ts";
import { flat, is, prop, stringOf, strings, type Value } from "../evaluate/values.ts";
import { type AppRouter, type Framework, joinPaths, layerAt, methodsIn, routerAt, warnComputedPath } from "./router.ts";

interface Dialect {
  name: string;
  app: RegExp;
  router?: RegExp;
}

/** A router, and the path that calls on it start from, as after `route("/a")` or `basePath("/a")`. */
interface Handle {
  router: AppRouter;
  base: string;
  isRoute?: boolean;
  /** In Hono, a chained call with no path takes the one before. */
  last?: string | undefined;
}

// https://expressjs.com/en/guide/routing.html
export const express = chained({
  name: "express",
  app: /^(express|express-ws\(\)\.app)\(\)$/,
  router: /^(express\.Router|express-promise-router)\(\)$/,
});
// https://hono.dev/docs/api/routing
export const hono = chained({ name: "hono", app: /^(hono(\/\w+)?\.Hono|@hono\/zod-openapi\.OpenAPIHono)\(\)$/ });
// https://github.com/koajs/router/blob/master/API.md
export const koa = chained({ name: "koa", app: /^koa\(\)$/, router: /^(koa-router|@koa\/router)(\.Router)?\(\)$/ });

/** Frameworks in which routes and middleware are method calls on a router, and apply in order. */
function chained(dialect: Dialect): Framework {
  const framework: Framework = {
    name: dialect.name,
    read(vm) {
      const handles = new Map<Value, Handle>();
      const routers: AppRouter[] = [];
      for (const term of vm.calls) {
        const isApp = dialect.app.test(term.name);
        const handle = handles.get(receiverOf(term));
        if (isApp || dialect.router?.test(term.name)) {
          const router = routerAt(term, framework, isApp, stringOf(prop(term.call.args[0], "prefix")));
          handles.set(term, { router, base: "" });
          routers.push(router);
        } else if (handle) handles.set(term, apply(vm, handle, term, handles));
      }
      return routers;
    },
  };
  return framework;
}

function apply(vm: Interpreter, handle: Handle, term: CallTerm, handles: Map<Value, Handle>): Handle {
  const { router, base, isRoute } = handle;
  const method = methodOf(term).replace(/^del$/, "delete");
  const isHonoOn = method === "on" && router.framework.name === "hono";
  const [first, ...rest] = isHonoOn ? term.call.args.slice(1) : term.call.args;
  const methods = isHonoOn ? methodsIn(strings(term.call.args[0])) : methodsIn([method]);
  const paths = strings(first);
  const handlers = (paths.length > 0 ? rest : [first, ...rest]).flatMap((one) => flat(one));
  spendSteps(vm, STEPS_PER_HANDLER * paths.length * handlers.length, term.call.source.path);
  const add = (path: string, more: object, given = handlers) =>
    router.layers.push({ ...layerAt(term, joinPaths(base, path), given), ...more });
  if (method === "prefix") router.prefix = paths[0] ?? "";
  else if (method === "basePath" || (method === "route" && rest.length === 0))
    return { router, base: joinPaths(base, paths[0] ?? ""), isRoute: method === "route" };
  else if (method === "use" || method === "route") {
    if (first === undefined && handlers.some((one) => handles.has(one)) && rest.length === 1)
      warnComputedPath(vm, term);
    for (const path of paths.length > 0 ? paths : [""]) {
      for (const one of handlers) {
        const [below, inner] = isCall(one) && one.name === "koa-mount()" ? one.call.args : ["", one];
        add(
          joinPaths(path, stringOf(below) ?? ""),
          { router: handles.get(inner)?.router },
          handles.has(inner) ? [] : [inner],
        );
      }
    }
  } else if (method === "openapi") {
    const spec = isCall(first) ? first.call.args[0] : first;
    add(stringOf(prop(spec, "path")) ?? "", { methods: methodsIn(strings(prop(spec, "method"))) }, [
      ...flat(prop(spec, "middleware")),
      ...rest,
    ]);
  } else if (methods.length > 0 && isRoute) add("", method === "all" && handlers.every(takesNext) ? {} : { methods });
  else if (methods.length > 0 && handle.last && paths.length === 0 && typeof first === "object")
    add(handle.last, { methods });
  else if (methods.length > 0 && rest.length > 0) {
    // Koa's router lets a name come before the path.
    const named = router.framework.name === "koa" && typeof rest[0] === "string" ? [rest[0]] : paths;
    if (named.length === 0 && termName(first) !== "RegExp()") warnComputedPath(vm, term);
    for (const path of named)
      add(path, method === "all" && path.endsWith("*") && handlers.every(takesNext) ? {} : { methods });
    if (router.framework.name === "hono") return { ...handle, last: named[0] };
  }
  return handle;
}

function takesNext(handler: Value): boolean {
  return is("closure", handler) && handler.node.params.length === 3;
}
