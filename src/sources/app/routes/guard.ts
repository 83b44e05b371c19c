import { type Interpreter, type RequestTrace, traceRequest } from "../evaluate/interpreter.ts";
import { type CallTerm, isCall, methodOf, receiverOf, termName } from "../evaluate/terms.ts";
import { ABSENT, type Closure, is, prop, strings, type Term, type Value } from "../evaluate/values.ts";
import {
  ABSENT_WHEN_ANONYMOUS,
  defaultValueOf,
  isCredential,
  isIdentityHeader,
  mayBeCredential,
  NOT_CREDENTIAL,
  shortName,
} from "./credentials.ts";
import { acceptHeaderValue, newExchange, requestValue, runHandler } from "./exchange.ts";
import { libraryRefuses } from "./library-guards.ts";
import { matcherCovers } from "./next.ts";
import type { ChainEntry, Endpoint } from "./router.ts";

/** In the body of an answer. */
export const ASKS_TO_SIGN_IN = /\b(un|not )?auth(enticat|ori[sz])|\b(log|sign)(ged|ed)?[ -]?in\b/i;

const RESPONSE_METHOD =
  /^(status|sendStatus|code|writeHead|send_(response|error)|abort|throw|json|text|\w*Response|redirect|body)$/;

const SIGN_IN = /\/(log_?in|sign[-_]?(in|up)|register|log_?out|callback)\/?$/i;

export interface Guard {
  name: string;
  readsSession: boolean;
  /** A header that it takes the caller's identity from. */
  header: string | undefined;
}

/**
 * Follows a request that has no credential through the route's middleware and handler. The route is guarded if it is
 * rejected for that reason, and not on a branch that depends on anything else: a login answers 401 too. Gives what refuses.
 */
export function guardOf(vm: Interpreter, endpoint: Endpoint): Guard | undefined {
  const { guard, sawPossible, sawThrow } = follow(vm, endpoint, {});
  return (
    guard ??
    (sawPossible ? follow(vm, endpoint, { includePossible: true }).guard : undefined) ??
    (sawThrow ? follow(vm, endpoint, { callsSucceed: true }).guard : undefined)
  );
}

interface Assumptions {
  /** Possible credentials are absent too, and only a 401, a 403 or a login redirect is a refusal. */
  includePossible?: boolean;
  /** A function that returns if some call went well, and otherwise throws, returns. */
  callsSucceed?: boolean;
}

