import { construct } from "../evaluate/calls.ts";
import { outside } from "../evaluate/machine.ts";
import { member } from "../evaluate/members.ts";
import { holds, truth } from "../evaluate/operators.ts";
import {
  ABSENT,
  type Closure,
  is,
  isCalled,
  lineage,
  methodOf,
  nameOf,
  prop,
  type Struct,
  stringOf,
  strings,
  type Term,
  type Value,
} from "../evaluate/values.ts";
import type { Exchange } from "./router.ts";

const PASSPORT = "@nestjs/passport.AuthGuard";
/** Passport's strategies that sign a user in. Any other asks for a credential with every request. */
const SIGNS_IN = /local|login|google|github|facebook|twitter|discord|linkedin|microsoft|apple|oauth|oidc|saml/i;
const PARTS = new Map(
  Object.entries({ Body: "body", Query: "query", Param: "params", Headers: "headers", Session: "session" }),
);

/** Gives a request to a middleware, a guard or a controller's method. */
export function serve(exchange: Exchange, handler: Value): Value {
  const { machine, request, response, next, run } = exchange;
  if (nameOf(handler) === `${PASSPORT}()`) return askPassport(exchange, handler);
  if (is("closure", handler) && handler.self)
    return run(
      handler,
      handler.node.params.map((_, index) => supplied(exchange, handler, index)),
    );
  if (!is("struct", handler)) return run(handler, [request, response, next]);

  const instance = handler.class ? injected(exchange, handler) : handler;
  if (prop(instance, "use")) return run(member(machine, instance, "use"), [request, response, next]);
  if (!prop(instance, "canActivate")) return askPassport(exchange, instance);
  const context: Term = { is: "term", name: "context", owner: is("struct", instance) ? instance : undefined };
  const answer = run(member(machine, instance, "canActivate"), [context]);
  return holds(truth(machine, answer)) === false && run(outside(machine, "@nestjs/common.ForbiddenException"), []);
}

/** What a guard learns from its context and from the route's decorators. */
export function knows(exchange: Exchange, term: Term): Value {
  const [first] = term.call?.args ?? [];
  if (/^context\..*\.getRequest\(\)$/.test(term.name)) return exchange.request;
  if (term.name === "super.canActivate()" && is("term", first)) return askPassport(exchange, first.owner);
  const asksMetadata = /reflector(\(\))?\.get\w*\(\)$/i.test(term.name);
  return asksMetadata ? (exchange.endpoint.layer.metadata?.get(first) ?? null) : undefined;
}

/** Each dependency is known only by its parameter's name. */
function injected({ machine }: Exchange, type: Struct): Value {
  const make = prop(type, "constructor");
  const args = (is("closure", make) ? make.node.params : []).map(
    ({ target }): Term => ({ is: "term", name: target.kind === "name" ? target.name : "" }),
  );
  return construct(machine, type, { args, named: new Map(), at: 0 });
}

// https://github.com/nestjs/passport/blob/1867d1a009/lib/auth.guard.ts
function askPassport({ machine, run }: Exchange, guard: Value): true {
  const base = lineage(guard).find((one) => nameOf(one) === `${PASSPORT}()`);
  if (!isCalled(base) || strings(base.call.args[0]).some((strategy) => SIGNS_IN.test(strategy))) return true;
  if (prop(guard, "handleRequest")) run(member(machine, guard, "handleRequest"), [null, ABSENT]);
  else run(outside(machine, PASSPORT), []);
  return true;
}

function supplied(exchange: Exchange, method: Closure, index: number): Value {
  const { machine, request, response } = exchange;
  const decorator = exchange.declared(method, index).annotation;
  if (!isCalled(decorator)) return undefined;
  const name = methodOf(decorator);
  if (/^Req(uest)?$/.test(name)) return request;
  if (/^Res(ponse)?$/.test(name)) return response;
  const part = PARTS.get(name);
  const key = stringOf(decorator.call.args[0]);
  const whole = part && member(machine, request, part);
  return key === undefined ? whole : member(machine, whole, key);
}
