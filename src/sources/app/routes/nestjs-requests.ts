import { construct } from "../evaluate/calls.ts";
import { externalTerm } from "../evaluate/interpreter.ts";
import { member } from "../evaluate/members.ts";
import { toBoolean, truthiness } from "../evaluate/operators.ts";
import { isCall, methodOf, termName } from "../evaluate/terms.ts";
import {
  ABSENT,
  ancestry,
  type Closure,
  is,
  prop,
  type Struct,
  stringOf,
  strings,
  type Term,
  type Value,
} from "../evaluate/values.ts";
import type { HttpExchange } from "./router.ts";

const PASSPORT = "@nestjs/passport.AuthGuard";
/** Passport's strategies that sign a user in. Any other asks for a credential with every request. */
const SIGNS_IN = /local|login|google|github|facebook|twitter|discord|linkedin|microsoft|apple|oauth|oidc|saml/i;
const PARTS = new Map(
  Object.entries({ Body: "body", Query: "query", Param: "params", Headers: "headers", Session: "session" }),
);

/** Gives a request to a middleware, a guard or a controller's method. */
export function runNestHandler(exchange: HttpExchange, handler: Value): Value {
  const { vm, request, response, next, run } = exchange;
  if (termName(handler) === `${PASSPORT}()`) return runPassport(exchange, handler);
  if (is("closure", handler) && handler.self)
    return run(
      handler,
      handler.node.params.map((_, index) => argumentFor(exchange, handler, index)),
    );
  if (!is("struct", handler)) return run(handler, [request, response, next]);

  const instance = handler.class ? injected(exchange, handler) : handler;
  if (prop(instance, "use")) return run(member(vm, instance, "use"), [request, response, next]);
  if (!prop(instance, "canActivate")) return runPassport(exchange, instance);
  const context: Term = { is: "term", name: "context", owner: is("struct", instance) ? instance : undefined };
  const answer = run(member(vm, instance, "canActivate"), [context]);
  return toBoolean(truthiness(vm, answer)) === false && run(externalTerm(vm, "@nestjs/common.ForbiddenException"), []);
}

/** What a guard learns from its context and from the route's decorators. */
export function resolveNestTerm(exchange: HttpExchange, term: Term): Value {
  const [first] = term.call?.args ?? [];
  if (/^context\..*\.getRequest\(\)$/.test(term.name)) return exchange.request;
  if (term.name === "super.canActivate()" && is("term", first)) return runPassport(exchange, first.owner);
  const readsMetadata = /reflector(\(\))?\.get\w*\(\)$/i.test(term.name);
  return readsMetadata ? (exchange.endpoint.layer.metadata?.get(first) ?? null) : undefined;
}

/** Each dependency is known only by its parameter's name. */
function injected({ vm }: HttpExchange, type: Struct): Value {
  const make = prop(type, "constructor");
  const args = (is("closure", make) ? make.node.params : []).map(
    ({ target }): Term => ({ is: "term", name: target.kind === "name" ? target.name : "" }),
  );
  return construct(vm, type, { args, named: new Map(), at: 0 });
}

// https://github.com/nestjs/passport/blob/1867d1a009/lib/auth.guard.ts
function runPassport({ vm, run }: HttpExchange, guard: Value): true {
  const base = ancestry(guard).find((one) => termName(one) === `${PASSPORT}()`);
  if (!isCall(base) || strings(base.call.args[0]).some((strategy) => SIGNS_IN.test(strategy))) return true;
  if (prop(guard, "handleRequest")) run(member(vm, guard, "handleRequest"), [null, ABSENT]);
  else run(externalTerm(vm, PASSPORT), []);
  return true;
}

function argumentFor(exchange: HttpExchange, method: Closure, index: number): Value {
  const { vm, request, response } = exchange;
  const decorator = exchange.declared(method, index).annotation;
  if (!isCall(decorator)) return undefined;
  const name = methodOf(decorator);
  if (/^Req(uest)?$/.test(name)) return request;
  if (/^Res(ponse)?$/.test(name)) return response;
  const part = PARTS.get(name);
  const key = stringOf(decorator.call.args[0]);
  const whole = part && member(vm, request, part);
  return key === undefined ? whole : member(vm, whole, key);
}
