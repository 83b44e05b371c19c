import type { FileLine } from "../../../project/location.ts";
import { callValue } from "../evaluate/calls.ts";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { newFrame } from "../evaluate/interpreter.ts";
import { type CallTerm, locationOf } from "../evaluate/terms.ts";
import type { Closure, Term, Value } from "../evaluate/values.ts";
import type { ApiRoute } from "../report.ts";

export type Method = ApiRoute["method"];

export const METHODS: Method[] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ALL"];

/** An app, a router, a blueprint or a list of URL patterns. */
export interface AppRouter extends FileLine {
  framework: Framework;
  isApp: boolean;
  live: boolean;
  prefix: string;
  layers: Layer[];
  /** Run before each route below it, wherever they were declared. */
  hooks: Value[];
  label?: string | undefined;
}

/** A route has methods, and a mount has a router. With neither, it is middleware for the routes that come after it. */
export interface Layer extends FileLine {
  path: string;
  handlers: Value[];
  methods?: Method[];
  router?: AppRouter;
  /** It takes the place of the mounted router's own prefix. */
  replacesPrefix?: boolean;
  /** What Flask or Django calls the route. */
  endpoint?: string | undefined;
  /** The declared type of the response. */
  returns?: Value;
  /** What NestJS's decorators say of the route, for its guards. */
  metadata?: Map<Value, Value>;
  live: boolean;
  unlikely?: boolean;
}

/** A handler, and the part of the path that is taken off before it sees the request. */
export interface ChainEntry {
  handler: Value;
  base: string;
}

/** A route with its whole path, and all that a request passes on its way there. */
export interface Endpoint {
  method: Method;
  path: string;
  chain: ChainEntry[];
  layer: Layer;
  framework: Framework;
  live: boolean;
}

/** Placeholders for a handler's arguments. */
export interface HttpExchange {
  vm: Interpreter;
  endpoint: Endpoint;
  request: Value;
  response: Value;
  next: Value;
  /** Runs a handler with these arguments. */
  run(handler: Value, args: Value[], named?: Map<string, Value>): Value;
  /** The value of a parameter's default or annotation. */
  declared(closure: Closure, index: number): { fallback: Value; annotation: Value };
}

export interface Framework {
  name: string;
  /** Finds its routers in what the app did as it started. */
  read(vm: Interpreter): AppRouter[];
  /** Gives a request to one handler. Without it, the arguments are Express's. */
  serve?(exchange: HttpExchange, handler: Value): Value;
  /** The value of a framework's property or call during a request. Undefined when that is not known. */
  resolveTerm?(exchange: HttpExchange, term: Term): Value;
}

export function methodsIn(names: string[]): Method[] {
  return METHODS.filter((method) => names.some((name) => name.toUpperCase() === method));
}

export function routerAt(term: CallTerm, framework: Framework, isApp: boolean, prefix = ""): AppRouter {
  return {
    framework,
    isApp,
    live: term.call.live,
    prefix,
    layers: [],
    hooks: [],
    label: term.label,
    ...locationOf(term.call),
  };
}

export function layerAt({ call }: CallTerm, path: string, handlers: Value[]): Layer {
  return { path, handlers, live: call.live, unlikely: call.unlikely, ...locationOf(call) };
}

export function warnComputedPath(vm: Interpreter, term: CallTerm): void {
  const message =
    "The path of this route or mount is computed at run time, so routes here are missing or lack a prefix.";
  if (term.call.live) vm.project.files.warn("computed-path", message, locationOf(term.call));
}

export function joinPaths(start: string, end: string): string {
  return start === "" || end === "" ? start + end : `${start.replace(/\/$/, "")}/${end.replace(/^\//, "")}`;
}

/** A view as it is once these decorators have been put on it. */
export function decorated(vm: Interpreter, { call }: CallTerm, decorators: Value[], view: Value): Value {
  const apply = (inner: Value, decorator: Value) =>
    callValue(newFrame(vm, call.source), decorator, { args: [inner], named: new Map(), at: call.at });
  return decorators.reduce(apply, view);
}
