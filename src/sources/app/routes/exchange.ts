import { callValue } from "../evaluate/calls.ts";
import { evaluateNode } from "../evaluate/evaluate.ts";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { newFrame } from "../evaluate/interpreter.ts";
import { stringOf, type Term, type Value } from "../evaluate/values.ts";
import type { SourceFile } from "../project/files.ts";
import type { ChainEntry, Endpoint, HttpExchange } from "./router.ts";

const REQUEST = /^((flask|quart)\.)?request(\.(req|request|nextUrl|url))?$/;

export function newExchange(vm: Interpreter, endpoint: Endpoint): HttpExchange {
  const source = vm.project.files.sources.get(endpoint.layer.file) as SourceFile;
  const frame = newFrame(vm, source);
  const [request, response, next] = ["request", "response", "next"].map(
    (name): Term => ({ is: "term", name, key: name }),
  );
  return {
    vm,
    endpoint,
    request,
    response,
    next,
    run: (handler, args, named = new Map()) => callValue(frame, handler, { args, named, at: 0 }),
    declared({ node, scope, source }, index) {
      const [fallback, annotation] = [node.params[index]?.fallback, node.params[index]?.annotation].map(
        (part) => part && evaluateNode({ ...frame, source, scope }, part),
      );
      return { fallback, annotation };
    },
  };
}

export function runHandler(exchange: HttpExchange, handler: Value): Value {
  const { framework } = exchange.endpoint;
  const { run, request, response, next } = exchange;
  return framework.serve ? framework.serve(exchange, handler) : run(handler, [request, response, next]);
}

/** What is known of the request: its method and where it is going. */
export function requestValue(exchange: HttpExchange, link: ChainEntry | undefined, term: Term): Value {
  const { method, path, layer, framework } = exchange.endpoint;
  const resolved = framework.resolveTerm?.(exchange, term);
  if (resolved !== undefined) return resolved;
  if (term.call || !REQUEST.test(term.of?.name ?? "")) return undefined;
  if (term.key === "method") return method === "ALL" ? undefined : method;
  if (term.key === "endpoint") return layer.endpoint;
  if (/^(originalUrl|pathname|path_info)$/.test(term.key ?? "")) return path;
  if (term.key !== "path" && (term.key !== "url" || !/express|fastify|koa|nestjs/.test(framework.name)))
    return undefined;
  return framework.name === "express" ? path.slice(link?.base.replace(/\/?\*?$/, "").length) || "/" : path;
}

/** Guards often answer a browser in one way and a script in another. Either is a refusal, so the request asks for JSON. */
export function acceptHeaderValue(term: Term): Value {
  const key = term.call ? stringOf(term.call.args[0]) : undefined;
  const name = term.name.replace(/\.(get|header)\(\)$/, `.${key}`);
  if (/^(flask\.)?request\.(headers\.)?accept$/i.test(name)) return "application/json";
  if (/^(flask\.)?request\.(headers\.)?x-requested-with$/i.test(name)) return "XMLHttpRequest";
  if (name === "request.accepts()") return term.call?.args.length === 1 && key ? key.includes("json") : undefined;
  return name === "request.xhr" || undefined;
}
