import type { Interpreter } from "../evaluate/interpreter.ts";
import { member } from "../evaluate/members.ts";
import { argument, type CallTerm, innerFunction, isCall, methodOf, receiverOf, termName } from "../evaluate/terms.ts";
import { flat, is, prop, stringOf, strings, struct, type Value } from "../evaluate/values.ts";
import {
  type AppRouter,
  decorated,
  type Framework,
  layerAt,
  METHODS,
  methodsIn,
  routerAt,
  warnComputedPath,
} from "./router.ts";

const APP = /^(flask\.Flask|quart\.Quart)\(\)$/;
const BLUEPRINT =
  /^((flask|quart|flask_smorest)\.(blueprints\.)?Blueprint|flask_dance\.[\w.]+(Blueprint|_blueprint)|flask_restx\.Namespace)\(\)$/;
const API = /^flask_(restful|restx|smorest)\.Api\(\)$/;

// https://flask.palletsprojects.com/en/stable/api/
export const flask: Framework = {
  name: "flask",
  read(vm) {
    const routers = new Map<Value, AppRouter>();
    for (const term of vm.calls) {
      const isApi = API.test(term.name);
      if (APP.test(term.name) || BLUEPRINT.test(term.name) || isApi) {
        const isNamespace = term.name.includes("Namespace");
        const prefix = isNamespace
          ? (argument(term, "path") ?? `/${term.call.args[0]}`)
          : argument(term, isApi ? "prefix" : "url_prefix");
        const router = routerAt(term, flask, APP.test(term.name), stringOf(prefix));
        routers.set(term, { ...router, label: APP.test(term.name) ? term.label : stringOf(term.call.args[0]) });
      }
      if (isApi || (methodOf(term) === "init_app" && API.test(termName(receiverOf(term))))) {
        const router = routers.get(isApi ? term : receiverOf(term));
        if (router) routers.get(term.call.args[0])?.layers.push({ ...layerAt(term, "", []), router });
      }
      // `@app.route("/")` is two calls, and `@app.before_request` is one.
      const decorator = isCall(term.of) ? term.of : undefined;
      const router = routers.get(receiverOf(decorator ?? term));
      if (router && decorator) addRoute(vm, router, decorator, term.call.args[0]);
      else if (router) apply(vm, routers, router, term);
    }
    return [...routers.values()];
  },
  serve: ({ run }, handler) => run(handler, []),
};

function apply(vm: Interpreter, routers: Map<Value, AppRouter>, router: AppRouter, term: CallTerm): void {
  const method = methodOf(term);
  const [first, ...rest] = term.call.args;
  const child = routers.get(first);
  if (method === "before_request") router.hooks.push(first);
  else if (method === "before_app_request") [...routers.values()].find(({ isApp }) => isApp)?.hooks.push(first);
  else if (method === "add_url_rule") addRoute(vm, router, term, argument(term, "view_func", 2));
  else if (method === "add_resource") for (const path of rest.flatMap(strings)) addView(vm, router, term, path, first);
  else if (child && /^(register_blueprint|add_namespace)$/.test(method)) {
    const prefix = stringOf(argument(term, "url_prefix") ?? argument(term, "path"));
    router.layers.push({ ...layerAt(term, prefix ?? "", []), router: child, replacesPrefix: prefix !== undefined });
  }
}

function addRoute(vm: Interpreter, router: AppRouter, term: CallTerm, view: Value): void {
  const method = methodOf(term);
  const shorthand = methodsIn([method]);
  if (shorthand.length === 0 && !/^(route|add_url_rule|resource)$/.test(method)) return;
  const path = stringOf(argument(term, "rule", 0));
  const type = isCall(view, "as_view") ? view.of?.owner : view;
  if (path === undefined) warnComputedPath(vm, term);
  else if (is("struct", type) && METHODS.some((one) => prop(type, one.toLowerCase())))
    addView(vm, router, term, path, type);
  else {
    const listed = methodsIn(strings(argument(term, "methods")));
    const endpoint =
      stringOf(argument(term, "endpoint")) ??
      (isCall(view) || is("closure", view) ? view.label : undefined) ??
      innerFunction(view)?.node.name;
    const methods = [shorthand, listed].find((given) => given.length > 0) ?? ["GET"];
    router.layers.push({
      ...layerAt(term, path, [view]),
      methods,
      endpoint: router.isApp ? endpoint : `${router.label}.${endpoint}`,
    });
  }
}

/** A class with a method for each verb. */
function addView(vm: Interpreter, router: AppRouter, term: CallTerm, path: string, type: Value): void {
  const own = prop(type, "method_decorators");
  for (const method of METHODS.filter((one) => prop(type, one.toLowerCase()))) {
    const decorators = [
      ...flat(prop(type, "decorators")),
      ...flat(is("struct", own) ? prop(own, method.toLowerCase()) : own),
    ];
    const view = member(vm, struct([], [type]), method.toLowerCase());
    router.layers.push({ ...layerAt(term, path, [decorated(vm, term, decorators, view)]), methods: [method] });
  }
}
