import { ASKS_TO_SIGN_IN } from "../../paths.ts";
import { type Machine, runTrial, type Trial } from "../evaluate/machine.ts";
import {
  ABSENT,
  type Called,
  type Closure,
  is,
  isCalled,
  methodOf,
  nameOf,
  prop,
  receiverOf,
  strings,
  type Term,
  type Value,
} from "../evaluate/values.ts";
import { EMPTY, fallsBack, isCredential, mayBeCredential, NOT_CREDENTIAL, shortName } from "./credentials.ts";
import { formatOf, knownOf, newExchange, serve } from "./exchange.ts";
import { libraryRefuses } from "./library-guards.ts";
import { matches } from "./next.ts";
import type { Endpoint, Link } from "./router.ts";

const ANSWERS =
  /^(status|sendStatus|code|writeHead|send_(response|error)|abort|throw|json|text|\w*Response|redirect|body)$/;

const SIGN_IN = /\/(log_?in|sign[-_]?(in|up)|register|log_?out|callback)\/?$/i;

export interface Guard {
  name: string;
  readsSession: boolean;
}

/**
 * Follows a request that has no credential through the route's middleware and handler. It is refused when it is turned
 * away because of that, and not on a branch that depends on anything else: a login answers 401 too. Gives what refuses.
 */
export function guardOf(machine: Machine, endpoint: Endpoint): Guard | undefined {
  const { guard, doubted } = follow(machine, endpoint, false);
  return guard ?? (doubted ? follow(machine, endpoint, true).guard : undefined);
}

