import { holds, truth } from "../evaluate/operators.ts";
import { finds } from "../evaluate/patterns.ts";
import {
  ABSENT,
  type Called,
  chainOf,
  flat,
  innerFunction,
  isCalled,
  methodOf,
  prop,
  stringOf,
  strings,
  struct,
  type Value,
} from "../evaluate/values.ts";
import { asksPassport, isGuard } from "./credentials.ts";
import type { Exchange } from "./router.ts";

/** Whether a call to a library refuses a stranger. Where the library leaves that to the app's own code, the code is followed. */
export function libraryRefuses(exchange: Exchange, term: Called): boolean {
  const { path, method } = exchange.endpoint;
  const { machine, request, response, next, run } = exchange;
  const callee = term.of;
  if (!callee) return false;
  const isExcepted = (paths: Value) =>
    flat(paths).some((one) => {
      const methods = strings(prop(one, "methods") ?? prop(one, "method"));
      const url = prop(one, "url") ?? one;
      const start = stringOf(url)?.endsWith("*") ? String(url).slice(0, -1) : undefined;
      const fits = start === undefined ? url === path || finds(url, path) : path.startsWith(start);
      return fits && (methods.length === 0 || methods.includes(method));
    });
  const given = isCalled(callee) ? callee.call.args : [];
  if (asksPassport(callee)) run(innerFunction(callee), [null, ABSENT]);
  // https://hono.dev/docs/middleware/builtin/combine
  if (callee.name === "hono/combine.except()" && !isExcepted(given[0]))
    for (const inner of given.slice(1)) run(inner, [request, response, next]);
  // https://github.com/jfromaniello/express-unless
  if (methodOf(callee) === "unless" && isExcepted(prop(given[0], "path"))) return false;
  // https://authjs.dev/reference/nextjs#authorized
  const isAuthJs =
    callee.name.startsWith("next-auth/middleware") ||
    (callee.name === "next-auth().auth" && machine.stack.length === 0);
  const options = isAuthJs ? chainOf(callee).flatMap(({ call }) => call.args) : [];
  const authorized = options.map((one) => prop(prop(one, "callbacks"), "authorized")).find(Boolean);
  if (!authorized) return isGuard(callee) || /\.protect\(\)$/.test(term.name);
  const asked = struct(Object.entries({ token: ABSENT, auth: ABSENT, req: request, request }));
  return holds(truth(machine, run(authorized, [asked]))) === false;
}
