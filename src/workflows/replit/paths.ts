import type { ApiRoute, ScanReport } from "./artifacts.ts";

/** Express's `:id`, Flask's and Django's `<int:id>`, FastAPI's `{id}`, Next's `[id]`, a named group, and a wildcard. */
const PARAMETER =
  /\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>|\{[*/]*(\w+)(?::[^}]*)?\}|\[+(?:\.\.\.)?([\w-]+)\]+|:(\w+)(?:\([^)]*\)|\{[^}]*\})?[?*+]?|\*(\w*)/g;

export function withParameters(path: string, replace: (name: string, written: string) => string): string {
  return path.replace(PARAMETER, (written, ...groups) => replace(groups.slice(0, 6).find(Boolean) ?? "rest", written));
}

/** The same for a route however its parameters are spelt. */
export function routeKey({ method, path }: Pick<ApiRoute, "method" | "path">): string {
  return `${method} ${withParameters(path, () => "*").replace(/(.)\/$/, "$1")}`;
}

export function routeName({ method, path }: Pick<ApiRoute, "method" | "path">): string {
  return `${method} ${path}`;
}

/** The login's callback. Flask-Dance adds that route itself, beside the sign-out of Replit's blueprint. */
export function callbackOf({ api_routes, lock_in }: ScanReport, blueprint = "replit_auth"): string | undefined {
  const files = lock_in.items.flatMap(({ kind, file }) => (kind === "replit-auth" ? file : []));
  const own = api_routes.filter(({ file }) => files.includes(file));
  const callbackIn = (routes: ApiRoute[]) => routes.find(({ path }) => /\/(callback|authorized)$/.test(path))?.path;
  const sibling = own.find(({ framework, path }) => framework === "flask" && /\/(logout|error)$/.test(path));
  return callbackIn(own) ?? sibling?.path.replace(/\w+$/, `${blueprint}/authorized`) ?? callbackIn(api_routes);
}

/** A route of the login itself, which another login replaces with its own. */
export function isLoginRoute({ path, auth_required }: ApiRoute): boolean {
  return !auth_required && /(^|[/_-])(log-?(in|out)|sign-?(in|out)|callback|auth|authorized)($|[/_-])/i.test(path);
}