/** When `wide`, what only may be a credential is absent too, and then nothing but a 401, a 403 or the way to a login is a refusal. */
function follow(machine: Machine, endpoint: Endpoint, wide: boolean): { guard: Guard | undefined; doubted: boolean } {
  const exchange = newExchange(machine, endpoint);
  let doubted = false;
  let looked = false;
  const isAbsent = (holder: Term | undefined, key: string | undefined) => {
    if (isCredential(holder, key)) return true;
    const may = mayBeCredential(holder, key);
    doubted ||= may;
    return may && wide;
  };
  let state: Trial;
  let link: Link | undefined;
  let guard: string | undefined;
  let readsSession = false;
  const isMiddleware = () => link !== endpoint.chain.at(-1);
  const refuse = (name = "") => {
    if (machine.doubt > 0 || state.fuel < 0) return;
    guard = name || labelOf(machine, link?.handler, !isMiddleware());
    state.fuel = -1;
  };
  // Middleware that looked for a credential, and answers 401 when no other way in is left, is a guard.
  const isUnknown = (status: Value) => status === 401 && looked && isMiddleware();
  const answered = (status: Value) =>
    (isDenial(status) ? state.cause || state.missed || isUnknown(status) : state.cause && !wide && isError(status)) &&
    refuse();
  const seeMember = (term: Term): Value => {
    // To a handler, a token in the body may be one that was mailed. To middleware it is a credential.
    const isSent =
      isMiddleware() &&
      /^request\.(body|query)\.\w*(token|jwt|key|secret)/i.test(term.name) &&
      !NOT_CREDENTIAL.test(term.name);
    return isSent || isAbsent(term.of, term.key) || EMPTY.test(term.name) ? ABSENT : term;
  };
  const watchForRefusal = (term: Called) => {
    const { args, named } = term.call;
    const method = methodOf(term);
    if (libraryRefuses(exchange, term)) refuse(shortName(term.of));
    if (term.name === "request.assert()" && args[0] === ABSENT && isDenial(args[1])) refuse();
    if (ANSWERS.test(method)) for (const arg of [...args, ...named.values()]) answered(prop(arg, "status") ?? arg);
    // A handler may throw these at a wrong password too. One that a stranger is sure to meet before it is a guard's.
    if (/^(Unauthorized|Forbidden)Exception$/.test(method)) isMiddleware() ? refuse() : answered(401);
    const sendsAway =
      /redirect/i.test(method) &&
      (isMiddleware() ||
        machine.stack.length > 1 ||
        !SIGN_IN.test(endpoint.path) ||
        /wrap|decorat/.test(machine.stack[0]?.node.name ?? ""));
    const turnsAway =
      sendsAway ||
      /^(unauthori[sz]ed|HttpResponseForbidden)$/.test(method) ||
      (/^json/i.test(method) && asksToSignIn(args[0])) ||
      (isMiddleware() && /^response\.(render|send|json|sendFile)\(/.test(term.name));
    const fails = term.name === "next()" && args[0] && args[0] !== ABSENT && args[0] !== "route";
    if (state.cause && (wide ? sendsAway && args.some(namesLogin) : turnsAway || fails)) refuse();
    if (args[0] === ABSENT && /^(verify|decode$|jwtVerify)/.test(method) && machine.doubt === 0)
      Object.assign(state, { thrown: true, cause: true });
  };
  const seeCall = (term: Called): Value => {
    const { args, named } = term.call;
    const method = methodOf(term);
    if (isCalled(term.of) && methodOf(term.of) === "createRouteMatcher")
      return strings(term.of.call.args[0]).some((matcher) => matches(matcher, endpoint.path));
    watchForRefusal(term);
    const key = /^(get|header|has|get(Signed)?Cookie|cookie)$/.test(method)
      ? (method === "getSignedCookie" ? args.slice(2) : args).find((arg) => typeof arg === "string")
      : undefined;
    const holder = /^get\w*Cookie$/.test(method) ? { ...term, name: "request.cookies" } : receiverOf(term);
    if (EMPTY.test(term.name) || isAbsent(holder, key) || (holder?.name === "request" && EMPTY.test(`request.${key}`)))
      return fallsBack(term) ?? ABSENT;
    return [...args, ...named.values()].includes(ABSENT) && !/^or_?$/.test(method) ? ABSENT : term;
  };
  const see = (term: Term): Value => {
    readsSession ||= /^flask_login\.|^(flask\.)?(request\.)?session\./.test(term.name);
    const known = formatOf(term) ?? knownOf(exchange, link, term);
    if (known !== undefined) return known;
    const seen = isCalled(term) ? seeCall(term) : seeMember(term);
    if (seen === ABSENT) state.missed = looked = true;
    return seen;
  };
  const returned = (value: Value) => is("list", value) && answered(value.items[1]);
  const assigned = (key: string, value: Value) => /^status(Code|_code)?$/.test(key) && answered(value);
  runTrial(machine, { see, returned, assigned }, (trial) => {
    state = trial;
    const fuel = trial.fuel;
    for (link of endpoint.chain) {
      Object.assign(trial, { fuel, cause: false, missed: false, thrown: false });
      looked = false;
      serve(exchange, link.handler);
      if (trial.thrown && trial.cause && !wide) refuse();
      if (guard) return;
    }
  });
  return { guard: guard === undefined ? undefined : { name: guard, readsSession }, doubted };
}

/** Any error will do, since it is given for want of a credential. */
function isError(status: Value): boolean {
  return typeof status === "number" && status >= 400 && status <= 500;
}

function isDenial(status: Value): boolean {
  return status === 401 || status === 403 || /(401|403|UNAUTHORIZED|FORBIDDEN)\w*$/.test(nameOf(status));
}

/** Some apps refuse with a 200, and say so in the body. */
function asksToSignIn(body: Value): boolean {
  const isFailure = prop(body, "success") === false || prop(body, "error") !== undefined;
  return isFailure && ["message", "error"].some((key) => ASKS_TO_SIGN_IN.test(strings(prop(body, key)).join()));
}

/** An address, or a call that makes one, as `url_for("login")` does. */
function namesLogin(value: Value): boolean {
  return strings(isCalled(value) ? value.call.args[0] : value).some((text) => /log_?in|sign[-_]?in/i.test(text));
}

function labelOf(machine: Machine, handler: Value, isLast: boolean): string {
  const open = machine.stack.map(namedAfter).filter(Boolean);
  const isWrapper = machine.stack[0] && namedAfter(machine.stack[0]) !== machine.stack[0].node.name;
  if (isLast) return open.length > 1 || isWrapper ? (open.at(-1) ?? "a wrapper") : "a check in the handler";
  return handlerName(handler) ?? open[0] ?? "a check in middleware";
}

/** A decorator's inner function goes by the decorator's name. */
function namedAfter({ node, scope }: Closure): string {
  const isPlain = (name = "") => /^_?(wrap|decorat|inner)/.test(name);
  return [node.name, scope.name, scope.parent?.name].find((name) => !isPlain(name)) ?? node.name;
}

export function handlerName(handler: Value): string | undefined {
  if (is("struct", handler)) return handler.class?.name || handler.label;
  if (is("term", handler)) return handler.label ?? (handler.name.replaceAll("()", "") || undefined);
  return is("closure", handler) ? (handler.label ?? (handler.node.name || undefined)) : undefined;
}
