import { construct } from "../evaluate/calls.ts";
import { externalTerm, type Interpreter } from "../evaluate/interpreter.ts";
import { member } from "../evaluate/members.ts";
import { importNamed } from "../evaluate/modules.ts";
import { innerFunction, isCall, termName, wrappedValue } from "../evaluate/terms.ts";
import { is, prop, strings, struct, type Value } from "../evaluate/values.ts";
import type { SourceFile } from "../project/files.ts";
import type { HttpExchange, Layer } from "./router.ts";

const LOGIN_REQUIRED = "django.contrib.auth.middleware.LoginRequiredMiddleware";
const NEEDS_NO_LOGIN = /login_not_required|^django\.contrib\.auth\.views\.(Login|PasswordReset)|^rest_framework\./;
const HOOKS = ["__call__", "process_request", "process_view"];

/**
 * Puts the settings' MIDDLEWARE before a route's own handlers.
 * https://docs.djangoproject.com/en/stable/topics/http/middleware/
 */
export function withMiddleware(vm: Interpreter, settings: Value, home: SourceFile, layers: Layer[]): Layer[] {
  const listed = strings(prop(settings, "MIDDLEWARE"));
  const own = listed.flatMap((dotted) => {
    const [, module = "", name = ""] = /^(.*)\.(\w+)$/.exec(dotted) ?? [];
    const middleware = prop(importNamed(vm, home, module), name);
    return is("struct", middleware) || innerFunction(middleware)
      ? [{ ...struct([["middleware of the app", middleware]]), label: name }]
      : [];
  });
  return layers.map((layer) => {
    const isClosed = listed.includes(LOGIN_REQUIRED) && !layer.handlers.some(needsNoLogin);
    return { ...layer, handlers: [...own, ...(isClosed ? [externalTerm(vm, LOGIN_REQUIRED)] : []), ...layer.handlers] };
  });
}

/** False if the handler is no middleware. It is made during the request, so that it can look up addresses by name. */
export function runMiddleware({ vm, request, next, run }: HttpExchange, handler: Value): boolean {
  const middleware = prop(handler, "middleware of the app");
  if (is("struct", middleware)) {
    const instance = construct(vm, middleware, { args: [next], named: new Map(), at: 0 });
    for (const hook of HOOKS) if (prop(instance, hook)) run(member(vm, instance, hook), [request]);
  } else if (middleware) run(run(middleware, [next]), [request]);
  return middleware !== undefined;
}

function needsNoLogin(handler: Value): boolean {
  return NEEDS_NO_LOGIN.test(termName(handler)) || (isCall(handler) && needsNoLogin(wrappedValue(handler)));
}
