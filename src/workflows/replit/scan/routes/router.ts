import { call } from "../evaluate/calls.ts";
import type { Machine } from "../evaluate/machine.ts";
import { type Called, type Closure, placeOf, type Term, type Value } from "../evaluate/values.ts";
import type { ApiRoute, Place } from "../report.ts";

export type Method = ApiRoute["method"];

export const METHODS: Method[] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ALL"];

/** An app, a router, a blueprint or a list of URL patterns. */
export interface Router extends Place {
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
export interface Layer extends Place {
  path: string;
  handlers: Value[];
  methods?: Method[];
  router?: Router;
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
export interface Link {
  handler: Value;
  base: string;
}

/** A route with its whole path, and all that a request passes on its way there. */
export interface Endpoint {
  method: Method;
  path: string;
  chain: Link[];
  layer: Layer;
  framework: Framework;
  live: boolean;
}

/** Stand-ins for what a handler is given. */
export interface Exchange {
  machine: Machine;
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
  read(machine: Machine): Router[];
  /** Gives a request to one handler. Without it, the arguments are Express's. */
  serve?(exchange: Exchange, handler: Value): Value;
  /** What the framework answers when a handler asks it something. Undefined when that is not known. */
  knows?(exchange: Exchange, term: Term): Value;
}

export function methodsIn(names: string[]): Method[] {
  return METHODS.filter((method) => names.some((name) => name.toUpperCase() === method));
}

export function routerAt(term: Called, framework: Framework, isApp: boolean, prefix = ""): Router {
  return {
    framework,
    isApp,
    live: term.call.live,
    prefix,
    layers: [],
    hooks: [],
    label: term.label,
    ...placeOf(term.call),
  };
}

export function layerAt({ call }: Called, path: string, handlers: Value[]): Layer {
  return { path, handlers, live: call.live, unlikely: call.unlikely, ...placeOf(call) };
}

export function warnOfPath(machine: Machine, term: Called): void {
  const message =
    "The path of this route or mount is decided as the app runs, so routes here are missing or lack a prefix.";
  if (term.call.live) machine.project.files.warnings.push({ code: "computed-path", message, ...placeOf(term.call) });
}

export function joinPaths(start: string, end: string): string {
  return start === "" || end === "" ? start + end : `${start.replace(/\/$/, "")}/${end.replace(/^\//, "")}`;
}

/** A view as it is once these decorators have been put on it. */
export function decorated(machine: Machine, { call: { source, at } }: Called, decorators: Value[], view: Value): Value {
  const frame = { machine, source, scope: { vars: new Map() }, steps: 0, doubt: 0 };
  return decorators.reduce((inner, decorator) => call(frame, decorator, { args: [inner], named: new Map(), at }), view);
}
