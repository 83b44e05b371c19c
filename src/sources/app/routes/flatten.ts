import { MAX_NESTING_DEPTH } from "../../../code/cst.ts";
import { append } from "../../../data/lists.ts";
import { InputError } from "../../../project/input-error.ts";
import { type Interpreter, STEPS_PER_HANDLER, spendSteps } from "../evaluate/interpreter.ts";
import { type AppRouter, type ChainEntry, type Endpoint, joinPaths } from "./router.ts";

const MAX_ROUTES = 200_000;
const MAX_PATH = 2000;

/** Every route below a router, with its whole path and all that a request passes on its way there. */
export function flatten(vm: Interpreter, root: AppRouter, reached: Set<AppRouter>): Endpoint[] {
  const { warn } = vm.project.files;
  const endpoints: Endpoint[] = [];
  // Middleware outlasts the router that it was added to: it also meets later routes under the same path.
  const middleware = new Map<string, (ChainEntry & { order: number })[]>();
  let order = 0;
  const open = new Set<AppRouter>();
  const visit = (router: AppRouter, base: string, outer: ChainEntry[], live: boolean) => {
    if (open.has(router) || order > MAX_ROUTES) return;
    open.add(router);
    reached.add(router);
    const hooks = [...outer, ...router.hooks.map((handler) => ({ handler, base: "" }))];
    const own: string[] = [];
    for (const layer of router.layers) {
      order++;
      const path = joinPaths(base, layer.path);
      const links = layer.handlers.map((handler) => ({
        handler,
        base: layer.methods ? base : layer.router ? "" : path,
      }));
      if (path.length > MAX_PATH) {
        warn("too-large", `This path is over the limit of ${MAX_PATH} characters, and was left out.`, layer);
      } else if (layer.router && open.size > MAX_NESTING_DEPTH) {
        warn("too-deep", `Routers mounted over ${MAX_NESTING_DEPTH} deep were not read.`, layer);
      } else if (layer.router) {
        spendSteps(vm, hooks.length + links.length, layer.file);
        const inner = layer.replacesPrefix ? path : joinPaths(path, layer.router.prefix);
        visit(layer.router, inner, [...hooks, ...links], live && layer.live);
      } else if (layer.methods) {
        const before = prefixesOf(path)
          .flatMap((prefix) => middleware.get(prefix) ?? [])
          .sort((a, b) => a.order - b.order);
        const found = {
          path: path.replace(/^\/?/, "/"),
          chain: [...before, ...hooks, ...links],
          layer,
          framework: router.framework,
          live: live && layer.live,
        };
        spendSteps(vm, STEPS_PER_HANDLER * found.chain.length, layer.file);
        endpoints.push(...layer.methods.map((method) => ({ method, ...found })));
      } else if (!layer.unlikely && (layer.live || !live)) {
        const key = prefixesOf(path.replace(/\/?(\*\w*|\{\*\w+\}|\(\.\*\))$/, "")).at(-1) ?? "";
        for (const link of links) append(middleware, key, { ...link, order });
        own.push(key);
      }
    }
    // In Koa, a router's middleware runs only for its own routes.
    if (router.framework.name === "koa" && !router.isApp) for (const key of own) middleware.get(key)?.pop();
    open.delete(router);
  };
  visit(root, root.prefix, [], root.isApp && root.live);
  if (order > MAX_ROUTES)
    throw new InputError(`The app has over ${MAX_ROUTES} routes and mounts, which is the limit.`, { file: root.file });
  return endpoints;
}

function prefixesOf(path: string): string[] {
  const segments = path
    .split("/")
    .filter(Boolean)
    .map((segment) => (segment.startsWith(":") ? ":" : segment));
  return ["", ...segments.map((_, index) => segments.slice(0, index + 1).join("/"))];
}
