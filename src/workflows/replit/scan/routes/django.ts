import { type Machine, STEPS_PER_HANDLER, spend } from "../evaluate/machine.ts";
import { importNamed, load } from "../evaluate/modules.ts";
import {
  argument,
  type Called,
  flat,
  is,
  isCalled,
  methodOf,
  nameOf,
  prop,
  receiverOf,
  stringOf,
  type Value,
} from "../evaluate/values.ts";
import type { Source } from "../project/files.ts";
import { passMiddleware, withMiddleware } from "./django-middleware.ts";
import { permit } from "./django-permissions.ts";
import { viewLayers, viewSetLayers } from "./django-views.ts";
import { type Framework, type Layer, type Router, warnOfPath } from "./router.ts";

const PATTERN = /^django\.(conf\.)?urls\.(path|re_path|url)\(\)$/;

interface Site {
  machine: Machine;
  settings: Value;
  /** The files of URL patterns that have been included. */
  included: Set<Value>;
}

/** What a request may look up. */
const sites = new WeakMap<Machine, { settings: Value; layers: Layer[] }>();

// https://docs.djangoproject.com/en/stable/topics/http/urls/
export const django: Framework = {
  name: "django",
  read(machine) {
    const { files } = machine.project;
    const home = settingsFile(machine);
    const settings = home && load(machine, home.path);
    const root = stringOf(prop(settings, "ROOT_URLCONF"));
    if (!home || !root) return [];
    const site: Site = { machine, settings, included: new Set() };
    const router = (module: Value, file: string, live: boolean): Router => {
      const own = patterns(site, module, home, 0).map((layer) => ({ ...layer, live }));
      const layers = withMiddleware(machine, settings, home, own);
      return { framework: django, isApp: live, live, prefix: "/", layers, hooks: [], file, line: 1 };
    };
    const app = router(importNamed(machine, home, root), home.path, true);
    sites.set(machine, { settings, layers: app.layers });
    const others = files.mentioning(/^urlpatterns\b/m).filter(({ path }) => !site.included.has(load(machine, path)));
    return [app, ...others.map(({ path }) => router(load(machine, path), path, false))];
  },
  serve: (exchange, handler) =>
    passMiddleware(exchange, handler) || permit(exchange, handler) || exchange.run(handler, [exchange.request]),
  knows({ machine, endpoint }, { name, call, key = "" }) {
    const { settings, layers = [] } = sites.get(machine) ?? {};
    if (name === `django.conf.settings.${key}`) return prop(settings, key);
    if (/(resolver_match|\.resolve\(\))\.url_name$/.test(name)) return endpoint.layer.endpoint;
    if (!/\.(reverse|resolve_url)\(\)$/.test(name)) return undefined;
    const wanted = stringOf(call?.args[0]);
    const named = wanted && layers.find((layer) => layer.endpoint === wanted.split(":").at(-1));
    // A name that the app does not declare is a library's, such as the admin site's.
    return named ? `/${named.path}` : wanted && `/${wanted.replace(/^\//, "")}`;
  },
};

export function settingsFile({ project }: Machine): Source | undefined {
  const { files } = project;
  const isManaged = ({ path }: Source) =>
    Number(files.sources.has(path.replace(/[^/]+\/(settings\/)?[^/]+$/, "manage.py")));
  return files
    .mentioning(/^ROOT_URLCONF\b/m)
    .sort((a, b) => isManaged(b) - isManaged(a) || a.path.length - b.path.length)[0];
}

function patterns(site: Site, given: Value, from: Source, depth: number): Layer[] {
  const listed = is("list", given) && !isCalled(given.items[0]) ? given.items[0] : given;
  const module = typeof listed === "string" ? importNamed(site.machine, from, listed) : listed;
  site.included.add(module);
  if (depth > 8) return [];
  return flat(prop(module, "urlpatterns") ?? module).flatMap((one): Layer[] => {
    if (is("term", one) && one.key === "urls") return routedViewSets(site, one.of);
    // Lists that include each other multiply.
    spend(site.machine, STEPS_PER_HANDLER, from.path);
    if (!isCalled(one) || !PATTERN.test(one.name)) return [];
    const written = stringOf(argument(one, "route", 0));
    if (written === undefined) warnOfPath(site.machine, one);
    const path =
      methodOf(one) === "path" ? written : written?.replace(/^\^|\$$/g, "").replace(/\(\?P<(\w+)>[^)]*\)/g, "<$1>");
    const [view, endpoint] = [argument(one, "view", 1), stringOf(argument(one, "name"))];
    if (path === undefined || nameOf(view).startsWith("django.contrib.admin.site")) return [];
    if (!nameOf(view).endsWith("urls.include()") || !isCalled(view))
      return viewLayers(site.machine, site.settings, one, path, view).map((layer) => ({ ...layer, endpoint }));
    const inner = patterns(site, view.call.args[0], one.call.source, depth + 1);
    return inner.map((layer) => ({ ...layer, path: path + layer.path }));
  });
}

/** What was registered on one of Django REST framework's routers. */
function routedViewSets({ machine, settings }: Site, router: Value): Layer[] {
  if (isCalled(router)) spend(machine, machine.calls.length, router.call.source.path);
  const isBare = isCalled(router) && argument(router, "trailing_slash") === false;
  return machine.calls
    .filter((term: Called) => methodOf(term) === "register" && receiverOf(term) === router)
    .flatMap((term) =>
      viewSetLayers(machine, settings, term, stringOf(argument(term, "prefix", 0)) ?? "", argument(term, "viewset", 1)),
    )
    .map((layer) => (isBare ? { ...layer, path: layer.path.replace(/\/$/, "") } : layer));
}
