import { toBoolean, truthiness } from "../evaluate/operators.ts";
import { regexFinds } from "../evaluate/patterns.ts";
import { type CallTerm, chainOf, innerFunction, isCall, methodOf } from "../evaluate/terms.ts";
import { ABSENT, flat, prop, stringOf, strings, struct, type Value } from "../evaluate/values.ts";
import { isGuard, isPassportGuard } from "./credentials.ts";
import type { HttpExchange } from "./router.ts";

/** Whether a call to a library refuses an anonymous request. The app's own callbacks are followed. */
export function libraryRefuses(exchange: HttpExchange, term: CallTerm): boolean {
  const { path, method } = exchange.endpoint;
  const { vm, request, response, next, run } = exchange;
  const callee = term.of;
  if (!callee) return false;
  const isExcepted = (paths: Value) =>
    flat(paths).some((one) => {
      const methods = strings(prop(one, "methods") ?? prop(one, "method"));
      const url = prop(one, "url") ?? one;
      const start = stringOf(url)?.endsWith("*") ? String(url).slice(0, -1) : undefined;
      const fits = start === undefined ? url === path || regexFinds(url, path) : path.startsWith(start);
      return fits && (methods.length === 0 || methods.includes(method));
    });
  const given = isCall(callee) ? callee.call.args : [];
  if (isPassportGuard(callee)) run(innerFunction(callee), [null, ABSENT]);
  // https://hono.dev/docs/middleware/builtin/combine
  if (callee.name === "hono/combine.except()" && !isExcepted(given[0]))
    for (const inner of given.slice(1)) run(inner, [request, response, next]);
  // https://github.com/jfromaniello/express-unless
  if (methodOf(callee) === "unless" && isExcepted(prop(given[0], "path"))) return false;
  // https://authjs.dev/reference/nextjs#authorized
  const isAuthJs =
    callee.name.startsWith("next-auth/middleware") || (callee.name === "next-auth().auth" && vm.stack.length === 0);
  const options = isAuthJs ? chainOf(callee).flatMap(({ call }) => call.args) : [];
  const authorized = options.map((one) => prop(one, "callbacks", "authorized")).find(Boolean);
  if (!authorized) return isGuard(callee) || /\.protect\(\)$/.test(term.name);
  const asked = struct(Object.entries({ token: ABSENT, auth: ABSENT, req: request, request }));
  return toBoolean(truthiness(vm, run(authorized, [asked]))) === false;
}
