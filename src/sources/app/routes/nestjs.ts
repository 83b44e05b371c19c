import { distinct } from "../../../data/lists.ts";
import { invoke, invokeCallback } from "../evaluate/calls.ts";
import { type DecoratorUse, decoratorsOf } from "../evaluate/decorators.ts";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { member } from "../evaluate/members.ts";
import { type CallTerm, chainOf, isCall, methodOf, receiverOf, termName } from "../evaluate/terms.ts";
import { ancestry, flat, is, prop, type Struct, stringOf, strings, struct, type Value } from "../evaluate/values.ts";
import { resolveNestTerm, runNestHandler } from "./nestjs-requests.ts";
import {
  type AppRouter,
  type Framework,
  type Layer,
  layerAt,
  methodsIn,
  routerAt,
  warnComputedPath,
} from "./router.ts";

type Decorators = Map<Struct, DecoratorUse[]>;

/** What applies to every route of an app. */
interface Setup {
  prefix?: CallTerm | undefined;
  versioning?: Value;
  /** What `app.use` and `useGlobalGuards` were given, and the APP_GUARD providers. */
  before: Value[];
  /** Each `consumer.apply(…).exclude(…).forRoutes(…)`. */
  consumers: CallTerm[][];
}

// https://github.com/nestjs/docs.nestjs.com/tree/2f9d9394aa/content
export const nestjs: Framework = {
  name: "nestjs",
  read(vm) {
    const decorators = decoratorsOf(vm, /^@nestjs\//);
    const controllers = [...decorators.keys()].filter((type) => decoratorOn(decorators, type, "Controller"));
    const routerOf = (term: CallTerm, types: Value[], setup: Setup, isApp: boolean): AppRouter => ({
      ...routerAt(term, nestjs, isApp),
      layers: types.flatMap((type) => (is("struct", type) ? routesOf(vm, decorators, type, setup) : [])),
    });
    const served = new Set<Value>();
    const apps = vm.calls
      .filter(({ name }) => name === "@nestjs/core.NestFactory.create()")
      .map((app) => {
        const modules = modulesFrom(vm, decorators, app.call.args[0]);
        const types = distinct(modules.flatMap((module) => listedIn(decorators, module, "controllers")));
        for (const type of types) served.add(type);
        return routerOf(app, types, setupOf(vm, decorators, app, modules), true);
      });
    const unregistered = controllers.flatMap((type) => {
      const term = served.has(type) ? undefined : decoratorOn(decorators, type, "Controller");
      return term ? [routerOf(term, [type], { before: [], consumers: [] }, false)] : [];
    });
    return [...apps, ...unregistered];
  },
  serve: runNestHandler,
  resolveTerm: resolveNestTerm,
};

function decoratorOn(decorators: Decorators, type: Value, name: string): CallTerm | undefined {
  return is("struct", type)
    ? decorators.get(type)?.find((decorator) => decorator.name === name && !decorator.member)?.term
    : undefined;
}

/** A module is a class, or the object that its `forRoot` gives. */
function listedIn(decorators: Decorators, module: Value, key: string): Value[] {
  return flat(prop(decoratorOn(decorators, module, "Module")?.call.args[0] ?? module, key));
}

function modulesFrom(vm: Interpreter, decorators: Decorators, root: Value): Value[] {
  const modules = new Set([root]);
  for (const module of modules)
    for (const one of [...listedIn(decorators, module, "imports"), ...flat(prop(module, "module"))])
      modules.add(isCall(one, "forwardRef") ? invokeCallback(vm, one.call.args, []) : one);
  return [...modules];
}

function setupOf(vm: Interpreter, decorators: Decorators, app: CallTerm, modules: Value[]): Setup {
  const onApp = vm.calls.filter((term) => receiverOf(term) === app && !term.call.unlikely);
  const called = (name: string) => onApp.filter((term) => methodOf(term) === name);
  const provided = modules
    .flatMap((module) => listedIn(decorators, module, "providers"))
    .filter((provider) => termName(prop(provider, "provide")).endsWith(".APP_GUARD"))
    .map((provider) => prop(provider, "useClass") ?? prop(provider, "useExisting"));
  const used = called("use").filter(({ call }) => typeof call.args[0] !== "string");
  const logged = vm.calls.length;
  for (const module of modules) {
    const configure = prop(module, "configure");
    if (is("closure", configure)) invoke(vm, configure, [{ is: "term", name: "consumer" }]);
  }
  const [versioning] = called("enableVersioning");
  return {
    prefix: called("setGlobalPrefix")[0],
    versioning: versioning && (versioning.call.args[0] ?? struct()),
    before: [...[...used, ...called("useGlobalGuards")].flatMap(({ call }) => call.args), ...provided],
    consumers: vm.calls
      .splice(logged)
      .filter((term) => methodOf(term) === "forRoutes")
      .map(chainOf),
  };
}

function routesOf(vm: Interpreter, decorators: Decorators, type: Struct, setup: Setup): Layer[] {
  const all = ancestry(type).flatMap((one) => (is("struct", one) && decorators.get(one)) || []);
  const [options] = decoratorOn(decorators, type, "Controller")?.call.args ?? [];
  const pathsIn = (given: Value) => (strings(given).length > 0 ? strings(given) : [""]);
  return all.flatMap(({ name, term, member: key }) => {
    const methods = methodsIn([name === "Sse" ? "GET" : name]);
    if (key === undefined || methods.length === 0) return [];
    if (term.call.args.length > 0 && strings(term.call.args[0]).length === 0) {
      warnComputedPath(vm, term);
      return [];
    }
    // The class's first, so that the method's have the last word.
    const own = [...all.filter((one) => !one.member), ...all.filter((one) => one.member === key)];
    const given = (wanted: string) => own.filter((one) => one.name === wanted).flatMap((one) => one.term.call.args);
    const version = versionOf(setup.versioning, given("Version")[0] ?? prop(options, "version"));
    const paths = pathsIn(prop(options, "path") ?? options).flatMap((base) =>
      pathsIn(term.call.args[0]).map((end) => joined(base, end)),
    );
    return paths.map((path): Layer => {
      const isNamed = (route: Value) => route === type || covers(route, path, name);
      const middleware = setup.consumers.flatMap((chain) => {
        const argsOf = (method: string) =>
          chain.filter((link) => methodOf(link) === method).flatMap(({ call }) => call.args);
        return argsOf("forRoutes").some(isNamed) && !argsOf("exclude").some(isNamed) ? argsOf("apply") : [];
      });
      const [prefix, settings] = setup.prefix?.call.args ?? [];
      const isBare = flat(prop(settings, "exclude")).some(isNamed);
      const whole = joined(isBare ? "" : (stringOf(prefix) ?? ""), version, path);
      const handlers = [...middleware, ...setup.before, ...given("UseGuards"), member(vm, struct([], [type]), key)];
      return { ...layerAt(term, whole, handlers), methods, metadata: new Map(own.map(metadataOf)) };
    });
  });
}

/** `SetMetadata(key, value)` is found by its key, and what `Reflector.createDecorator()` made is its own key. */
function metadataOf({ name, term }: DecoratorUse): [Value, Value] {
  const [first, second] = term.call.args;
  return name === "SetMetadata" ? [first, second] : [term.of, first ?? true];
}

function versionOf(versioning: Value, own: Value): string {
  const isInPath = versioning !== undefined && /^$|\.URI$/.test(termName(prop(versioning, "type")));
  const [version] = isInPath ? strings(own ?? prop(versioning, "defaultVersion")) : [];
  return version ? `${stringOf(prop(versioning, "prefix")) ?? "v"}${version}` : "";
}

/** Whether a path, or a `{ path, method }`, names the route or something above it. */
function covers(route: Value, path: string, method: string): boolean {
  const written = stringOf(prop(route, "path") ?? route);
  const verb = termName(prop(route, "method")).split(".").at(-1) || "ALL";
  if (written === undefined || (verb !== "ALL" && verb !== method.toUpperCase())) return false;
  const start = joined(written.replace(/(\{?\/?\*\w*\}?|\(\.\*\))$/, ""));
  const isOpenEnded = typeof route === "string" || start !== joined(written);
  return path === start || (isOpenEnded && written !== "" && path.startsWith(start.replace(/\/?$/, "/")));
}

function joined(...parts: string[]): string {
  return `/${parts.flatMap((part) => part.split("/").filter(Boolean)).join("/")}`;
}
