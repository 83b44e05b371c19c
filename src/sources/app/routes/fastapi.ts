import { construct } from "../evaluate/calls.ts";
import { member } from "../evaluate/members.ts";
import { argument, type CallTerm, innerFunction, isCall, methodOf, receiverOf, termName } from "../evaluate/terms.ts";
import { ABSENT, type Closure, flat, is, prop, stringOf, strings, type Value } from "../evaluate/values.ts";
import {
  type AppRouter,
  type Framework,
  type HttpExchange,
  layerAt,
  methodsIn,
  routerAt,
  warnComputedPath,
} from "./router.ts";

const DEPENDS = /^fastapi\.(params\.)?(Depends|Security)\(\)$/;

// https://fastapi.tiangolo.com/tutorial/bigger-applications/
export const fastapi: Framework = {
  name: "fastapi",
  read(vm) {
    const routers = new Map<Value, AppRouter>();
    for (const term of vm.calls) {
      const made = /^fastapi\.(?:routing\.)?(FastAPI|APIRouter)\(\)$/.exec(term.name)?.[1];
      if (made)
        routers.set(term, {
          ...routerAt(term, fastapi, made === "FastAPI", stringOf(argument(term, "prefix"))),
          hooks: dependencies(term),
        });
      const declaration = isCall(term.of) ? term.of : term;
      const router = routers.get(receiverOf(declaration));
      if (!router) continue;
      const method = methodOf(declaration);
      const [first, second] = term.call.args;
      const child = routers.get(method === "mount" ? second : (first ?? argument(term, "router")));
      if (child && /^(include_router|mount)$/.test(method)) {
        const prefix = stringOf(method === "mount" ? first : argument(term, "prefix"));
        if (prefix === undefined && term.call.named.has("prefix")) warnComputedPath(vm, term);
        router.layers.push({ ...layerAt(term, prefix ?? "", dependencies(term)), router: child });
      } else if (method === "middleware" && declaration !== term) router.hooks.push(first);
      else if (method === "add_middleware" && is("struct", first) && prop(first, "dispatch"))
        router.hooks.push(member(vm, construct(vm, first, { ...term.call, args: [undefined] }), "dispatch"));
      else if (declaration !== term || method === "add_api_route") {
        const listed = methodsIn(strings(argument(declaration, "methods")));
        const methods = /^(add_)?(api_)?route$/.test(method)
          ? listed.length > 0
            ? listed
            : methodsIn(["get"])
          : methodsIn([method]);
        const path = stringOf(argument(declaration, "path", 0));
        const handlers = [...dependencies(declaration), declaration === term ? argument(term, "endpoint", 1) : first];
        if (methods.length > 0 && path === undefined) warnComputedPath(vm, declaration);
        else if (methods.length > 0)
          router.layers.push({
            ...layerAt(declaration, path ?? "", handlers),
            methods,
            returns: argument(declaration, "response_model"),
          });
      }
    }
    return [...routers.values()];
  },
  serve: (exchange, handler) => resolve(exchange, handler, 0),
};

function dependencies(term: CallTerm): Value[] {
  return flat(argument(term, "dependencies"));
}

/** Calls a handler or a dependency as FastAPI does: its own dependencies first. */
function resolve(exchange: HttpExchange, given: Value, depth: number): Value {
  const handler = isCall(given) && DEPENDS.test(given.name) ? argument(given, "dependency", 0) : given;
  const callable = is("struct", handler) && !handler.class ? member(exchange.vm, handler, "__call__") : handler;
  const closure = innerFunction(callable);
  if (depth > 12) return undefined;
  if (!closure)
    return isCall(handler) && argument(handler, "auto_error") === false ? ABSENT : exchange.run(callable, []);
  const skipped = closure.self === undefined ? 0 : 1;
  const args = closure.node.params
    .slice(skipped)
    .map((_, index) => argumentFor(exchange, closure, index + skipped, depth));
  return exchange.run(callable, args);
}

function argumentFor(exchange: HttpExchange, closure: Closure, index: number, depth: number): Value {
  const { vm, request, next } = exchange;
  const { target } = closure.node.params[index] ?? {};
  const name = target?.kind === "name" ? target.name : "";
  const { fallback, annotation } = exchange.declared(closure, index);
  const isAnnotated = isCall(annotation) && annotation.name.endsWith("Annotated()");
  const [type, ...markers] = isAnnotated ? annotation.call.args : [annotation];
  const marker = [fallback, ...markers].find((one) => termName(one).startsWith("fastapi."));
  if (DEPENDS.test(termName(marker))) return resolve(exchange, marker, depth + 1);
  if (name === "call_next") return next;
  if (name === "request" && !is("struct", type)) return request;
  if (/\.Request$/.test(termName(type))) return request;
  if (/\.(Response|BackgroundTasks)$/.test(termName(type))) return undefined;
  const part =
    /\.(Header|Cookie|Form|File|Body)\(\)$/.exec(termName(marker))?.[1] ??
    (termName(type).endsWith("UploadFile") ? "File" : "");
  if (is("struct", type) && type.class) return exchange.run(member(vm, request, "parse_as"), [type]);
  const holder = { Header: "headers", Cookie: "cookies", Form: "form", File: "files", Body: "body" }[part] ?? "query";
  const key = (isCall(marker) && stringOf(argument(marker, "alias"))) || name;
  const value = member(vm, member(vm, request, holder), key);
  return is("term", value) && type ? exchange.run(type, [value]) : value;
}
