import type { ApiRoute } from "./artifacts.ts";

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

/** A route of the login itself, which another login replaces with its own. */
export function isLoginRoute({ path, auth_required }: ApiRoute): boolean {
  return !auth_required && /(^|[/_-])(log-?(in|out)|sign-?(in|out)|callback|auth|authorized)($|[/_-])/i.test(path);
}
