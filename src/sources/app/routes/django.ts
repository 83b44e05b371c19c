import { type Interpreter, STEPS_PER_HANDLER, spendSteps } from "../evaluate/interpreter.ts";
import { importNamed, loadModule } from "../evaluate/modules.ts";
import { argument, type CallTerm, isCall, methodOf, receiverOf, termName } from "../evaluate/terms.ts";
import { flat, is, prop, stringOf, type Value } from "../evaluate/values.ts";
import type { SourceFile } from "../project/files.ts";
import { runMiddleware, withMiddleware } from "./django-middleware.ts";
import { runPermissions } from "./django-permissions.ts";
import { viewLayers, viewSetLayers } from "./django-views.ts";
import { type AppRouter, type Framework, type Layer, warnComputedPath } from "./router.ts";

const PATTERN = /^django\.(conf\.)?urls\.(path|re_path|url)\(\)$/;

interface DjangoApp {
  vm: Interpreter;
  settings: Value;
  /** The files of URL patterns that have been included. */
  included: Set<Value>;
}

/** What a request may look up. */
const apps = new WeakMap<Interpreter, { settings: Value; layers: Layer[] }>();

// https://docs.djangoproject.com/en/stable/topics/http/urls/
export const django: Framework = {
  name: "django",
  read(vm) {
    const { files } = vm.project;
    const home = settingsFile(vm);
    const settings = home && loadModule(vm, home.path);
    const root = stringOf(prop(settings, "ROOT_URLCONF"));
    if (!home || !root) return [];
    const djangoApp: DjangoApp = { vm, settings, included: new Set() };
    const router = (module: Value, file: string, live: boolean): AppRouter => {
      const own = patterns(djangoApp, module, home, 0).map((layer) => ({ ...layer, live }));
      const layers = withMiddleware(vm, settings, home, own);
      return { framework: django, isApp: live, live, prefix: "/", layers, hooks: [], file, line: 1 };
    };
    const app = router(importNamed(vm, home, root), home.path, true);
    apps.set(vm, { settings, layers: app.layers });
    const others = files
      .mentioning(/^urlpatterns\b/m)
      .filter(({ path }) => !djangoApp.included.has(loadModule(vm, path)));
    return [app, ...others.map(({ path }) => router(loadModule(vm, path), path, false))];
  },
  serve: (exchange, handler) =>
    runMiddleware(exchange, handler) || runPermissions(exchange, handler) || exchange.run(handler, [exchange.request]),
  resolveTerm({ vm, endpoint }, { name, call, key = "" }) {
    const { settings, layers = [] } = apps.get(vm) ?? {};
    if (name === `django.conf.settings.${key}`) return prop(settings, key);
    if (/(resolver_match|\.resolve\(\))\.url_name$/.test(name)) return endpoint.layer.endpoint;
    if (!/\.(reverse|resolve_url)\(\)$/.test(name)) return undefined;
    const wanted = stringOf(call?.args[0]);
    const named = wanted && layers.find((layer) => layer.endpoint === wanted.split(":").at(-1));
    // A name that the app does not declare is a library's, such as the admin site's.
    return named ? `/${named.path}` : wanted && `/${wanted.replace(/^\//, "")}`;
  },
};

export function settingsFile({ project }: Interpreter): SourceFile | undefined {
  const { files } = project;
  const isManaged = ({ path }: SourceFile) =>
    Number(files.sources.has(path.replace(/[^/]+\/(settings\/)?[^/]+$/, "manage.py")));
  return files
    .mentioning(/^ROOT_URLCONF\b/m)
    .sort((a, b) => isManaged(b) - isManaged(a) || a.path.length - b.path.length)[0];
}

function patterns(djangoApp: DjangoApp, given: Value, from: SourceFile, depth: number): Layer[] {
  const listed = is("list", given) && !isCall(given.items[0]) ? given.items[0] : given;
  const module = typeof listed === "string" ? importNamed(djangoApp.vm, from, listed) : listed;
  djangoApp.included.add(module);
  if (depth > 8) return [];
  return flat(prop(module, "urlpatterns") ?? module).flatMap((one): Layer[] => {
    if (is("term", one) && one.key === "urls") return routedViewSets(djangoApp, one.of);
    // Lists that include each other multiply.
    spendSteps(djangoApp.vm, STEPS_PER_HANDLER, from.path);
    if (!isCall(one) || !PATTERN.test(one.name)) return [];
    const written = stringOf(argument(one, "route", 0));
    if (written === undefined) warnComputedPath(djangoApp.vm, one);
    const path =
      methodOf(one) === "path" ? written : written?.replace(/^\^|\$$/g, "").replace(/\(\?P<(\w+)>[^)]*\)/g, "<$1>");
    const [view, endpoint] = [argument(one, "view", 1), stringOf(argument(one, "name"))];
    if (path === undefined || termName(view).startsWith("django.contrib.admin.site")) return [];
    if (!termName(view).endsWith("urls.include()") || !isCall(view))
      return viewLayers(djangoApp.vm, djangoApp.settings, one, path, view).map((layer) => ({ ...layer, endpoint }));
    const inner = patterns(djangoApp, view.call.args[0], one.call.source, depth + 1);
    return inner.map((layer) => ({ ...layer, path: path + layer.path }));
  });
}

/** What was registered on one of Django REST framework's routers. */
function routedViewSets({ vm, settings }: DjangoApp, router: Value): Layer[] {
  if (isCall(router)) spendSteps(vm, vm.calls.length, router.call.source.path);
  const isBare = isCall(router) && argument(router, "trailing_slash") === false;
  return vm.calls
    .filter((term: CallTerm) => methodOf(term) === "register" && receiverOf(term) === router)
    .flatMap((term) =>
      viewSetLayers(vm, settings, term, stringOf(argument(term, "prefix", 0)) ?? "", argument(term, "viewset", 1)),
    )
    .map((layer) => (isBare ? { ...layer, path: layer.path.replace(/\/$/, "") } : layer));
}
