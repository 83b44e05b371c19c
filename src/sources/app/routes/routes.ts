import { distinct, distinctBy, sortedBy } from "../../../data/lists.ts";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { type ApiRoute, type Field, locationKey, type Table } from "../report.ts";
import { flatten } from "./flatten.ts";
import { type Guard, guardOf, handlerName } from "./guard.ts";
import type { AppRouter, Endpoint } from "./router.ts";
import { shapeOf } from "./shape.ts";

/** These catch whatever is left, to serve the front end or say that nothing is there. */
const FALLBACK = /(^|\/)(\*\w*|\{\/?\*\w+\}|\(\.\*\))$/;
/** A bot's webhook often has its token for a path. */
const TOKEN = /\d{6,12}:[\w-]{30,}|(?<![a-z\d])(?=[a-z]{0,31}\d)[a-z\d]{32,}/gi;
const PARAMETER = /<(?:(\w+)(?:\([^>]*\))?:)?(\w+)>|\{(\w+)(?::\w+)?\}|\[{1,2}(?:\.{3})?([\w-]+)\]|:(\w+)/g;

export function listRoutes(
  vm: Interpreter,
  routers: AppRouter[],
  tables: Table[] | undefined,
): { live: ApiRoute[]; unregistered: ApiRoute[]; guardsReadSession: boolean } {
  const mounted = new Set(
    routers.flatMap((outer) => outer.layers.map(({ router, live }) => live && router !== outer && router)),
  );
  const reached = new Set<AppRouter>();
  const endpoints = routers
    .filter((router) => router.isApp && router.live && !mounted.has(router))
    .flatMap((app) => flatten(vm, app, reached));
  const inner = new Set(routers.flatMap(({ layers }) => layers.map(({ router }) => router)));
  const unmounted = routers
    .filter((router) => !reached.has(router) && !inner.has(router))
    .flatMap((router) => flatten(vm, router, reached));
  const all = [...endpoints, ...unmounted].filter(
    ({ path, method }) =>
      !FALLBACK.test(path) || (method !== "OPTIONS" && path.replace(FALLBACK, "").replace(/^\/api$/, "") !== ""),
  );
  const guards: Guard[] = [];
  const describe = (chosen: Endpoint[], keyOf: (endpoint: Endpoint) => string) => {
    // Of two with one address, the first answers, unless production would not register it.
    const first = distinctBy(
      sortedBy(chosen, ({ layer }) => (layer.unlikely ? "b" : "a")),
      keyOf,
    );
    return sortedBy(
      first.map((endpoint) => {
        const guard = guardOf(vm, endpoint);
        if (guard && endpoint.live) guards.push(guard);
        return routeOf(vm, endpoint, guard, tables);
      }),
      locationKey,
    );
  };
  const address = ({ method, path }: Endpoint) => `${method} ${path.replace(PARAMETER, ":").replace(/\/$/, "")}`;
  const live = all.filter((endpoint) => endpoint.live);
  const declared = new Set(live.map(({ layer }) => locationKey(layer)));
  const dead = all.filter(({ live, layer }) => !live && !declared.has(locationKey(layer)));
  return {
    live: describe(live, address),
    unregistered: describe(dead, (endpoint) => endpoint.layer.file + address(endpoint)),
    guardsReadSession: guards.filter(({ readsSession }) => readsSession).length > guards.length / 2,
  };
}

function routeOf(vm: Interpreter, endpoint: Endpoint, guard: Guard | undefined, tables: Table[] | undefined): ApiRoute {
  const { method, layer, framework, chain } = endpoint;
  const written = /express|hono|koa|fastify/.test(framework.name)
    ? endpoint.path.replace(/(?<=.)\/$/, "")
    : endpoint.path;
  const path = written.replace(TOKEN, "REDACTED");
  const params = [...path.matchAll(PARAMETER)].map(
    ([, converter, ...names]): Field => ({
      name: names.find(Boolean) ?? "",
      type: converter === "int" ? "integer" : converter === "float" ? "number" : "string",
    }),
  );
  const middleware = distinct(chain.slice(0, -1).flatMap(({ handler }) => handlerName(handler) ?? []));
  return {
    method,
    path,
    auth_required: guard !== undefined,
    ...(guard && { guard: guard.name }),
    ...(guard?.header && { identity_header: guard.header }),
    framework: framework.name,
    params,
    ...(layer.unlikely && { conditional: true }),
    ...(tables && { ...shapeOf(vm, endpoint, params, tables), middleware }),
    file: layer.file,
    line: layer.line,
  };
}