function follow(
  vm: Interpreter,
  endpoint: Endpoint,
  { includePossible = false, callsSucceed = false }: Assumptions,
): { guard: Guard | undefined; sawPossible: boolean; sawThrow: boolean } {
  const exchange = newExchange(vm, endpoint);
  let sawPossible = false;
  let sawThrow = false;
  let looked = false;
  let header: string | undefined;
  const isAbsent = (holder: Term | undefined, key: string | undefined) => {
    if (isIdentityHeader(holder, key)) header = key;
    if (isCredential(holder, key)) return true;
    const may = mayBeCredential(holder, key);
    sawPossible ||= may;
    return may && includePossible;
  };
  let state: RequestTrace;
  let link: ChainEntry | undefined;
  let guard: string | undefined;
  let readsSession = false;
  const isMiddleware = () => link !== endpoint.chain.at(-1);
  const refuse = (name = "") => {
    if (vm.undecided > 0 || state.fuel < 0) return;
    guard = name || labelOf(vm, link?.handler, !isMiddleware());
    state.fuel = -1;
  };
  // Middleware that looked for a credential, and answers 401 when no other way in is left, is a guard.
  const isUnknown = (status: Value) => status === 401 && looked && isMiddleware();
  const onStatus = (status: Value) =>
    (isDenial(status)
      ? state.dueToAbsence || state.foundAbsent || isUnknown(status)
      : state.dueToAbsence && !includePossible && isError(status)) && refuse();
  const onMember = (term: Term): Value => {
    // To a handler, a token in the body may be one that was mailed. To middleware it is a credential.
    const isSent =
      isMiddleware() &&
      /^request\.(body|query)\.\w*(token|jwt|key|secret)/i.test(term.name) &&
      !NOT_CREDENTIAL.test(term.name);
    return isSent || isAbsent(term.of, term.key) || ABSENT_WHEN_ANONYMOUS.test(term.name) ? ABSENT : term;
  };
  const watchForRefusal = (term: CallTerm) => {
    const { args, named } = term.call;
    const method = methodOf(term);
    if (libraryRefuses(exchange, term)) refuse(shortName(term.of));
    if (term.name === "request.assert()" && args[0] === ABSENT && isDenial(args[1])) refuse();
    if (RESPONSE_METHOD.test(method))
      for (const arg of [...args, ...named.values()]) onStatus(prop(arg, "status") ?? arg);
    // A handler may throw these at a wrong password too. One thrown in middleware is a guard's.
    if (/^(Unauthorized|Forbidden)Exception$/.test(method)) isMiddleware() ? refuse() : onStatus(401);
    const redirects =
      /redirect/i.test(method) &&
      (isMiddleware() ||
        vm.stack.length > 1 ||
        !SIGN_IN.test(endpoint.path) ||
        /wrap|decorat/.test(vm.stack[0]?.node.name ?? ""));
    const rejects =
      redirects ||
      /^(unauthori[sz]ed|HttpResponseForbidden)$/.test(method) ||
      (/^json/i.test(method) && asksToSignIn(args[0])) ||
      (isMiddleware() && /^response\.(render|send|json|sendFile)\(/.test(term.name));
    const fails = term.name === "next()" && args[0] && args[0] !== ABSENT && args[0] !== "route";
    if (state.dueToAbsence && (includePossible ? redirects && args.some(namesLogin) : rejects || fails)) refuse();
    if (args[0] === ABSENT && /^(verify|decode$|jwtVerify)/.test(method) && vm.undecided === 0)
      Object.assign(state, { thrown: true, dueToAbsence: true });
  };
  const onCall = (term: CallTerm): Value => {
    const { args, named } = term.call;
    const method = methodOf(term);
    if (isCall(term.of, "createRouteMatcher"))
      return strings(term.of.call.args[0]).some((matcher) => matcherCovers(matcher, endpoint.path));
    watchForRefusal(term);
    const key = /^(get|header|has|get(Signed)?Cookie|cookie)$/.test(method)
      ? (method === "getSignedCookie" ? args.slice(2) : args).find((arg) => typeof arg === "string")
      : undefined;
    const holder = /^get\w*Cookie$/.test(method) ? { ...term, name: "request.cookies" } : receiverOf(term);
    if (
      ABSENT_WHEN_ANONYMOUS.test(term.name) ||
      isAbsent(holder, key) ||
      (holder?.name === "request" && ABSENT_WHEN_ANONYMOUS.test(`request.${key}`))
    )
      return defaultValueOf(term) ?? ABSENT;
    return [...args, ...named.values()].includes(ABSENT) && !/^or_?$/.test(method) ? ABSENT : term;
  };
  const onTerm = (term: Term): Value => {
    readsSession ||= /^flask_login\.|^(flask\.)?(request\.)?session\./.test(term.name);
    const known = acceptHeaderValue(term) ?? requestValue(exchange, link, term);
    if (known !== undefined) return known;
    const seen = isCall(term) ? onCall(term) : onMember(term);
    if (seen === ABSENT) state.foundAbsent = looked = true;
    return seen;
  };
  const onReturn = (value: Value) => is("list", value) && onStatus(value.items[1]);
  const onAssign = (key: string, value: Value) => /^status(Code|_code)?$/.test(key) && onStatus(value);
  const skipsThrow = () => {
    sawThrow = true;
    return callsSucceed;
  };
  traceRequest(vm, { onTerm, onReturn, onAssign, skipsThrow }, (trace) => {
    state = trace;
    const fuel = trace.fuel;
    for (link of endpoint.chain) {
      Object.assign(trace, { fuel, dueToAbsence: false, foundAbsent: false, thrown: false });
      looked = false;
      runHandler(exchange, link.handler);
      if (trace.thrown && trace.dueToAbsence && !includePossible) refuse();
      if (guard) return;
    }
  });
  return { guard: guard === undefined ? undefined : { name: guard, readsSession, header }, sawPossible, sawThrow };
}

/** Any error will do, since a missing credential caused it. */
function isError(status: Value): boolean {
  return typeof status === "number" && status >= 400 && status <= 500;
}

function isDenial(status: Value): boolean {
  return status === 401 || status === 403 || /(401|403|UNAUTHORIZED|FORBIDDEN)\w*$/.test(termName(status));
}

/** Some apps refuse with a 200, and say so in the body. */
function asksToSignIn(body: Value): boolean {
  const isFailure = prop(body, "success") === false || prop(body, "error") !== undefined;
  return isFailure && ["message", "error"].some((key) => ASKS_TO_SIGN_IN.test(strings(prop(body, key)).join()));
}

/** An address, or a call that makes one, as `url_for("login")` does. */
function namesLogin(value: Value): boolean {
  return strings(isCall(value) ? value.call.args[0] : value).some((text) => /log_?in|sign[-_]?in/i.test(text));
}

function labelOf(vm: Interpreter, handler: Value, isLast: boolean): string {
  const open = vm.stack.map(displayName).filter(Boolean);
  const isWrapper = vm.stack[0] && displayName(vm.stack[0]) !== vm.stack[0].node.name;
  if (isLast) return open.length > 1 || isWrapper ? (open.at(-1) ?? "a wrapper") : "a check in the handler";
  return handlerName(handler) ?? open[0] ?? "a check in middleware";
}

/** A decorator's inner function goes by the decorator's name. */
function displayName({ node, scope }: Closure): string {
  const isPlain = (name = "") => /^_?(wrap|decorat|inner)/.test(name);
  return [node.name, scope.name, scope.parent?.name].find((name) => !isPlain(name)) ?? node.name;
}

export function handlerName(handler: Value): string | undefined {
  if (is("struct", handler)) return handler.class?.name || handler.label;
  if (is("term", handler)) return handler.label ?? (handler.name.replaceAll("()", "") || undefined);
  return is("closure", handler) ? (handler.label ?? (handler.node.name || undefined)) : undefined;
}
