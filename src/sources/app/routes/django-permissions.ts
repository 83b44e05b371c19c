import { member } from "../evaluate/members.ts";
import { toBoolean, truthiness } from "../evaluate/operators.ts";
import { termName } from "../evaluate/terms.ts";
import { ancestry, is, list, prop, stringOf, struct, type Term, type Value } from "../evaluate/values.ts";
import { isGuard } from "./credentials.ts";
import type { HttpExchange, Method } from "./router.ts";

const SIGNED_IN: Term = { is: "term", name: "rest_framework.permissions.IsAuthenticated" };

/**
 * A view's permissions, as handlers. Those that the app decides in its own code are left for `permit`.
 * https://www.django-rest-framework.org/api-guide/permissions/
 */
export function permissions(settings: Value, own: Value, method: Method, view?: Value): Value[] {
  const listed = own ?? prop(settings, "REST_FRAMEWORK", "DEFAULT_PERMISSION_CLASSES");
  const later = (classes: Value[]) => struct(Object.entries({ "permission classes": list(classes), view, method }));
  if (prop(view, "get_permissions")) return [later(itemsOf(listed))];
  return itemsOf(listed).map((one) => ofLibrary(one, method) ?? later([one]));
}

/** False if the handler is no permission of the app's own. */
export function runPermissions({ vm, request, run }: HttpExchange, handler: Value): boolean {
  const [listed, view, method] = ["permission classes", "view", "method"].map((key) => prop(handler, key));
  if (!listed) return false;
  const denies = (one: Value): boolean => {
    // `A | B` lets in whoever either does.
    if (is("list", one)) return one.items.every(denies);
    if (!prop(one, "has_permission")) return ancestry(one).some((base) => isGuard(ofLibrary(base, method)));
    const answer = run(member(vm, struct([], [one]), "has_permission"), [request, view]);
    return toBoolean(truthiness(vm, answer)) === false;
  };
  const chosen = prop(view, "get_permissions") && run(member(vm, view, "get_permissions"), []);
  const set = is("struct", view) ? view.props.has("permission_classes") && prop(view, "permission_classes") : undefined;
  if (itemsOf(is("list", chosen) ? chosen : set || listed).some(denies)) run(SIGNED_IN, []);
  return true;
}

function itemsOf(value: Value): Value[] {
  return is("list", value) ? value.items : [];
}

function ofLibrary(permission: Value, method: Value): Term | undefined {
  const name = (stringOf(permission) ?? termName(permission)).replace(/\(\)$/, "");
  const writes = method !== "GET" && method !== "HEAD";
  return name ? { is: "term", name: writes ? name.replace(/Or(Anon)?ReadOnly$/, "") : name } : undefined;
}
