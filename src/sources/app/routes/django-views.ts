import { PYTHON_FRAMEWORKS } from "../catalogue.ts";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { member } from "../evaluate/members.ts";
import { argument, type CallTerm, inherits, isCall, methodOf, termName, wrappedValue } from "../evaluate/terms.ts";
import { ancestry, flat, is, prop, stringOf, strings, struct, structEntries, type Value } from "../evaluate/values.ts";
import { permissions } from "./django-permissions.ts";
import { decorated, type Layer, layerAt, METHODS, type Method, methodsIn } from "./router.ts";
import { methodsTested } from "./tested-methods.ts";

export function viewLayers(vm: Interpreter, settings: Value, term: CallTerm, path: string, view: Value): Layer[] {
  const wrappers: CallTerm[] = [];
  for (let one = view; isCall(one); one = wrappedValue(one)) wrappers.push(one);
  const made = wrappers.find((one) => methodOf(one) === "as_view");
  if (made) {
    const type = classOf(made.of?.owner ?? made.of?.of);
    const bound = new Map(structEntries(made.call.args[0]));
    const inherited = PYTHON_FRAMEWORKS.generic_views.flatMap(({ from, methods }) =>
      inherits(type, from) ? methods : [],
    );
    const methods =
      bound.size > 0
        ? methodsIn([...bound.keys()])
        : METHODS.filter((one) => inherited.includes(one) || prop(type, one.toLowerCase()));
    return methods.map((method) => {
      const name = stringOf(bound.get(method.toLowerCase())) ?? method.toLowerCase();
      return {
        ...layerAt(term, path, [view, ...classHandlers(vm, settings, term, type, method, name)]),
        methods: [method],
      };
    });
  }
  const given = (name: string) => wrappers.map(({ of }) => of).find((of) => isCall(of, name));
  const listed = (name: string) => flat((given(name) as CallTerm | undefined)?.call.args[0]);
  const required = wrappers.flatMap(({ name }) => /\.require_(GET|POST)\(\)$/.exec(name)?.[1] ?? []);
  const declared = methodsIn([...required, ...listed("api_view"), ...listed("require_http_methods")].flatMap(strings));
  const methods = declared.length > 0 ? declared : methodsIn(["GET", ...methodsTested(view)]);
  const own = (given("permission_classes") as CallTerm | undefined)?.call.args[0];
  return methods.map((method) => ({
    ...layerAt(term, path, [...(given("api_view") ? permissions(settings, own, method) : []), view]),
    methods: [method],
  }));
}

export function viewSetLayers(
  vm: Interpreter,
  settings: Value,
  term: CallTerm,
  prefix: string,
  viewSet: Value,
): Layer[] {
  const type = classOf(viewSet);
  const base = (detail: boolean) =>
    `${prefix && `${prefix}/`}${detail ? `<${stringOf(prop(type, "lookup_field")) ?? "pk"}>/` : ""}`;
  const layer = (path: string, method: Method, name: string, own?: Value): Layer => ({
    ...layerAt(term, path, classHandlers(vm, settings, term, type, method, name, own)),
    methods: [method],
  });
  const allowed = methodsIn(strings(prop(type, "http_method_names")));
  const standard = PYTHON_FRAMEWORKS.view_set_actions
    .filter(({ action, from }) => prop(type, action) || inherits(type, from))
    .filter(({ method }) => allowed.length === 0 || allowed.includes(method))
    .map(({ action, method, detail }) => layer(base(detail), method, action));
  const extra = ancestry(type)
    .flatMap(structEntries)
    .flatMap(([name, value]) => {
      const action = isCall(value) && isCall(value.of, "action") ? value.of : undefined;
      if (!action) return [];
      const path = `${base(argument(action, "detail") === true)}${stringOf(argument(action, "url_path")) ?? name}/`;
      return methodsIn(strings(argument(action, "methods") ?? "get")).map((method) =>
        layer(path, method, name, argument(action, "permission_classes")),
      );
    });
  return [...standard, ...extra];
}

/** A class under its decorators. */
function classOf(value: Value): Value {
  return isCall(value) && value.call.args.length === 1
    ? struct([["class decorator", value.of]], [classOf(value.call.args[0])])
    : value;
}

function classHandlers(
  vm: Interpreter,
  settings: Value,
  term: CallTerm,
  type: Value,
  method: Method,
  name: string,
  own?: Value,
): Value[] {
  const line = ancestry(type);
  const bases = line.filter((one) => is("term", one));
  const isRest = bases.some((one) => /^rest_framework\./.test(termName(one)));
  const listed = own ?? prop(type, "permission_classes");
  const instance = struct([["action", name]], [type]);
  const views = ["dispatch", name].flatMap((key) => (prop(type, key) ? [member(vm, instance, key)] : []));
  // `method_decorator(login_required)` may be on the class or on one of its methods.
  const applied = [
    ...line.map((one) => prop(one, "class decorator")),
    ...views.map((view) => (isCall(view) ? view.of : undefined)),
  ];
  const decorators = applied.flatMap((decorator) =>
    isCall(decorator, "method_decorator") ? flat(decorator.call.args[0]) : [],
  );
  const guards = decorators.map((decorator) => decorated(vm, term, [decorator], undefined));
  return [...bases, ...guards, ...(isRest ? permissions(settings, listed, method, instance) : []), ...views];
}
