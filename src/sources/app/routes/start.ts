import { accessPath, stringValue, walkAst } from "../../../code/ast.ts";
import { distinct, remember } from "../../../data/lists.ts";
import { invoke } from "../evaluate/calls.ts";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { loadModule } from "../evaluate/modules.ts";
import { type CallTerm, innerFunction } from "../evaluate/terms.ts";
import { type Closure, prop, structEntries } from "../evaluate/values.ts";
import type { EntryPoint } from "../project/entries.ts";
import type { SourceFile } from "../project/files.ts";
import { django } from "./django.ts";
import { express, hono, koa } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import { http } from "./http.ts";
import { nestjs } from "./nestjs.ts";
import { nextjs } from "./next.ts";
import type { AppRouter } from "./router.ts";

const FRAMEWORKS = [express, fastify, hono, koa, nestjs, nextjs, flask, fastapi, django];
const MAKES_APP =
  /\b(express|[fF]astify|Hono|Koa|Flask|Quart|FastAPI|NestFactory\.create)(<[^>\n]{0,200}>)?\s?\(|require\(["'](express|fastify)["']\)\s?\(/;
/** The likeliest first. */
const ENTRY_NAMES = ["main", "index", "server", "run", "wsgi", "asgi", "bot", "app"];
const USUAL_ENTRY = new RegExp(`(?:^|/)(${ENTRY_NAMES.join("|")})\\.\\w+$`);
const MAX_GUESSES = 30;
const DECLARES_ROUTE =
  /\b\w*([aA]pp|[rR]outer|[rR]outes|api|bp|blueprint|fastify|server)\s{0,40}\.(get|post|put|patch|delete|route)\(\s{0,40}["'`]\/|@Controller\(/;
const SERVER_WORD = /express|hono|fastify|koa|nestjs|flask|fastapi|\bapp\./i;

export interface StartedApp {
  routers: AppRouter[];
  /** The entries that were followed, and the one of them that first led to an app. */
  entries: EntryPoint[];
  main: EntryPoint | undefined;
  /** The files that were loaded on the way. */
  reached: string[];
}

/** Starts the app as its own commands would. Then loads whatever that did not reach, to find routes that are never registered. */
export function startApp(vm: Interpreter): StartedApp {
  const { files, entries: declared } = vm.project;
  const read = () => {
    const routers = FRAMEWORKS.flatMap((framework) => framework.read(vm));
    // Beside a framework's app, a bare server is its wrapper or a tool.
    return routers.some(({ isApp, live }) => isApp && live) ? routers : [...routers, ...http.read(vm)];
  };
  const entries: EntryPoint[] = [];
  const loadedBy = new Map<string, EntryPoint>();
  const follow = (entry: EntryPoint) => {
    const known = vm.modules.size;
    enter(vm, entry);
    entries.push(entry);
    for (const path of [...vm.modules.keys()].slice(known)) loadedBy.set(path, entry);
  };
  declared.forEach(follow);
  for (const python of [false, true]) {
    const hasApp = () => read().some(({ isApp, file }) => isApp && file.endsWith(".py") === python);
    const appFiles = files.mentioning(MAKES_APP).filter((source) => source.python === python);
    if (appFiles.length === 0 || hasApp()) continue;
    const isNamed = ({ path }: SourceFile) =>
      [...vm.modules.keys()].some((loaded) =>
        files.sources.get(loaded)?.text.includes(path.slice(path.lastIndexOf("/") + 1)),
      );
    // Beside a server that the project's commands do start, another counts only if the first names its file.
    const startsOther = declared.length > 0 && read().some(({ isApp }) => isApp);
    const usual = [...files.sources.values()].filter(
      (source) => source.python === python && USUAL_ENTRY.test(source.path) && !source.path.endsWith("x"),
    );
    const candidates = distinct([...usual, ...appFiles]).sort((a, b) => rank(a) - rank(b));
    const leadsToApp = ({ path }: SourceFile) => {
      const reached = vm.project.imports.reach([path]);
      return appFiles.some((appFile) => reached.has(appFile.path));
    };
    for (const source of candidates.slice(0, MAX_GUESSES)) {
      if (!(startsOther ? isNamed(source) : leadsToApp(source))) continue;
      follow({ path: source.path });
      if (hasApp()) break;
    }
  }
  read();
  vm.live = false;
  const reached = [...vm.modules.keys()];
  for (const { path } of files.mentioning(DECLARES_ROUTE).filter(({ text }) => SERVER_WORD.test(text)))
    loadModule(vm, path);
  const serving = new Set(files.mentioning(SERVER_WORD));
  const appNames = new Map<SourceFile, string>();
  for (const closure of vm.closures.values()) {
    const { node, source } = closure;
    if (vm.spent.has(node) || !serving.has(source) || !declaresRoutes(closure)) continue;
    invoke(vm, closure, [
      placeholderApp(
        vm,
        closure,
        remember(appNames, source, () => appNameIn(source)),
        false,
      ),
    ]);
  }
  const routers = read();
  const apps = routers.filter(({ isApp, live }) => isApp && live);
  return { routers, entries, reached, main: apps.map(({ file }) => loadedBy.get(file)).find(Boolean) };
}

/** The shallower file first, and among equals the more usual name. */
function rank({ path }: SourceFile): number {
  const name = USUAL_ENTRY.exec(path)?.[1];
  return path.split("/").length * 10 + (name ? ENTRY_NAMES.indexOf(name) : 25);
}

/** A host calls an entry's factory or handler itself, so those are called too. */
function enter(vm: Interpreter, { path, object }: EntryPoint): void {
  const exported = loadModule(vm, path, true);
  const isFactory = ([name]: [string, unknown]) =>
    name === object || /^(create_?app|make_app|default|handler|build(App|Server)?)$/i.test(name);
  for (const value of [
    exported,
    ...structEntries(exported)
      .filter(isFactory)
      .map(([name]) => prop(exported, name)),
  ]) {
    const factory = innerFunction(value);
    if (factory && !vm.spent.has(factory.node))
      invoke(vm, factory, isPlugin(factory) ? [placeholderApp(vm, factory, appNameIn(factory.source), true)] : []);
  }
}

/** `fastify start` makes the app, and gives it to the entry. */
function isPlugin({ node }: Closure): boolean {
  return node.params[0] !== undefined && accessPath(node.params[0].target) === "fastify";
}

function declaresRoutes({ node }: Closure): boolean {
  const app = node.params[0] && accessPath(node.params[0].target);
  let found = false;
  walkAst(node.body, (inner) => {
    if (inner.kind !== "call" || !stringValue(inner.args[0])?.startsWith("/")) return;
    const [, receiver] = /^(\w+)\.(get|post|put|patch|delete|route)$/.exec(accessPath(inner.callee)) ?? [];
    found ||= receiver !== undefined && (receiver === app || /app$|router$|bp$/i.test(receiver));
  });
  return found;
}

function appNameIn(source: SourceFile): string {
  const named = [
    ["fastapi", "fastapi.FastAPI()"],
    ["fastify", "fastify()"],
    ["hono", "hono.Hono()"],
  ].find(([word = ""]) => source.text.includes(word));
  return named?.[1] ?? (source.python ? "flask.Flask()" : "express()");
}

/** A placeholder for the app that a function was written to be given. */
function placeholderApp(vm: Interpreter, { source, node }: Closure, name: string, live: boolean): CallTerm {
  const app: CallTerm = {
    is: "term",
    name,
    call: { args: [], named: new Map(), source, at: node.at, live, unlikely: false },
  };
  vm.calls.push(app);
  return app;
}
