import { distinct } from "../../../../data/lists.ts";
import { callBack, invoke } from "../evaluate/calls.ts";
import { type Mark, marksOf } from "../evaluate/decorators.ts";
import type { Machine } from "../evaluate/machine.ts";
import { member } from "../evaluate/members.ts";
import {
  type Called,
  chainOf,
  flat,
  is,
  isCalled,
  lineage,
  methodOf,
  nameOf,
  prop,
  receiverOf,
  type Struct,
  stringOf,
  strings,
  struct,
  type Value,
} from "../evaluate/values.ts";
import { knows, serve } from "./nestjs-requests.ts";
import { type Framework, type Layer, layerAt, methodsIn, type Router, routerAt, warnOfPath } from "./router.ts";

type Marks = Map<Struct, Mark[]>;

/** What applies to every route of an app. */
interface Setup {
  prefix?: Called | undefined;
  versioning?: Value;
  /** What `app.use` and `useGlobalGuards` were given, and the APP_GUARD providers. */
  before: Value[];
  /** Each `consumer.apply(…).exclude(…).forRoutes(…)`. */
  consumers: Called[][];
}

// https://github.com/nestjs/docs.nestjs.com/tree/2f9d9394aa/content
export const nestjs: Framework = {
  name: "nestjs",
  read(machine) {
    const marks = marksOf(machine, /^@nestjs\//);
    const controllers = [...marks.keys()].filter((type) => markOn(marks, type, "Controller"));
    const routerOf = (term: Called, types: Value[], setup: Setup, isApp: boolean): Router => ({
      ...routerAt(term, nestjs, isApp),
      layers: types.flatMap((type) => (is("struct", type) ? routesOf(machine, marks, type, setup) : [])),
    });
    const served = new Set<Value>();
    const apps = machine.calls
      .filter(({ name }) => name === "@nestjs/core.NestFactory.create()")
      .map((app) => {
        const modules = modulesFrom(machine, marks, app.call.args[0]);
        const types = distinct(modules.flatMap((module) => listedIn(marks, module, "controllers")));
        for (const type of types) served.add(type);
        return routerOf(app, types, setupOf(machine, marks, app, modules), true);
      });
    const strays = controllers.flatMap((type) => {
      const made = served.has(type) ? undefined : markOn(marks, type, "Controller");
      return made ? [routerOf(made, [type], { before: [], consumers: [] }, false)] : [];
    });
    return [...apps, ...strays];
  },
  serve,
  knows,
};

function markOn(marks: Marks, type: Value, name: string): Called | undefined {
  return is("struct", type) ? marks.get(type)?.find((mark) => mark.name === name && !mark.member)?.made : undefined;
}

/** A module is a class, or the object that its `forRoot` gives. */
function listedIn(marks: Marks, module: Value, key: string): Value[] {
  return flat(prop(markOn(marks, module, "Module")?.call.args[0] ?? module, key));
}

function modulesFrom(machine: Machine, marks: Marks, root: Value): Value[] {
  const modules = new Set([root]);
  for (const module of modules)
    for (const one of [...listedIn(marks, module, "imports"), ...flat(prop(module, "module"))])
      modules.add(isCalled(one) && methodOf(one) === "forwardRef" ? callBack(machine, one.call.args, []) : one);
  return [...modules];
}

function setupOf(machine: Machine, marks: Marks, app: Called, modules: Value[]): Setup {
  const asked = machine.calls.filter((term) => receiverOf(term) === app && !term.call.unlikely);
  const called = (name: string) => asked.filter((term) => methodOf(term) === name);
  const provided = modules
    .flatMap((module) => listedIn(marks, module, "providers"))
    .filter((provider) => nameOf(prop(provider, "provide")).endsWith(".APP_GUARD"))
    .map((provider) => prop(provider, "useClass") ?? prop(provider, "useExisting"));
  const used = called("use").filter(({ call }) => typeof call.args[0] !== "string");
  const logged = machine.calls.length;
  for (const module of modules) {
    const configure = prop(module, "configure");
    if (is("closure", configure)) invoke(machine, configure, [{ is: "term", name: "consumer" }]);
  }
  const [versioning] = called("enableVersioning");
  return {
    prefix: called("setGlobalPrefix")[0],
    versioning: versioning && (versioning.call.args[0] ?? struct()),
    before: [...[...used, ...called("useGlobalGuards")].flatMap(({ call }) => call.args), ...provided],
    consumers: machine.calls
      .splice(logged)
      .filter((term) => methodOf(term) === "forRoutes")
      .map(chainOf),
  };
}

function routesOf(machine: Machine, marks: Marks, type: Struct, setup: Setup): Layer[] {
  const all = lineage(type).flatMap((one) => (is("struct", one) && marks.get(one)) || []);
  const [options] = markOn(marks, type, "Controller")?.call.args ?? [];
  const pathsIn = (given: Value) => (strings(given).length > 0 ? strings(given) : [""]);
  return all.flatMap(({ name, made, member: key }) => {
    const methods = methodsIn([name === "Sse" ? "GET" : name]);
    if (key === undefined || methods.length === 0) return [];
    if (made.call.args.length > 0 && strings(made.call.args[0]).length === 0) {
      warnOfPath(machine, made);
      return [];
    }
    // The class's first, so that the method's have the last word.
    const own = [...all.filter((mark) => !mark.member), ...all.filter((mark) => mark.member === key)];
    const given = (decorator: string) =>
      own.filter((mark) => mark.name === decorator).flatMap((mark) => mark.made.call.args);
    const version = versionOf(setup.versioning, given("Version")[0] ?? prop(options, "version"));
    const paths = pathsIn(prop(options, "path") ?? options).flatMap((base) =>
      pathsIn(made.call.args[0]).map((end) => joined(base, end)),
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
      const handlers = [
        ...middleware,
        ...setup.before,
        ...given("UseGuards"),
        member(machine, struct([], [type]), key),
      ];
      return { ...layerAt(made, whole, handlers), methods, metadata: new Map(own.map(metadataOf)) };
    });
  });
}

/** `SetMetadata(key, value)` is found by its key, and what `Reflector.createDecorator()` made is its own key. */
function metadataOf({ name, made }: Mark): [Value, Value] {
  const [first, second] = made.call.args;
  return name === "SetMetadata" ? [first, second] : [made.of, first ?? true];
}

function versionOf(versioning: Value, own: Value): string {
  const isInPath = versioning !== undefined && /^$|\.URI$/.test(nameOf(prop(versioning, "type")));
  const [version] = isInPath ? strings(own ?? prop(versioning, "defaultVersion")) : [];
  return version ? `${stringOf(prop(versioning, "prefix")) ?? "v"}${version}` : "";
}

/** Whether a path, or a `{ path, method }`, names the route or something above it. */
function covers(route: Value, path: string, method: string): boolean {
  const written = stringOf(prop(route, "path") ?? route);
  const verb = nameOf(prop(route, "method")).split(".").at(-1) || "ALL";
  if (written === undefined || (verb !== "ALL" && verb !== method.toUpperCase())) return false;
  const start = joined(written.replace(/(\{?\/?\*\w*\}?|\(\.\*\))$/, ""));
  const isOpenEnded = typeof route === "string" || start !== joined(written);
  return path === start || (isOpenEnded && written !== "" && path.startsWith(start.replace(/\/?$/, "/")));
}

function joined(...parts: string[]): string {
  return `/${parts.flatMap((part) => part.split("/").filter(Boolean)).join("/")}`;
}
